//! Holds the top level's ports to the pin file.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::{PIN_FILE, TOP, TOP_FILE};

pub fn check(shell: &Shell) -> Result<()> {
    check_pins(&shell.read_file(TOP_FILE)?, &shell.read_file(PIN_FILE)?)
}

/// Quartus puts a port that has no location on any free pin, where it could damage the board.
fn check_pins(top: &str, pin_file: &str) -> Result<()> {
    let mut unplaced = port_bits(top)?;
    let mut pins = BTreeSet::new();
    for line in pin_file.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        if let ["set_location_assignment", pin, "-to", port] = words[..] {
            ensure!(pins.insert(pin), "{PIN_FILE} uses {pin} twice");
            ensure!(
                unplaced.remove(port),
                "{PIN_FILE} places {port}, which is placed already or is no port of {TOP}"
            );
        }
    }
    ensure!(
        unplaced.is_empty(),
        "{PIN_FILE} has no pin for {unplaced:?}"
    );
    Ok(())
}

/// Each bit of each port, named as the pin file names it. The top level declares a port a line.
fn port_bits(top: &str) -> Result<BTreeSet<String>> {
    let mut bits = BTreeSet::new();
    for line in top.lines() {
        let declaration = line.split("//").next().unwrap_or_default();
        let words: Vec<_> = declaration.split_whitespace().collect();
        if !matches!(words.first(), Some(&("input" | "output" | "inout"))) {
            continue;
        }
        let unreadable = || format!("expected `DIRECTION wire [N:0] NAME` in {TOP_FILE}: {line}");
        let name = words[words.len() - 1].trim_end_matches(',');
        if let [_, "wire", _] = words[..] {
            bits.insert(name.to_owned());
        } else {
            let highest: u32 = (words.len() == 4)
                .then(|| {
                    words[2]
                        .strip_prefix('[')?
                        .strip_suffix(":0]")?
                        .parse()
                        .ok()
                })
                .flatten()
                .with_context(unreadable)?;
            bits.extend((0..=highest).map(|bit| format!("{name}[{bit}]")));
        }
    }
    Ok(bits)
}

#[cfg(test)]
mod tests {
    use super::check_pins;

    const TOP: &str = "module top (\n input wire CLOCK, // 50 MHz\n output wire [1:0] LED\n);";

    fn complaint(places: &[(&str, &str)]) -> Option<String> {
        let line = |(pin, port): &(_, _)| format!("set_location_assignment {pin} -to {port}\n");
        let pin_file: String = places.iter().map(line).collect();
        check_pins(TOP, &pin_file)
            .err()
            .map(|error| error.to_string())
    }

    #[test]
    fn every_bit_of_every_port_needs_a_pin_of_its_own() {
        let (clock, led0, led1) = (("A1", "CLOCK"), ("B1", "LED[0]"), ("B2", "LED[1]"));
        assert_eq!(complaint(&[clock, led0, led1]), None);
        for (places, cause) in [
            (&[clock, led0][..], "no pin for {\"LED[1]\"}"),
            (&[clock, led0, ("B1", "LED[1]")], "B1 twice"),
            (&[clock, led0, led1, ("B3", "LED[2]")], "places LED[2]"),
            (&[clock, led0, led1, ("B3", "CLOCK")], "places CLOCK"),
        ] {
            assert!(complaint(places).unwrap().contains(cause), "{cause}");
        }
    }
}

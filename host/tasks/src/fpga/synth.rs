//! `cargo xtask synth`: Yosys maps the design to Cyclone V cells, which must fit the part
//! and leave time for its wires.

use std::fmt;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::{REPORTS, TOP, yosys};
use crate::python::Python;

/// The 5CSEMA5 has 397 M10K blocks, 87 DSP blocks and 32,070 ALMs. The rest is left for the ways
/// in which Quartus will differ from Yosys.
const BUDGET: Usage = Usage {
    m10k: 390,
    dsp: 87,
    luts: 24_000,
};

/// Yosys knows the delays of cells and not of wires, which get the rest of the 20 ns clock.
const LONGEST_PATH_PS: u32 = 12_000;

pub fn run(shell: &Shell, python: &Python) -> Result<String> {
    yosys::run(shell, python, "synth", "fpga/yosys/synth.ys")?;
    let usage = Usage::from_statistics(&shell.read_file(format!("{REPORTS}/cells.txt"))?)?;
    let path_ps = longest_path_ps(&shell.read_file(format!("{REPORTS}/path.txt"))?)?;
    ensure!(
        usage.fits(),
        "the design takes {usage}, and may take {BUDGET}"
    );
    ensure!(
        path_ps <= LONGEST_PATH_PS,
        "the path in {REPORTS}/path.txt takes {path_ps} ps, over {LONGEST_PATH_PS}; split it with a register"
    );
    Ok(format!("{usage} longest_path_ps={path_ps}"))
}

/// Reads the report of Yosys's `sta`.
fn longest_path_ps(report: &str) -> Result<u32> {
    ensure!(
        !report.contains("(<unknown>)"),
        "the longest path ends at a cell without delays; see {REPORTS}/path.txt"
    );
    let heading = format!("Latest arrival time in '{TOP}' is ");
    report
        .lines()
        .find_map(|line| line.strip_prefix(&heading)?.strip_suffix(':')?.parse().ok())
        .with_context(|| format!("Yosys timed no path; see {REPORTS}/path.txt"))
}

#[derive(Debug, PartialEq)]
struct Usage {
    m10k: u32,
    dsp: u32,
    luts: u32,
}

impl Usage {
    /// Reads the `COUNT CELL` lines of Yosys's `stat`, up to the summary that repeats them.
    fn from_statistics(statistics: &str) -> Result<Self> {
        let count = |prefix: &str| -> u32 {
            let lines = statistics
                .lines()
                .take_while(|line| !line.contains("design hierarchy"))
                .filter_map(|line| line.trim().split_once(' '));
            let cells = lines.filter(|(_, cell)| cell.trim().starts_with(prefix));
            cells
                .filter_map(|(count, _)| count.parse::<u32>().ok())
                .sum()
        };
        let usage = Self {
            m10k: count("MISTRAL_M10K"),
            // A DSP block holds one large multiplier, two middling ones or three small ones.
            dsp: count("MISTRAL_MUL27X27")
                + count("MISTRAL_MUL18X18").div_ceil(2)
                + count("MISTRAL_MUL9X9").div_ceil(3),
            luts: count("MISTRAL_ALUT") + count("MISTRAL_NOT") + count("MISTRAL_MLAB"),
        };
        ensure!(
            usage.m10k > 0 && usage.luts > 0,
            "Yosys reports an empty design; see {REPORTS}/synth.log"
        );
        Ok(usage)
    }

    fn fits(&self) -> bool {
        self.m10k <= BUDGET.m10k && self.dsp <= BUDGET.dsp && self.luts <= BUDGET.luts
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "m10k={} dsp={} luts={}",
            self.m10k, self.dsp, self.luts
        )
    }
}

#[cfg(test)]
mod tests {
    use super::{Usage, longest_path_ps};

    #[test]
    fn cells_add_up_to_blocks_and_one_too_many_does_not_fit() {
        let statistics = "
             1187   MISTRAL_ALUT2
             4735   MISTRAL_ALUT_ARITH
             7551   MISTRAL_FF
              391   MISTRAL_M10K
               16   MISTRAL_MLAB
               14   MISTRAL_MUL27X27
               10   MISTRAL_MUL9X9
            === design hierarchy ===
              391   MISTRAL_M10K";
        let usage = Usage::from_statistics(statistics).unwrap();
        assert_eq!(usage.to_string(), "m10k=391 dsp=18 luts=5938");
        assert!(!usage.fits());
        assert!(Usage { m10k: 390, ..usage }.fits());
        assert!(Usage::from_statistics("0 cells").is_err());
    }

    #[test]
    fn a_report_without_a_timed_path_is_an_error() {
        let report = "Executing STA pass.\nLatest arrival time in 'de1_soc' is 9262:\n    9262 a_q";
        assert_eq!(longest_path_ps(report).unwrap(), 9262);
        assert!(longest_path_ps(&report.replace("a_q", "(<unknown>)")).is_err());
        assert!(longest_path_ps("No timing paths found.").is_err());
    }
}

//! What the monkey types and does. Names come from the firmware, so a new scene joins in by itself.

use fastrand::Rng;
use frazil::Session;

use crate::helpers::Console;
use crate::kernel::described;
use crate::kernel::tables::{Parameter, parameters};

const FILES: &[&str] = &[
    "a",
    "b",
    "a.sav",
    "a.bmp",
    "a long name",
    "no/such",
    "..",
    "loop",
    "tour",
];
/// What is on the monkey's card.
pub const SCRIPTS: [(&str, &str); 2] = [
    ("loop.txt", "play\nwait 0.05\nseed 300 200\nrestart\nrepeat"),
    (
        "tour.txt",
        "scene launch\nlaunch\nwait 0.1\nsave a\nstep 5\nscene fire\nwait paused 0.1\nrepeat 2\nload a",
    ),
];
const ODD_WORDS: &[&str] = &[
    "0", "1", "7", "-1", ".5", "479", "640", "1e9", "1e99", "nan", "all", "on", "#123456", "é",
];
const KEYS: &[&[u8]] = &[
    b"\r", b"\n", b"\t", b"\x08", b"\x7f", b"\x03", b"\x15", b"\x1b", b"\x1b[A", b"\x1b[B",
    b"\x1b[D", b"\x1b[3~", b"\0", b"\xff", b" ", b"s", b"set ", b"step", b"get\r",
];

/// The words that the scene that is on knows.
pub struct Vocabulary {
    /// Each with the names of its arguments.
    commands: Vec<String>,
    parameters: Vec<Parameter>,
    presets: Vec<String>,
}

impl Vocabulary {
    pub fn of(session: &mut Session) -> Self {
        let help = session.ok("help");
        let usages = help.lines().take_while(|line| !line.starts_with("This"));
        let presets = described(session, "preset");
        Self {
            commands: usages.map(|line| usage(line).into()).collect(),
            parameters: parameters(session),
            presets: presets.into_iter().map(|(name, _)| name).collect(),
        }
    }

    /// A console line: mostly a sensible one, at times any command with any words.
    pub fn line(&self, rng: &mut Rng) -> String {
        match rng.u8(..24) {
            0..6 => setting(pick(rng, &self.parameters), rng),
            6 => format!(
                "preset {}",
                rng.choice(&self.presets).map_or("", |name| name)
            ),
            7 | 8 => format!("seed {}", pixel(rng)),
            9 => format!("step {}", rng.u8(..8)),
            10 | 11 => "play".into(),
            12 | 13 => {
                let command = pick(rng, &["save", "save", "load", "load", "run", "shot", "rm"]);
                format!("{command} {}", pick(rng, FILES))
            }
            20 => format!(
                "wait {}",
                pick(rng, &["0", "0.1", "paused", "paused 0.2", "1e4"])
            ),
            21 => format!("exhibit {}", pick(rng, &["", "off", "tour", "loop", "a"])),
            14 | 15 => first_word(pick::<String>(rng, &self.commands)).into(),
            16 | 17 => filled_in(pick::<String>(rng, &self.commands), rng),
            22 | 23 => {
                let own = self.commands.rsplit(|usage| usage == "reboot").next();
                filled_in(
                    pick::<String>(rng, own.expect("a scene's own come last")),
                    rng,
                )
            }
            _ => {
                let words = Vec::from_iter((0..rng.u8(1..4)).map(|_| *pick(rng, ODD_WORDS)));
                let command = first_word(pick::<String>(rng, &self.commands));
                format!("{command} {}", words.join(" "))
            }
        }
    }
}

/// A command as `help` gives it, with one of each choice of words and a number for each name.
fn filled_in(usage: &str, rng: &mut Rng) -> String {
    let words = usage.split(' ').map(|word| {
        let choices = Vec::from_iter(word.trim_matches(['[', ']', '.']).split('|'));
        match *pick(rng, &choices) {
            "DX" | "DY" => rng.i32(-400..400).to_string(),
            "FACTOR" | "AMPLITUDE" => (*pick(rng, &["0.1", "0.5", "2", "9"])).into(),
            name if name.starts_with(char::is_uppercase) => rng.u32(..240).to_string(),
            word => word.into(),
        }
    });
    Vec::from_iter(words).join(" ")
}

/// Faults live at the ends of a range, so half of the numbers are there.
fn setting(parameter: &Parameter, rng: &mut Rng) -> String {
    let Parameter { name, min, max, .. } = parameter;
    let value = match (min.parse::<f64>(), max.parse::<f64>()) {
        _ if !parameter.choices.is_empty() => pick(rng, &parameter.choices).clone(),
        (Ok(min), Ok(max)) if rng.bool() => {
            let number = min + (max - min) * rng.f64();
            let decimals = if parameter.kind == "integer" { 0 } else { 4 };
            format!("{number:.decimals$}")
        }
        _ => (*pick(rng, &[min, max])).clone(),
    };
    format!("set {name} {value}")
}

/// An `@` line.
pub fn action(rng: &mut Rng) -> String {
    let button = pick(rng, &["left", "left", "right", "middle"]);
    match rng.u8(..20) {
        0..4 => format!("@click {} {button}", pixel(rng)),
        4 => format!("@press {button}"),
        5 => format!("@release {button}"),
        6 => format!("@wheel {}", rng.i8(-9..=9)),
        7 | 8 => format!("@nudge {} {}", rng.i32(-700..700), rng.i32(-700..700)),
        9 => format!("@ps2 {:02x} {:02x}", rng.u8(..), rng.u8(..)),
        10 => "@unplug mouse".into(),
        11 | 12 => "@plug mouse".into(),
        13..16 => format!("@switch {} {}", rng.u8(..10), pick(rng, &["on", "off"])),
        16 | 17 => format!("@key {} {}", rng.u8(..4), pick(rng, &["", "down", "up"])),
        18 => format!("@tilt {} {}", rng.i8(-90..=90), rng.i8(-90..=90)),
        _ => format!("@shake {}", pick(rng, &[0, 0, 2, 16])),
    }
}

/// `@` lines that open the menu in one of its three ways, or close it, and then poke about in it.
pub fn menu_visit(rng: &mut Rng) -> String {
    let opening = pick(
        rng,
        &[
            "@click 520 8",
            "@key 3 down\n@key 0 down\n@key 0 up\n@key 3 up",
            "@press right\n@press left\n@release right\n@release left",
        ],
    );
    let pokes = (0..rng.u8(1..6)).map(|_| {
        let (x, y) = (rng.u16(320..640), rng.u16(16..380));
        match rng.u8(..10) {
            0..5 => format!("\n@click {x} {y}"),
            5 => format!("\n@drag 600 {y} {x} {y}"),
            6 => format!("\n@wheel {}", rng.i8(-30..=30)),
            _ => format!("\n@key {}", rng.u8(..4)),
        }
    });
    format!("{opening}{}", String::from_iter(pokes))
}

/// A hand dropped on the keyboard.
pub fn keys(rng: &mut Rng) -> Vec<u8> {
    let keys = (0..rng.u8(1..30)).flat_map(|_| *pick(rng, KEYS));
    keys.copied().chain(*b"\r").collect()
}

pub fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

fn pixel(rng: &mut Rng) -> String {
    let [x, y] = [640, 480].map(|size| rng.i32(-60..size + 60).clamp(0, size - 1));
    format!("{x} {y}")
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or(line)
}

/// A line of `help` without its explanation, which starts in lower case after any arguments.
fn usage(line: &str) -> &str {
    let is_argument = |word: &&str| word.contains(|c: char| c.is_uppercase() || "[|".contains(c));
    let words = line.split(' ').skip(1).take_while(is_argument);
    &line[..first_word(line).len() + words.map(|word| word.len() + 1).sum::<usize>()]
}

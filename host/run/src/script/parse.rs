//! Reads one line of a script.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use frazil_board::Reset;
use frazil_formats::typing::{self, MAX_REPEATS, RICH_TEXT_ADVICE, RICH_TEXT_START};

use super::{Action, Button, Point, Recording, Step, Stroke};
use crate::Error;

const COLUMNS: RangeInclusive<i32> = 0..=639;
const ROWS: RangeInclusive<i32> = 0..=479;
const COUNTS: RangeInclusive<i32> = -10_000..=10_000;
const NOTCHES: RangeInclusive<i32> = -100..=100;
const SWITCHES: RangeInclusive<usize> = 0..=9;
const KEYS: RangeInclusive<usize> = 0..=3;
const DEGREES: RangeInclusive<f64> = -90.0..=90.0;
/// The ADXL345's widest range is ±16 g.
const SHAKE_G: RangeInclusive<f64> = 0.0..=16.0;
const STEPS: RangeInclusive<u32> = 1..=1_000_000_000;
const FRAMES: RangeInclusive<u32> = 0..=100_000_000;

const ON_OFF: &[(&str, bool)] = &[("on", true), ("off", false)];
const STROKES: &[(&str, Stroke)] = &[("down", Stroke::Down), ("up", Stroke::Up)];
const BUTTONS: &[(&str, Button)] = &[
    ("left", Button::Left),
    ("right", Button::Right),
    ("middle", Button::Middle),
];

/// Every `@` line, as its usage message gives it.
const FORMS: &[&str] = &[
    "@click X Y [left|right|middle]",
    "@move X Y",
    "@drag X1 Y1 X2 Y2",
    "@press left|right|middle",
    "@release left|right|middle",
    "@wheel N",
    "@nudge DX DY",
    "@plug mouse",
    "@unplug mouse",
    "@ps2 HEX...",
    "@switch N on|off",
    "@key N [down|up]",
    "@hps-key",
    "@hps-led",
    "@reset",
    "@leds",
    "@hex",
    "@expect TEXT",
    "@tilt DEG_X DEG_Y",
    "@swing DEG_X DEG_Y",
    "@shake G",
    "@frames N",
    "@screenshot FILE.png",
    "@record FILE.gif [every N]|off",
    "@trace on|off",
    "@type \"KEYS\"",
    "@quiet COMMAND",
    "@watch on|off",
    "@power-cycle",
    "@stats",
];

impl Step {
    /// Reads a line. A blank line or a comment gives `None`.
    pub fn parse(line: &str) -> Result<Option<Self>, Error> {
        let line: String = line.chars().map(typing::plain).collect();
        let (line, _comment) = typing::split_comment(&line);
        if line.is_empty() {
            return Ok(None);
        }
        if line.starts_with(RICH_TEXT_START) {
            return Err(Error::line(RICH_TEXT_ADVICE));
        }
        if let Some(control) = line.chars().find(|character| character.is_control()) {
            let code = u32::from(control);
            return Err(Error::line(format_args!(
                "the line holds the control character {code:#04x}; a script is plain text"
            )));
        }
        let (name, rest) = split_word(line);
        let name = name.to_lowercase();
        if name == "repeat" {
            let refusal = |cause| Error::line(format_args!("{cause}; usage: repeat [TIMES]"));
            return repeat(Arguments(rest)).map(Some).map_err(refusal);
        }
        if !line.starts_with('@') {
            return Ok(Some(Self::Command(line.to_owned())));
        }

        let Some(form) = FORMS.iter().find(|form| split_word(form).0 == name) else {
            return Err(Error::line(unknown(&name)));
        };
        let mut arguments = Arguments(rest);
        let step = outside_step(&name, &mut arguments).and_then(|step| arguments.end(step));
        step.map(Some)
            .map_err(|cause| Error::line(format_args!("{cause}; usage: {form}")))
    }
}

/// The first word of every `@` line.
pub fn action_names() -> Vec<&'static str> {
    FORMS.iter().map(|form| split_word(form).0).collect()
}

fn unknown(name: &str) -> String {
    format!("`{name:.40}` is not one of {}", action_names().join(", "))
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn repeat(mut arguments: Arguments) -> Result<Step, String> {
    let times = (!arguments.is_at_end()).then(|| arguments.integer("TIMES", 1..=MAX_REPEATS));
    arguments.end(Step::Repeat(times.transpose()?))
}

fn outside_step(name: &str, arguments: &mut Arguments) -> Result<Step, String> {
    let action = match name {
        "@expect" => return Ok(Step::Expect(arguments.rest("TEXT")?.to_owned())),
        "@quiet" => return Ok(Step::Quiet(arguments.rest("COMMAND")?.to_owned())),
        "@click" => Action::Click(
            arguments.point()?,
            arguments.choice_or(BUTTONS, Button::Left)?,
        ),
        "@move" => Action::Move(arguments.point()?),
        "@drag" => Action::Drag(arguments.point()?, arguments.point()?),
        "@press" => Action::Press(arguments.choice(BUTTONS)?),
        "@release" => Action::Release(arguments.choice(BUTTONS)?),
        "@wheel" => Action::Wheel(arguments.integer("N", NOTCHES)?),
        "@nudge" => Action::Nudge(
            arguments.integer("DX", COUNTS)?,
            arguments.integer("DY", COUNTS)?,
        ),
        "@plug" => arguments.choice(&[("mouse", Action::Plug)])?,
        "@unplug" => arguments.choice(&[("mouse", Action::Unplug)])?,
        "@ps2" => Action::Ps2(arguments.bytes()?),
        "@switch" => Action::Switch(arguments.integer("N", SWITCHES)?, arguments.choice(ON_OFF)?),
        "@key" => Action::Key(
            arguments.integer("N", KEYS)?,
            arguments.choice_or(STROKES, Stroke::Tap)?,
        ),
        "@hps-key" => Action::HpsKey(arguments.choice(&[("down", true), ("up", false)])?),
        "@hps-led" => Action::HpsLed,
        "@reset" => {
            Action::Reset(arguments.choice(&[("warm", Reset::Warm), ("cold", Reset::Cold)])?)
        }
        "@leds" => Action::Leds,
        "@hex" => Action::Hex,
        "@swing" => Action::Swing(
            arguments.number("DEG_X", DEGREES)?,
            arguments.number("DEG_Y", DEGREES)?,
        ),
        "@tilt" => Action::Tilt(
            arguments.number("DEG_X", DEGREES)?,
            arguments.number("DEG_Y", DEGREES)?,
        ),
        "@shake" => Action::Shake(arguments.number("G", SHAKE_G)?),
        "@frames" => Action::Frames(arguments.integer("N", FRAMES)?),
        "@screenshot" => Action::Screenshot(arguments.file("png")?),
        "@record" if arguments.0.eq_ignore_ascii_case("off") => {
            arguments.choice(&[("off", Action::Record(None))])?
        }
        "@record" => Action::Record(Some(arguments.recording()?)),
        "@trace" => Action::Trace(arguments.choice(ON_OFF)?),
        "@type" => Action::Type(arguments.quoted()?),
        "@watch" => Action::Watch(arguments.choice(ON_OFF)?),
        "@power-cycle" => Action::PowerCycle,
        "@stats" => Action::Stats,
        _ => return Err(unknown(name)),
    };
    Ok(Step::Action(action))
}

/// What is left of an `@` line.
struct Arguments<'a>(&'a str);

impl<'a> Arguments<'a> {
    fn rest(&mut self, what: &str) -> Result<&'a str, String> {
        match std::mem::take(&mut self.0) {
            "" => Err(format!("{what} is missing")),
            rest => Ok(rest),
        }
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        let (word, rest) = split_word(self.rest(what)?);
        self.0 = rest;
        Ok(word)
    }

    fn is_at_end(&self) -> bool {
        self.0.is_empty() || self.0.starts_with('#')
    }

    fn end<T>(&self, parsed: T) -> Result<T, String> {
        match self.0 {
            _ if self.is_at_end() => Ok(parsed),
            extra => Err(format!("`{extra:.40}` is too much")),
        }
    }

    fn within<T>(&mut self, what: &str, kind: &str, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.word(what)?;
        let value = word.parse().ok().filter(|value| range.contains(value));
        let (low, high) = range.into_inner();
        let advice = typing::number_advice(word);
        value.ok_or_else(|| {
            format!("{what} must be {kind} from {low} to {high}, not `{word:.40}`{advice}")
        })
    }

    fn integer<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.within(what, "a whole number", range)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
        self.within(what, "a number", range)
    }

    fn point(&mut self) -> Result<Point, String> {
        let x = self.integer("X", COLUMNS)?;
        let y = self.integer("Y", ROWS)?;
        Ok(Point { x, y })
    }

    fn choice<T: Clone>(&mut self, choices: &[(&str, T)]) -> Result<T, String> {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        let names = names.join(" or ");
        let word = self.word(&names)?;
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
            .map(|(_, value)| value.clone())
            .ok_or_else(|| format!("expected {names}, not `{word:.40}`"))
    }

    fn choice_or<T: Clone>(&mut self, choices: &[(&str, T)], default: T) -> Result<T, String> {
        if self.is_at_end() {
            Ok(default)
        } else {
            self.choice(choices)
        }
    }

    fn bytes(&mut self) -> Result<Vec<u8>, String> {
        let byte = |word: &str| {
            let lower = word.to_lowercase();
            u8::from_str_radix(lower.strip_prefix("0x").unwrap_or(&lower), 16)
                .map_err(|_| format!("`{word:.40}` is not a byte from 00 to ff"))
        };
        self.rest("HEX")?.split_whitespace().map(byte).collect()
    }

    /// The rest of the line, so that names may hold spaces; quotes around it are dropped.
    fn file(&mut self, extension: &str) -> Result<PathBuf, String> {
        let name = self.rest("FILE")?.trim_matches('"');
        if name.contains('"') {
            return Err("quotes go around the file's whole name, and not in it".to_owned());
        }
        let path = PathBuf::from(name);
        match path.extension() {
            Some(found) if found.eq_ignore_ascii_case(extension) => Ok(path),
            _ => Err(format!("the file's name must end in .{extension}")),
        }
    }

    fn recording(&mut self) -> Result<Recording, String> {
        // A name that merely holds the word ends in its extension.
        let lower = self.0.to_ascii_lowercase();
        let is_name = |at: &usize| lower[*at..].trim_end_matches('"').ends_with(".gif");
        let at = lower.rfind(" every").filter(|at| !is_name(at));
        let (name, rest) = self.0.split_at(at.unwrap_or(lower.len()));
        let path = Arguments(name.trim_end()).file("gif")?;
        self.0 = rest.trim_start();
        let every = at.map(|_| {
            self.choice(&[("every", ())])?;
            self.integer("N", STEPS)
        });
        Ok(Recording {
            path,
            every: every.transpose()?,
        })
    }

    fn quoted(&mut self) -> Result<String, String> {
        serde_json::from_str(self.rest("KEYS")?)
            .map_err(|_| r#"KEYS must be a JSON string, such as "help\r""#.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Step {
        Step::parse(line).unwrap().unwrap()
    }

    #[test]
    fn a_file_name_that_needs_its_quotes_keeps_them() {
        for name in [" a", "a # b", "#a", "a every 2"] {
            for line in [
                format!("@screenshot \"{name}.png\""),
                format!("@record \"{name}.gif\""),
                format!("@record \"{name}.gif\" every 3"),
            ] {
                assert_eq!(parse(&line).to_string(), line);
            }
        }
        for (bare, quoted) in [
            ("@screenshot My Flake.png", "@screenshot \"My Flake.png\""),
            (
                "@record a every b.gif every 2",
                "@record \"a every b.gif\" every 2",
            ),
        ] {
            assert_eq!(parse(bare), parse(quoted));
        }
        let error = Step::parse("@screenshot \"my flake\".png").unwrap_err();
        assert!(error.to_string().contains("whole name"), "{error}");
    }

    #[test]
    fn every_form_is_written_as_it_is_read() {
        let lines = [
            "@click 639 479 right",
            "@move 0 0",
            "@drag 1 2 3 4",
            "@press middle",
            "@release left",
            "@wheel -3",
            "@nudge -300 7",
            "@plug mouse",
            "@unplug mouse",
            "@ps2 08 ff 00",
            "@switch 9 on",
            "@key 3 down",
            "@hps-key down",
            "@hps-led",
            "@reset warm",
            "@leds",
            "@hex",
            "@expect step=1 2",
            "@tilt -12.5 90",
            "@swing 5 -5",
            "@shake 0.5",
            "@frames 60",
            "@screenshot \"My Flake.png\"",
            "@record \"a every day.gif\" every 20",
            "@trace off",
            r#"@type "a \"b\"\t\u0003\r""#,
            "@quiet get alpha",
            "@watch on",
            "@power-cycle",
            "@stats",
        ];
        assert_eq!(lines.len(), FORMS.len());
        for (line, form) in lines.iter().zip(FORMS) {
            assert_eq!(split_word(line).0, split_word(form).0);
            assert_eq!(parse(line).to_string(), *line);
        }
    }

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(parse(" @CLICK\t1   2 Left "), parse("@click 1 2"));
        assert_eq!(parse("@Record OFF"), Step::Action(Action::Record(None)));
        assert_eq!(parse("@ps2 0xAA 0"), parse("@ps2 aa 00"));
        assert_eq!(parse("set\talpha\u{a0}1"), parse("set alpha 1"));
        assert_eq!(parse("@click 1 2 #centre"), parse("@click 1 2"));
        assert_eq!(parse("@tilt \u{2212}5 0 # left"), parse("@tilt -5 0"));
        assert_eq!(parse("@record a.gif # all"), parse("@record a.gif"));
        assert_eq!(Step::parse("  # @nonsense"), Ok(None));
    }

    #[test]
    fn a_bad_line_says_what_is_accepted() {
        for (line, advice) in [
            ("@click 640 0", "X must be a whole number from 0 to 639"),
            ("@click 1", "Y is missing; usage: @click X Y"),
            ("@switch 1 maybe", "expected on or off"),
            ("@tilt nan 0", "from -90 to 90"),
            ("@tilt 0,5 0", "a decimal point"),
            (r"{\rtf1\ansi", "save it as plain text"),
            ("@ps2 100", "from 00 to ff"),
            ("@leds now", "`now` is too much"),
            ("@screenshot notes.txt", "must end in .png"),
            ("@type help", "JSON string"),
            ("Repeat 0", "from 1 to 1000000000, not `0`"),
            ("@clack", "is not one of @click, @move"),
            ("step\u{3}", "control character 0x03"),
        ] {
            let message = Step::parse(line).unwrap_err().to_string();
            assert!(message.contains(advice), "{line}: {message}");
        }
    }
}

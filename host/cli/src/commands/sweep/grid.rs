//! The values that a sweep tries, and the script that each combination runs.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The contact sheet of this many points is already 92 MB of pixels.
pub const MAX_POINTS: usize = 400;
/// Names and values become labels and file names.
const MAX_WORD_LENGTH: usize = 24;
const FORMS: &str = "NAME=A,B,C or NAME=FROM:TO:COUNT or NAME=FROM:TO:COUNT:log";

/// A name, and the values that it takes in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) = text.split_once('=').ok_or(format!("expected {FORMS}"))?;
        let name = self::name(name)?;
        let values = match values.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            [list] => list.split(',').map(word).collect(),
            [from, to, count] => range(from, to, count, false),
            [from, to, count, scale] if scale.eq_ignore_ascii_case("log") => {
                range(from, to, count, true)
            }
            _ => Err(format!("expected {FORMS}")),
        }?;
        match first_repeat(&values) {
            Some(value) => Err(format!("`{value}` comes twice")),
            None => Ok(Self { name, values }),
        }
    }
}

/// The name of an axis or a column.
pub fn name(text: &str) -> Result<String, String> {
    Ok(word(text)?.to_lowercase())
}

/// Only a plain word is sure to stay one word in a console line, a file name and a table.
fn word(text: &str) -> Result<String, String> {
    let text = text.trim();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "#+-._".contains(c);
    if (1..=MAX_WORD_LENGTH).contains(&text.len()) && text.chars().all(is_plain) {
        return Ok(text.to_owned());
    }
    Err(format!(
        "names and values are 1 to {MAX_WORD_LENGTH} letters, digits or `#+-._`, not `{}`",
        text.escape_debug()
    ))
}

fn range(from: &str, to: &str, count: &str, logarithmic: bool) -> Result<Vec<String>, String> {
    let number = |text: &str| {
        let number = text.parse().ok().filter(|number: &f64| number.abs() < 1e15);
        number.ok_or(format!("`{text}` is not a number between -1e15 and 1e15"))
    };
    let (from, to) = (number(from)?, number(to)?);
    let parsed = count.parse().ok().filter(|n| (2..=MAX_POINTS).contains(n));
    let count = parsed.ok_or(format!(
        "in FROM:TO:COUNT, COUNT is how many values, from 2 to {MAX_POINTS}, not `{count}`"
    ))?;
    if logarithmic && from.min(to) <= 0.0 {
        return Err("a `log` range must lie above zero".into());
    }
    let value = |index: usize| {
        let part = index as f64 / (count - 1) as f64;
        // Linear values keep digits relative to the ends, so that rounding error reads as zero.
        if logarithmic {
            let value = from * (to / from).powf(part);
            rounded(value, value)
        } else {
            rounded(from + (to - from) * part, from.abs().max(to.abs()))
        }
    };
    (0..count).map(|index| word(&value(index))).collect()
}

/// Writes `value` with the decimals that give `scale` six significant digits.
pub fn rounded(value: f64, scale: f64) -> String {
    let decimals = (5.0 - scale.log10().floor()).clamp(0.0, 30.0) as usize;
    let rounded: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}

fn first_repeat<T: AsRef<str>>(words: &[T]) -> Option<&str> {
    let mut seen = std::collections::HashSet::new();
    let mut words = words.iter().map(AsRef::as_ref);
    words.find(|word| !seen.insert(word.to_lowercase()))
}

/// One value for each axis, as name and value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point(pub Vec<(String, String)>);

impl Point {
    /// The script with this point's values in the place of each `{name}`.
    pub fn fill(&self, script: &str) -> String {
        let mut parts = script.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let known = part.split_once('}').and_then(|(name, rest)| {
                let (_, value) = self
                    .0
                    .iter()
                    .find(|(own, _)| own.eq_ignore_ascii_case(name))?;
                Some([value.as_str(), rest])
            });
            filled.extend(known.unwrap_or(["{", part]));
        }
        filled
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.0.iter().enumerate() {
            let separator = if index == 0 { "" } else { "," };
            write!(f, "{separator}{name}={value}")?;
        }
        Ok(())
    }
}

/// Every combination of the axes' values, with the first axis changing fastest.
pub fn points(axes: &[Axis], script: &str) -> Result<Vec<Point>, Error> {
    check(axes, script).map_err(Error::usage)?;
    let mut points = vec![Point::default()];
    for Axis { name, values } in axes {
        let extend = |value: &String, Point(settings): &Point| {
            Point([&settings[..], &[(name.clone(), value.clone())]].concat())
        };
        points = values
            .iter()
            .flat_map(|value| points.iter().map(move |point| extend(value, point)))
            .collect();
    }
    Ok(points)
}

fn check(axes: &[Axis], script: &str) -> Result<(), String> {
    let names: Vec<&str> = axes.iter().map(|axis| axis.name.as_str()).collect();
    if let Some(name) = first_repeat(&names) {
        return Err(format!("`{name}` is varied twice"));
    }
    let sizes = axes.iter().map(|axis| axis.values.len());
    let count = sizes.fold(1, usize::saturating_mul);
    if count > MAX_POINTS {
        return Err(format!(
            "the grid has {count} points; at most {MAX_POINTS} are accepted"
        ));
    }
    let script = script.to_ascii_lowercase();
    let used: Vec<&str> = script
        .lines()
        .map(|line| frazil_formats::typing::split_comment(line).0)
        .flat_map(|line| line.split('{').skip(1))
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .collect();
    if let Some(name) = names.iter().find(|name| !used.contains(name)) {
        return Err(format!(
            "the script never uses {{{name}}}; add a line such as `set {name} {{{name}}}`"
        ));
    }
    match used.iter().find(|name| !names.contains(name)) {
        Some(name) => Err(format!(
            "the script uses {{{name}}}; give its values with --vary {name}=A,B,C"
        )),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> String {
        text.parse::<Axis>().unwrap().values.join(" ")
    }

    fn grid(axes: &[&str], script: &str) -> Result<Vec<Point>, Error> {
        let axes: Vec<Axis> = axes.iter().map(|axis| axis.parse().unwrap()).collect();
        points(&axes, script)
    }

    #[test]
    fn ranges_include_both_ends_and_show_no_rounding_error() {
        assert_eq!(values("b=0.3:0.9:4"), "0.3 0.5 0.7 0.9");
        assert_eq!(values("b=-0.1:0.2:4"), "-0.1 0 0.1 0.2");
        assert_eq!(values("g=1e-4:.1:4:log"), "0.0001 0.001 0.01 0.1");
        assert_eq!(values("color = red, #80c0ff"), "red #80c0ff");
    }

    #[test]
    fn malformed_axes_are_refused() {
        let malformed =
            "b b= =1 b=1,,2 b=1,1 b=0:1:0.1 b=0:1:1 b=0:1:3:log b=nan:1:3 b=1:1:2 b=../x";
        for text in malformed.split(' ').chain(["b=1\nreboot"]) {
            assert!(text.parse::<Axis>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_first_axis_changes_fastest() {
        let script = "{A}{b}{a}";
        let points = grid(&["a=1,2", "B=x,y"], script).unwrap();
        let scripts: Vec<_> = points.iter().map(|point| point.fill(script)).collect();
        assert_eq!(scripts, ["1x1", "2x2", "1y1", "2y2"]);
    }

    #[test]
    fn a_grid_must_match_its_script() {
        for (axes, script, message) in [
            (&["a=1"][..], "# {a}", "never uses {a}"),
            (&["a=1"], "{a} {b}", "--vary b="),
            (&["a=1", "a=2"], "{a}", "varied twice"),
            (&["a=0:1:21", "b=0:1:20"], "{a}{b}", "420 points"),
        ] {
            let error = grid(axes, script).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}

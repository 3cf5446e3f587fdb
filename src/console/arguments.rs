//! The words of a command line, and the errors that say what would be accepted.

use core::fmt::{self, Display};
use core::ops::RangeInclusive;

use frazil_formats::typing::number_advice;

use crate::{Result, failure, refuse};

/// How a command is written and what it does.
#[derive(Debug)]
pub struct Usage {
    /// Its first word.
    pub name: &'static str,
    /// The words that follow. Those from the first `[` on are optional, and a last word that ends
    /// in `...` stands for the rest of the line.
    pub arguments: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
}

impl Usage {
    /// Once a command has the words that it needs, a `#` starts a comment even with no space after it.
    fn without_comment<'a>(&self, words: &'a str) -> &'a str {
        let (needed, most) = self.counts().into_inner();
        let mut starts = words.match_indices('#').map(|(at, _)| &words[..at]);
        let is_complete = |before: &&str| {
            most != usize::MAX
                && (before.is_empty() || before.ends_with(' '))
                && before.split_ascii_whitespace().count() >= needed
        };
        starts.find(is_complete).unwrap_or(words)
    }

    fn counts(&self) -> RangeInclusive<usize> {
        let words = self.arguments.split_ascii_whitespace();
        let required = words
            .clone()
            .take_while(|word| !word.starts_with('['))
            .count();
        required..=if self.arguments.ends_with("...") {
            usize::MAX
        } else {
            words.count()
        }
    }
}

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let gap = if self.arguments.is_empty() { "" } else { " " };
        write!(f, "{}{gap}{}", self.name, self.arguments)
    }
}

/// The words after a command's name. There are as many as its [`Usage`] allows.
pub struct Arguments<'a> {
    usage: &'static Usage,
    rest: &'a str,
}

impl<'a> Arguments<'a> {
    /// Refuses too few or too many words, before the command can change anything.
    pub fn new(usage: &'static Usage, rest: &'a str) -> Result<Self> {
        let rest = usage.without_comment(rest);
        let count = rest.split_ascii_whitespace().count();
        if count < *usage.counts().start() {
            refuse!("too few words; usage: {usage}");
        }
        if count > *usage.counts().end() {
            refuse!("too many words; usage: {usage}");
        }
        Ok(Self {
            usage,
            rest: rest.trim_ascii(),
        })
    }

    /// Whether every word has been taken.
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next word, if there is one.
    pub fn optional(&mut self) -> Option<&'a str> {
        let word = self.rest.split_ascii_whitespace().next()?;
        self.rest = self.rest[word.len()..].trim_ascii();
        Some(word)
    }

    /// The next word.
    pub fn word(&mut self) -> Result<&'a str> {
        self.optional()
            .ok_or_else(|| failure!("too few words; usage: {}", self.usage))
    }

    /// All that is left, spaces included.
    pub fn rest(&mut self) -> &'a str {
        core::mem::take(&mut self.rest)
    }

    /// The next word, as a number in `range`.
    pub fn number(&mut self, name: &str, range: RangeInclusive<f64>) -> Result<f64> {
        parse_number(name, self.word()?, range)
    }

    /// The next word, as a whole number in `range`.
    pub fn integer(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<i64> {
        parse_integer(name, self.word()?, range)
    }
}

/// Reads `word` as a number in `range`. `name` is what the error calls it.
pub fn parse_number(name: &str, word: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let (min, max) = (range.start(), range.end());
    match word.parse::<f64>() {
        // Adding zero turns -0 into 0.
        Ok(number) if range.contains(&number) => Ok(number + 0.0),
        _ => refuse!(
            "{name} takes a number from {min} to {max}, not '{word:.40}'{}",
            number_advice(word)
        ),
    }
}

/// Reads `word` as a whole number in `range`; `1e3` is one. `name` is what the error calls it.
pub fn parse_integer(name: &str, word: &str, range: RangeInclusive<i64>) -> Result<i64> {
    let (min, max) = (range.start(), range.end());
    match word.parse::<f64>().map(|number| (number, number as i64)) {
        Ok((number, whole)) if whole as f64 == number && range.contains(&whole) => Ok(whole),
        _ => refuse!(
            "{name} takes a whole number from {min} to {max}, not '{word:.40}'{}",
            number_advice(word)
        ),
    }
}

/// Shows words as "a, b or c".
pub struct OneOf<I>(pub I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Display for OneOf<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.0.clone().count();
        for (index, word) in self.0.clone().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == count => " or ",
                _ => ", ",
            };
            write!(f, "{joint}{word}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_may_be_written_in_any_usual_way() {
        for (word, number) in [("1e-4", 0.0001), (".5", 0.5), ("+2", 2.0), ("1.", 1.0)] {
            assert_eq!(parse_number("x", word, 0.0..=2.0), Ok(number));
        }
        assert_eq!(parse_integer("n", "1e3", 0..=1000), Ok(1000));
    }

    #[test]
    fn what_is_not_in_range_is_refused_with_the_range() {
        for word in ["99", "-1", "nan", "inf", "1e999", "0x1", "one"] {
            let error = parse_number("alpha", word, 0.0..=2.6).unwrap_err();
            assert_eq!(
                error.as_str(),
                format!("alpha takes a number from 0 to 2.6, not '{word}'")
            );
        }
        for word in ["1.5", "nan", "1e30", "-1"] {
            assert!(parse_integer("n", word, 0..=10).is_err(), "{word}");
        }
    }

    #[test]
    fn the_usage_decides_how_many_words_are_taken() {
        static USAGE: Usage = Usage {
            name: "go",
            arguments: "X [Y Z]",
            help: "",
        };
        let accepted =
            ["", "1", " 1  2 3", "1 2 3 4"].map(|rest| Arguments::new(&USAGE, rest).is_ok());
        assert_eq!(accepted, [false, true, true, false]);
    }
}

//! A scene's parameters, each declared once for `set`, `get`, `help`, completion and `save`.

use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::ops::RangeInclusive;

pub use frazil_formats::colors::COLORS;

use super::declare::parameters;
use crate::console::{OneOf, parse_integer, parse_number};
use crate::{Result, failure};

// Every scene has these, but `rng` only if it draws random numbers.
parameters! {
    @from 0;
    /// seed of the random numbers
    RNG: u32 = integer("rng", 0..=u32::MAX, 1);
    /// steps in a video frame
    SPEED: f64 = number("speed", 0.01..=1000.0, 1.0);
    /// show the text on the screen
    HUD: bool = switch("hud", true);
    /// show the mouse cursor
    CURSOR: bool = switch("cursor", true);
}

/// Which values a parameter takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Any number in a range.
    Number(RangeInclusive<f64>),
    /// A whole number in a range.
    Integer(RangeInclusive<i64>),
    /// One of some words. The value is its index.
    Choice(&'static [&'static str]),
    /// A name from [`COLORS`], or #rrggbb. The value is 0xRRGGBB.
    Color,
}

/// Something that `set` can change. Every kind of value fits an `f64` exactly.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// What the user types, in lower case.
    pub name: &'static str,
    /// Which values it takes.
    pub kind: Kind,
    /// Its value after `reset`.
    pub default: f64,
    /// What a number counts, or nothing.
    pub unit: &'static str,
    /// What it does, in a few words.
    pub help: &'static str,
    pub(super) slot: usize,
}

/// A scene's handle on a parameter whose values are `T`.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting<T> {
    pub(super) slot: usize,
    value: PhantomData<T>,
}

/// What a parameter can hold.
pub trait Value: Copy {
    /// From the number in which it is kept.
    fn from_number(number: f64) -> Self;
    /// To that number.
    fn to_number(self) -> f64;
}

/// An enum with a word for each of its values.
pub trait Choice: Copy + PartialEq + 'static {
    /// What the user types.
    const WORDS: &[&str];
    /// What each word stands for.
    const ALL: &[Self];
}

impl Choice for bool {
    const WORDS: &[&str] = &["off", "on"];
    const ALL: &[Self] = &[false, true];
}

impl<T: Choice> Value for T {
    fn from_number(number: f64) -> Self {
        T::ALL[number as usize]
    }

    fn to_number(self) -> f64 {
        T::ALL.iter().take_while(|&&other| other != self).count() as f64
    }
}

macro_rules! numbers {
    ($kind:ident, $variant:ident, $wide:ty: $($type:ty as $declared:ty),+) => {$(
        impl Value for $type {
            fn from_number(number: f64) -> Self {
                number as Self
            }

            fn to_number(self) -> f64 {
                self as f64
            }
        }

        impl Setting<$type> {
            /// Declares it as a number in `range`.
            pub const fn $kind(
                self,
                name: &'static str,
                range: RangeInclusive<$declared>,
                default: $declared,
            ) -> Parameter {
                let range = *range.start() as $wide..=*range.end() as $wide;
                self.declare(name, Kind::$variant(range), default as f64)
            }
        }
    )+};
}

// The console shows and checks numbers as `f64`, so that 0.1 reads back as 0.1.
numbers!(number, Number, f64: f32 as f64, f64 as f64);
numbers!(integer, Integer, i64: u8 as u8, u16 as u16, u32 as u32, i32 as i32, usize as usize);

impl<T> Setting<T> {
    pub(super) const fn in_slot(slot: usize) -> Self {
        Self {
            slot,
            value: PhantomData,
        }
    }

    /// The same parameter, as the number in which its value is kept.
    pub(super) const fn untyped(self) -> Setting<f64> {
        Setting::in_slot(self.slot)
    }

    const fn declare(self, name: &'static str, kind: Kind, default: f64) -> Parameter {
        Parameter {
            name,
            kind,
            default,
            unit: "",
            help: "",
            slot: self.slot,
        }
    }
}

impl<T: Choice> Setting<T> {
    /// Declares it as one of `T`'s words, of which the first is the default.
    pub const fn choice(self, name: &'static str) -> Parameter {
        self.declare(name, Kind::Choice(T::WORDS), 0.0)
    }
}

impl Setting<bool> {
    /// Declares it as `on` or `off`.
    pub const fn switch(self, name: &'static str, default: bool) -> Parameter {
        self.declare(name, Kind::Choice(bool::WORDS), default as u8 as f64)
    }
}

impl Setting<u32> {
    /// Declares it as a colour, 0xRRGGBB.
    pub const fn color(self, name: &'static str, default: u32) -> Parameter {
        self.declare(name, Kind::Color, default as f64)
    }
}

impl Parameter {
    pub(super) const fn described(mut self, help: &'static str, unit: &'static str) -> Self {
        (self.help, self.unit) = (help.trim_ascii(), unit);
        self
    }

    /// The words that stand for values.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let (choices, colors): (&[_], &[_]) = match self.kind {
            Kind::Choice(choices) => (choices, &[]),
            Kind::Color => (&[], &COLORS),
            Kind::Number(_) | Kind::Integer(_) => (&[], &[]),
        };
        choices
            .iter()
            .copied()
            .chain(colors.iter().map(|&(name, _)| name))
    }

    /// Reads a value from a word in lower case.
    pub fn parse(&self, word: &str) -> Result<f64> {
        let value = match &self.kind {
            Kind::Number(range) => return parse_number(self.name, word, range.clone()),
            Kind::Integer(range) => {
                return Ok(parse_integer(self.name, word, range.clone())? as f64);
            }
            Kind::Choice(words) => words
                .iter()
                .position(|&choice| choice == word)
                .map(|index| index as u32),
            Kind::Color => frazil_formats::colors::parse(word),
        };
        value
            .map(f64::from)
            .ok_or_else(|| failure!("{} takes {}, not '{word:.40}'", self.name, self.accepted()))
    }

    /// Shows `value` so that [`parse`](Self::parse) reads it back exactly.
    pub fn show(&self, value: f64) -> impl Display {
        /// Below this, plain decimals would run to hundreds of digits.
        const TINY: f64 = 1e-9;
        fmt::from_fn(move |f| match self.kind {
            Kind::Number(_) if value != 0.0 && value.abs() < TINY => write!(f, "{value:e}"),
            Kind::Number(_) => write!(f, "{value}"),
            Kind::Integer(_) => write!(f, "{}", value as i64),
            Kind::Choice(words) => f.write_str(words.get(value as usize).unwrap_or(&"?")),
            Kind::Color => match COLORS.iter().find(|&&(_, rgb)| rgb == value as u32) {
                Some((name, _)) => f.write_str(name),
                None => write!(f, "#{:06x}", value as u32),
            },
        })
    }

    /// Shows which values it takes.
    pub fn accepted(&self) -> impl Display {
        fmt::from_fn(|f| {
            match &self.kind {
                Kind::Number(range) => write!(f, "{} to {}", range.start(), range.end()),
                Kind::Integer(range) => write!(f, "{} to {}", range.start(), range.end()),
                Kind::Choice(_) => write!(f, "{}", OneOf(self.words())),
                Kind::Color => write!(f, "{}", OneOf(self.words().chain(["#rrggbb"]))),
            }?;
            if self.unit.is_empty() {
                Ok(())
            } else {
                write!(f, " {}", self.unit)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_shown_reads_back_exactly() {
        let gamma = SPEED.number("gamma", 0.0..=1.0, 0.0);
        let color = RNG.color("color", 0);
        let cases = [
            (&gamma, "0.001"),
            (&gamma, "1e-300"),
            (&color, "#00a0ff"),
            (&color, "red"),
            (&PARAMETERS[HUD.slot], "off"),
            (&PARAMETERS[RNG.slot], "4294967295"),
        ];
        for (parameter, word) in cases {
            assert_eq!(
                parameter.show(parameter.parse(word).unwrap()).to_string(),
                word
            );
        }
    }

    #[test]
    fn a_wrong_word_is_answered_with_the_right_ones() {
        assert_eq!(
            PARAMETERS[HUD.slot].parse("yes").unwrap_err().as_str(),
            "hud takes off or on, not 'yes'"
        );
        for word in ["#fff", "#+12345", "#gg0000", "ff0000"] {
            let error = RNG.color("color", 0).parse(word).unwrap_err();
            assert!(error.as_str().contains("pink or #rrggbb"), "{error}");
        }
    }
}

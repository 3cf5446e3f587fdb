//! The current values of a scene's parameters.

use core::fmt::Display;

use super::parameter::{PARAMETERS as COMMON, Parameter, RNG, Setting, Value};
use crate::console::OneOf;
use crate::{Result, refuse};

/// The most parameters that a scene can have, those of every scene included.
const CAPACITY: usize = 40;

/// A value for each parameter of one scene.
#[derive(Clone)]
pub struct Settings {
    own: &'static [Parameter],
    is_random: bool,
    values: [f64; CAPACITY],
}

/// The parameters that a `set` or a preset names, even with the values that they had.
#[derive(Clone, Copy, Default)]
pub struct Changed(u64);

impl Changed {
    /// Whether `setting` is one of them.
    pub fn has<T>(self, setting: Setting<T>) -> bool {
        self.0 >> setting.slot & 1 != 0
    }

    pub(super) fn add(&mut self, parameter: &Parameter) {
        self.0 |= 1 << parameter.slot;
    }
}

impl Settings {
    /// The defaults of a scene with these parameters of its own, and with `rng` if it `is_random`.
    pub(super) fn defaults(own: &'static [Parameter], is_random: bool) -> Self {
        let mut values = [0.0; CAPACITY];
        for parameter in own.iter().chain(COMMON) {
            values[parameter.slot] = parameter.default;
        }
        Self {
            own,
            is_random,
            values,
        }
    }

    /// The value of a parameter. This costs no more than reading a field.
    #[inline]
    pub fn get<T: Value>(&self, setting: Setting<T>) -> T {
        T::from_number(self.values[setting.slot])
    }

    /// Sets a value that is known to be in range.
    pub fn set<T: Value>(&mut self, setting: Setting<T>, value: T) {
        self.values[setting.slot] = value.to_number();
    }

    /// The value of a parameter, as `get` prints it.
    pub fn show<T>(&self, setting: Setting<T>) -> impl Display + use<T> {
        let own = setting.slot.checked_sub(COMMON.len());
        let parameter = own.map_or_else(|| &COMMON[setting.slot], |index| &self.own[index]);
        self.word(parameter)
    }

    /// The scene's own parameters, then those of every scene.
    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + Clone + use<> {
        let is_random = self.is_random;
        let is_offered = move |parameter: &&Parameter| is_random || parameter.slot != RNG.slot;
        self.own.iter().chain(COMMON.iter().filter(is_offered))
    }

    /// The parameter that the user calls `name`.
    pub fn find(&self, name: &str) -> Result<&'static Parameter> {
        match self.parameters().find(|parameter| parameter.name == name) {
            Some(parameter) => Ok(parameter),
            None => refuse!(
                "no parameter '{name:.40}' in this scene; try {}",
                OneOf(self.parameters().map(|parameter| parameter.name))
            ),
        }
    }

    /// The value of one of the [`parameters`](Self::parameters), as `get` prints it.
    pub fn word(&self, parameter: &'static Parameter) -> impl Display + use<> {
        parameter.show(self.values[parameter.slot])
    }

    /// The same, as the number in which it is kept.
    pub fn value(&self, parameter: &Parameter) -> f64 {
        self.values[parameter.slot]
    }

    /// Sets the parameter called `name` from a word, and returns which it is.
    pub(super) fn assign(&mut self, name: &str, word: &str) -> Result<&'static Parameter> {
        let parameter = self.find(name)?;
        self.values[parameter.slot] = parameter.parse(word)?;
        Ok(parameter)
    }
}

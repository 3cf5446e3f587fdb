//! How the values of an axis are laid out across a plot.

use super::grid::Axis;

pub struct Across {
    pub name: String,
    pub scale: Scale,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Logarithmic,
    /// Each stands at its index.
    Words(Vec<String>),
}

impl Across {
    pub fn of(axis: &Axis) -> Self {
        let numbers: Option<Vec<_>> = axis.values.iter().map(|value| number(value)).collect();
        let scale = match numbers.map(are_spread_by_ratios) {
            Some(true) => Scale::Logarithmic,
            Some(false) => Scale::Linear,
            None => Scale::Words(axis.values.clone()),
        };
        let name = axis.name.clone();
        Self { name, scale }
    }

    /// Where `value` stands, if the axis has a place for it.
    pub fn place(&self, value: &str) -> Option<f64> {
        match &self.scale {
            Scale::Linear => number(value),
            Scale::Logarithmic => number(value).filter(|&number| number > 0.0),
            Scale::Words(words) => {
                let is_it = |word: &String| word.eq_ignore_ascii_case(value);
                words.iter().position(is_it).map(|index| index as f64)
            }
        }
    }
}

/// A number that a plot has a place for.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() < 1e15)
}

/// Whether they span a decade, with their median nearer the ends' geometric mean than their middle.
fn are_spread_by_ratios(mut numbers: Vec<f64>) -> bool {
    numbers.sort_by(f64::total_cmp);
    let [least, _, .., most] = numbers[..] else {
        return false;
    };
    let median = numbers[numbers.len() / 2].midpoint(numbers[(numbers.len() - 1) / 2]);
    let parting = (least * most).sqrt().midpoint(least.midpoint(most));
    least > 1e-15 && most >= 10.0 * least && median < parting
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_suits_the_values() {
        let scale = |text: &str| Across::of(&text.parse().unwrap()).scale;
        for text in ["a=1:100:5", "a=0,1,10,100", "a=1,100", "a=3", "a=1,2,4"] {
            assert_eq!(scale(text), Scale::Linear, "{text}");
        }
        for text in ["a=0.01:1:5:log", "a=0.05,0.01,0.001,0.0001"] {
            assert_eq!(scale(text), Scale::Logarithmic, "{text}");
        }
        assert_eq!(
            scale("a=1,inf"),
            Scale::Words(vec!["1".into(), "inf".into()])
        );
    }
}

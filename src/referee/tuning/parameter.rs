//! An option to tune, and the values that it may take.

use std::fmt;
use std::str::FromStr;

/// Whole numbers up to this size are exact in an `f64`.
const LARGEST: f64 = 1e15;
/// A real value is given to about a part in this power of ten of its range.
const DIGITS: f64 = 4.0;

/// Written `NAME=START,MIN,MAX`.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// Whether all three were written as whole numbers, so that the engine gets only such.
    pub is_whole: bool,
}

impl Parameter {
    pub(super) fn range(&self) -> f64 {
        self.max - self.min
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// As the engine is told it. `dither`, from 0 to 1, chooses between the neighbouring whole
    /// numbers: 0.5 takes the nearer, and a random one keeps the mean.
    pub(super) fn rounded(&self, value: f64, dither: f64) -> f64 {
        let scale = 10f64.powf((DIGITS - self.range().log10().floor()).max(0.0));
        let rounded =
            if self.is_whole { (value + dither).floor() } else { (value * scale).round() / scale };
        self.clamp(rounded) + 0.0
    }
}

impl FromStr for Parameter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Parameter, &'static str> {
        const SHAPE: &str = "write NAME=START,MIN,MAX, such as Margin=50,0,200";
        let (name, values) = text.split_once('=').ok_or(SHAPE)?;
        let (name, words) = (name.trim(), values.split(',').map(str::trim));
        let numbers: Option<Vec<f64>> = words.clone().map(|word| word.parse().ok()).collect();
        let Some(&[start, min, max]) = numbers.as_deref() else { return Err(SHAPE) };
        if name.is_empty() || name.contains(char::is_control) {
            return Err(SHAPE);
        } else if ![start, min, max].iter().all(|number| number.abs() <= LARGEST) {
            return Err("the numbers must lie within 1e15 of 0");
        } else if max - min < LARGEST.recip() {
            return Err("MIN must be less than MAX, in NAME=START,MIN,MAX");
        } else if !(min..=max).contains(&start) {
            return Err("START must lie from MIN to MAX, in NAME=START,MIN,MAX");
        }
        let is_whole = { words }.all(|word| word.parse::<i64>().is_ok());
        Ok(Parameter { name: name.to_owned(), start, min, max, is_whole })
    }
}

/// The part after the name.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parameter { start, min, max, is_whole, .. } = self;
        if *is_whole {
            write!(f, "{start},{min},{max}")
        } else {
            write!(f, "{start:?},{min:?},{max:?}")
        }
    }
}

//! The values that a case is made of.

use crate::Int;
use std::fmt;

/// The most choices in one sequence of one case.
pub const MAX_CHOICES: usize = 1 << 22;

/// One decision of a generator. It holds the value itself, not its rank in a range.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Choice {
    /// Yes or no.
    Bool(bool),
    /// A number, a length, or the position of an alternative.
    Int(Int),
    /// The bits of an `f64`, so that NaN equals itself.
    Float(u64),
    /// A character.
    Char(char),
}

impl Choice {
    /// The choice that holds this float.
    #[inline(always)]
    pub fn float(value: f64) -> Choice {
        Choice::Float(value.to_bits())
    }

    /// The nearest integer. An edited generator may read a choice as another type.
    #[inline(always)]
    pub fn as_int(self) -> Int {
        match self {
            Choice::Int(value) => value,
            Choice::Bool(value) => Int::new(false, value as u128),
            Choice::Float(bits) => Int::from(f64::from_bits(bits) as i128),
            Choice::Char(value) => Int::new(false, value as u128),
        }
    }

    /// The nearest float.
    pub fn as_float(self) -> f64 {
        match self {
            Choice::Float(bits) => f64::from_bits(bits),
            other => other.as_int().to_f64(),
        }
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Choice::Bool(value) => value.fmt(f),
            Choice::Int(value) => value.fmt(f),
            Choice::Float(bits) => f64::from_bits(*bits).fmt(f),
            Choice::Char(value) => value.fmt(f),
        }
    }
}

/// All the choices of one case: enough to run it again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choices {
    /// What the arguments and the body drew, in order.
    pub main: Vec<Choice>,
    /// What each named stream drew.
    pub streams: Vec<(String, Vec<Choice>)>,
}

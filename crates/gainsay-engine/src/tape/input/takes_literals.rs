//! What each kind of choice makes of a literal.

use crate::domain::{CharSet, FloatRange, IntRange};
use crate::literals::{Forms, Literal};
use crate::{Choice, Int};

/// The values of one choice, of which a literal may be one.
pub(in crate::tape) trait TakesLiterals {
    type Value: Copy;

    /// A literal of no such form is never one of the values.
    const FORMS: Forms;

    /// The value that `literal` stands for, if it is allowed.
    fn of_literal(&self, literal: Literal<'_>) -> Option<Self::Value>;

    /// The value of `choice`, if it is allowed as it is.
    fn of_choice(&self, choice: Choice) -> Option<Self::Value>;

    fn to_choice(value: Self::Value) -> Choice;
}

impl TakesLiterals for IntRange {
    type Value = Int;
    const FORMS: Forms = Forms::FOR_INTS;

    #[inline]
    fn of_literal(&self, literal: Literal<'_>) -> Option<Int> {
        let Literal::Int(value) = literal else { return None };
        self.contains(value).then_some(value)
    }

    fn of_choice(&self, choice: Choice) -> Option<Int> {
        self.admits(choice).then_some(choice.as_int())
    }

    fn to_choice(value: Int) -> Choice {
        Choice::Int(value)
    }
}

impl TakesLiterals for FloatRange {
    type Value = f64;
    const FORMS: Forms = Forms::FOR_FLOATS;

    #[inline]
    fn of_literal(&self, literal: Literal<'_>) -> Option<f64> {
        let value = self.round(match literal {
            Literal::Int(value) => value.to_f64(),
            Literal::Float(value) => value,
            Literal::Text(_) => return None,
        });
        self.contains(value).then_some(value)
    }

    fn of_choice(&self, choice: Choice) -> Option<f64> {
        let Choice::Float(bits) = choice else { return None };
        Some(f64::from_bits(bits)).filter(|&value| self.contains(value))
    }

    fn to_choice(value: f64) -> Choice {
        Choice::float(value)
    }
}

impl TakesLiterals for CharSet {
    type Value = char;
    const FORMS: Forms = Forms::FOR_CHARS;

    #[inline]
    fn of_literal(&self, literal: Literal<'_>) -> Option<char> {
        let value = match literal {
            Literal::Int(value) => char::from_u32(value.bits().try_into().ok()?)?,
            Literal::Text(text) => str::from_utf8(text).ok()?.parse().ok()?,
            Literal::Float(_) => return None,
        };
        self.contains(value).then_some(value)
    }

    fn of_choice(&self, choice: Choice) -> Option<char> {
        let Choice::Char(value) = choice else { return None };
        self.contains(value).then_some(value)
    }

    fn to_choice(value: char) -> Choice {
        Choice::Char(value)
    }
}

//! What a choice may be, and which of its values are simpler.

mod chars;
mod floats;
mod ints;
mod neighbours;

pub use chars::CharSet;
pub use floats::FloatRange;
pub use ints::IntRange;

pub(crate) use floats::fraction_digits;

use crate::{Choice, Int};

/// The values allowed for one choice.
///
/// A match that every kind of choice needs has no wildcard, so that the compiler asks for a new
/// kind there. Only the reader in `wire/domains.rs` has to be remembered.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// `false` or `true`.
    Bool,
    /// A number.
    Int(IntRange),
    /// How many elements follow.
    Length(IntRange),
    /// Which alternative follows.
    Pick(IntRange),
    /// A float.
    Float(FloatRange),
    /// A character.
    Char(CharSet),
}

impl Domain {
    /// The allowed value that is nearest to `choice`.
    pub fn clamp(&self, choice: Choice) -> Choice {
        match self {
            Domain::Bool => Choice::Bool(choice.as_int() != Int::ZERO),
            Domain::Int(range) | Domain::Length(range) | Domain::Pick(range) => {
                Choice::Int(range.clamp(choice.as_int()))
            }
            Domain::Float(range) => Choice::float(range.clamp(choice.as_float())),
            Domain::Char(set) if set.admits(choice) => choice,
            Domain::Char(_) => self.simplest(),
        }
    }

    /// Whether `choice` is allowed as it is.
    #[inline]
    pub fn contains(&self, choice: Choice) -> bool {
        match self {
            Domain::Int(range) | Domain::Length(range) | Domain::Pick(range) => {
                range.admits(choice)
            }
            Domain::Char(set) => set.admits(choice),
            Domain::Bool | Domain::Float(_) => self.clamp(choice) == choice,
        }
    }

    /// The value that shrinking aims for.
    pub fn simplest(&self) -> Choice {
        match self {
            Domain::Bool => Choice::Bool(false),
            Domain::Int(range) | Domain::Length(range) | Domain::Pick(range) => {
                Choice::Int(range.simplest())
            }
            Domain::Float(range) => Choice::float(range.simplest()),
            Domain::Char(set) => Choice::Char(set.simplest()),
        }
    }

    /// A number that is smaller for simpler values. For floats, ranks have gaps.
    pub fn rank(&self, choice: Choice) -> u128 {
        match (self, choice) {
            (Domain::Int(range) | Domain::Length(range) | Domain::Pick(range), _) => {
                range.rank(choice.as_int())
            }
            (Domain::Float(_), _) => floats::rank(choice.as_float()),
            (Domain::Char(set), Choice::Char(value)) => set.rank(value).into(),
            (Domain::Bool | Domain::Char(_), _) => choice.as_int().magnitude(),
        }
    }

    /// The value with `rank` simpler ones before it. Floats count only their whole numbers.
    pub fn nth(&self, rank: u128) -> Option<Choice> {
        match self {
            Domain::Bool => (rank < 2).then_some(Choice::Bool(rank == 1)),
            Domain::Int(range) | Domain::Length(range) | Domain::Pick(range) => {
                range.nth(rank).map(Choice::Int)
            }
            Domain::Float(range) => range.nth(rank).map(Choice::float),
            Domain::Char(set) => set.nth(rank.try_into().ok()?).map(Choice::Char),
        }
    }

    /// How many values there are, or `u128::MAX` if they cannot be listed.
    pub fn size(&self) -> u128 {
        match self {
            Domain::Bool => 2,
            Domain::Int(range) | Domain::Length(range) | Domain::Pick(range) => {
                (range.max - range.min).saturating_add(1)
            }
            Domain::Float(range) if range.is_single_value() => 1,
            Domain::Float(_) => u128::MAX,
            Domain::Char(set) => set.size().into(),
        }
    }

    /// The value `steps` places less simple than `choice`, with the same sign where it has one.
    pub(crate) fn after(&self, choice: Choice, steps: u128) -> Option<Choice> {
        /// A length takes no greater leap, since each step is an element to draw.
        const LONGEST_LEAP: u128 = 512;
        let steps = if let Domain::Length(_) = self { steps % LONGEST_LEAP } else { steps };
        let moved = match self {
            _ if choice == self.simplest() => return self.nth(steps),
            Domain::Int(_) => {
                let value = choice.as_int();
                Choice::Int(value.plus(Int::new(value.negative, steps))?)
            }
            Domain::Float(_) => {
                let value = choice.as_float();
                Choice::float(value + (steps as f64).copysign(value))
            }
            _ => return self.nth(self.rank(choice).checked_add(steps)?),
        };
        self.contains(moved).then_some(moved)
    }

    /// The range, if the values are integers.
    pub fn int_range(&self) -> Option<IntRange> {
        match self {
            Domain::Int(range) | Domain::Length(range) | Domain::Pick(range) => Some(*range),
            Domain::Bool | Domain::Float(_) | Domain::Char(_) => None,
        }
    }
}

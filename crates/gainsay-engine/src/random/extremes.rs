//! The extremes of a range of numbers, for the cases that the search gives a row of them.

use super::int_styles::FEW_VALUES;
use crate::domain::{CharSet, Domain, FloatRange, IntRange};

/// The table of rows knows them by their position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Extreme {
    Max,
    Min,
    Zero,
    BelowZero,
    AboveZero,
    BelowMax,
    AboveMin,
}

use Extreme::{AboveMin, AboveZero, BelowMax, BelowZero, Max, Min, Zero};

impl Extreme {
    const ALL: [Extreme; 7] = [Max, Min, Zero, BelowZero, AboveZero, BelowMax, AboveMin];

    /// Whether `domain` holds numbers, and too many for chance to meet them all.
    pub(crate) fn are_in(domain: &Domain) -> bool {
        match domain {
            Domain::Int(range) => range.max - range.min >= FEW_VALUES,
            domain => matches!(domain, Domain::Float(_)),
        }
    }

    /// A position in `range`. Where zero is at or beyond a bound, other values take its turns.
    pub(super) fn of_ints(self, range: &IntRange) -> u128 {
        let (min, zero, max) = (range.min, range.origin(), range.max);
        let [zero, below_zero, above_zero] = match zero {
            _ if zero == min => [min + 1, max - 1, min + 2],
            _ if zero == max => [max - 1, max - 2, min + 1],
            _ => [zero, zero - 1, zero + 1],
        };
        [max, min, zero, below_zero, above_zero, max - 1, min + 1][self as usize]
    }

    /// Characters have bounds, but no zero.
    pub(super) fn of_chars(self, set: &CharSet) -> Option<char> {
        let mut all = set.ranges().iter().flat_map(|&(low, high)| low..=high);
        match self {
            Max => all.next_back(),
            Min => all.next(),
            BelowMax => all.nth_back(1),
            AboveMin => all.nth(1),
            Zero | BelowZero | AboveZero => None,
        }
    }

    pub(super) fn of_floats(self, range: &FloatRange) -> f64 {
        range.clamp(match self {
            Max => range.max,
            Min => range.min,
            Zero => 0.0,
            BelowZero => -0.0,
            AboveZero if range.nan => f64::NAN,
            AboveZero => 1.0,
            BelowMax => range.next(range.max, false),
            AboveMin => range.next(range.min, true),
        })
    }
}

/// An extreme for each number of a case, in three bits. After the last it starts again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(pub(crate) u32);

impl Row {
    const COLUMNS: u32 = 8;

    /// `extreme` gives for each column a position in [`Extreme::ALL`].
    pub(crate) fn new(mut extreme: impl FnMut(u32) -> u32) -> Row {
        let (mut bits, mut column) = (0, 0);
        while column < Row::COLUMNS {
            bits |= extreme(column) << (3 * column);
            column += 1;
        }
        Row(bits)
    }

    pub(super) fn peek(self) -> Extreme {
        Extreme::ALL[(self.0 & 7) as usize % Extreme::ALL.len()]
    }

    pub(super) fn next(&mut self) -> Extreme {
        let first = self.peek();
        self.0 = self.0 >> 3 | (self.0 & 7) << (3 * (Row::COLUMNS - 1));
        first
    }
}

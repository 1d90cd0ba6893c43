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

/// An integer, as one of three points of its range and a step from there.
type Landmark = (usize, i8);
const MIN: usize = 0;
const ZERO: usize = 1;
const MAX: usize = 2;

/// The integer for each extreme. Where zero is at or beyond a bound, other values take its turns.
static AROUND_ZERO: [Landmark; 7] =
    [(MAX, 0), (MIN, 0), (ZERO, 0), (ZERO, -1), (ZERO, 1), (MAX, -1), (MIN, 1)];
static FROM_ZERO_UP: [Landmark; 7] =
    [(MAX, 0), (MIN, 0), (MIN, 1), (MAX, -1), (MIN, 2), (MAX, -1), (MIN, 1)];
static UP_TO_ZERO: [Landmark; 7] =
    [(MAX, 0), (MIN, 0), (MAX, -1), (MAX, -2), (MIN, 1), (MAX, -1), (MIN, 1)];

impl Extreme {
    const ALL: [Extreme; 7] = [Max, Min, Zero, BelowZero, AboveZero, BelowMax, AboveMin];

    /// Whether `domain` holds numbers, and too many for chance to meet them all.
    pub(crate) fn are_in(domain: &Domain) -> bool {
        match domain {
            Domain::Int(range) => range.max - range.min >= FEW_VALUES,
            domain => matches!(domain, Domain::Float(_)),
        }
    }

    /// A position in `range`.
    #[inline]
    pub(super) fn of_ints(self, range: &IntRange) -> u128 {
        let IntRange { min, max, zero } = *range;
        let (base, step) = match zero {
            _ if zero <= min => &FROM_ZERO_UP,
            _ if zero >= max => &UP_TO_ZERO,
            _ => &AROUND_ZERO,
        }[self as usize];
        [min, zero, max][base].wrapping_add(step as u128)
    }

    /// Characters have bounds, but no zero.
    pub(super) fn of_chars(self, set: &CharSet) -> Option<char> {
        let ranges = set.ranges();
        let (first, last) = (ranges[0], ranges[ranges.len() - 1]);
        match (self, ranges) {
            (Max, _) => Some(last.1),
            (Min, _) => Some(first.0),
            (Zero | BelowZero | AboveZero, _) => None,
            (BelowMax, [.., (_, before), _]) if last.0 == last.1 => Some(*before),
            (BelowMax, _) => (last.0..last.1).next_back(),
            (AboveMin, [_, (after, _), ..]) if first.0 == first.1 => Some(*after),
            (AboveMin, _) => (first.0..=first.1).nth(1),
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

    #[inline(always)]
    pub(super) fn peek(self) -> Extreme {
        Extreme::ALL[(self.0 & 7) as usize % const { Extreme::ALL.len() }]
    }

    #[inline]
    pub(super) fn next(&mut self) -> Extreme {
        let first = self.peek();
        self.0 = self.0 >> 3 | (self.0 & 7) << (3 * (Row::COLUMNS - 1));
        first
    }
}

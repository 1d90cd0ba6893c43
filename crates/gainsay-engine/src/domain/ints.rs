//! Ranges of integers. The simplest is nearest zero, and positive comes before negative.

use crate::{Choice, Int};

/// A non-empty inclusive range of integers.
///
/// Its fields are *positions*: the value plus `zero`, which keeps signed values in order in a
/// `u128`, so that one piece of code serves every integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    pub(crate) min: u128,
    pub(crate) max: u128,
    pub(crate) zero: u128,
}

const SIGNED_ZERO: u128 = 1 << 127;

impl IntRange {
    /// `min..=max`, which must not be empty.
    #[inline(always)]
    pub const fn unsigned(min: u128, max: u128) -> IntRange {
        IntRange { min, max, zero: 0 }
    }

    /// `min..=max`, which must not be empty.
    #[inline(always)]
    pub const fn signed(min: i128, max: i128) -> IntRange {
        IntRange {
            min: min as u128 ^ SIGNED_ZERO,
            max: max as u128 ^ SIGNED_ZERO,
            zero: SIGNED_ZERO,
        }
    }

    #[inline(always)]
    pub(crate) const fn value_at(&self, position: u128) -> Int {
        // `zero` has no bit but the highest, so this subtracts it.
        Int { bits: position ^ self.zero, negative: position < self.zero }
    }

    /// The position of `value`, if it is in the range.
    #[inline(always)]
    pub(crate) const fn position_of(&self, value: Int) -> Option<u128> {
        let position = value.bits ^ self.zero;
        let has_its_sign = value.negative == (position < self.zero);
        if has_its_sign && self.min <= position && position <= self.max {
            Some(position)
        } else {
            None
        }
    }

    /// The position of the simplest value.
    #[inline(always)]
    pub(crate) const fn origin(&self) -> u128 {
        if self.zero < self.min {
            self.min
        } else if self.zero > self.max {
            self.max
        } else {
            self.zero
        }
    }

    /// The least value.
    pub fn lowest(&self) -> Int {
        self.value_at(self.min)
    }

    /// The greatest value.
    pub fn highest(&self) -> Int {
        self.value_at(self.max)
    }

    pub(crate) fn simplest(&self) -> Int {
        self.value_at(self.origin())
    }

    #[inline(always)]
    pub(crate) fn contains(&self, value: Int) -> bool {
        matches!(self.position_of(value), Some(_position))
    }

    #[inline(always)]
    pub(crate) fn admits(&self, choice: Choice) -> bool {
        matches!(choice, Choice::Int(value) if self.contains(value))
    }

    pub(crate) fn clamp(&self, value: Int) -> Int {
        if self.contains(value) { value } else { value.clamp(self.lowest(), self.highest()) }
    }

    /// `value` brought into the range as overflowing arithmetic would.
    pub(crate) fn wrap(&self, value: Int) -> Int {
        let position = value.bits().wrapping_add(self.zero);
        let Some(size) = (self.max - self.min).checked_add(1) else {
            return self.value_at(position);
        };
        self.value_at(if position >= self.min {
            self.min + (position - self.min) % size
        } else {
            self.max - (self.min - position - 1) % size
        })
    }

    /// How many values lie below the simplest one, and how many above.
    fn sides(&self) -> (u128, u128) {
        (self.origin() - self.min, self.max - self.origin())
    }

    pub(crate) fn rank(&self, value: Int) -> u128 {
        let (below, above) = self.sides();
        let Some(position) = self.position_of(value) else { return u128::MAX };
        let distance = position.abs_diff(self.origin());
        if position > self.origin() {
            distance + (distance - 1).min(below)
        } else {
            distance + distance.min(above)
        }
    }

    pub(crate) fn nth(&self, rank: u128) -> Option<Int> {
        let (below, above) = self.sides();
        let paired = below.min(above);
        if rank > below + above {
            return None;
        }
        let (upward, distance) = if rank.div_ceil(2) <= paired {
            (rank % 2 == 1, rank.div_ceil(2))
        } else {
            (above > below, rank - paired)
        };
        Some(self.value_at(if upward {
            self.origin() + distance
        } else {
            self.origin() - distance
        }))
    }
}

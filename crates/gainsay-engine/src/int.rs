//! One integer type that holds every Rust integer, so that equal values are equal choices.

use std::cmp::Ordering;
use std::fmt;

/// An integer as its sign and its low 128 bits in two's complement, so that making one from a
/// primitive and back takes no arithmetic. Zero is never negative.
// Packed, so that a choice takes 24 bytes and not 32.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(8))]
pub struct Int {
    pub(crate) bits: u128,
    pub(crate) negative: bool,
}

impl Int {
    /// Zero.
    pub const ZERO: Int = Int::new(false, 0);
    /// One.
    pub const ONE: Int = Int::new(false, 1);

    /// The integer with this sign and magnitude.
    #[inline(always)]
    pub const fn new(negative: bool, magnitude: u128) -> Int {
        let negative = negative & (magnitude != 0);
        Int { bits: if negative { magnitude.wrapping_neg() } else { magnitude }, negative }
    }

    /// The two's complement bits, which a cast turns into any integer type that holds the value.
    #[inline(always)]
    pub const fn bits(self) -> u128 {
        self.bits
    }

    #[inline(always)]
    pub(crate) const fn magnitude(self) -> u128 {
        if self.negative { !self.bits + 1 } else { self.bits }
    }

    /// The same magnitude with the other sign.
    pub fn negated(self) -> Int {
        Int::new(!self.negative, self.magnitude())
    }

    /// The sum, if it fits.
    pub fn plus(self, other: Int) -> Option<Int> {
        let (bits, carries) = { self.bits }.overflowing_add(other.bits);
        // What lies above the low bits: zero, or all ones.
        match carries as i8 - self.negative as i8 - other.negative as i8 {
            0 => Some(Int { bits, negative: false }),
            -1 if bits != 0 => Some(Int { bits, negative: true }),
            _ => None,
        }
    }

    /// The difference, if it fits.
    pub fn minus(self, other: Int) -> Option<Int> {
        self.plus(other.negated())
    }

    pub(crate) fn times(self, other: Int) -> Option<Int> {
        let magnitude = self.magnitude().checked_mul(other.magnitude())?;
        Some(Int::new(self.negative != other.negative, magnitude))
    }

    pub(crate) fn to_f64(self) -> f64 {
        if self.negative { -(self.magnitude() as f64) } else { self.magnitude() as f64 }
    }
}

impl From<usize> for Int {
    #[inline(always)]
    fn from(value: usize) -> Int {
        Int { bits: value as u128, negative: false }
    }
}

impl From<i128> for Int {
    fn from(value: i128) -> Int {
        Int { bits: value as u128, negative: value < 0 }
    }
}

impl Ord for Int {
    fn cmp(&self, other: &Int) -> Ordering {
        (!self.negative, self.bits).cmp(&(!other.negative, other.bits))
    }
}

impl PartialOrd for Int {
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.negative { "-" } else { "" }, self.magnitude())
    }
}

#[cfg(test)]
mod tests {
    use super::Int;

    #[test]
    fn sums_and_order_agree_with_i128() {
        let values = [i64::MIN as i128, -2, -1, 0, 1, 2, u64::MAX as i128];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            assert_eq!(Int::from(a).plus(b.into()), Some((a + b).into()));
            assert_eq!(Int::from(a).cmp(&b.into()), a.cmp(&b));
            assert_eq!(Int::new(a < 0, a.unsigned_abs()), a.into());
        }
    }

    #[test]
    fn a_magnitude_past_128_bits_is_no_integer() {
        let (most, least) = (Int::new(false, u128::MAX), Int::new(true, u128::MAX));
        assert_eq!(most.plus(Int::ONE), None);
        assert_eq!(least.minus(Int::ONE), None);
        assert_eq!(least.plus(least), None);
        assert_eq!(least.plus(most), Some(Int::ZERO));
        assert_eq!(least.magnitude(), u128::MAX);
    }
}

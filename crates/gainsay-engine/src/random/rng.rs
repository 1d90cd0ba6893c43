//! Random numbers.

use crate::{Choice, Int};

/// A small, fast stream of random numbers.
#[derive(Clone, Debug)]
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    /// A Weyl sequence, folded through one wide multiplication.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// A number in `0..bound`, or 0 if that is empty.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        share_of(bound as u64, self.next()) as usize
    }

    #[inline(always)]
    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of `items`, which must not be empty.
    #[inline(always)]
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// An index in proportion to `weights`, or `None` if all are zero.
    pub(crate) fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let total: u64 = weights.iter().map(|&weight| u64::from(weight)).sum();
        if total == 0 {
            return None;
        }
        let mut point = share_of(total, self.next());
        let mut index = 0;
        while point >= weights[index] as u64 {
            point -= weights[index] as u64;
            index += 1;
        }
        Some(index)
    }

    /// A value that is easily taken for `choice`: one more or less, or a letter's other case.
    pub(crate) fn neighbour_of(&mut self, choice: Choice) -> Option<Choice> {
        let downward = self.one_in(2);
        Some(match choice {
            Choice::Bool(value) => Choice::Bool(!value),
            Choice::Int(value) => Choice::Int(value.plus(Int::new(downward, 1))?),
            Choice::Float(bits) => {
                let value = f64::from_bits(bits);
                let next = if downward { value.next_down() } else { value.next_up() };
                Choice::float(Some(next).filter(|next| !next.is_nan())?)
            }
            // ASCII alone, since the other mappings differ between compilers' versions of Unicode.
            Choice::Char(value) if value.is_ascii_alphabetic() && !self.one_in(4) => {
                Choice::Char((value as u8 ^ 0x20) as char)
            }
            Choice::Char(value) => Choice::Char(char::from_u32(value as u32 ^ 1)?),
        })
    }
}

/// A faster stream for the elements of one list. Only the high half of each number is random.
pub(super) struct HalfRng(u64);

impl HalfRng {
    pub(super) fn new(rng: &mut Rng) -> HalfRng {
        HalfRng(rng.next() | 1)
    }

    /// A multiplicative congruential generator.
    #[inline(always)]
    pub(super) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0xf135_7aea_2e62_a9c5);
        self.0
    }
}

/// A number in `0..count`, or 0 if that is empty, from random `bits`.
#[inline(always)]
pub(super) fn share_of(count: u64, bits: u64) -> u64 {
    ((bits as u128).wrapping_mul(count as u128) >> 64) as u64
}

#[inline(always)]
pub(crate) fn scramble(value: u64) -> u64 {
    let product = (value as u128).wrapping_mul((value ^ 0xd1b5_4a32_d192_ed03) as u128);
    (product >> 64) as u64 ^ product as u64
}

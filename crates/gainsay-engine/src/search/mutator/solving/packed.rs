//! A compared integer may be packed into bytes: seven bits to each, or as a field of bits.

use super::Solving;

/// A narrower field of bits is in most cases by chance, and chance soon gives it any value.
const FIELD_BITS: std::ops::RangeInclusive<u32> = 9..=56;

impl Solving<'_, '_> {
    /// As in LEB128 and Protocol Buffers. The high bit of each byte says whether another follows.
    pub(super) fn as_varint(&mut self, found: u64, wanted: u64) {
        let varint = |value: u64| -> Vec<u64> {
            let rests =
                std::iter::successors(Some(value), |rest| Some(rest >> 7).filter(|&it| it > 0));
            rests.map(|rest| rest & 0x7f | if rest > 0x7f { 0x80 } else { 0 }).collect()
        };
        if found.max(wanted) > 0x7f {
            self.substitute(&varint(found), &varint(wanted));
        }
    }

    /// At any bit, with the bytes in either order.
    pub(super) fn as_bit_field(&mut self, found: u64, wanted: u64) {
        let bits = 64 - (found | wanted).leading_zeros();
        if !FIELD_BITS.contains(&bits) {
            return;
        }
        for is_big in [false, true] {
            // The bytes that a field from this bit of the case on lies in, their count, and its shift.
            let field_at = |bit: usize| {
                let (at, before) = (bit / 8, bit as u32 % 8);
                let count = (before + bits).div_ceil(8);
                let shift = if is_big { 8 * count - before - bits } else { before };
                Some((self.integer_at(at, count as usize, is_big)?, count as usize, shift))
            };
            let holds = |&bit: &usize| {
                field_at(bit)
                    .is_some_and(|(bytes, _, shift)| bytes >> shift & ((1 << bits) - 1) == found)
            };
            let last = (0..8 * self.units.values.len()).rev().find(holds);
            if let Some((bit, (bytes, count, shift))) = last.zip(last.and_then(field_at)) {
                self.write_integer(bit / 8, count, is_big, bytes ^ (found ^ wanted) << shift);
            }
        }
    }

    /// What `count` bytes from choice number `at` on stand for, if they are bytes.
    pub(super) fn integer_at(&self, at: usize, count: usize, is_big: bool) -> Option<u64> {
        let mut bytes = self.units.values.get(at..at + count)?.iter();
        let append = |value: u64, &unit: &u64| (unit < 256).then_some(value << 8 | unit);
        if is_big { bytes.try_fold(0, append) } else { bytes.try_rfold(0, append) }
    }

    /// Adds the solution that puts `value` there.
    pub(super) fn write_integer(&mut self, at: usize, count: usize, is_big: bool, value: u64) {
        let mut bytes: Vec<u64> = (0..count).map(|index| value >> (8 * index) & 0xff).collect();
        if is_big {
            bytes.reverse();
        }
        self.solutions.extend(self.units.replace(at..at + count, &bytes));
    }
}

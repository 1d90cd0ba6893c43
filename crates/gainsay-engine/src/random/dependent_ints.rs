//! Fresh integers that depend on the rest of the case: on its row of extremes, or on earlier values.

use super::int_styles::{FEW_VALUES, IntStyle};
use super::lengths::LEAST_POWER;
use super::{Focus, Numbers, PreparedRange, Sampler};
use crate::domain::IntRange;
use crate::{Choice, ChoiceBuffer, Int, ablation};

/// How far back an earlier value is usually looked for: related values tend to be close.
const RECENT: usize = 8;

impl Sampler {
    /// The extreme whose turn it is, or else a value that follows from an earlier one.
    #[inline]
    pub(super) fn dependent(
        &mut self,
        style: (IntStyle, u64),
        range: &PreparedRange,
        earlier: &ChoiceBuffer,
    ) -> u128 {
        match (style.0, &mut self.focus) {
            (IntStyle::Row, _) if range.width < FEW_VALUES as u64 => self.uniform(&range.range),
            (IntStyle::Row, Focus::Extremes(row)) => row.next().of_ints(&range.range),
            _ => self.following_from_earlier(style, range, earlier),
        }
    }

    #[inline(never)]
    fn following_from_earlier(
        &mut self,
        (style, bits): (IntStyle, u64),
        prepared: &PreparedRange,
        earlier: &ChoiceBuffer,
    ) -> u128 {
        let range = &prepared.range;
        let value = match style {
            IntStyle::Key => self.near_a_key(earlier),
            _ => self.like_earlier(range, bits, earlier),
        };
        match value.and_then(|value| range.position_of(value)) {
            Some(position) => position,
            None => {
                let bits = self.rng.next();
                let styles =
                    [IntStyle::Uniform, IntStyle::Scaled, IntStyle::Scaled, IntStyle::Small];
                self.styled_int((styles[(bits & 3) as usize], bits), prepared, earlier)
            }
        }
    }

    /// Collections go wrong at their ends, and where one node or block meets the next. So positions
    /// near a power of two are favoured, as such lengths are.
    fn near_a_key(&mut self, earlier: &ChoiceBuffer) -> Option<Int> {
        let Numbers::Lookups { start, len, .. } = self.numbers else { return None };
        let len = len as usize;
        let (index, offset) = match self.rng.below(8) {
            0 => self.rng.pick(&[(0, -1), (0, 0), (len - 1, 0), (len - 1, 1)]),
            1..=3 => (self.rng.below(len), self.rng.pick(&[-1, 0, 1])),
            _ => {
                let powers = ((len - 1) / LEAST_POWER).ilog2() as usize + 1;
                let seam = LEAST_POWER << self.rng.below(powers);
                self.rng.pick(&[(seam - 1, 0), (seam - 1, 1), (seam, -1), (seam, 0)])
            }
        };
        // A filter may have taken the list back.
        let position = Some(start as usize + index).filter(|&position| position < earlier.len)?;
        earlier.int_at(position).plus(Int::from(offset as i128))
    }

    fn like_earlier(&mut self, range: &IntRange, bits: u64, earlier: &ChoiceBuffer) -> Option<Int> {
        let value = self.earlier_int(earlier)?;
        let (downward, extra) = (bits & 0x10 != 0, (bits >> 9 & 7) as u128);
        match bits >> 5 & 15 {
            turn @ 0..=9 => value.plus(Int::new(downward, (turn >= 7) as u128)),
            10 => value.plus(Int::new(downward, 2 + extra)),
            11 => Some(value.negated()),
            12 => value.times(Int::new(false, 2 + extra % 2)),
            // What fills the rest of the range, or just overflows it.
            13 => range.highest().minus(value)?.plus(Int::new(false, extra % 2)),
            _ if extra < 2 => value.minus(self.earlier_int(earlier)?),
            _ => value.plus(self.earlier_int(earlier)?),
        }
    }

    #[inline]
    fn earlier_int(&mut self, earlier: &ChoiceBuffer) -> Option<Int> {
        Some(earlier.int_at(self.earlier_position(earlier.len)?))
    }

    pub(super) fn earlier(&mut self, earlier: &ChoiceBuffer) -> Option<Choice> {
        Some(earlier.get(self.earlier_position(earlier.len)?))
    }

    /// That of one of `count` earlier choices, more likely a recent one.
    #[inline]
    fn earlier_position(&mut self, count: usize) -> Option<usize> {
        if count == 0 || !ablation::is_on("earlier values") {
            return None;
        }
        let bits = self.rng.next();
        let window = [count, count, RECENT, 2][(bits & 3) as usize];
        let window = if window < count { window } else { count };
        Some(count - 1 - (((bits >> 32) * window as u64) >> 32) as usize)
    }
}

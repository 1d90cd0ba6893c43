//! Finds how far a move can go, in few calls.

use super::shrinker::{Shrinker, Tried};

/// Tries a move at some distance from its goal, where 0 is the move made in full.
type Probe<'p, 'a> = &'p mut dyn FnMut(&mut Shrinker<'a>, u128) -> Tried;

impl<'a> Shrinker<'a> {
    /// Finds the least distance below `start` that `probe` finds better, or else gives `start`.
    pub(super) fn bisect(&mut self, start: u128, probe: Probe<'_, 'a>) -> u128 {
        if start == 0 || probe(self, 0) == Tried::Better { 0 } else { self.narrow(start, probe) }
    }

    /// As [`Self::bisect`], but it ends after two calls unless the case still fails one step down.
    /// Most moves cannot help at all, and this is what makes them cheap.
    pub(super) fn descend(&mut self, start: u128, probe: Probe<'_, 'a>) -> u128 {
        match (start > 0).then(|| probe(self, 0)) {
            None | Some(Tried::Better) => return 0,
            // A filter or a set has gone from the goal to the first value that it allows.
            Some(Tried::Unchanged) => return start,
            Some(_) if start == 1 => return start,
            Some(_) => {}
        }
        match probe(self, start - 1) {
            Tried::Better => self.narrow(start - 1, probe),
            Tried::Passes(_) | Tried::Skipped => start,
            Tried::Unchanged | Tried::Worse | Tried::Discarded => self.narrow(start, probe),
        }
    }

    /// The case fails at `high`, and 0 is known not to help.
    fn narrow(&mut self, mut high: u128, probe: Probe<'_, 'a>) -> u128 {
        let mut low = 0;
        while high - low > 1 && !self.is_done() {
            let middle = next_probe(low, high);
            if probe(self, middle) == Tried::Better {
                high = middle;
            } else {
                low = middle;
            }
        }
        high
    }

    /// Finds the greatest count up to `most` for which `improves` holds. The likeliest answers come
    /// first: none, all, and all but one. Then it doubles, so the calls grow with the answer.
    pub(super) fn gallop(
        &mut self,
        most: usize,
        improves: &mut dyn FnMut(&mut Self, usize) -> bool,
    ) -> usize {
        if most == 0 || !improves(self, 1) {
            return 0;
        }
        for count in [most, most - 1] {
            if count == 1 || improves(self, count) {
                return count;
            }
        }
        let (mut works, mut fails) = (1, most - 1);
        while fails - works > 1 && !self.is_done() {
            let count = (2 * works).min(works.midpoint(fails));
            if improves(self, count) {
                works = count;
            } else {
                fails = count;
            }
        }
        works
    }
}

/// A value strictly between `low` and `high`.
///
/// The answer is usually far smaller than the start, so its number of bits is found first, from
/// below. That takes calls by the size of the answer and not of the start.
fn next_probe(low: u128, high: u128) -> u128 {
    /// In a wider interval, round numbers are tried before halving, since limits are often round.
    const WIDE: u128 = 64;
    if low == 0 {
        return 1;
    }
    let bits = |value: u128| 128 - value.leading_zeros();
    let (low_bits, high_bits) = (bits(low + 1), bits(high));
    if high_bits > low_bits {
        let probe_bits = (2 * bits(low)).min((low_bits + high_bits - 1) / 2).max(low_bits);
        let probe = u128::MAX >> (128 - probe_bits);
        if probe < high {
            return probe;
        }
    }
    if high - low > WIDE {
        let power_of_ten = 10u128.pow(high.ilog10());
        let power_of_two = (low + 1).checked_next_power_of_two().unwrap_or(0);
        let is_inside = |probe: u128| low < probe && probe < high;
        let is_near_high = |round: u128| round.abs_diff(high) <= 1;
        if is_inside(power_of_two) {
            return power_of_two;
        } else if is_inside(power_of_ten) {
            return power_of_ten;
        } else if low.is_power_of_two() || low == power_of_ten {
            // Just above a round value that passes, or just below one that fails.
            return low + 1;
        } else if is_near_high(power_of_two)
            || is_near_high(power_of_ten)
            || high.wrapping_add(1).is_power_of_two()
        {
            return high - 1;
        }
    }
    low.midpoint(high)
}

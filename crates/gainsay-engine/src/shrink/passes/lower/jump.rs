//! Reaches simpler values when those in between pass, so that bisection cannot get there.

use super::MovingGroup;
use crate::Trace;
use crate::domain::Domain;
use crate::random::text_tables::AWKWARD;
use crate::shrink::groups::{self, is_value};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::vecs::ToVec;

/// `0b1011_0110` to `0b10`, where one bit fails, and `9_003` to `3`, where `x % 100 == 3` does.
pub(crate) fn jump(shrinker: &mut Shrinker<'_>) {
    let mut visit = |shrinker: &mut Shrinker<'_>, positions: &[usize]| {
        while let Some(moving) = MovingGroup::of(&shrinker.best(), positions)
            && match moving.line.domain {
                Domain::Char(_) => moving.jumps_to_other_class(shrinker),
                Domain::Int(_) | Domain::Float(_) => {
                    moving.lead.as_float().is_finite() && moving.jumps(shrinker)
                }
                Domain::Bool | Domain::Length(_) | Domain::Pick(_) => false,
            }
        {}
    };
    shrinker.for_each_group(groups::equal, &mut visit);
    shrinker.for_each_choice(&mut |shrinker, at| visit(shrinker, &[at]));
}

/// The powers of `base`, from itself up to `below`.
fn powers(base: u128, below: u128) -> Vec<u128> {
    (1..=below.saturating_sub(1).max(1).ilog(base)).map_to_vec(|exponent| base.pow(exponent))
}

impl MovingGroup {
    /// Tries all of ASCII, and one of each kind of character beyond it.
    fn jumps_to_other_class(&self, shrinker: &mut Shrinker<'_>) -> bool {
        self.is_new_search(shrinker, "jump")
            && (self.improves_at_any(shrinker, &(0..128).collect_vec())
                || self.improves_at_any_character(shrinker, AWKWARD))
    }

    fn jumps(&self, shrinker: &mut Shrinker<'_>) -> bool {
        const SHORT_STRIDES: std::ops::RangeInclusive<u128> = 2..=4;
        let start = self.line.distance;
        let last_digits = powers(10, start).map_to_vec(|power| start % power);
        let bits = (0..u128::BITS).rev().filter_to_vec(|bit| start >> bit & 1 == 1);
        // Another range that fails may lie at any lesser magnitude, or past what a narrower type holds.
        let past_types = powers(256, 1 << 64).map_to_vec(|power| power + 1);
        if self.improves_at_any(shrinker, &last_digits)
            || self.improves_at_any(shrinker, &bits.map_to_vec(|bit| start & !(1 << bit)))
            || self.improves_on_either_side(shrinker, &powers(10, start / 2))
            || self.improves_on_either_side(shrinker, &past_types)
        {
            return true;
        }
        // The rest is for failing values that are scattered. Above a threshold, the next fails too.
        let next_passes = if start > 1 { self.passes_just_above(shrinker) } else { Some(false) };
        next_passes != Some(false) && SHORT_STRIDES.into_iter().any(|by| self.strides(shrinker, by))
            || next_passes == Some(true)
                && !self.is_held_by_an_equal(&shrinker.best())
                && self.is_new_search(shrinker, "jump")
                && self.jumps_far(shrinker)
    }

    /// Tries the smallest numbers, the divisors of this one, and long strides.
    fn jumps_far(&self, shrinker: &mut Shrinker<'_>) -> bool {
        const SMALLEST: u128 = 32;
        /// Looking for a divisor takes no call.
        const LARGEST_DIVISOR: u128 = 4_096;
        /// Every stride up to this one is tried.
        const LONG_STRIDE: u128 = 128;
        /// And up to this one, for a large number whose bits have no pattern.
        const LONGEST_STRIDE: u128 = 1_024;
        /// With fewer bits set or clear than this, they have one.
        const PATTERNED: u32 = 4;
        let start = self.line.distance;
        let divisors =
            (2..LARGEST_DIVISOR.min(start)).filter_to_vec(|&by| start.is_multiple_of(by));
        let quotients =
            divisors[..divisors.len().min(SMALLEST as usize)].map_to_vec(|by| start / by);
        let ones = start.count_ones();
        let is_patterned = ones.min(start.ilog2() + 1 - ones) < PATTERNED;
        let longest = if is_patterned { 0 } else { LONGEST_STRIDE.min(start / LONG_STRIDE) };
        self.improves_on_either_side(shrinker, &(1..SMALLEST.min(start)).collect_vec())
            || self.improves_at_any(shrinker, &quotients)
            || (2..=longest.max(LONG_STRIDE)).any(|by| self.strides(shrinker, by))
    }

    /// Tries each distance with both signs.
    fn improves_on_either_side(&self, shrinker: &mut Shrinker<'_>, distances: &[u128]) -> bool {
        distances.iter().any(|&distance| {
            self.improves_at(shrinker, self.line.at(distance))
                || self.improves_at(shrinker, self.line.mirrored(distance))
        })
    }

    /// If one step down by `stride` helps, takes as many as do.
    fn strides(&self, shrinker: &mut Shrinker<'_>, stride: u128) -> bool {
        let start = self.line.distance;
        let at = |count: u128| self.line.at(start % stride + count * stride);
        let Some(count) = (start / stride).checked_sub(1) else { return false };
        let helps = self.improves_at(shrinker, at(count));
        if helps {
            shrinker.descend(count, &mut |shrinker, count| self.attempt(shrinker, at(count)));
        }
        helps
    }

    /// `None` at the end of the range, which is mostly what makes such a number fail.
    fn passes_just_above(&self, shrinker: &mut Shrinker<'_>) -> Option<bool> {
        let values = self.values(self.line.at(self.line.distance.checked_add(1)?))?;
        let best = shrinker.best();
        let edits = values.map_to_vec(|(at, value)| best.set(at, value));
        Some(matches!(shrinker.try_edits(edits), Tried::Passes(_) | Tried::Discarded))
    }

    /// Whether other choices have its value and do not move with it. They are then most likely why
    /// it fails at no other.
    fn is_held_by_an_equal(&self, trace: &Trace) -> bool {
        let is_equal = |&at: &usize| is_value(trace, at) && trace.choice(at) == self.lead;
        (0..trace.len()).filter(is_equal).count() > self.members.len()
    }
}

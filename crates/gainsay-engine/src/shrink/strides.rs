//! The leaps of one whole number: fewer digits, a remainder, a factor, or items of one stride.

use super::descend::Effort;
use super::ints::{self, Formation};
use super::{Outcome, Shrinker, open_values};
use crate::{Choice, Int};

/// The short search tries every stride up to this one.
const SHORT_STRIDE: u128 = 4;

/// The long search tries every stride up to this one.
pub(super) const LONG_STRIDE: u128 = 128;

/// The long search tries this many values from the simplest on.
const SMALLEST: u128 = 32;

/// Divisors are looked for up to here, which takes no calls.
const LARGEST_DIVISOR: u128 = 4_096;

/// Each is a multiple of many likely periods, so its remainder keeps the value's place in all of them.
const MULTIPLES: [u128; 5] = [12, 60, 2_520, 86_400, 720_720];

/// A whole number that can be tried at other offsets from its simplest value.
pub(super) struct Number<'a> {
    pub(super) offset: Int,
    pub(super) attempt: &'a dyn Fn(&mut Shrinker<'_>, Int) -> Outcome,
}

/// What `search` gives for the integers at `choices` as one number, or `false` if they are none.
pub(super) fn with_integer(
    shrinker: &mut Shrinker<'_>,
    choices: &[usize],
    search: &dyn Fn(&mut Shrinker<'_>, &Number<'_>) -> bool,
) -> bool {
    Formation::of(&shrinker.best, choices).is_some_and(|formation| {
        let attempt = &|shrinker: &mut Shrinker<'_>, to| formation.attempt(shrinker, to);
        search(shrinker, &Number { offset: formation.lead, attempt })
    })
}

/// The powers of `base` from itself on.
fn powers(base: u128, below: u128) -> Vec<u128> {
    std::iter::successors(Some(base), |power| power.checked_mul(base))
        .take_while(|&power| power < below)
        .collect()
}

fn is_a_limit(distance: u128) -> bool {
    [8, 16, 32, 64, 128].iter().any(|bits| {
        let max = u128::MAX >> (128 - bits);
        [max, max / 2, max / 2 + 1].contains(&distance)
    })
}

/// Whether the case fails at some number but not at the next, which no overflow would explain.
fn has_an_isolated_number(shrinker: &mut Shrinker<'_>) -> bool {
    open_values(&shrinker.best).into_iter().any(|leaf| {
        ints::distance(&shrinker.best, leaf) > 1
            && with_integer(shrinker, &[leaf], &|shrinker, number| {
                !is_a_limit(number.offset.magnitude()) && number.is_isolated(shrinker)
            })
    })
}

/// `start` without the digits or bits that may not be needed.
fn shortened(start: u128) -> Vec<u128> {
    let mut found = powers(10, start);
    for power in &mut found {
        *power = start % *power;
    }
    found.extend([start / 10, start / 2]);
    for bit in (0..128).rev() {
        found.push(start & !(1 << bit));
    }
    found
}

/// Smaller numbers that keep something of `start`: a remainder, a factor, its bits or its digits.
fn relatives(start: u128) -> Vec<u128> {
    let mut found = Vec::new();
    for period in [MULTIPLES.to_vec(), powers(2, start)].concat() {
        found.push(start % period);
    }
    let mut rest = start;
    for divisor in 2..LARGEST_DIVISOR.min(start) {
        while rest.is_multiple_of(divisor) {
            rest /= divisor;
            found.extend([start / divisor, rest]);
        }
    }
    // A set bit goes to the lowest clear place, or one or two down.
    let lowest_clear = !start & start.wrapping_add(1);
    for place in (0..128).rev().filter(|place| start >> place & 1 == 1) {
        let bit = 1 << place;
        found.extend([lowest_clear, bit >> 1, bit >> 2].map(|to| start ^ bit | to));
    }
    // A unit goes from one digit to a lower one.
    for high in powers(10, start) {
        found.push(start - high + 1);
        for low in powers(10, high) {
            found.push(start - high + low);
        }
    }
    found
}

impl Number<'_> {
    fn attempt_distance(&self, shrinker: &mut Shrinker<'_>, distance: u128) -> Outcome {
        (self.attempt)(shrinker, Int::new(self.offset.negative, distance))
    }

    fn improves(&self, shrinker: &mut Shrinker<'_>, distances: &[u128]) -> bool {
        distances.iter().any(|&distance| {
            distance < self.offset.magnitude()
                && self.attempt_distance(shrinker, distance) == Outcome::Better
        })
    }

    fn improves_on_either_side(&self, shrinker: &mut Shrinker<'_>, distance: u128) -> bool {
        (self.attempt)(shrinker, Int::new(false, distance)) == Outcome::Better
            || (self.attempt)(shrinker, Int::new(true, distance)) == Outcome::Better
    }

    /// Whether it is one of scattered points, and not the foot of a slope: the next one up passes.
    pub(super) fn is_isolated(&self, shrinker: &mut Shrinker<'_>) -> bool {
        let above = self.offset.magnitude().checked_add(1);
        above.is_none_or(|above| self.attempt_distance(shrinker, above) != Outcome::NoSimpler)
    }

    /// If one step of `stride` helps, takes as many as do.
    pub(super) fn strides(&self, shrinker: &mut Shrinker<'_>, stride: u128) -> bool {
        let start = self.offset.magnitude();
        if stride >= start || !self.improves(shrinker, &[start - stride]) {
            return false;
        }
        shrinker.descend(start / stride - 1, Effort::IfSloped, |shrinker, count| {
            self.attempt_distance(shrinker, start % stride + count * stride)
        });
        true
    }

    /// Whether a leap made it simpler.
    pub(super) fn leap(&self, shrinker: &mut Shrinker<'_>, long: bool) -> bool {
        let start = self.offset.magnitude();
        if start < 2 {
            return false;
        }
        // Another range that fails may lie at any lesser magnitude, on either side.
        let magnitudes = powers(10, if long { start / 2 } else { 0 });
        if self.improves(shrinker, &shortened(start))
            || magnitudes.iter().any(|&distance| self.improves_on_either_side(shrinker, distance))
        {
            return true;
        }
        if !self.is_isolated(shrinker) {
            return false;
        }
        // The limit of a type mostly explains itself.
        let long = long
            && (!is_a_limit(start) || has_an_isolated_number(shrinker))
            && shrinker.first_time("leap", Choice::Int(self.offset));
        if !long {
            return (2..=SHORT_STRIDE).any(|stride| self.strides(shrinker, stride));
        }
        let round = [powers(10, start), powers(2, start), MULTIPLES.to_vec()].concat();
        (1..SMALLEST.min(start)).any(|distance| self.improves_on_either_side(shrinker, distance))
            || self.improves(shrinker, &relatives(start))
            || (2..=LONG_STRIDE).chain(round).any(|stride| self.strides(shrinker, stride))
    }
}

//! `9_003` to `3`, where `x % 100 == 3` fails: reaches simpler values that no slope leads to.

use super::strides::{LONG_STRIDE, with_integer};
use super::{Shrinker, chars, floats, lower, open_values};
use crate::Choice;
use crate::domain::Domain;

/// With more values than this still to simplify, each gets the short search only.
const FEW_VALUES: usize = 12;

/// With no more values than this still to simplify, even the dearest searches are worth their calls.
const VERY_FEW_VALUES: usize = 3;

/// The last resort tries every stride up to this one.
const LONGEST_STRIDE: u128 = 1_024;

pub(super) fn values(shrinker: &mut Shrinker<'_>) {
    let open = open_values(&shrinker.best).len();
    let before = shrinker.improvements;
    let sets = lower::duplicates(&shrinker.best);
    for set in &sets {
        if shrinker.improvements == before {
            leap(shrinker, set, open <= FEW_VALUES);
        }
    }
    shrinker.for_each_leaf(|shrinker, leaf| {
        // A value that has a twin is most likely held by it, but in text twins are often chance.
        let is_free = !sets.iter().any(|set| set.contains(&leaf))
            || open <= VERY_FEW_VALUES && matches!(shrinker.best.domain(leaf), Domain::Char(_));
        if !super::is_amid_twins(&shrinker.best, leaf) {
            leap(shrinker, &[leaf], open <= FEW_VALUES && is_free);
        }
    });
}

/// `1_273_871_720` to `500`, where `x % 977 == 500` fails. A number that looks drawn by chance, and whose
/// neighbours pass, is hardly the simplest, so it is worth many calls.
pub(super) fn long_strides(shrinker: &mut Shrinker<'_>) {
    /// With fewer bits set or clear than this, a number has a pattern.
    const PATTERNED: u32 = 4;
    /// A stride is tried only if it fits this many times, so small numbers cost little.
    const LEAST_STEPS: u128 = 16;
    let open = open_values(&shrinker.best);
    let before = shrinker.improvements;
    for &leaf in open.iter().filter(|_| open.len() <= VERY_FEW_VALUES) {
        with_integer(shrinker, &[leaf], &|shrinker, number| {
            let start = number.offset.magnitude();
            let ones = start.count_ones();
            shrinker.improvements == before
                && ones.min(start.ilog2() + 1 - ones) >= PATTERNED
                && number.is_isolated(shrinker)
                && shrinker.first_time("long strides", Choice::Int(number.offset))
                && (LONG_STRIDE + 1..=LONGEST_STRIDE.min(start / LEAST_STEPS))
                    .any(|stride| number.strides(shrinker, stride))
        });
    }
}

fn leap(shrinker: &mut Shrinker<'_>, choices: &[usize], long: bool) {
    let value = shrinker.best.choice(choices[0]);
    let search = if choices.len() > 1 { "leap together" } else { "leap" };
    match value {
        Choice::Char(_) if long && shrinker.first_time(search, value) => {
            chars::leap(shrinker, choices)
        }
        Choice::Float(_) if long => floats::leap(shrinker, choices),
        _ => {
            while with_integer(shrinker, choices, &|shrinker, number| number.leap(shrinker, long)) {
            }
        }
    }
}

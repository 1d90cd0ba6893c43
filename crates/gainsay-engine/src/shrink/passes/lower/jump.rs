//! Reaches simpler values when those in between pass, so that bisection cannot get there.

use super::Moving;
use crate::domain::Domain;
use crate::random::text_tables::AWKWARD;
use crate::shrink::groups::{self, is_value};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::{Choice, Trace};

/// `0b1011_0110` to `0b10`, where one bit fails: drops digits or bits, and tries short strides.
pub(crate) fn jump(shrinker: &mut Shrinker<'_>) {
    for_each_value(shrinker, |shrinker, moving| match moving.line.domain {
        Domain::Char(_) => false,
        Domain::Float(_) if shortens_mantissa(shrinker, moving) => true,
        _ => has_whole_steps(moving) && jumps_near(shrinker, moving),
    });
}

/// `9_003` to `3`, where `x % 100 == 3` fails: spends many calls on a value whose neighbours both pass.
pub(crate) fn jump_far(shrinker: &mut Shrinker<'_>) {
    for_each_value(shrinker, |shrinker, moving| {
        let search = if moving.members.len() > 1 { "jump together" } else { "jump" };
        match moving.line.domain {
            Domain::Char(_) => {
                shrinker.is_new_search(search, moving.lead)
                    && jumps_to_other_class(shrinker, moving)
            }
            _ => {
                has_whole_steps(moving)
                    && !is_held_by_an_equal(&shrinker.best(), moving)
                    && passes_just_above(shrinker, moving) == Some(true)
                    && shrinker.is_new_search(search, moving.lead)
                    && jumps_far(shrinker, moving)
            }
        }
    });
}

/// Calls `improves` for each set of equal values and then each value, again and again while it does.
fn for_each_value(shrinker: &mut Shrinker<'_>, improves: fn(&mut Shrinker<'_>, &Moving) -> bool) {
    let mut visit = |shrinker: &mut Shrinker<'_>, positions: &[usize]| {
        if is_value(&shrinker.best(), positions[0]) {
            while Moving::of(&shrinker.best(), positions)
                .is_some_and(|moving| improves(shrinker, &moving))
            {}
        }
    };
    shrinker.for_each_group(groups::equal, &mut visit);
    shrinker.for_each_choice(&mut |shrinker, at| visit(shrinker, &[at]));
}

/// Whether it is a whole number, with every smaller whole number on its line.
fn has_whole_steps(moving: &Moving) -> bool {
    let value = moving.lead.as_float();
    moving.line.distance > 1
        && (matches!(moving.lead, Choice::Int(_)) || value.abs() == moving.line.distance as f64)
}

/// Whether other choices have its value and do not move with it. They are then most likely why it
/// fails at no other.
fn is_held_by_an_equal(trace: &Trace, moving: &Moving) -> bool {
    let is_equal = |&at: &usize| is_value(trace, at) && trace.choice(at) == moving.lead;
    (0..trace.len()).filter(is_equal).count() > moving.members.len()
}

/// Whether the next number up passes, as it does above one of scattered failing points but not above
/// a threshold. `None` at the end of the range, which is mostly what makes such a number fail.
fn passes_just_above(shrinker: &mut Shrinker<'_>, moving: &Moving) -> Option<bool> {
    let values = moving.values(moving.line.at(moving.line.distance.checked_add(1)?))?;
    let best = shrinker.best();
    let edits = values.into_iter().map(|(at, value)| best.set(at, value)).collect();
    Some(matches!(shrinker.try_edits(edits), Tried::Passes(_) | Tried::Discarded))
}

/// The powers of `base`, from itself up to `below`.
fn powers(base: u128, below: u128) -> impl Iterator<Item = u128> + Clone {
    std::iter::successors(Some(base), move |power| power.checked_mul(base))
        .take_while(move |&power| power < below)
}

fn improves_at_any(
    shrinker: &mut Shrinker<'_>,
    moving: &Moving,
    distances: &mut dyn Iterator<Item = u128>,
) -> bool {
    let nearer = distances.filter(|&distance| distance < moving.line.distance);
    moving.improves_at_any(shrinker, nearer.map(|distance| moving.line.at(distance)))
}

/// Tries each distance with both signs.
fn improves_on_either_side(
    shrinker: &mut Shrinker<'_>,
    moving: &Moving,
    distances: &mut dyn Iterator<Item = u128>,
) -> bool {
    let line = &moving.line;
    moving.improves_at_any(
        shrinker,
        distances.flat_map(|distance| [line.at(distance), line.mirrored(distance)]),
    )
}

/// If one step down by `stride` helps, takes as many as do.
fn strides(shrinker: &mut Shrinker<'_>, moving: &Moving, stride: u128) -> bool {
    let start = moving.line.distance;
    if !improves_at_any(shrinker, moving, &mut start.checked_sub(stride).into_iter()) {
        return false;
    }
    shrinker.descend(start / stride - 1, &mut |shrinker, count| {
        moving.attempt(shrinker, moving.line.at(start % stride + count * stride))
    });
    true
}

fn jumps_near(shrinker: &mut Shrinker<'_>, moving: &Moving) -> bool {
    const SHORT_STRIDES: std::ops::RangeInclusive<u128> = 2..=4;
    /// Each is a multiple of many small periods, so a remainder keeps the number's place in them all.
    const PERIODS: [u128; 3] = [60, 2_520, 720_720];
    let start = moving.line.distance;
    let last_digits = powers(10, start).map(|power| start % power);
    let fewer_bits = (0..u128::BITS).rev().map(|bit| start & !(1 << bit));
    improves_at_any(shrinker, moving, &mut last_digits.chain([start / 10, start / 2]).chain(fewer_bits))
        // Another range that fails may lie at any lesser magnitude.
        || improves_on_either_side(shrinker, moving, &mut powers(10, start / 2))
        || passes_just_above(shrinker, moving) != Some(false)
            && (improves_at_any(shrinker, moving, &mut PERIODS.map(|period| start % period).into_iter())
                || SHORT_STRIDES.into_iter().any(|stride| strides(shrinker, moving, stride)))
}

fn jumps_far(shrinker: &mut Shrinker<'_>, moving: &Moving) -> bool {
    /// This many of the smallest numbers are tried.
    const SMALLEST: u128 = 32;
    /// Looking for a divisor takes no call.
    const LARGEST_DIVISOR: u128 = 4_096;
    /// Every stride up to this one is tried.
    const LONG_STRIDE: u128 = 128;
    /// And up to this one, for a large number whose bits have no pattern.
    const LONGEST_STRIDE: u128 = 1_024;
    /// With fewer bits set or clear than this, they have one.
    const PATTERNED: u32 = 4;
    let start = moving.line.distance;
    let divisors = (2..LARGEST_DIVISOR.min(start)).filter(|divisor| start % divisor == 0);
    let quotients = divisors.map(|divisor| start / divisor).take(SMALLEST as usize);
    let last_bits = powers(2, start).map(|power| start % power);
    // A set bit goes to the lowest clear place.
    let moved_bits = powers(2, start).map(|bit| start & !bit | !start & start.wrapping_add(1));
    let round = powers(10, start).chain(powers(2, start));
    let is_patterned = start.count_ones().min(start.ilog2() + 1 - start.count_ones()) < PATTERNED;
    let longest = if is_patterned { 0 } else { LONGEST_STRIDE.min(start / LONG_STRIDE) };
    let mut all_strides = (2..LONG_STRIDE).chain(round).chain(LONG_STRIDE..=longest);
    improves_on_either_side(shrinker, moving, &mut (1..SMALLEST.min(start)))
        || improves_at_any(shrinker, moving, &mut last_bits.chain(quotients).chain(moved_bits))
        || all_strides.any(|stride| strides(shrinker, moving, stride))
}

/// Tries all of ASCII, and one of each kind of character beyond it.
fn jumps_to_other_class(shrinker: &mut Shrinker<'_>, moving: &Moving) -> bool {
    let ascii = (0..128).map(|rank| moving.line.at(rank));
    moving.improves_at_any(
        shrinker,
        ascii.chain(AWKWARD.iter().map(|&other| Some(Choice::Char(other)))),
    )
}

/// For a float that fails for its bits and not for its size: tries the same bits as a whole number,
/// and then clears each.
fn shortens_mantissa(shrinker: &mut Shrinker<'_>, moving: &Moving) -> bool {
    const STORED_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let value = moving.lead.as_float();
    // At the limit of the type, lowering has found the only value that fails.
    if !matches!(moving.line.domain, Domain::Float(range) if value.abs() < range.greatest_finite() && value != 0.0)
    {
        return false;
    }
    let mantissa = value.to_bits() & ((1 << STORED_BITS) - 1) | 1 << STORED_BITS;
    let whole = ((mantissa >> mantissa.trailing_zeros()) as f64).copysign(value);
    let fewer_bits =
        (0..STORED_BITS).rev().map(|bit| f64::from_bits(value.to_bits() & !(1 << bit)));
    let values = [2.0, 3.0, 10.0, whole].into_iter().chain(fewer_bits);
    moving.improves_at_any(shrinker, values.map(|value| Some(Choice::float(value))))
}

//! How one value is lowered, for each type of choice. The other members of a group follow it.

use super::MovingGroup;
use crate::Choice;
use crate::domain::{Domain, FloatRange, fraction_digits};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::vecs::ToVec;

pub(super) fn lower(shrinker: &mut Shrinker<'_>, positions: &[usize]) {
    /// With no more alternatives than this before it, each one is tried: their order means nothing.
    const FEW_ALTERNATIVES: u128 = 16;
    let Some(moving) = MovingGroup::of(&shrinker.best(), positions) else { return };
    let line = &moving.line;
    match line.domain {
        Domain::Int(_) => integer(shrinker, positions),
        Domain::Float(range) => float(shrinker, positions, range),
        Domain::Char(_) => character(shrinker, positions, &moving),
        Domain::Length(_) => length(shrinker, positions[0], &moving),
        Domain::Bool | Domain::Pick(_) if line.distance <= FEW_ALTERNATIVES => {
            moving.improves_at_any(shrinker, &(0..line.distance).collect_vec());
        }
        Domain::Bool | Domain::Pick(_) => {
            shrinker.bisect(line.distance, &mut |shrinker, rank| {
                moving.attempt(shrinker, line.at(rank))
            });
        }
    }
}

/// `-48_213` to `10`.
fn integer(shrinker: &mut Shrinker<'_>, positions: &[usize]) {
    while let Some(moving) = MovingGroup::of(&shrinker.best(), positions) {
        let line = &moving.line;
        let positive = line.mirrored(line.distance).filter(|_| line.is_negative);
        match moving.attempt(shrinker, line.at(0)) {
            Tried::Better | Tried::Unchanged => return,
            _ if moving.improves_at(shrinker, positive) => continue,
            _ => {}
        }
        // The nearest simpler value on the other side of zero comes last.
        let across = moving.descend(shrinker).saturating_sub(u128::from(!line.is_negative));
        if !moving.improves_at(shrinker, line.mirrored(across)) {
            return;
        }
    }
}

/// `'漢'` to `'\u{80}'`. A class of characters is scattered ranges, so this looks for an earlier
/// class that fails, and then for the start of the range that it is in.
fn character(shrinker: &mut Shrinker<'_>, positions: &[usize], moving: &MovingGroup) {
    /// The first character of each common class, simplest first.
    const CLASS_STARTS: [char; 8] = ['b', ' ', '!', '0', 'A', '\0', '\n', '\u{80}'];
    if matches!(moving.attempt(shrinker, moving.line.at(0)), Tried::Better | Tried::Unchanged) {
        return;
    }
    if moving.is_new_search(shrinker, "classes") {
        moving.improves_at_any_character(shrinker, &CLASS_STARTS);
    }
    if let Some(moving) = MovingGroup::of(&shrinker.best(), positions) {
        moving.descend(shrinker);
    }
}

/// Deletion cannot shorten a list whose elements draw nothing, nor one that the failure cut short.
fn length(shrinker: &mut Shrinker<'_>, at: usize, moving: &MovingGroup) {
    let best = shrinker.best();
    let drawn = best.children(best.span_of(at)).count();
    if moving.lead.as_int() > drawn.into()
        && !shrinker.improves_with(&[(at, Choice::Int(drawn.into()))])
    {
        let line = &moving.line;
        shrinker
            .bisect(line.distance, &mut |shrinker, rank| moving.attempt(shrinker, line.at(rank)));
    }
}

/// `-1234.5678` to `100.5`: first toward fewer binary digits after the point, then toward zero.
fn float(shrinker: &mut Shrinker<'_>, positions: &[usize], range: FloatRange) {
    let now =
        |shrinker: &Shrinker<'_>| shrinker.best().get(positions[0]).map_or(0.0, Choice::as_float);
    let attempt = |shrinker: &mut Shrinker<'_>, value: f64| {
        let value = Choice::float(range.round(value));
        shrinker.try_values(&positions.map_to_vec(|&at| (at, value)))
    };
    let improves_at_any = |shrinker: &mut Shrinker<'_>, values: &[f64]| {
        values.iter().any(|&value| attempt(shrinker, value) == Tried::Better)
    };
    if improves_at_any(shrinker, &[range.simplest(), -0.0, 1.0, -1.0]) {
        return;
    }
    if !now(shrinker).is_finite() {
        let greatest = range.greatest_finite();
        improves_at_any(shrinker, &[greatest, -greatest, f64::INFINITY, -f64::INFINITY, f64::NAN]);
    }
    improves_at_any(shrinker, &[now(shrinker).abs()]);

    let value = now(shrinker);
    shrinker.bisect(fraction_digits(value) as u128, &mut |shrinker, digits| {
        let is_better = improves_at_any(shrinker, &FloatRange::shortened(value, digits as i32));
        if is_better { Tried::Better } else { Tried::Skipped }
    });

    let value = now(shrinker);
    if fraction_digits(value) > 0 {
        let with_whole_part = |whole: u128| (whole as f64 + value.abs().fract()).copysign(value);
        shrinker.bisect(value.abs() as u128, &mut |shrinker, whole| {
            attempt(shrinker, with_whole_part(whole))
        });
        // The values with as many digits are the odd multiples of what the last digit is worth.
        let value = now(shrinker);
        let unit = (0..fraction_digits(value)).fold(1f64.copysign(value), |unit, _| unit / 2.0);
        shrinker.bisect((value / unit / 2.0) as u128, &mut |shrinker, half| {
            attempt(shrinker, (2 * half + 1) as f64 * unit)
        });
    } else if let Some(moving) =
        MovingGroup::of(&shrinker.best(), positions).filter(|_| value.is_finite())
    {
        moving.descend(shrinker);
    }
    // The nearest simpler values on the other side of zero.
    let value = now(shrinker);
    improves_at_any(shrinker, &[-value, 1f64.copysign(value) - value]);
}

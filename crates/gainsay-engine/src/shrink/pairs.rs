//! `(40, 60)` to `(0, 100)`: lowers one number while a later one makes up for it.

use super::descend::Effort;
use super::ints::{self, Formation};
use super::rescale::greatest_common_divisor;
use super::{Outcome, Shrinker, is_amid_twins, renumber};
use crate::domain::Domain;
use crate::{Choice, Int, Trace};
use std::mem::discriminant;

/// How many later numbers each one is paired with, beside the last.
const PARTNERS: usize = 5;

/// The numbers after `leaf` to pair it with: the nearest ones, those of its type first, and the last.
fn partners(trace: &Trace, leaf: usize) -> Vec<usize> {
    let kind = discriminant(trace.domain(leaf));
    let label = |leaf: usize| trace.span(trace.span_of(leaf)).label;
    let later = (leaf + 1..trace.len()).filter(|&other| discriminant(trace.domain(other)) == kind);
    let same_type = later.clone().filter(|&other| label(other) == label(leaf));
    let mut found = Vec::new();
    for other in same_type
        .clone()
        .next_back()
        .into_iter()
        .chain(same_type.take(PARTNERS))
        .chain(later.take(PARTNERS))
    {
        if !found.contains(&other) && !is_amid_twins(trace, other) {
            found.push(other);
        }
    }
    found
}

fn for_each_pair(shrinker: &mut Shrinker<'_>, visit: fn(&mut Shrinker<'_>, usize, usize)) {
    shrinker.for_each_leaf(|shrinker, first| {
        if !matches!(shrinker.best.domain(first), Domain::Int(_) | Domain::Float(_))
            || is_amid_twins(&shrinker.best, first)
        {
            return;
        }
        let size = shrinker.best.len();
        for second in partners(&shrinker.best, first) {
            if shrinker.best.len() == size && !shrinker.best.is_simplest(first) {
                visit(shrinker, first, second);
            }
        }
    });
}

/// Lowers `first`, and gives `second` the value that `follow` makes of the first's new one.
fn lower_with(
    shrinker: &mut Shrinker<'_>,
    (first, second): (usize, usize),
    follow: impl Fn(Int) -> Option<Int>,
) -> bool {
    let (before, offset) = (shrinker.improvements, ints::offset(&shrinker.best, first));
    let origin = shrinker.best.domain(first).simplest().as_int();
    shrinker.descend(offset.magnitude(), Effort::IfSloped, |shrinker, distance| {
        let lowered = origin.plus(Int::new(offset.negative, distance));
        match lowered.zip(lowered.and_then(&follow)) {
            Some((a, b)) => {
                shrinker.attempt_values(&[(first, Choice::Int(a)), (second, Choice::Int(b))])
            }
            None => Outcome::Passes(0),
        }
    });
    shrinker.improvements > before
}

/// Keeps the sum or the difference of a pair, or the differences among all numbers of a type.
pub(super) fn move_amounts(shrinker: &mut Shrinker<'_>) {
    for group in renumber::groups(&shrinker.best).into_iter().filter(|group| group.len() > 2) {
        // Those that are simplest already have no part in it, or they would hold the others.
        let moving = group.into_iter().filter(|&leaf| ints::distance(&shrinker.best, leaf) > 0);
        let moving: Vec<_> = moving.collect();
        if moving.len() > 2 {
            ints::lower(shrinker, &moving);
        }
    }
    for_each_pair(shrinker, |shrinker, first, second| {
        let best = &shrinker.best;
        let (a, b) = (best.choice(first), best.choice(second));
        let Domain::Int(range) = *best.domain(second) else {
            move_whole_amounts(shrinker, (first, a.as_float()), (second, b.as_float()));
            return;
        };
        let (a, b) = (a.as_int(), b.as_int());
        let sum = |lowered: Int| b.plus(a.minus(lowered)?);
        let within = |value: Option<Int>| value.filter(|&value| range.contains(value));
        let _ = lower_with(shrinker, (first, second), |lowered| within(sum(lowered)))
            || lower_with(shrinker, (first, second), |lowered| within(b.minus(a.minus(lowered)?)))
            // A sum that overflows may be the point.
            || lower_with(shrinker, (first, second), |lowered| sum(lowered).filter(|&sum| !range.contains(sum)).map(|sum| range.wrap(sum)));
    });
}

/// Keeps the sum or the difference of two floats.
fn move_whole_amounts(
    shrinker: &mut Shrinker<'_>,
    (first, a): (usize, f64),
    (second, b): (usize, f64),
) {
    let simplest = shrinker.best.domain(first).simplest().as_float();
    let follower = shrinker.best.domain(second).clone();
    // Past this, a step of one changes nothing.
    let items = (a - simplest).abs().ceil().min((1u64 << 53) as f64) as u128;
    for sign in [1.0, -1.0] {
        let least = shrinker.descend(items, Effort::IfSloped, |shrinker, items| {
            let lowered = simplest + (items as f64).copysign(a - simplest);
            let other = follower.clamp(Choice::float(b + sign * (a - lowered)));
            shrinker.attempt_values(&[(first, Choice::float(lowered)), (second, other)])
        });
        if least < items {
            return;
        }
    }
}

/// `(32, 32)` to `(1, 1_001)`: keeps a product, a ratio or a parity, or raises the later number all
/// the way, for other passes to bring it down again.
pub(super) fn trade(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, first, second| {
        let best = &shrinker.best;
        let (a, b) = (best.choice(first), best.choice(second));
        match *best.domain(second) {
            Domain::Int(range) => {
                let (a, b) = (a.as_int(), b.as_int());
                let mut bounds = [range.highest(), range.lowest()];
                bounds.rotate_left(usize::from(b.negative));
                let mut bounds =
                    bounds.into_iter().filter(|&bound| bound != b && bound != range.simplest());
                let _ = keep_ratio(shrinker, (first, a), (second, b))
                    || scale(shrinker, (first, a), (second, b))
                    || keep_exclusive_or(shrinker, (first, a), (second, b))
                    || a.negative
                        && shrinker.improves_with(&[
                            (first, Choice::Int(a.negated())),
                            (second, Choice::Int(b.negated())),
                        ])
                    || b != Int::ZERO
                        && bounds
                            .any(|bound| lower_with(shrinker, (first, second), |_| Some(bound)));
            }
            Domain::Float(range) => {
                let simpler = [
                    best.domain(first).simplest(),
                    Choice::float(1.0),
                    Choice::float(a.as_float().abs()),
                    Choice::float(a.as_float().trunc()),
                ];
                let simpler: Vec<_> = simpler
                    .into_iter()
                    .filter(|&value| best.domain(first).rank(value) < best.rank(first))
                    .collect();
                let greatest = range.greatest_finite();
                let later = [a.as_float() * b.as_float(), -b.as_float(), greatest, -greatest]
                    .map(|value| Choice::float(range.clamp(value)));
                simpler.into_iter().any(|value| {
                    later
                        .into_iter()
                        .any(|other| shrinker.improves_with(&[(first, value), (second, other)]))
                });
            }
            _ => {}
        }
    });
}

/// `(16, 8)` to `(14, 7)`: lowers the greatest common divisor.
fn keep_ratio(
    shrinker: &mut Shrinker<'_>,
    (first, a): (usize, Int),
    (second, b): (usize, Int),
) -> bool {
    let common = greatest_common_divisor(a.magnitude(), b.magnitude());
    let times = |value: Int, factor: u128| {
        Choice::Int(Int::new(value.negative, value.magnitude() / common * factor))
    };
    let probe = |shrinker: &mut Shrinker<'_>, factor| {
        shrinker.attempt_values(&[(first, times(a, factor)), (second, times(b, factor))])
    };
    common > 1 && b != Int::ZERO && shrinker.descend(common, Effort::IfSloped, probe) < common
}

/// `(104, 194)` to `(0, 170)`: flips in the second the bits that the first loses, as a parity needs.
fn keep_exclusive_or(
    shrinker: &mut Shrinker<'_>,
    (first, a): (usize, Int),
    (second, b): (usize, Int),
) -> bool {
    let flipped =
        |lowered: Int| Some(Int::new(false, a.magnitude() ^ b.magnitude() ^ lowered.magnitude()));
    let range = shrinker.best.domain(second).int_range();
    range.is_some_and(|range| !range.lowest().negative)
        && !a.negative
        && lower_with(shrinker, (first, second), flipped)
}

/// Divides the first by one of its factors, and multiplies or divides the second by it.
fn scale(shrinker: &mut Shrinker<'_>, (first, a): (usize, Int), (second, b): (usize, Int)) -> bool {
    let Some(range) = shrinker.best.domain(second).int_range().filter(|_| b != Int::ZERO) else {
        return false;
    };
    if Formation::of(&shrinker.best, &[first]).is_none() {
        return false;
    }
    let (whole, other) = (a.magnitude(), b.magnitude());
    let mut factors = [whole, 2, 3, 5, 7]
        .into_iter()
        .filter(|&factor| factor > 1 && whole.is_multiple_of(factor));
    factors.any(|factor| {
        let divided = other.is_multiple_of(factor).then(|| Int::new(b.negative, other / factor));
        let mut values = b
            .times(Int::new(false, factor))
            .into_iter()
            .chain(divided)
            .filter(|&value| range.contains(value));
        values.any(|value| {
            shrinker.improves_with(&[
                (first, Choice::Int(Int::new(a.negative, whole / factor))),
                (second, Choice::Int(value)),
            ])
        })
    })
}

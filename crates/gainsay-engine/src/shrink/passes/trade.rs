//! Lowers one value while later ones make up for it. They may be of any types.

use crate::domain::Domain;
use crate::shrink::arithmetic::{self, Line, moved, within};
use crate::shrink::groups::{self, is_value};
use crate::shrink::shrinker::{Shrinker, Tried, Values};
use crate::vecs::ToVec;
use crate::{Choice, Int, Trace};

/// A value to lower, and a later one to make up for it.
struct Pair<'a> {
    first: Choice,
    second: Choice,
    /// What the second may be.
    domain: &'a Domain,
}

/// What the second value of a pair has to be, once the first is lowered to the given one.
type Relation = fn(&Pair<'_>, Choice) -> Option<Choice>;

/// `(40, 60)` to `(0, 100)`, and `(40, 45.5)` to `(0, 5.5)`: keeps the sum or the difference.
pub(crate) fn amounts(shrinker: &mut Shrinker<'_>) {
    let sum: Relation = |pair, lowered| moved(pair.second, lowered, pair.first);
    let difference: Relation = |pair, lowered| moved(pair.second, pair.first, lowered);
    let overflowing_sum: Relation = |pair, lowered| {
        let sum = moved(pair.second, lowered, pair.first).filter(|&sum| !pair.domain.contains(sum));
        arithmetic::wrapped(pair.domain, sum?)
    };
    keep_any(shrinker, &[sum, difference, overflowing_sum]);
}

/// `(32, 32)` to `(1, 1_024)`: keeps a product, a ratio or an exclusive or. For any other relation it takes
/// the second value to a bound, and other passes then bring that down again.
pub(crate) fn other_relations(shrinker: &mut Shrinker<'_>) {
    let product: Relation =
        |pair, lowered| arithmetic::over(arithmetic::times(pair.second, pair.first)?, lowered);
    let ratio: Relation =
        |pair, lowered| arithmetic::over(arithmetic::times(pair.second, lowered)?, pair.first);
    let exclusive_or: Relation = |pair, lowered| {
        let bits =
            pair.first.as_int().bits() ^ pair.second.as_int().bits() ^ lowered.as_int().bits();
        let is_unsigned = matches!(pair.domain, Domain::Int(range) if !range.lowest().negative);
        is_unsigned.then(|| Choice::Int(Int::new(false, bits)))
    };
    fn bound<const SIDE: usize>(pair: &Pair<'_>, _: Choice) -> Option<Choice> {
        let bound = arithmetic::bounds(pair.domain, pair.second)[SIDE];
        (bound != pair.domain.simplest()).then_some(bound)
    }
    keep_any(shrinker, &[product, ratio, exclusive_or, bound::<0>, bound::<1>]);
}

/// `[254, 254, 254]` to `[252, 255, 255]`: lowers the first value of a kind while all later ones are at
/// their bounds. Pairs would take many rounds to get there.
pub(crate) fn with_all_later(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let start = group.iter().position(|&at| !best.is_simplest(at)).unwrap_or(group.len());
        let [first, ref later @ ..] = group[start..] else { return };
        let bound = |&at: &usize| (at, arithmetic::bounds(best.domain(at), best.choice(first))[0]);
        if later.len() > 1 && lower(shrinker, first, &|_| Some(later.map_to_vec(bound))) {
            // Pairs would bring the later ones down again two at a time.
            super::lower::together(shrinker);
        }
    });
}

/// Lowers each value with each of its partners, in each of `relations`.
fn keep_any(shrinker: &mut Shrinker<'_>, relations: &[Relation]) {
    shrinker.for_each_choice(&mut |shrinker, first| {
        let size = shrinker.best().len();
        for second in partners(&shrinker.best(), first) {
            let best = shrinker.best();
            if best.len() != size || shrinker.is_done() {
                return;
            }
            let domain = best.domain(second);
            let pair = Pair { first: best.choice(first), second: best.choice(second), domain };
            relations.iter().any(|relation| {
                lower(shrinker, first, &|lowered| {
                    Some(vec![(second, within(domain, relation(&pair, lowered)?)?)])
                })
            });
        }
    });
}

/// Lowers choice number `at` as far as it goes, while `others` says what other choices become.
fn lower(
    shrinker: &mut Shrinker<'_>,
    at: usize,
    others: &dyn Fn(Choice) -> Option<Values>,
) -> bool {
    let best = shrinker.best();
    let line = Line::to(best.choice(at), best.domain(at));
    let values = |distance: u128| {
        let lowered = line.at(distance)?;
        Some([vec![(at, lowered)], others(lowered)?].concat())
    };
    // How far the others have room to follow takes no call to find.
    let (mut goal, mut possible) = (0, if values(0).is_some() { 0 } else { line.distance });
    while goal < possible {
        let middle = goal.midpoint(possible);
        if values(middle).is_some() { possible = middle } else { goal = middle + 1 }
    }
    let start = line.distance - goal;
    start
        > shrinker.descend(start, &mut |shrinker, short_of_goal| {
            values(goal + short_of_goal)
                .map_or(Tried::Skipped, |values| shrinker.try_values(&values))
        })
}

/// The later values that choice number `at` is paired with: the last one with room to grow and the
/// nearest few, first of its own domain and then of any.
fn partners(trace: &Trace, at: usize) -> Vec<usize> {
    const NEAREST: usize = 4;
    const MOST_EQUAL: usize = 3;
    let has_room = |other: usize| {
        trace.choice(other) != arithmetic::bounds(trace.domain(other), trace.choice(at))[0]
    };
    let end = if is_value(trace, at) { trace.len() } else { 0 };
    let mut partners = Vec::new();
    for of_any_domain in [false, true] {
        let is_partner = |other: usize| {
            is_value(trace, other) && (of_any_domain || trace.domain(other) == trace.domain(at))
        };
        let mut candidates =
            Vec::from_iter((at + 1..end).rfind(|&other| is_partner(other) && has_room(other)));
        candidates.append(
            &mut (at + 1..end).filter(|&other| is_partner(other)).take(NEAREST).collect_vec(),
        );
        for other in candidates {
            let equal =
                partners.iter().filter_to_vec(|&&known| trace.choice(known) == trace.choice(other));
            if equal.len() < MOST_EQUAL && !partners.contains(&other) {
                partners.push(other);
            }
        }
    }
    partners
}

//! `n = 3, [0, 0, 11]` to `n = 2, [0, 11]`: lowers a number that turns out to set how much is drawn,
//! and chooses which part goes with it.
//!
//! Deletion knows a list's length and guesses a loop's counter. This finds any other by trial.

use super::{Outcome, Shrinker};
use crate::domain::Domain;

/// A greater number is unlikely to be a count.
const LARGEST_COUNT: u128 = 256;

/// How many parts are tried for one number.
const MOST_PARTS: usize = 48;

pub(super) fn counts(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_leaf(|shrinker, leaf| while lower_by_one(shrinker, leaf) {});
}

fn lower_by_one(shrinker: &mut Shrinker<'_>, leaf: usize) -> bool {
    let best = &shrinker.best;
    let Some(Domain::Int(range)) = best.get(leaf).map(|_| best.domain(leaf)) else {
        return false;
    };
    let value = best.choice(leaf).as_int();
    let is_count = !value.negative && value.magnitude() <= LARGEST_COUNT;
    let Some(lowered) = value
        .minus(crate::Int::ONE)
        .filter(|&less| is_count && !less.negative && range.contains(less))
    else {
        return false;
    };
    let lowering = best.set(leaf, crate::Choice::Int(lowered));
    let lost = match shrinker.attempt(vec![lowering.clone()]) {
        Outcome::Better => return true,
        Outcome::Passes(size) if size < shrinker.best.len() => shrinker.best.len() - size,
        _ => return false,
    };
    // Each run of sibling spans, after the number, that holds as many choices as were lost.
    let best = &shrinker.best;
    let later = best.spans().enumerate().filter(|(_, span)| span.choices.start > leaf);
    let parts = later.filter_map(|(index, first)| {
        let end = best.span(first.parent).next;
        let next = |&sibling: &usize| Some(best.span(sibling).next).filter(|&next| next < end);
        let mut siblings = std::iter::successors(Some(index), next);
        let last =
            siblings.find(|&last| best.span(last).choices.end >= first.choices.start + lost)?;
        let last = best.span(last);
        (last.choices.end == first.choices.start + lost)
            .then_some(first.items.start..last.items.end)
    });
    let parts: Vec<_> = parts.take(MOST_PARTS).collect();
    parts.into_iter().any(|part| shrinker.improves(vec![lowering.clone(), (part, Vec::new())]))
}

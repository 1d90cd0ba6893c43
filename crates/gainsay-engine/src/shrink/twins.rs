//! `Add(Neg(Neg(1)), Neg(Neg(1)))` to `Add(Neg(1), Neg(1))`: makes one change in parts that are equal,
//! and may have to stay so.

use super::{Shrinker, hoist, lower};
use crate::Trace;

/// Looking for equal subtrees takes time by the square of the spans.
const MOST_SPANS: usize = 500;

/// A larger set of equal values has too many pairs to try.
const LARGEST_SET: usize = 6;

/// `span` and each later one that is equal to it.
fn equal_to(trace: &Trace, span: usize) -> Vec<usize> {
    let is_equal = |&other: &usize| {
        trace.items_of(other) == trace.items_of(span) && hoist::alike(trace, span, other)
    };
    (span..trace.span_count()).filter(is_equal).collect()
}

/// Clears equal subtrees, or puts the same part of each in its place.
pub(super) fn subtrees(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(|shrinker, span| {
        let best = &shrinker.best;
        let choices = best.span(span).choices.clone();
        if best.span_count() > MOST_SPANS || choices.len() < 2 || !hoist::is_level(best, span) {
            return false;
        }
        let twins = equal_to(best, span);
        if twins.len() < 2 {
            return false;
        }
        let mut candidates = vec![twins.iter().map(|&twin| best.clear(twin)).collect()];
        for inner in hoist::descendants(best, span, false) {
            candidates.push(twins.iter().map(|&twin| best.copy(inner, twin)).collect());
        }
        candidates.into_iter().any(|edits| shrinker.improves(edits))
    });
}

/// `("abb", "bb")` to `("aab", "ab")`: of several equal values, perhaps just two belong together.
pub(super) fn pairs(shrinker: &mut Shrinker<'_>) {
    for set in lower::duplicates(&shrinker.best) {
        if !(3..=LARGEST_SET).contains(&set.len()) {
            continue;
        }
        let simplest = shrinker.best.domain(set[0]).simplest();
        for (index, &first) in set.iter().enumerate() {
            for &second in &set[index + 1..] {
                if shrinker.improves_with(&[(first, simplest), (second, simplest)]) {
                    return;
                }
            }
        }
    }
}

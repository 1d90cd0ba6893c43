//! A tree of five nodes to one of four with another shape: removes a part and rearranges the rest.
//!
//! Some cases are minimal for every single move, yet a smaller shape fails too. No slope leads
//! there, so this pass tries a bounded number of seeded guesses.

use super::sequence::Sequence;
use super::{Shrinker, hoist};
use crate::Trace;
use crate::domain::Domain;
use crate::random::Rng;
use crate::trace::{Edit, SpanKind};
use std::ops::RangeInclusive;

/// How many guesses each way of removing a part earns.
const GUESSES_PER_REMOVAL: usize = 12;

/// The most guesses for one case.
const MOST_GUESSES: usize = 120;

/// The other passes cover a shorter list, and guesses would not hit a longer one.
const PUZZLE_LENGTHS: RangeInclusive<usize> = 4..=8;

/// A larger case has too many shapes for guesses to matter.
const LARGEST: usize = 80;

pub(super) fn smaller_shapes(shrinker: &mut Shrinker<'_>) {
    let best = shrinker.best.clone();
    let has_a_shape = (0..best.len()).any(|leaf| {
        matches!(best.domain(leaf), Domain::Pick(_) | Domain::Bool) && !best.is_simplest(leaf)
    });
    if best.len() > LARGEST || !(has_a_shape || is_a_puzzle(&best)) {
        return;
    }
    let removals = removals(&best);
    let rng = &mut Rng(shrinker.improvements);
    for _ in 0..(removals.len() * GUESSES_PER_REMOVAL).min(MOST_GUESSES) {
        let removal = &removals[rng.below(removals.len())];
        let mut edits = removal.clone();
        for _ in 0..1 + rng.below(3) {
            let change = if rng.one_in(2) { swap(&best, rng) } else { revalue(&best, rng) };
            let apart = |new: &Edit| {
                edits.iter().all(|old| old.0.end <= new.0.start || new.0.end <= old.0.start)
            };
            if change.iter().all(apart) {
                edits.extend(change);
            }
        }
        if shrinker.improves(edits) {
            return;
        }
    }
}

/// Whether a case of plain values has a list of small numbers that is not simply the first few in
/// order. Their pattern matters then, as a permutation's does, and a shorter pattern may fail too.
fn is_a_puzzle(trace: &Trace) -> bool {
    trace.spans().filter(|span| span.kind == SpanKind::List).any(|list| {
        let numbers = list.choices.start + 1..list.choices.end;
        let ranks = || numbers.clone().map(|leaf| trace.rank(leaf));
        let count = numbers.len() as u128;
        PUZZLE_LENGTHS.contains(&numbers.len())
            && numbers.clone().all(|leaf| matches!(trace.domain(leaf), Domain::Int(_)))
            && ranks().all(|rank| rank <= 2 * count)
            && !ranks().is_sorted()
    })
}

fn removals(trace: &Trace) -> Vec<Vec<Edit>> {
    let mut removals = Vec::new();
    for (index, span) in trace.spans().enumerate() {
        for sequence in Sequence::all_in(trace, index) {
            removals.extend(
                (0..sequence.elements.len())
                    .filter_map(|element| sequence.without(trace, [element])),
            );
        }
        let head = span.choices.start;
        let branches = span.choices.len() > 1
            && trace.span_of(head) == index
            && matches!(trace.domain(head), Domain::Pick(_) | Domain::Bool)
            && !trace.is_simplest(head);
        if branches && index > 1 {
            removals.push(vec![trace.clear(index)]);
        }
    }
    removals
}

/// Swaps two parts of one type.
fn swap(trace: &Trace, rng: &mut Rng) -> Vec<Edit> {
    let first = rng.below(trace.span_count());
    let others = (0..trace.span_count()).filter(|&other| {
        let apart = other >= trace.span(first).next || first >= trace.span(other).next;
        apart && hoist::alike(trace, first, other) && trace.items_of(first) != trace.items_of(other)
    });
    let others: Vec<_> = others.collect();
    if others.is_empty() {
        return Vec::new();
    }
    let second = rng.pick(&others);
    vec![trace.copy(first, second), trace.copy(second, first)]
}

/// Gives a choice one of its simplest values, or the value of another.
fn revalue(trace: &Trace, rng: &mut Rng) -> Vec<Edit> {
    let leaf = rng.below(trace.len());
    let domain = trace.domain(leaf);
    let value = match domain {
        Domain::Length(_) | Domain::Bool => None,
        Domain::Pick(_) => domain.nth(rng.below(domain.size() as usize) as u128),
        _ if rng.one_in(2) => domain.nth(rng.below(4) as u128),
        _ => Some(trace.choice(rng.below(trace.len()))),
    };
    value
        .filter(|&value| domain.contains(value))
        .map(|value| trace.set(leaf, value))
        .into_iter()
        .collect()
}

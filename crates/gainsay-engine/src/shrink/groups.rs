//! Finds the choices that may belong together. A *group* is two or more of their positions.

use super::arithmetic::{self, Line};
use crate::Trace;
use crate::domain::Domain;
use crate::vecs::{ToVec, sort_by, sorted};
use std::cmp::Ordering;
use std::mem::discriminant;

/// Whether choice number `at` is a *value*: data, which seldom decides what is drawn next.
pub(super) fn is_value(trace: &Trace, at: usize) -> bool {
    match trace.domain(at) {
        Domain::Int(_) | Domain::Float(_) | Domain::Char(_) => true,
        Domain::Bool | Domain::Length(_) | Domain::Pick(_) => false,
    }
}

/// Whether choice number `at` is a flag or picks an alternative.
pub(super) fn is_branch(trace: &Trace, at: usize) -> bool {
    matches!(trace.domain(at), Domain::Bool | Domain::Pick(_))
}

/// Whether the generator of one span could read the other: both have the same type, and start with
/// the same kind of choice at the same depth.
pub(super) fn are_alike(trace: &Trace, first: usize, second: usize) -> bool {
    let start = |number: usize| {
        let span = trace.span(number);
        let head = span.choices.clone().next().map(|at| {
            let depth = trace.item_of(at) - span.items.start;
            (depth, discriminant(trace.domain(at)), trace.span(trace.span_of(at)).label)
        });
        (span.kind, span.label, head)
    };
    start(first) == start(second)
}

/// The runs of two or more of `items` in which each `belongs` with the one before.
pub(super) fn runs(items: &[usize], belongs: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    items
        .chunk_by(|&a, &b| belongs(a, b))
        .filter_map_to_vec(|run| (run.len() > 1).then(|| run.to_vec()))
}

/// The groups of `items` that `order` calls equal, from the one whose first item is least.
pub(super) fn grouped(
    items: Vec<usize>,
    order: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<Vec<usize>> {
    let mut groups = runs(&sorted(items, order), &|a, b| order(a, b).is_eq());
    sort_by(&mut groups, &|a, b| a[0].cmp(&b[0]));
    groups
}

/// Adds those of `more` that `groups` does not have yet.
pub(super) fn add_new(groups: &mut Vec<Vec<usize>>, more: Vec<Vec<usize>>) {
    groups.append(&mut more.filter_to_vec(|group| !groups.contains(group)));
}

pub(super) fn by_size(trace: &Trace) -> impl Fn(usize, usize) -> Ordering {
    |a, b| arithmetic::order(trace.choice(a), trace.choice(b))
}

/// Equal values that are not the simplest.
pub(super) fn equal(trace: &Trace) -> Vec<Vec<usize>> {
    // A pick with a span to itself is a value from `select`.
    let is_selected = |at: usize| {
        matches!(trace.domain(at), Domain::Pick(_))
            && trace.span(trace.span_of(at)).choices.len() == 1
    };
    let is_movable =
        |&at: &usize| (is_value(trace, at) || is_selected(at)) && !trace.is_simplest(at);
    grouped((0..trace.len()).filter_to_vec(is_movable), &by_size(trace))
}

/// Integers that are close to each other, for their size, but not all equal.
pub(super) fn close(trace: &Trace) -> Vec<Vec<usize>> {
    /// Two numbers are close when both are this many times as large as their difference.
    const CLOSE: u128 = 8;
    let is_number =
        |&at: &usize| matches!(trace.domain(at), Domain::Int(_)) && !trace.is_simplest(at);
    let numbers = sorted((0..trace.len()).filter_to_vec(is_number), &by_size(trace));
    let size = |at: usize| Line::to(trace.choice(at), trace.domain(at)).distance;
    let are_close = |a: usize, b: usize| {
        let gap = trace.choice(b).as_int().minus(trace.choice(a).as_int());
        gap.is_some_and(|gap| gap.magnitude() <= size(a).min(size(b)) / CLOSE)
    };
    let is_varied =
        |group: &Vec<usize>| trace.choice(group[0]) != trace.choice(group[group.len() - 1]);
    runs(&numbers, &are_close).filter_to_vec(is_varied)
}

/// Values that may mean the same kind of thing: those of one domain, and then all integers, all
/// floats and all characters.
pub(super) fn alike(trace: &Trace) -> Vec<Vec<usize>> {
    /// Where each range depends on an earlier value, there are as many domains as values.
    const MOST_DOMAINS: usize = 16;
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let values = (0..trace.len()).filter_to_vec(|&at| is_value(trace, at));
    for &at in &values {
        match groups.iter().position(|group| trace.domain(group[0]) == trace.domain(at)) {
            Some(index) => groups[index].push(at),
            None if groups.len() < MOST_DOMAINS => groups.push(vec![at]),
            None => {}
        }
    }
    let mut groups = groups.filter_to_vec(|group| group.len() > 1);
    let type_of = |at: usize| arithmetic::type_number(trace.choice(at));
    add_new(&mut groups, grouped(values, &|a, b| type_of(a).cmp(&type_of(b))));
    groups
}

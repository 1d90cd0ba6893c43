//! Finds the choices that may belong together. A *group* is two or more of their positions.

use super::arithmetic::{self, Line};
use crate::Trace;
use crate::domain::Domain;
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

/// A stable sort. It is not generic, since users compile each instance of a sort, and each is large.
pub(super) fn sorted(
    mut items: Vec<usize>,
    order: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<usize> {
    items.sort_by(|&a, &b| order(a, b));
    items
}

/// The groups of `items` that `order` calls equal, from the one whose first item is least.
pub(super) fn grouped(
    items: Vec<usize>,
    order: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<Vec<usize>> {
    let items = sorted(items, order);
    let groups = items.chunk_by(|&a, &b| order(a, b).is_eq()).filter(|group| group.len() > 1);
    let groups: Vec<_> = groups.collect();
    let by_first = sorted((0..groups.len()).collect(), &|a, b| groups[a][0].cmp(&groups[b][0]));
    by_first.into_iter().map(|index| groups[index].to_vec()).collect()
}

/// Adds those of `more` that `groups` does not have yet.
pub(super) fn add_new(groups: &mut Vec<Vec<usize>>, mut more: Vec<Vec<usize>>) {
    more.retain(|group| !groups.contains(group));
    groups.append(&mut more);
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
    let values = (0..trace.len())
        .filter(|&at| (is_value(trace, at) || is_selected(at)) && !trace.is_simplest(at));
    grouped(values.collect(), &by_size(trace))
}

/// Integers that are close to each other, for their size, but not all equal.
pub(super) fn close(trace: &Trace) -> Vec<Vec<usize>> {
    /// Two numbers are close when both are this many times as large as their difference.
    const CLOSE: u128 = 8;
    let is_number =
        |&at: &usize| matches!(trace.domain(at), Domain::Int(_)) && !trace.is_simplest(at);
    let numbers = sorted((0..trace.len()).filter(is_number).collect(), &by_size(trace));
    let size = |at: usize| Line::to(trace.choice(at), trace.domain(at)).distance;
    let are_close = |&a: &usize, &b: &usize| {
        let gap = trace.choice(b).as_int().minus(trace.choice(a).as_int());
        gap.is_some_and(|gap| gap.magnitude() <= size(a).min(size(b)) / CLOSE)
    };
    let is_varied =
        |group: &&[usize]| trace.choice(group[0]) != trace.choice(group[group.len() - 1]);
    numbers.chunk_by(are_close).filter(is_varied).map(<[usize]>::to_vec).collect()
}

/// Values that may mean the same kind of thing: those of one domain, and then all integers, all
/// floats and all characters.
pub(super) fn alike(trace: &Trace) -> Vec<Vec<usize>> {
    /// Where each range depends on an earlier value, there are as many domains as values.
    const MOST_DOMAINS: usize = 16;
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let values = || (0..trace.len()).filter(|&at| is_value(trace, at));
    for at in values() {
        match groups.iter().position(|group| trace.domain(group[0]) == trace.domain(at)) {
            Some(index) => groups[index].push(at),
            None if groups.len() < MOST_DOMAINS => groups.push(vec![at]),
            None => {}
        }
    }
    groups.retain(|group| group.len() > 1);
    let type_of = |at: usize| arithmetic::type_number(trace.choice(at));
    add_new(&mut groups, grouped(values().collect(), &|a, b| type_of(a).cmp(&type_of(b))));
    groups
}

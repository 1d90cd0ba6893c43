//! `[1, 0, 0]` to `[0, 0, 1]`: puts simpler parts first.

use super::sequence::Sequence;
use super::{Shrinker, hoist, is_value, sorting};
use crate::Trace;
use crate::trace::{Edit, SpanKind};
use std::ops::Range;

/// Trying every pair takes quadratic calls, so only this many parts get it.
const FEW: usize = 12;

/// How many spans ahead a part of the same type is looked for.
const COUSIN_REACH: usize = 256;

/// One of several parts that can change places.
struct Part {
    items: Range<usize>,
    ranks: Vec<u128>,
}

fn part(trace: &Trace, items: Range<usize>, choices: Range<usize>) -> Part {
    Part { items, ranks: choices.map(|leaf| trace.rank(leaf)).collect() }
}

/// The sets of parts in `span` that can change places: children of one type, or turns of a loop.
fn families(trace: &Trace, span: usize) -> Vec<Vec<Part>> {
    let typed = trace.children(span).map(|child| ([trace.span(child).label, 0, 0], child));
    let of_span = |child: usize| {
        part(trace, trace.span(child).items.clone(), trace.span(child).choices.clone())
    };
    let children = sorting::grouped(typed.collect())
        .into_iter()
        .filter(|family| family.len() > 1)
        .map(|family| family.into_iter().map(of_span).collect());
    let loops = if trace.span(span).kind == SpanKind::List {
        Vec::new()
    } else {
        Sequence::all_in(trace, span)
    };
    let turns = loops.into_iter().filter(|found| found.is_loop).map(|found| {
        found.elements.into_iter().map(|turn| part(trace, turn.items, turn.choices)).collect()
    });
    children.chain(turns).collect()
}

/// The edits that put `parts[order[i]]` at position `i`.
fn arranged(trace: &Trace, parts: &[Part], order: &[usize]) -> Vec<Edit> {
    let moved = order.iter().enumerate().filter(|(position, from)| position != *from);
    moved
        .map(|(position, &from)| {
            (parts[position].items.clone(), trace.items(parts[from].items.clone()))
        })
        .collect()
}

/// Tries the orders that `orders` gives for each family, and starts the span again after one helps.
fn rearrange(shrinker: &mut Shrinker<'_>, orders: fn(&[Part]) -> Vec<Vec<usize>>) {
    shrinker.for_each_span(|shrinker, span| {
        families(&shrinker.best, span).iter().any(|parts| {
            orders(parts)
                .iter()
                .any(|order| shrinker.improves(arranged(&shrinker.best, parts, order)))
        })
    });
}

fn swapped(count: usize, first: usize, second: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.swap(first, second);
    order
}

/// Sorts the parts or, failing that, swaps neighbours.
pub(super) fn sort(shrinker: &mut Shrinker<'_>) {
    rearrange(shrinker, |parts| {
        let mut sorted: Vec<_> = (0..parts.len()).collect();
        sorting::sort(&mut sorted, &|a, b| parts[a].ranks.cmp(&parts[b].ranks));
        let descents =
            (1..parts.len()).filter(|&index| parts[index].ranks < parts[index - 1].ranks);
        let swaps = descents.take(8 * FEW).map(|index| swapped(parts.len(), index - 1, index));
        [sorted].into_iter().chain(swaps).collect()
    });
}

/// Swaps or moves parts that are far apart, and swaps values and subtrees that are not siblings.
pub(super) fn swap_any(shrinker: &mut Shrinker<'_>) {
    rearrange(shrinker, |parts| {
        let count = parts.len();
        let pairs = (0..count.min(FEW))
            .flat_map(|first| (first + 2..count.min(FEW)).map(move |second| (first, second)));
        let mut orders = Vec::new();
        for (first, second) in pairs {
            let rotated = |by: usize| {
                let mut order: Vec<_> = (0..count).collect();
                order[first..=second].rotate_left(by);
                order
            };
            let candidates = [swapped(count, first, second), rotated(1), rotated(second - first)];
            orders.extend(
                candidates
                    .into_iter()
                    .filter(|order| parts[order[first]].ranks < parts[first].ranks),
            );
        }
        orders
    });
    shrinker.for_each_span(|shrinker, first| {
        let best = &shrinker.best;
        let span = best.span(first);
        let is_single_value = span.choices.len() == 1
            && span.next == first + 1
            && is_value(best.domain(span.choices.start));
        let is_subtree = span.kind == SpanKind::Node
            || span.kind == SpanKind::Draw && span.choices.len() > 1 && is_in_its_like(best, first);
        if !(is_single_value || is_subtree)
            || span.choices.clone().all(|leaf| best.is_simplest(leaf))
        {
            return false;
        }
        let ranks = |span: usize| best.span(span).choices.clone().map(|leaf| best.rank(leaf));
        // Its siblings are the business of `rearrange`, and a long list has many.
        let later = (span.next..best.span_count()).take(COUSIN_REACH);
        let cousins = later.filter(|&other| {
            best.span(other).parent != span.parent && hoist::alike(best, first, other)
        });
        let simpler: Vec<_> =
            cousins.take(FEW).filter(|&other| ranks(other).lt(ranks(first))).collect();
        simpler.into_iter().any(|other| {
            shrinker
                .improves(vec![shrinker.best.copy(other, first), shrinker.best.copy(first, other)])
        })
    });
}

/// Whether `span` is a part of a value of its own type, as in a tree that users draw by hand.
fn is_in_its_like(trace: &Trace, span: usize) -> bool {
    let parent = |&inner: &usize| Some(trace.span(inner).parent).filter(|&outer| outer != inner);
    hoist::is_level(trace, span)
        && std::iter::successors(parent(&span), parent)
            .any(|outer| hoist::alike(trace, span, outer))
}

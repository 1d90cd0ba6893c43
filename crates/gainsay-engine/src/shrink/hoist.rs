//! `Add(1, Div(2, 0))` to `Div(2, 0)`: puts a part of a tree in the place of the whole.

use super::Shrinker;
use crate::trace::{Edit, SpanKind};
use crate::{Item, Trace};
use std::mem::discriminant;

/// How many descendants of one span the thorough pass tries.
const MOST_DESCENDANTS: usize = 32;

/// Tries each node's children.
pub(super) fn nearest(shrinker: &mut Shrinker<'_>) {
    hoist(shrinker, false);
}

/// Tries deeper descendants too, for when the nodes between cannot go one at a time.
pub(super) fn any(shrinker: &mut Shrinker<'_>) {
    hoist(shrinker, true);
}

fn hoist(shrinker: &mut Shrinker<'_>, deep: bool) {
    shrinker.for_each_span(|shrinker, span| {
        let found = descendants(&shrinker.best, span, deep);
        found.into_iter().any(|inner| {
            let with_flags = with_flags(&shrinker.best, inner, span);
            with_flags.is_some_and(|edit| shrinker.improves(vec![edit]))
                || shrinker.improves(vec![shrinker.best.copy(inner, span)])
        })
    });
}

/// At its depth limit, a generator makes a leaf without asking whether to branch. Higher up it asks,
/// so this copies `inner` over `outer` with a gap for that answer in each such leaf.
fn with_flags(trace: &Trace, inner: usize, outer: usize) -> Option<Edit> {
    let (top, part) = (trace.span(outer), trace.span(inner));
    let asks_directly = trace.span_of(top.choices.start) == outer;
    let mut insertions = Vec::new();
    let mut index = inner + 1;
    while index < part.next {
        let span = trace.span(index);
        let holds_a_level = || (index + 1..span.next).any(|other| alike(trace, outer, other));
        if (span.kind, span.label) != (top.kind, top.label)
            || alike(trace, outer, index)
            || holds_a_level()
        {
            index += 1;
            continue;
        }
        let is_an_alternative = asks_directly
            && trace.span_of(trace.span(span.parent).choices.start) == span.parent
            && alike(trace, outer, span.parent);
        if !is_an_alternative && !span.choices.clone().all(|leaf| trace.is_simplest(leaf)) {
            let close = if asks_directly { span.items.end } else { span.items.start + 1 };
            insertions.extend([(span.items.start + 1, Item::Open), (close, Item::Close)]);
        }
        index = span.next;
    }
    let mut items = trace.items_of(inner);
    for &(position, step) in insertions.iter().rev() {
        items.insert(position - part.items.start, step);
    }
    (top.kind == SpanKind::Draw && !insertions.is_empty()).then(|| (top.items.clone(), items))
}

/// Whether one span could be read by the generator of the other.
pub(super) fn alike(trace: &Trace, first: usize, second: usize) -> bool {
    let head = |index: usize| {
        let span = trace.span(index);
        let leaf = span.choices.clone().next();
        let opening = leaf.map(|leaf| {
            let label = trace.span(trace.span_of(leaf)).label;
            (trace.item_of(leaf) - span.items.start, discriminant(trace.domain(leaf)), label)
        });
        (span.kind, span.label, opening)
    };
    head(first) == head(second)
}

/// Whether `span` is a level of a tree, and not one of the spans that combinators put between levels.
pub(super) fn is_level(trace: &Trace, span: usize) -> bool {
    let outer = trace.span(span);
    let is_node = |other: usize| {
        trace.span(other).kind == SpanKind::Node && trace.span(other).label == outer.label
    };
    match outer.kind {
        SpanKind::Node => true,
        SpanKind::Draw => !(span + 1..outer.next).any(is_node),
        _ => false,
    }
}

/// The smaller spans in `span` that could take its place.
pub(super) fn descendants(trace: &Trace, span: usize, deep: bool) -> Vec<usize> {
    let outer = trace.span(span);
    let mut found = Vec::new();
    if outer.choices.len() < 2 || !is_level(trace, span) {
        return found;
    }
    let mut inner = span + 1;
    while inner < outer.next {
        let fits =
            trace.span(inner).choices.len() < outer.choices.len() && alike(trace, span, inner);
        // One that is all simplest is what clearing the span gives.
        if fits && !trace.span(inner).choices.clone().all(|leaf| trace.is_simplest(leaf)) {
            found.push(inner);
        }
        inner = if fits && !deep { trace.span(inner).next } else { inner + 1 };
    }
    // The largest part is the likeliest to hold the fault.
    let size = |inner: usize| trace.span(inner).choices.len();
    super::sorting::sort(&mut found, &|a, b| size(b).cmp(&size(a)));
    found.truncate(MOST_DESCENDANTS);
    found
}

//! Puts something simpler in the place of a span: a part of itself, or another alternative.

use crate::domain::Domain;
use crate::shrink::arithmetic::ZERO;
use crate::shrink::groups::{is_value, sorted};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::trace::{Edit, SpanKind};
use crate::{Item, Trace};
use std::mem::discriminant;

/// `Add(1, Div(2, 0))` to `Div(2, 0)`.
pub(crate) fn with_children(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let best = shrinker.best();
        let children = subtrees(&best, span, false).into_iter();
        shrinker.improves_with_any(children.map(|child| vec![best.copy(child, span)]))
    });
}

/// `Not(Not(x))` to `x`, and `Eq(Not(x), Not(x))` to `Eq(x, x)`: for nodes that cannot go one at a time.
pub(crate) fn with_descendants(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(&mut |shrinker, span| {
        let best = shrinker.best();
        if best.span(span).choices.len() < 2 || !is_tree_node(&best, span) {
            return false;
        }
        let is_equal = |&other: &usize| {
            best.span(other).items.len() == best.span(span).items.len()
                && are_alike(&best, span, other)
                && best.items_of(other) == best.items_of(span)
        };
        let equal: Vec<_> = (span..best.span_count()).filter(is_equal).collect();
        let parts = subtrees(&best, span, true);
        let alone = parts.iter().map(|&part| vec![best.copy(part, span)]);
        let in_all =
            parts.iter().map(|&part| equal.iter().map(|&to| best.copy(part, to)).collect());
        let cleared = [equal.iter().map(|&to| best.clear(to)).collect()];
        let together = cleared.into_iter().chain(in_all).filter(|_| equal.len() > 1);
        shrinker.improves_with_any(alone.chain(together))
            || parts.iter().any(|&part| improves_if_misread(shrinker, part, span))
    });
}

/// At its depth limit, a generator makes a leaf without asking whether to branch. Higher up it does
/// ask, and takes the value of a copied leaf for the answer. Then the shape is copied without values.
fn improves_if_misread(shrinker: &mut Shrinker<'_>, part: usize, span: usize) -> bool {
    let best = shrinker.best();
    let (place, mut shape) = best.copy(part, span);
    let copied = shrinker.case_made_by(vec![(place.clone(), shape.clone())]);
    if copied.is_some_and(|case| span < case.span_count() && case.items_of(span) == shape) {
        return false;
    }
    for at in best.span(part).choices.filter(|&at| is_value(&best, at)) {
        shape[best.item_of(at) - best.span(part).items.start] = Item::Choice(ZERO);
    }
    improves_with_values_of(shrinker, part, span, (place, shape))
}

/// Tries `reshaping`, which gives `span` another shape, and then that shape with the values of the
/// span `from` put into it in order.
fn improves_with_values_of(
    shrinker: &mut Shrinker<'_>,
    from: usize,
    span: usize,
    reshaping: Edit,
) -> bool {
    let best = shrinker.best();
    if shrinker.try_edits(vec![reshaping.clone()]) == Tried::Better {
        return true;
    }
    let reshaped = shrinker.case_made_by(vec![reshaping]);
    let Some(reshaped) =
        reshaped.filter(|case| span < case.span_count() && case.compare(&best).is_lt())
    else {
        return false;
    };
    let mut places = reshaped.span(span).choices.filter(|&at| is_value(&reshaped, at));
    let values =
        best.span(from).choices.filter(|&at| is_value(&best, at)).map(|at| best.choice(at));
    let edits = values.filter_map(|value| Some(reshaped.set(places.next()?, value)));
    shrinker.try_script(reshaped.script(edits.collect())) == Tried::Better
}

/// `Div(0, 1)` to `Add(0, 0)`: takes another alternative, with its simplest content or the same values.
pub(crate) fn with_alternatives(shrinker: &mut Shrinker<'_>) {
    /// How many alternatives of one choice are tried.
    const MOST: u128 = 16;
    shrinker.for_each_span(&mut |shrinker, number| {
        let best = shrinker.best();
        let span = best.span(number);
        let head = span.choices.start;
        // An alternative with no content is as short as any, and lowering covers it.
        let has_content = span.choices.len() > 1 && best.span_of(head) == number;
        if !has_content || !matches!(best.domain(head), Domain::Pick(_)) {
            return false;
        }
        // A later alternative is tried too, since it may be shorter.
        let others = (0..MOST).filter(|&rank| rank != best.rank(head));
        let mut others = others.filter_map(|rank| best.domain(head).nth(rank));
        let content = best.item_of(head)..span.items.end - 1;
        others.any(|other| {
            improves_with_values_of(
                shrinker,
                number,
                number,
                (content.clone(), vec![Item::Choice(other)]),
            )
        })
    });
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

/// Whether `span` could be a node of a tree, and is not just a combinator's span around one.
pub(super) fn is_tree_node(trace: &Trace, span: usize) -> bool {
    let outer = trace.span(span);
    let is_node_of_its_type = |inner: usize| {
        (trace.span(inner).kind, trace.span(inner).label) == (SpanKind::Node, outer.label)
    };
    match outer.kind {
        SpanKind::Node => true,
        // Users who write the recursion themselves make plain draws.
        SpanKind::Draw => !(span + 1..outer.next).any(is_node_of_its_type),
        _ => false,
    }
}

/// The smaller spans in `span` that could take its place: only the outermost, unless `at_any_depth`.
/// The largest comes first, since it is the likeliest to hold the fault.
fn subtrees(trace: &Trace, span: usize, at_any_depth: bool) -> Vec<usize> {
    let size = |span: usize| trace.span(span).choices.len();
    let mut found = Vec::new();
    if size(span) < 2 || !is_tree_node(trace, span) {
        return found;
    }
    let mut inner = span + 1;
    while inner < trace.span(span).next {
        let fits = size(inner) < size(span) && are_alike(trace, span, inner);
        found.extend(fits.then_some(inner));
        inner = if fits && !at_any_depth { trace.span(inner).next } else { inner + 1 };
    }
    sorted(found, &|a, b| size(b).cmp(&size(a)))
}

//! Mutations that replace one span.

use super::Parent;
use crate::Trace;
use crate::random::Rng;
use crate::search::corpus::LARGEST_MUTANT;
use crate::trace::Edit;
use crate::vecs::ToVec;

/// Draws the span around one choice anew.
pub(super) fn redraw(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    Some(vec![parent.trace.clear(parent.trace.span_of(at))])
}

/// Puts a span of the same type in the place of one, from the same case or from the donor.
pub(super) fn splice(Parent { trace, donor, rng, .. }: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let donor = if rng.one_in(2) { *trace } else { *donor };
    let to = rng.below(trace.span_count());
    let (span, items) = (trace.span(to), donor.items_of(any_alike(trace, to, donor, rng)?));
    (span.parent != to && items != trace.items_of(to)).then(|| vec![(span.items, items)])
}

/// Puts a span inside a larger one of its type from the donor, and that in its place. So a tree grows
/// above a node, and keeps what is below.
pub(super) fn graft(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let Parent { trace, donor, rng, .. } = parent;
    let to = rng.below(trace.span_count());
    let hole = any_alike(trace, to, donor, rng)?;
    let (kind, label) = (donor.span(hole).kind, donor.span(hole).label);
    let is_alike =
        |&&span: &&usize| (donor.span(span).kind, donor.span(span).label) == (kind, label);
    let outer = donor.span(*donor.spans_around(hole).iter().find(is_alike)?).items;
    let hole = donor.span(hole).items;
    let (before, after) = (donor.items(outer.start..hole.start), donor.items(hole.end..outer.end));
    let items = [before, trace.items_of(to), after].concat();
    (trace.len() < LARGEST_MUTANT).then(|| vec![(trace.span(to).items, items)])
}

/// Puts a span in the place of one of its type around it, so that a tree loses what is between them.
pub(super) fn hoist(Parent { trace, rng, .. }: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let inner = rng.below(trace.span_count());
    let kind_and_type = |span: usize| (trace.span(span).kind, trace.span(span).label);
    let is_alike = |&outer: &usize| kind_and_type(outer) == kind_and_type(inner);
    let around = trace.spans_around(inner).filter_to_vec(is_alike);
    Some(vec![trace.copy(inner, *around.get(rng.below(around.len()))?)])
}

/// A span of `donor` that is of the same kind and type as span number `span` of `trace`.
pub(super) fn any_alike(trace: &Trace, span: usize, donor: &Trace, rng: &mut Rng) -> Option<usize> {
    let span = trace.span(span);
    let alike = (span.kind, donor.label_like(trace, span.label)?);
    let start = rng.below(donor.span_count());
    let is_alike = |&other: &usize| (donor.span(other).kind, donor.span(other).label) == alike;
    (start..donor.span_count()).find(is_alike).or_else(|| (0..start).find(is_alike))
}

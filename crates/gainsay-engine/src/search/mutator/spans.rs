//! Mutations that replace one span.

use super::Parent;
use crate::trace::Edit;

/// Draws the span around one choice anew.
pub(super) fn redraw(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let at = parent.any_choice();
    Some(vec![parent.trace.clear(parent.trace.span_of(at))])
}

/// Puts a span of the same type in the place of one, from the same case or from the donor.
pub(super) fn splice(Parent { trace, donor, rng, .. }: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let donor = if rng.one_in(2) { *trace } else { *donor };
    let (to, start) = (rng.below(trace.span_count()), rng.below(donor.span_count()));
    let span = trace.span(to);
    // Labels are numbered within one trace, so across two they only tend to agree.
    let is_alike =
        |&from: &usize| (donor.span(from).kind, donor.span(from).label) == (span.kind, span.label);
    let items = donor.items_of((start..donor.span_count()).find(is_alike)?);
    (span.parent != to && items != trace.items_of(to)).then(|| vec![(span.items, items)])
}

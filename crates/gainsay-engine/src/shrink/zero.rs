//! `(Some(7), [3, 8, 5])` to `(None, [0, 0, 0])`: makes a whole span as simple as can be, in one call.

use super::{Shrinker, is_value};
use crate::domain::Domain;
use crate::trace::SpanKind;
use std::ops::Range;

pub(super) fn spans(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_span(|shrinker, index| {
        let best = &shrinker.best;
        let span = best.span(index);
        let wraps_another = index + 1 < span.next && best.span(index + 1).choices == span.choices;
        if span.choices.len() < 2 || wraps_another {
            return false;
        }
        // Lists get shorter by deletion, and the simplest case of all has been seen to pass.
        let has_a_shape = !matches!(span.kind, SpanKind::List | SpanKind::Main)
            && span.choices.clone().any(|leaf| {
                matches!(best.domain(leaf), Domain::Pick(_) | Domain::Bool)
                    && !best.is_simplest(leaf)
            });
        let choices = span.choices.clone();
        if !(has_a_shape && shrinker.improves(vec![best.clear(index)])) {
            values(shrinker, choices);
        }
        false
    });
}

/// Makes the data among `choices` simplest, and keeps the shape.
pub(super) fn values(shrinker: &mut Shrinker<'_>, choices: Range<usize>) -> bool {
    let best = &shrinker.best;
    let open = |leaf: &usize| !best.is_simplest(*leaf);
    let mut chosen: Vec<_> =
        choices.clone().filter(open).filter(|&leaf| is_value(best.domain(leaf))).collect();
    if chosen.is_empty() {
        // With no data, flags and alternatives are the data.
        chosen.extend(
            choices.filter(open).filter(|&leaf| !matches!(best.domain(leaf), Domain::Length(_))),
        );
    }
    let edits: Vec<_> =
        chosen.into_iter().map(|leaf| best.set(leaf, best.domain(leaf).simplest())).collect();
    edits.len() > 1 && shrinker.improves(edits)
}

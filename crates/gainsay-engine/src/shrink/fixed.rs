//! Parts of a case that the user does not want shrunk. One may be deleted whole, but not changed.

use crate::tape::Label;
use crate::trace::SpanKind;
use crate::{Choice, Trace};

/// The label of such a part. No type has this name: it is the label of the main span.
pub const FIXED: Label = || "";

/// Whether each fixed part of `candidate` is one of `best`'s, and they are in the same order.
pub(super) fn are_kept(candidate: &Trace, best: &Trace) -> bool {
    let mut originals = parts(best);
    parts(candidate).all(|part| originals.any(|original| original == part))
}

fn parts(trace: &Trace) -> impl Iterator<Item = Vec<Choice>> {
    let is_fixed = move |kind, label| kind == SpanKind::Draw && label == trace.span(0).label;
    let spans = trace.spans().filter(move |span| is_fixed(span.kind, span.label));
    spans.map(|span| span.choices.map(|at| trace.choice(at)).collect())
}

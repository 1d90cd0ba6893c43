//! Parts of a case that the user does not want shrunk. One may be deleted whole, but not changed.

use crate::tape::Label;
use crate::trace::SpanKind;
use crate::vecs::ToVec;
use crate::{Choice, Trace};

/// The label of such a part. No type has this name: it is the label of the main span.
pub const FIXED: Label = || "";

/// Whether each fixed part of `candidate` is one of `best`'s, and they are in the same order.
pub(super) fn are_kept(candidate: &Trace, best: &Trace) -> bool {
    let mut originals = parts(best).into_iter();
    parts(candidate).iter().all(|part| originals.any(|original| original == *part))
}

fn parts(trace: &Trace) -> Vec<&[Choice]> {
    let fixed = trace.span(0).label;
    trace.spans().filter_map_to_vec(|span| {
        (span.kind == SpanKind::Draw && span.label == fixed).then(|| trace.slice(span.choices))
    })
}

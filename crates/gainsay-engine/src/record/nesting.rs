//! Sees when a draw has been put inside another, or taken out of one.

use super::similarity::{Shape, Similarity};
use super::tree::Part;
use crate::trace::SpanKind;
use crate::vecs::ToVec;

/// Where the contents of an old draw are in the draw that has its place now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    Same,
    /// In a draw inside it. A filter has been added, say, or the value is now one of a pair.
    Deeper,
    /// It is itself what was a draw inside the old one.
    Shallower,
}

impl Nesting {
    pub(super) fn of(old: &Part, new: &Part) -> Nesting {
        if !new.is(SpanKind::Draw) {
            Nesting::Shallower
        } else if !old.is(SpanKind::Draw) {
            Nesting::Same
        } else if wraps(new, old) {
            Nesting::Deeper
        } else if wraps(old, new) {
            Nesting::Shallower
        } else if have_common_parts(old.parts(), new.parts()) {
            Nesting::Same
        } else if holds(new, old) {
            Nesting::Deeper
        } else if holds(old, new) {
            Nesting::Shallower
        } else {
            Nesting::Same
        }
    }
}

/// Whether `new` may be the old tuple in a larger one, or as well the old tuple with a member that
/// has grown: from `(u8, u8)` to `((u8, u8), u8)`.
pub(super) fn has_two_readings(old: &Part, new: &Part) -> bool {
    let is_member = |part: &Part| part.name().is_none() && Shape::of(part).tag != 0;
    let is_tuple = |draw: &Part| draw.parts().len() > 1 && draw.parts().iter().all(is_member);
    if !is_tuple(old) || !is_tuple(new) || !holds(new, old) || holds(old, old) {
        return false;
    }
    let (whole, mut members) = (Shape::of(old), new.parts().iter().map(Shape::of));
    old.parts().iter().map(Shape::of).all(|shape| members.any(|it| it == shape || it == whole))
}

/// Whether the parts of two draws are those of one value, with at most some added or removed.
fn have_common_parts(old: &[Part], new: &[Part]) -> bool {
    if let ([Part::Variant(_), ..], [Part::Variant(_), ..])
    | ([Part::Pick(..), ..], [Part::Pick(..), ..]) = (old, new)
    {
        return true;
    }
    if old.iter().filter_map(Part::name).any(|name| new.iter().any(|it| it.name() == Some(name))) {
        return true;
    }
    let shapes =
        |parts: &[Part]| parts.filter_to_vec(|part| part.name().is_none()).map_to_vec(Shape::of);
    let (old, new) = (shapes(old), shapes(new));
    let (fewer, more) = if old.len() <= new.len() { (&old, &new) } else { (&new, &old) };
    let may_be_widened = |one: &Shape, other: &Shape| {
        let are_numbers = one.is_number && other.is_number;
        are_numbers && one.similarity(*other) == Similarity::SameKind && old.len() == new.len()
    };
    let mut more = more.iter();
    let is_in_more = |shape| more.any(|it| it == shape || may_be_widened(it, shape));
    !fewer.is_empty() && fewer.iter().all(is_in_more)
}

/// Whether `outer` has nothing but one draw like `inner`, which has more.
fn wraps(outer: &Part, inner: &Part) -> bool {
    outer.wrapped().is_some() && inner.parts().len() > 1 && Shape::of(outer) == Shape::of(inner)
}

/// Whether `inner` is one of the draws in `outer`.
fn holds(outer: &Part, inner: &Part) -> bool {
    let shape = Shape::of(inner);
    let is_inner = |part: &Part| {
        let (part, inner) = (part.unwrapped(), inner.unwrapped());
        part.is(SpanKind::Draw)
            && Shape::of(part) == shape
            && have_common_parts(part.parts(), inner.parts())
    };
    outer.wrapped().is_some() || outer.parts().iter().any(is_inner)
}

//! The values with no parts that are offered to a type.

use super::document::Document;
use super::hole::{Hole, Segment};
use super::schema_hints::{A_WORD, PLAIN_TEXTS};
use std::rc::Rc;

/// The largest number that every integer type holds, and so seldom the index of a field.
pub(super) const A_NUMBER: i128 = i8::MAX as i128;

/// Text of these lengths is tried on a type that refuses short text.
const LONGER_TEXTS: [usize; 4] = [3, 8, 16, 64];

/// Those that are worth offering at `hole`.
pub(super) fn leaves(hole: &Hole) -> Vec<Document> {
    // Each member gets a larger number, which suits a range and its like.
    let after = |members: usize| vec![members as i128 + 1, 1, 0];
    let numbers = match hole.segment() {
        Some(Segment::Key(_)) => vec![A_NUMBER],
        Some(Segment::Element(before)) => after(before.len()),
        Some(Segment::Field(before, _)) => after(before.len()),
        _ => after(0),
    };
    let mut leaves = vec![Document::Unit];
    leaves.extend(numbers.iter().copied().map(Document::Int));
    leaves.extend(PLAIN_TEXTS.map(Document::text));
    leaves.extend([Document::Bool(false), Document::Bool(true), Document::Float(0.5)]);
    leaves.extend([Document::List(Rc::new([])), Document::Map(Rc::new([]))]);
    leaves.extend(hole.hints().texts.iter().map(|text| text.sample.clone()));
    let is_validated = |value| hole.probe(&value).has_custom_error();
    if numbers.into_iter().any(|number| is_validated(Document::Int(number))) {
        let powers = (5..63).map(|power| 1 << power).chain((2..19).map(|power| 10i128.pow(power)));
        leaves.extend((2..=16).chain(powers).chain([-1]).map(Document::Int));
    }
    if is_validated(Document::text(A_WORD)) {
        leaves.extend(longer_texts().chain([Document::numeral(1)]));
    }
    leaves
}

pub(super) fn longer_texts() -> impl Iterator<Item = Document> {
    LONGER_TEXTS.into_iter().map(|length| Document::text(&"z".repeat(length)))
}

//! The values with no parts that are offered to a type.

use super::clues::{A_WORD, PLAIN_TEXTS};
use super::datum::Datum;
use super::place::{Place, Step};
use std::rc::Rc;

/// The largest number that every integer type holds, and so seldom the index of a field.
pub(super) const A_NUMBER: i128 = i8::MAX as i128;

/// Text of these lengths is tried on a type that refuses short text.
const LONGER_TEXTS: [usize; 4] = [3, 8, 16, 64];

/// Those that are worth offering at `place`.
pub(super) fn leaves(place: &Place) -> Vec<Datum> {
    // Each member gets a larger number, which suits a range and its like.
    let after = |members: usize| vec![members as i128 + 1, 1, 0];
    let numbers = match place.step() {
        Some(Step::Key(_)) => vec![A_NUMBER],
        Some(Step::Element(before)) => after(before.len()),
        Some(Step::Field(before, _)) => after(before.len()),
        _ => after(0),
    };
    let mut leaves = vec![Datum::Unit];
    leaves.extend(numbers.iter().copied().map(Datum::Int));
    leaves.extend(PLAIN_TEXTS.map(Datum::text));
    leaves.extend([Datum::Bool(false), Datum::Bool(true), Datum::Float(0.5)]);
    leaves.extend([Datum::List(Rc::new([])), Datum::Map(Rc::new([]))]);
    leaves.extend(place.clues().texts.iter().map(|text| text.sample.clone()));
    let is_validated = |value| place.ask(&value).is_refused_in_words();
    if numbers.into_iter().any(|number| is_validated(Datum::Int(number))) {
        let powers = (5..63).map(|power| 1 << power).chain((2..19).map(|power| 10i128.pow(power)));
        leaves.extend((2..=16).chain(powers).chain([-1]).map(Datum::Int));
    }
    if is_validated(Datum::text(A_WORD)) {
        leaves.extend(longer_texts().chain([Datum::numeral(1)]));
    }
    leaves
}

pub(super) fn longer_texts() -> impl Iterator<Item = Datum> {
    LONGER_TEXTS.into_iter().map(|length| Datum::text(&"z".repeat(length)))
}

//! Finds one valid value for a place. A type names only the first thing that it misses, so each
//! member needs one before the next can be learnt.

use super::clues::{A_WORD, PLAIN_TEXTS};
use super::complaint::Complaint;
use super::datum::Datum;
use super::gap::Gap;
use super::members::{Container, Members};
use super::place::{Place, Step};
use std::cell::Cell;
use std::rc::Rc;

/// The deepest that the smallest value of a type is looked for.
const DEEPEST: usize = 12;

/// One search gives up after this many documents. Only one that cannot succeed comes near.
const MOST_OFFERS: u64 = 50_000;

/// The largest number that every integer type holds, and so seldom the index of a field.
pub(super) const A_NUMBER: i128 = i8::MAX as i128;

/// Text of these lengths is tried on a type that refuses short text.
const LONGER_TEXTS: [usize; 4] = [3, 8, 16, 64];

/// A value that `place` accepts, and one of the shallowest.
pub(super) fn example(place: &Rc<Place>) -> Result<Datum, Gap> {
    let (last_offer, was_cut_short) = (place.offers() + MOST_OFFERS, &Cell::new(false));
    let mut search = Search { depth: 0, last_offer, was_cut_short };
    loop {
        let found = search.at(place);
        search.depth += 1;
        let may_go_deeper = was_cut_short.take() && search.depth <= DEEPEST;
        if found.is_ok() || !may_go_deeper || place.offers() >= last_offer {
            return found;
        }
    }
}

/// The values with no parts that are worth offering at `place`.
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

/// Why `place` has no value: in the type's own words, if it has any for plain text or a number.
pub(super) fn gap_at(place: &Rc<Place>) -> Gap {
    let plain = [Datum::text(A_WORD), Datum::Int(1)];
    let complaints = plain.iter().flat_map(|value| place.ask(value).complaints);
    let best = complaints.min_by_key(|complaint| !matches!(complaint, Complaint::Worded(_)));
    let complaint = best.unwrap_or(Complaint::Unfit("something else".into()));
    Gap { place: place.clone(), last_complaint: Some(complaint) }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    depth: usize,
    last_offer: u64,
    was_cut_short: &'a Cell<bool>,
}

impl Search<'_> {
    fn at(self, place: &Rc<Place>) -> Result<Datum, Gap> {
        let variants = place.variants()?;
        let mut plain = variants.iter().cloned().chain(leaves(place));
        if let Some(found) = plain.find(|value| place.accepts(value)) {
            return Ok(found);
        }
        if self.depth == 0 || place.offers() >= self.last_offer {
            self.was_cut_short.set(true);
            return Err(gap_at(place));
        }
        let deeper = |inner: &Rc<Place>| Search { depth: self.depth - 1, ..self }.at(inner);
        let with_content = variants.iter().map(|name| {
            let content = deeper(&place.inner(Step::Variant(Vec::new(), name.clone())))?;
            Ok(Datum::Map(Rc::new([(name.clone(), content)])))
        });
        let containers = [Container::Map, Container::List].into_iter();
        let with_members = containers.flat_map(|container| Members::of(place, container, &deeper));
        let mut first_gap = None;
        for found in with_content.chain(with_members.map(|draft| draft?.accepted(place))) {
            match found {
                Ok(found) => return Ok(found),
                Err(gap) => _ = first_gap.get_or_insert(gap),
            }
        }
        Err(first_gap.unwrap_or_else(|| gap_at(place)))
    }
}

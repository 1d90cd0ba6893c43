//! Finds one valid value for a place. A type names only the first thing that it misses, so each
//! member needs one before the next can be learnt.

use super::clues::{A_WORD, PLAIN_TEXTS};
use super::complaint::Complaint;
use super::datum::Datum;
use super::members::{Container, Members};
use super::place::{Gap, Place, Step};
use std::rc::Rc;

/// The deepest that the smallest value of a type is looked for.
const DEEPEST: usize = 12;

/// One search gives up after this many documents. Only one that cannot succeed comes near.
const MOST_OFFERS: u64 = 50_000;

/// A number that is not the index of a field, and that every integer type holds.
pub(super) const A_NUMBER: i128 = i8::MAX as i128;

/// The one thing that is refused whatever it is offered, in words that are taken for noise.
const A_WIDE_NUMBER: &str = "an i128 or u128, perhaps, which serde cannot buffer";

/// A value that `place` accepts, and one of the shallowest.
pub(super) fn example(place: &Rc<Place>) -> Result<Datum, Gap> {
    let last_offer = place.offers() + MOST_OFFERS;
    let mut found = Search { depth: 0, last_offer }.at(place);
    for depth in 1..=DEEPEST {
        if found.is_err() && place.offers() < last_offer {
            found = Search { depth, last_offer }.at(place);
        }
    }
    found
}

/// The values with no parts that are worth offering at `place`.
pub(super) fn leaves(place: &Place) -> Vec<Datum> {
    let numbers = match place.step() {
        Some(Step::Key(_)) => vec![A_NUMBER],
        // Each member gets a larger one, which suits a range and its like.
        Some(Step::Element(before)) => vec![before.len() as i128 + 1, 1, 0],
        Some(Step::Field(before, _)) => vec![before.len() as i128 + 1, 1, 0],
        _ => vec![1, 0],
    };
    let mut leaves = vec![Datum::Unit];
    leaves.extend(numbers.into_iter().map(Datum::Int));
    leaves.extend(PLAIN_TEXTS.map(Datum::text));
    leaves.extend([Datum::Bool(false), Datum::Bool(true), Datum::Float(0.5)]);
    leaves.extend([Datum::List(Rc::new([])), Datum::Map(Rc::new([]))]);
    leaves.extend(place.clues().texts.iter().map(|text| text.sample.clone()));
    leaves
}

/// What `place` says of plain text, for when nothing more is known of why it has no value.
pub(super) fn gap_at(place: &Rc<Place>) -> Gap {
    let complaint = place.ask(&Datum::text(A_WORD)).complaints.into_iter().next();
    let complaint = complaint.unwrap_or(Complaint::Unfit(A_WIDE_NUMBER.into()));
    Gap { place: place.clone(), last_complaint: Some(complaint) }
}

#[derive(Clone, Copy)]
struct Search {
    depth: usize,
    last_offer: u64,
}

impl Search {
    fn at(self, place: &Rc<Place>) -> Result<Datum, Gap> {
        let variants = place.variants()?;
        let mut plain = variants.iter().cloned().chain(leaves(place));
        if let Some(found) = plain.find(|value| place.accepts(value)) {
            return Ok(found);
        }
        if self.depth == 0 || place.offers() >= self.last_offer {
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

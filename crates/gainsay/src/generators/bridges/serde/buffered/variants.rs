//! Finds the names of an enum's variants, which it tells when it is offered another.

use super::clues::A_LETTER;
use super::datum::Datum;
use super::gap::Gap;
use super::phrases::AN_ENUM;
use super::place::Place;
use std::rc::Rc;

/// Those of all the enums that read `place`.
pub(super) fn variants_at(place: &Rc<Place>) -> Result<Vec<Datum>, Gap> {
    let is_for_an_enum = place.expected().contains(&AN_ENUM)
        && place.ask(&Datum::Map(Rc::new([]))).wants_a_single_key();
    if !is_for_an_enum && !place.is_for_a_tag() {
        return Ok(Vec::new());
    }
    let mut names = place.ask(&Datum::text(A_LETTER)).variants();
    // With `#[serde(other)]`, no name is refused, and so none is told.
    if names.is_empty() && place.accepts(&Datum::text(A_LETTER)) {
        if place.clues().names.is_empty() {
            return Err(Gap { place: place.clone(), last_complaint: None });
        }
        names.extend(place.clues().names.iter().map(String::as_str).chain([""]));
    }
    Ok(names.into_iter().map(Datum::text).collect())
}

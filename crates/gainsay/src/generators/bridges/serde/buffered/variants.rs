//! Finds the names of an enum's variants, which it tells when it is offered another.

use super::document::Document;
use super::hole::Hole;
use super::schema_hints::A_LETTER;
use super::unresolved::Unresolved;
use super::wording::AN_ENUM;
use std::rc::Rc;

/// Those of all the enums that read `hole`.
pub(super) fn variants_at(hole: &Rc<Hole>) -> Result<Vec<Document>, Unresolved> {
    let is_for_an_enum = hole.expected().contains(&AN_ENUM)
        && hole.probe(&Document::Map(Rc::new([]))).wants_a_single_key();
    if !is_for_an_enum && !hole.is_for_a_tag() {
        return Ok(Vec::new());
    }
    let mut names = hole.probe(&Document::text(A_LETTER)).variants();
    // With `#[serde(other)]`, no name is refused, and so none is told.
    if names.is_empty() && hole.accepts(&Document::text(A_LETTER)) {
        if hole.hints().names.is_empty() {
            return Err(Unresolved { hole: hole.clone(), last_error: None });
        }
        names.extend(hole.hints().names.iter().map(String::as_str).chain([""]));
    }
    Ok(names.into_iter().map(Document::text).collect())
}

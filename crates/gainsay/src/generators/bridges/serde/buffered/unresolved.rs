//! What could not be inferred, and what the user can do about it.

use super::document::Document;
use super::hole::Hole;
use super::probe_error::ProbeError;
use super::schema_hints::A_WORD;
use std::fmt::{self, Display};
use std::rc::Rc;

/// A hole for which no valid value is known.
#[derive(Clone)]
pub(super) struct Unresolved {
    pub(super) hole: Rc<Hole>,
    pub(super) last_error: Option<ProbeError>,
}

/// Why `hole` has no value: in the type's own words, if it has any for plain text or a number.
pub(super) fn unresolved_at(hole: &Rc<Hole>) -> Unresolved {
    let plain = [Document::text(A_WORD), Document::Int(1)];
    let errors = plain.iter().flat_map(|value| hole.probe(value).errors);
    let best = errors.min_by_key(|error| !matches!(error, ProbeError::Custom(_)));
    let error = best.unwrap_or(ProbeError::Invalid("something else".into()));
    Unresolved { hole: hole.clone(), last_error: Some(error) }
}

impl Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = match self.hole.segment() {
            Some(_) => format!("its part `{}`", self.hole),
            None => "a part of it".to_owned(),
        };
        match &self.last_error {
            None => write!(
                f,
                "{part} is an enum with `#[serde(other)]`, which hides the names of its variants. \
                 Give them with `.names([..])`."
            ),
            Some(ProbeError::TooWide(words)) => write!(
                f,
                "serde cannot read {part} within `tag`, `untagged` or `flatten`: {words}. Derive \
                 `Generate`."
            ),
            Some(error) => write!(
                f,
                "{part} refused every value tried, the last with \"{error}\". If it parses \
                 text, give that with `.text_for::<Part>(generator)`; if it is a flattened enum, \
                 give its variants with `.names([..])`; otherwise derive `Generate`."
            ),
        }
    }
}

//! What could not be learnt, and what the user can do about it.

use super::clues::A_WORD;
use super::complaint::Complaint;
use super::datum::Datum;
use super::place::Place;
use std::fmt::{self, Display};
use std::rc::Rc;

/// A place for which no valid value is known.
#[derive(Clone)]
pub(super) struct Gap {
    pub(super) place: Rc<Place>,
    pub(super) last_complaint: Option<Complaint>,
}

/// Why `place` has no value: in the type's own words, if it has any for plain text or a number.
pub(super) fn gap_at(place: &Rc<Place>) -> Gap {
    let plain = [Datum::text(A_WORD), Datum::Int(1)];
    let complaints = plain.iter().flat_map(|value| place.ask(value).complaints);
    let best = complaints.min_by_key(|complaint| !matches!(complaint, Complaint::Worded(_)));
    let complaint = best.unwrap_or(Complaint::Unfit("something else".into()));
    Gap { place: place.clone(), last_complaint: Some(complaint) }
}

impl Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = match self.place.step() {
            Some(_) => format!("its part `{}`", self.place),
            None => "a part of it".to_owned(),
        };
        match &self.last_complaint {
            None => write!(
                f,
                "{part} is an enum with `#[serde(other)]`, which hides the names of its variants. \
                 Give them with `.names([..])`."
            ),
            Some(Complaint::TooWide(words)) => write!(
                f,
                "serde cannot read {part} within `tag`, `untagged` or `flatten`: {words}. Derive \
                 `Generate`."
            ),
            Some(complaint) => write!(
                f,
                "{part} refused every value tried, the last with \"{complaint}\". If it parses \
                 text, give that with `.text_for::<Part>(generator)`; if it is a flattened enum, \
                 give its variants with `.names([..])`; otherwise derive `Generate`."
            ),
        }
    }
}

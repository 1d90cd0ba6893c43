//! What the user has told of a type, in the form that the learning needs.

use super::complaint::{Complaint, listen};
use super::datum::Datum;
use ::serde::de::DeserializeOwned;

/// A letter that is not the name of a field or a variant.
pub(super) const A_LETTER: &str = "ж";

/// Text that is not such a name either, and is too long for a `char`.
pub(super) const A_WORD: &str = "zq";

pub(super) const PLAIN_TEXTS: [&str; 3] = [A_WORD, A_LETTER, ""];

#[derive(PartialEq)]
pub(in super::super) struct Clues {
    pub(in super::super) texts: Vec<TextClue>,
    pub(in super::super) names: Vec<String>,
}

/// A type that parses text. It has no name within a buffer, so it is known by how it refuses.
#[derive(Clone, PartialEq)]
pub(in super::super) struct TextClue {
    /// A value of the user's generator.
    pub(super) sample: Datum,
    /// What it says of the [`PLAIN_TEXTS`].
    pub(super) complaints: Vec<Complaint>,
}

impl TextClue {
    pub(in super::super) fn of<Part: DeserializeOwned>(sample: &str) -> TextClue {
        let offer = |text| drop(Part::deserialize(&Datum::text(text)));
        let ((), complaints) = listen(|| PLAIN_TEXTS.into_iter().for_each(offer));
        TextClue { sample: Datum::text(sample), complaints }
    }
}

//! What the user has told of a type, in the form that the inference needs.

use super::document::Document;
use super::probe_error::{ProbeError, record_errors};
use ::serde::de::DeserializeOwned;

/// A letter that is not the name of a field or a variant.
pub(super) const A_LETTER: &str = "ж";

/// Text that is not such a name either, and is too long for a `char`.
pub(super) const A_WORD: &str = "zq";

pub(super) const PLAIN_TEXTS: [&str; 3] = [A_WORD, A_LETTER, ""];

#[derive(PartialEq)]
pub(in super::super) struct SchemaHints {
    pub(in super::super) texts: Vec<TextHint>,
    pub(in super::super) names: Vec<String>,
}

/// A type that parses text. It has no name within a buffer, so it is known by how it refuses.
#[derive(Clone, PartialEq)]
pub(in super::super) struct TextHint {
    /// A value of the user's generator.
    pub(super) sample: Document,
    /// What it says of the [`PLAIN_TEXTS`].
    pub(super) errors: Vec<ProbeError>,
}

impl TextHint {
    pub(in super::super) fn of<Part: DeserializeOwned>(sample: &str) -> TextHint {
        let offer = |text| drop(Part::deserialize(&Document::text(text)));
        let ((), errors) = record_errors(|| PLAIN_TEXTS.into_iter().for_each(offer));
        TextHint { sample: Document::text(sample), errors }
    }
}

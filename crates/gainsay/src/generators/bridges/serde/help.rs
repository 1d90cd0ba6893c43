//! What the user tells of a type, where serde does not.

use super::buffered::TextClue;
use crate::__private::replay;
use crate::BoxedGenerator;
use ::serde::de::DeserializeOwned;
use gainsay_engine::Choices;
use std::any::type_name;
use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Default)]
pub(super) struct Help<'a> {
    pub(super) texts: Vec<Text<'a>>,
    /// Of fields and variants.
    pub(super) names: Vec<String>,
}

/// What to give a type that parses text.
#[derive(Clone)]
pub(super) struct Text<'a> {
    /// The type, and the wrappers that pass it on without naming it.
    types: [&'static str; 4],
    pub(super) generator: BoxedGenerator<'a, String>,
    make_clue: fn(&str) -> TextClue,
    clue: OnceCell<TextClue>,
}

impl<'a> Help<'a> {
    pub(super) fn text_for(&self, type_name: &str) -> Option<&Text<'a>> {
        self.texts.iter().rfind(|text| text.types.contains(&type_name))
    }
}

impl<'a> Text<'a> {
    pub(super) fn new<Part: DeserializeOwned>(generator: BoxedGenerator<'a, String>) -> Self {
        let types = [
            type_name::<Part>(),
            type_name::<Option<Part>>(),
            type_name::<Box<Part>>(),
            type_name::<Option<Box<Part>>>(),
        ];
        Text { types, generator, make_clue: TextClue::of::<Part>, clue: OnceCell::new() }
    }

    /// It has the generator's simplest value, or no text if a filter lets none through.
    pub(super) fn clue(&self) -> &TextClue {
        let simplest = || replay(&self.generator, &Choices::default(), |text| text).0;
        self.clue.get_or_init(|| {
            (self.make_clue)(&catch_unwind(AssertUnwindSafe(simplest)).unwrap_or_default())
        })
    }
}

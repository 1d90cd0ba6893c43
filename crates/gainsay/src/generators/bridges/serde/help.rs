//! What the user tells of a type, where serde does not.

use crate::__private::replay;
use crate::BoxedGenerator;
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
    sample: OnceCell<String>,
}

impl<'a> Help<'a> {
    pub(super) fn text_for(&self, type_name: &str) -> Option<&Text<'a>> {
        self.texts.iter().rfind(|text| text.types.contains(&type_name))
    }
}

impl<'a> Text<'a> {
    pub(super) fn new<Part>(generator: BoxedGenerator<'a, String>) -> Self {
        let types = [
            type_name::<Part>(),
            type_name::<Option<Part>>(),
            type_name::<Box<Part>>(),
            type_name::<Option<Box<Part>>>(),
        ];
        Text { types, generator, sample: OnceCell::new() }
    }

    /// The generator's simplest value, or no text if its filter lets none through.
    pub(super) fn sample(&self) -> &str {
        let simplest = || replay(&self.generator, &Choices::default(), |text| text).0;
        self.sample.get_or_init(|| catch_unwind(AssertUnwindSafe(simplest)).unwrap_or_default())
    }
}

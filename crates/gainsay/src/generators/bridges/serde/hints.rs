//! What the user tells of a type, where serde does not.

use super::buffered::{SchemaHints, TextHint};
use crate::__private::replay;
use crate::BoxedGenerator;
use ::serde::de::DeserializeOwned;
use gainsay_engine::Choices;
use std::any::type_name;
use std::cell::OnceCell;
use std::iter::zip;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Default)]
pub(super) struct Hints<'a> {
    parsers: Vec<Parser>,
    /// The text for each of the `parsers`.
    generators: Vec<BoxedGenerator<'a, String>>,
    /// Of fields and variants.
    pub(super) names: Vec<String>,
}

/// A type that parses text.
#[derive(Clone)]
struct Parser {
    /// The type, and the wrappers that pass it on without naming it.
    types: [&'static str; 4],
    make_hint: fn(&str) -> TextHint,
    hint: OnceCell<TextHint>,
}

impl<'a> Hints<'a> {
    pub(super) fn add_text<Part: DeserializeOwned>(
        &mut self,
        generator: BoxedGenerator<'a, String>,
    ) {
        let types = [
            type_name::<Part>(),
            type_name::<Option<Part>>(),
            type_name::<Box<Part>>(),
            type_name::<Option<Box<Part>>>(),
        ];
        self.parsers.push(Parser { types, make_hint: TextHint::of::<Part>, hint: OnceCell::new() });
        self.generators.push(generator);
    }

    pub(super) fn generators(&self) -> &[BoxedGenerator<'a, String>] {
        &self.generators
    }

    /// The index of the generator for a type.
    pub(super) fn text_for(&self, type_name: &str) -> Option<usize> {
        self.parsers.iter().rposition(|parser| parser.types.contains(&type_name))
    }

    pub(super) fn for_schemas(&self) -> SchemaHints {
        let texts = zip(&self.parsers, &self.generators).map(|(parser, text)| parser.hint(text));
        SchemaHints { texts: texts.cloned().collect(), names: self.names.clone() }
    }
}

impl Parser {
    /// It has the generator's simplest value, or no text if a filter lets none through.
    fn hint(&self, generator: &BoxedGenerator<'_, String>) -> &TextHint {
        let simplest = || replay(generator, &Choices::default(), |text| text).0;
        self.hint.get_or_init(|| {
            (self.make_hint)(&catch_unwind(AssertUnwindSafe(simplest)).unwrap_or_default())
        })
    }
}

//! The forms that a value may take at a hole.

use super::document::Document;
use super::hole::Hole;
use super::unresolved::Unresolved;
use std::cell::OnceCell;
use std::rc::{Rc, Weak};

/// Their order here is their order among the choices, and so a part of the stored format.
pub(super) enum Form {
    Unit,
    Bool,
    Int {
        low: i128,
        high: i128,
    },
    Single,
    Double,
    Char,
    Text,
    /// An integer, as text.
    Numeral {
        low: i128,
        high: i128,
    },
    /// Text from the user's generator with this index.
    Given(usize),
    /// Names, each with its content if it has any.
    Variants(Vec<(Document, Option<Slot>)>),
    List(Slot),
    Tuples(Vec<Vec<Part>>),
    Objects(Vec<Object>),
}

pub(super) enum Part {
    Tag(Document),
    Drawn(Slot),
}

/// A struct, a variant with named fields, or a map.
pub(super) struct Object {
    pub(super) required: Vec<(Document, Part)>,
    pub(super) optional: Vec<(Document, Slot)>,
    /// The keys and values of further entries.
    pub(super) others: Option<(Slot, Slot)>,
}

pub(super) struct Schema {
    pub(super) forms: Vec<Form>,
    /// The same for each hole of one type, and for few others.
    pub(super) fingerprint: u64,
    pub(super) hole: Rc<Hole>,
    pub(super) outer: Weak<Schema>,
}

pub(super) struct Slot {
    pub(super) hole: Rc<Hole>,
    /// A value of each kind that only another variant takes here.
    pub(super) foreign: Vec<Document>,
    pub(super) outer: Weak<Schema>,
    pub(super) schema: OnceCell<Result<Link, Unresolved>>,
}

pub(super) enum Link {
    Own(Rc<Schema>),
    /// The type is recursive: the slot lies within this schema, and has it.
    Outer(Weak<Schema>),
}

impl Slot {
    pub(super) fn new(hole: Rc<Hole>, outer: Weak<Schema>) -> Slot {
        Slot { hole, foreign: Vec::new(), outer, schema: OnceCell::new() }
    }
}

impl Form {
    pub(super) fn is_the_kind_of(&self, value: &Document) -> bool {
        matches!(
            (self, value),
            (Form::Unit, Document::Unit)
                | (Form::Bool, Document::Bool(_))
                | (Form::Int { .. }, Document::Int(_))
                | (Form::Single | Form::Double, Document::Float(_))
                | (Form::Text, Document::Text(_))
                | (Form::List(_), Document::List(_))
                | (Form::Objects(_), Document::Map(_))
        )
    }
}

impl Object {
    pub(super) fn has_fields(&self) -> bool {
        !self.required.is_empty() || !self.optional.is_empty()
    }
}

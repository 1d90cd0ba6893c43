//! The forms that a value may take at a place.

use super::datum::Datum;
use super::gap::Gap;
use super::place::Place;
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
    Variants(Vec<(Datum, Option<Slot>)>),
    List(Slot),
    Tuples(Vec<Vec<Part>>),
    Records(Vec<Record>),
}

pub(super) enum Part {
    Tag(Datum),
    Drawn(Slot),
}

/// A struct, a variant with named fields, or a map.
pub(super) struct Record {
    pub(super) required: Vec<(Datum, Part)>,
    pub(super) optional: Vec<(Datum, Slot)>,
    /// The keys and values of further entries.
    pub(super) others: Option<(Slot, Slot)>,
}

pub(super) struct Shape {
    pub(super) forms: Vec<Form>,
    /// The same for each place of one type, and for few others.
    pub(super) look: u64,
    pub(super) place: Rc<Place>,
    pub(super) outer: Weak<Shape>,
}

pub(super) struct Slot {
    pub(super) place: Rc<Place>,
    /// A value of each kind that only another variant takes here.
    pub(super) foreign: Vec<Datum>,
    pub(super) outer: Weak<Shape>,
    pub(super) shape: OnceCell<Result<Link, Gap>>,
}

pub(super) enum Link {
    Own(Rc<Shape>),
    /// The type is recursive: the slot lies within this shape, and has it.
    Outer(Weak<Shape>),
}

impl Slot {
    pub(super) fn new(place: Rc<Place>, outer: Weak<Shape>) -> Slot {
        Slot { place, foreign: Vec::new(), outer, shape: OnceCell::new() }
    }
}

impl Form {
    pub(super) fn is_the_kind_of(&self, value: &Datum) -> bool {
        matches!(
            (self, value),
            (Form::Unit, Datum::Unit)
                | (Form::Bool, Datum::Bool(_))
                | (Form::Int { .. }, Datum::Int(_))
                | (Form::Single | Form::Double, Datum::Float(_))
                | (Form::Text, Datum::Text(_))
                | (Form::List(_), Datum::List(_))
                | (Form::Records(_), Datum::Map(_))
        )
    }
}

impl Record {
    pub(super) fn has_fields(&self) -> bool {
        !self.required.is_empty() || !self.optional.is_empty()
    }
}

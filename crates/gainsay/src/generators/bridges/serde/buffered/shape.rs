//! The forms that a value may take at a place. Each is learnt when it is first drawn.

use super::datum::Datum;
use super::place::{Gap, Place};
use super::survey::Survey;
use std::cell::OnceCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;
use std::rc::{Rc, Weak};

/// A list in a list looks like a list that holds itself. At this depth it is taken to be one.
const DEEPEST_LOOKALIKE: usize = 4;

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
    /// A value of each variant, struct and tuple, which a place of the same type accepts too.
    witnesses: Vec<Datum>,
    outer: Weak<Shape>,
}

pub(super) struct Slot {
    pub(super) place: Rc<Place>,
    outer: Weak<Shape>,
    shape: OnceCell<Result<Link, Gap>>,
}

enum Link {
    Own(Rc<Shape>),
    /// The type is recursive: the slot lies within this shape, and has it.
    Outer(Weak<Shape>),
}

impl Slot {
    pub(super) fn new(place: Rc<Place>, outer: Weak<Shape>) -> Slot {
        Slot { place, outer, shape: OnceCell::new() }
    }

    pub(super) fn shape(&self) -> Result<Rc<Shape>, Gap> {
        match self.shape.get_or_init(|| self.learn()) {
            Ok(Link::Own(shape)) => Ok(shape.clone()),
            Ok(Link::Outer(shape)) => Ok(shape.upgrade().expect("a shape outlives its slots")),
            Err(gap) => Err(gap.clone()),
        }
    }

    fn learn(&self) -> Result<Link, Gap> {
        let place = &self.place;
        let is_optional = place.accepts(&Datum::Unit);
        let look = (place.expected(), is_optional, format!("{:?}", place.variants()?));
        let look = BuildHasherDefault::<DefaultHasher>::default().hash_one(look);
        let outers = successors(self.outer.upgrade(), |shape| shape.outer.upgrade());
        let alike: Vec<_> = outers.filter(|shape| shape.look == look).collect();
        let same = alike.iter().find(|shape| {
            (shape.is_distinctive() || alike.len() >= DEEPEST_LOOKALIKE)
                && shape.witnesses.iter().all(|witness| place.accepts(witness))
        });
        if let Some(same) = same {
            return Ok(Link::Outer(Rc::downgrade(same)));
        }
        let mut gap = None;
        let shape = Rc::new_cyclic(|shape| {
            let mut survey = Survey { place, shape, forms: Vec::new(), witnesses: Vec::new() };
            gap = survey.all(is_optional).err();
            Shape {
                forms: survey.forms,
                look,
                witnesses: survey.witnesses,
                outer: self.outer.clone(),
            }
        });
        gap.map_or(Ok(Link::Own(shape)), Err)
    }
}

impl Shape {
    /// Whether it is more than a list, a tuple or a map, all of which describe themselves alike.
    fn is_distinctive(&self) -> bool {
        let ([Form::Unit, present @ ..] | present) = &self.forms[..];
        match present {
            [Form::List(_) | Form::Tuples(_)] => false,
            [Form::Records(records)] => records.iter().any(Record::has_fields),
            _ => true,
        }
    }
}

impl Record {
    pub(super) fn has_fields(&self) -> bool {
        !self.required.is_empty() || !self.optional.is_empty()
    }
}

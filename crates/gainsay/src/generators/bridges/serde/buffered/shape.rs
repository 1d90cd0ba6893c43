//! The forms that a value may take at a place. Each is learnt when it is first drawn.

use super::datum::Datum;
use super::gap::Gap;
use super::place::Place;
use super::survey::Survey;
use std::cell::OnceCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;
use std::rc::{Rc, Weak};

/// A list in a list looks like a list that holds itself. It is taken to be one if it goes on so
/// for this many more steps.
const STEPS_OF_A_CYCLE: usize = 8;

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
    place: Rc<Place>,
    outer: Weak<Shape>,
}

pub(super) struct Slot {
    pub(super) place: Rc<Place>,
    /// A value of each kind that only another variant takes here.
    pub(super) foreign: Vec<Datum>,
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
        Slot { place, foreign: Vec::new(), outer, shape: OnceCell::new() }
    }

    pub(super) fn shape(&self) -> Result<Rc<Shape>, Gap> {
        match self.shape.get_or_init(|| self.learn()) {
            Ok(Link::Own(shape)) => Ok(shape.clone()),
            Ok(Link::Outer(shape)) => Ok(shape.upgrade().expect("a shape outlives its slots")),
            Err(gap) => Err(gap.clone()),
        }
    }

    fn learn(&self) -> Result<Link, Gap> {
        let (place, look) = (&self.place, look(&self.place));
        let mut outers = successors(self.outer.upgrade(), |shape| shape.outer.upgrade());
        if let Some(same) = outers.find(|shape| shape.look == look && self.repeats(shape)) {
            return Ok(Link::Outer(Rc::downgrade(&same)));
        }
        let mut gap = None;
        let shape = Rc::new_cyclic(|shape| {
            let forms = Survey { place, shape }.forms().map_err(|found| gap = Some(found));
            Shape {
                forms: forms.unwrap_or_default(),
                look,
                place: place.clone(),
                outer: self.outer.clone(),
            }
        });
        gap.map_or(Ok(Link::Own(shape)), Err)
    }

    /// Whether the way from `outer` to here can be gone again and again. If it cannot, the two
    /// only look alike, as a generic type does with another parameter.
    fn repeats(&self, outer: &Shape) -> bool {
        let rounds = STEPS_OF_A_CYCLE.div_ceil(self.place.depth() - outer.place.depth()).max(2);
        let again = |end: &Rc<Place>| Some(self.place.retraced(&outer.place, end.clone()));
        let ends = successors(Some(self.place.clone()), again);
        ends.skip(1).take(rounds).all(|end| look(&end) == outer.look)
    }
}

fn look(place: &Rc<Place>) -> u64 {
    let variants = format!("{:?}", place.variants().ok());
    let look = (place.expected(), place.accepts(&Datum::Unit), variants);
    BuildHasherDefault::<DefaultHasher>::default().hash_one(look)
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

//! Learns the shape of a slot when it is first drawn, and finds where a type holds itself.

use super::datum::Datum;
use super::gap::Gap;
use super::place::Place;
use super::shape::{Link, Shape, Slot};
use super::survey::Survey;
use super::variants::variants_at;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;
use std::rc::Rc;

/// A list in a list looks like a list that holds itself. It is taken to be one if it goes on so
/// for this many more steps.
const STEPS_OF_A_CYCLE: usize = 8;

pub(super) fn shape_of(slot: &Slot) -> Result<Rc<Shape>, Gap> {
    match slot.shape.get_or_init(|| learn(slot)) {
        Ok(Link::Own(shape)) => Ok(shape.clone()),
        Ok(Link::Outer(shape)) => Ok(shape.upgrade().expect("a shape outlives its slots")),
        Err(gap) => Err(gap.clone()),
    }
}

fn learn(slot: &Slot) -> Result<Link, Gap> {
    let (place, look) = (&slot.place, look(&slot.place));
    let mut outers = successors(slot.outer.upgrade(), |shape| shape.outer.upgrade());
    if let Some(same) = outers.find(|shape| shape.look == look && repeats(place, shape)) {
        return Ok(Link::Outer(Rc::downgrade(&same)));
    }
    let mut gap = None;
    let shape = Rc::new_cyclic(|shape| {
        let forms = Survey { place, shape }.forms().map_err(|found| gap = Some(found));
        Shape {
            forms: forms.unwrap_or_default(),
            look,
            place: place.clone(),
            outer: slot.outer.clone(),
        }
    });
    gap.map_or(Ok(Link::Own(shape)), Err)
}

/// Whether the way from `outer` to `place` can be gone again and again. If it cannot, the two
/// only look alike, as a generic type does with another parameter.
fn repeats(place: &Rc<Place>, outer: &Shape) -> bool {
    let rounds = STEPS_OF_A_CYCLE.div_ceil(place.depth() - outer.place.depth()).max(2);
    let again = |end: &Rc<Place>| Some(place.retraced(&outer.place, end.clone()));
    let ends = successors(Some(place.clone()), again);
    ends.skip(1).take(rounds).all(|end| look(&end) == outer.look)
}

fn look(place: &Rc<Place>) -> u64 {
    let variants = format!("{:?}", variants_at(place).ok());
    let look = (place.expected(), place.accepts(&Datum::Unit), variants);
    BuildHasherDefault::<DefaultHasher>::default().hash_one(look)
}

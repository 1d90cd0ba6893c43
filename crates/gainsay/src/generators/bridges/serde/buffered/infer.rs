//! Infers the schema of a slot when it is first drawn, and finds where a type holds itself.

use super::document::Document;
use super::forms::FormFinder;
use super::hole::Hole;
use super::schema::{Link, Schema, Slot};
use super::unresolved::Unresolved;
use super::variants::variants_at;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;
use std::rc::Rc;

/// A list in a list looks like a list that holds itself. It is taken to be one if it goes on so
/// for this many more segments.
const SEGMENTS_OF_A_CYCLE: usize = 8;

pub(super) fn schema_of(slot: &Slot) -> Result<Rc<Schema>, Unresolved> {
    match slot.schema.get_or_init(|| infer(slot)) {
        Ok(Link::Own(schema)) => Ok(schema.clone()),
        Ok(Link::Outer(schema)) => Ok(schema.upgrade().expect("a schema outlives its slots")),
        Err(unresolved) => Err(unresolved.clone()),
    }
}

fn infer(slot: &Slot) -> Result<Link, Unresolved> {
    let (hole, fingerprint) = (&slot.hole, fingerprint(&slot.hole));
    let mut outers = successors(slot.outer.upgrade(), |schema| schema.outer.upgrade());
    if let Some(same) =
        outers.find(|schema| schema.fingerprint == fingerprint && repeats(hole, schema))
    {
        return Ok(Link::Outer(Rc::downgrade(&same)));
    }
    let mut unresolved = None;
    let schema = Rc::new_cyclic(|schema| {
        let forms = FormFinder { hole, schema }.forms().map_err(|found| unresolved = Some(found));
        Schema {
            forms: forms.unwrap_or_default(),
            fingerprint,
            hole: hole.clone(),
            outer: slot.outer.clone(),
        }
    });
    unresolved.map_or(Ok(Link::Own(schema)), Err)
}

/// Whether the way from `outer` to `hole` can be gone again and again. If it cannot, the two
/// only look alike, as a generic type does with another parameter.
fn repeats(hole: &Rc<Hole>, outer: &Schema) -> bool {
    let rounds = SEGMENTS_OF_A_CYCLE.div_ceil(hole.depth() - outer.hole.depth()).max(2);
    let again = |end: &Rc<Hole>| Some(hole.retraced(&outer.hole, end.clone()));
    let ends = successors(Some(hole.clone()), again);
    ends.skip(1).take(rounds).all(|end| fingerprint(&end) == outer.fingerprint)
}

fn fingerprint(hole: &Rc<Hole>) -> u64 {
    let variants = format!("{:?}", variants_at(hole).ok());
    let fingerprint = (hole.expected(), hole.accepts(&Document::Unit), variants);
    BuildHasherDefault::<DefaultHasher>::default().hash_one(fingerprint)
}

//! Finds one valid value for a hole. A type names only the first thing that it misses, so each
//! member needs one before the next can be inferred.

use super::document::Document;
use super::hole::{Hole, Segment};
use super::leaves::leaves;
use super::members::{Container, Members};
use super::unresolved::{Unresolved, unresolved_at};
use super::variants::variants_at;
use std::cell::Cell;
use std::rc::Rc;

/// The deepest that the smallest value of a type is looked for.
const DEEPEST: usize = 12;

/// One search gives up after this many documents. Only one that cannot succeed comes near.
const MOST_OFFERS: u64 = 50_000;

/// A value that `hole` accepts, and one of the shallowest.
pub(super) fn witness(hole: &Rc<Hole>) -> Result<Document, Unresolved> {
    let (last_offer, was_cut_short) = (hole.offers() + MOST_OFFERS, &Cell::new(false));
    let mut search = WitnessSearch { depth: 0, last_offer, was_cut_short };
    loop {
        let found = search.at(hole);
        search.depth += 1;
        let may_go_deeper = was_cut_short.take() && search.depth <= DEEPEST;
        if found.is_ok() || !may_go_deeper || hole.offers() >= last_offer {
            return found;
        }
    }
}

#[derive(Clone, Copy)]
struct WitnessSearch<'a> {
    depth: usize,
    last_offer: u64,
    was_cut_short: &'a Cell<bool>,
}

impl WitnessSearch<'_> {
    fn at(self, hole: &Rc<Hole>) -> Result<Document, Unresolved> {
        let variants = variants_at(hole)?;
        let mut plain = variants.iter().cloned().chain(leaves(hole));
        if let Some(found) = plain.find(|value| hole.accepts(value)) {
            return Ok(found);
        }
        if self.depth == 0 || hole.offers() >= self.last_offer {
            self.was_cut_short.set(true);
            return Err(unresolved_at(hole));
        }
        let deeper = |inner: &Rc<Hole>| WitnessSearch { depth: self.depth - 1, ..self }.at(inner);
        let with_content = variants.iter().map(|name| {
            let content = deeper(&hole.inner(Segment::Variant(Vec::new(), name.clone())))?;
            Ok(Document::Map(Rc::new([(name.clone(), content)])))
        });
        let containers = [Container::Map, Container::List].into_iter();
        let with_members = containers.flat_map(|container| Members::of(hole, container, &deeper));
        let mut first_unresolved = None;
        for found in with_content.chain(with_members.map(|layout| layout?.accepted(hole))) {
            match found {
                Ok(found) => return Ok(found),
                Err(unresolved) => _ = first_unresolved.get_or_insert(unresolved),
            }
        }
        Err(first_unresolved.unwrap_or_else(|| unresolved_at(hole)))
    }
}

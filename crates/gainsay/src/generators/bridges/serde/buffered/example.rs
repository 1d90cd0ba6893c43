//! Finds one valid value for a place. A type names only the first thing that it misses, so each
//! member needs one before the next can be learnt.

use super::datum::Datum;
use super::gap::{Gap, gap_at};
use super::leaves::leaves;
use super::members::{Container, Members};
use super::place::{Place, Step};
use super::variants::variants_at;
use std::cell::Cell;
use std::rc::Rc;

/// The deepest that the smallest value of a type is looked for.
const DEEPEST: usize = 12;

/// One search gives up after this many documents. Only one that cannot succeed comes near.
const MOST_OFFERS: u64 = 50_000;

/// A value that `place` accepts, and one of the shallowest.
pub(super) fn example(place: &Rc<Place>) -> Result<Datum, Gap> {
    let (last_offer, was_cut_short) = (place.offers() + MOST_OFFERS, &Cell::new(false));
    let mut search = Search { depth: 0, last_offer, was_cut_short };
    loop {
        let found = search.at(place);
        search.depth += 1;
        let may_go_deeper = was_cut_short.take() && search.depth <= DEEPEST;
        if found.is_ok() || !may_go_deeper || place.offers() >= last_offer {
            return found;
        }
    }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    depth: usize,
    last_offer: u64,
    was_cut_short: &'a Cell<bool>,
}

impl Search<'_> {
    fn at(self, place: &Rc<Place>) -> Result<Datum, Gap> {
        let variants = variants_at(place)?;
        let mut plain = variants.iter().cloned().chain(leaves(place));
        if let Some(found) = plain.find(|value| place.accepts(value)) {
            return Ok(found);
        }
        if self.depth == 0 || place.offers() >= self.last_offer {
            self.was_cut_short.set(true);
            return Err(gap_at(place));
        }
        let deeper = |inner: &Rc<Place>| Search { depth: self.depth - 1, ..self }.at(inner);
        let with_content = variants.iter().map(|name| {
            let content = deeper(&place.inner(Step::Variant(Vec::new(), name.clone())))?;
            Ok(Datum::Map(Rc::new([(name.clone(), content)])))
        });
        let containers = [Container::Map, Container::List].into_iter();
        let with_members = containers.flat_map(|container| Members::of(place, container, &deeper));
        let mut first_gap = None;
        for found in with_content.chain(with_members.map(|draft| draft?.accepted(place))) {
            match found {
                Ok(found) => return Ok(found),
                Err(gap) => _ = first_gap.get_or_insert(gap),
            }
        }
        Err(first_gap.unwrap_or_else(|| gap_at(place)))
    }
}

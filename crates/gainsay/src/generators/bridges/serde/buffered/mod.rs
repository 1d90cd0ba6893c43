//! Types that read their input into a buffer before they look at it: `tag`, `untagged`, `flatten`.
//!
//! They ask the format for nothing in particular, but they refuse in the format's own error type,
//! even where an untagged enum then drops the error. So their shape is learnt by offering them
//! small documents and hearing the complaints. No choice goes into that: a shape depends on the
//! type and the user's clues alone, so a case replays whatever was learnt before it.
//!
//! The choices follow the shape. So the forms, records and fields that are found for a type, and
//! their order, are a part of the stored format: a change may add types that were refused, and
//! anything else only behind a new option.

mod clues;
mod complaint;
mod datum;
mod draw;
mod example;
mod gap;
mod learn;
mod leaves;
mod members;
mod optional;
mod phrases;
mod place;
mod shape;
mod sniff;
mod survey;
mod variants;

pub(super) use clues::{Clues, TextClue};
pub(super) use sniff::is_buffered;

use super::chooser::Chooser;
use super::error::Error;
use ::serde::Deserialize;
use place::{Place, Reader};
use shape::Slot;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// The most sets of clues for which one type's shapes are kept.
const MOST_KEPT: usize = 16;

thread_local! {
    /// By the address of each type's reader, since a generator may be built anew for every case.
    static LEARNT: RefCell<HashMap<usize, VecDeque<Rc<Slot>>>> = RefCell::default();
}

/// Draws a document of the shape that `T` takes, and reads it.
pub(super) fn make<'de, T: Deserialize<'de>>(
    chooser: &mut Chooser,
    clues: Clues,
) -> Result<T, Error> {
    let root = root(|datum| T::deserialize(datum).is_ok(), clues);
    let document = draw::datum(&root, chooser).map_err(|gap| Error::Untold(gap.to_string()))?;
    T::deserialize(&document).map_err(|complaint| Error::Refused(complaint.to_string()))
}

fn root(reader: Reader, clues: Clues) -> Rc<Slot> {
    LEARNT.with_borrow_mut(|learnt| {
        let kept = learnt.entry(reader as usize).or_default();
        kept.iter().find(|root| *root.place.clues() == clues).cloned().unwrap_or_else(|| {
            kept.truncate(MOST_KEPT - 1);
            kept.push_front(Rc::new(Slot::new(Place::root(reader, clues), Default::default())));
            kept[0].clone()
        })
    })
}

//! Types that read their input into a buffer before they look at it: `tag`, `untagged`, `flatten`.
//!
//! They ask the format for nothing in particular, but they refuse in the format's own error type,
//! even where an untagged enum then drops the error. So their shape is learnt by offering them
//! small documents and hearing the complaints. No choice goes into that: a shape depends on the
//! type and the user's clues alone, so a case replays whatever was learnt before it.

mod clues;
mod complaint;
mod datum;
mod draw;
mod example;
mod members;
mod place;
mod shape;
mod sniff;
mod survey;

pub(super) use clues::TextClue;
pub(super) use sniff::is_buffered;

use super::error::Error;
use super::format::Format;
use ::serde::Deserialize;
use clues::Clues;
use place::{Place, Reader};
use shape::Slot;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

thread_local! {
    /// By the address of each type's reader, since a generator may be built anew for every case.
    static LEARNT: RefCell<HashMap<usize, Rc<Slot>>> = RefCell::default();
}

/// Draws a document of the shape that `T` takes, and reads it.
pub(super) fn make<'de, T: Deserialize<'de>>(format: &mut Format) -> Result<T, Error> {
    let root = root(|datum| T::deserialize(datum).is_ok(), format);
    let document = draw::datum(&root, format).map_err(|gap| Error::Untold(gap.to_string()))?;
    T::deserialize(&document).map_err(|complaint| Error::Refused(complaint.to_string()))
}

fn root(reader: Reader, format: &Format) -> Rc<Slot> {
    let texts = format.help.texts.iter().map(|text| text.clue().clone()).collect();
    let clues = Clues { texts, names: format.help.names.clone() };
    let known = LEARNT.with_borrow(|learnt| learnt.get(&(reader as usize)).cloned());
    known.filter(|root| *root.place.clues() == clues).unwrap_or_else(|| {
        let root = Rc::new(Slot::new(Place::root(reader, clues), Default::default()));
        LEARNT.with_borrow_mut(|learnt| learnt.insert(reader as usize, root.clone()));
        root
    })
}

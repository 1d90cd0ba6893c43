//! Types that read their input into a buffer before they look at it: `tag`, `untagged`, `flatten`.
//!
//! They ask the deserializer for nothing in particular, so their *schema*, which says what they
//! take, has to be inferred. They refuse in the deserializer's own error type, even where an untagged
//! enum then drops the error. So each is *probed*: it is offered small documents, and its errors are
//! recorded. That is why this module relies on serde's [`wording`].
//!
//! | Word | Meaning |
//! |---|---|
//! | document | a value that describes itself, as JSON does |
//! | hole | a position in a document, where one value after another is tried |
//! | witness | one value that a hole accepts, which lets the probing go on to the next member |
//! | layout | a set of members that a struct or a tuple may have |
//! | form | one kind of value that a hole takes, such as an integer or a list; a schema lists them |
//! | slot | a hole with its schema, which is inferred when the slot is first drawn |
//!
//! No choice goes into the inference: a schema depends on the type and the user's hints alone, so a
//! case replays whatever was inferred before it.
//!
//! The choices follow the schema. So the forms, objects and fields that are found for a type, and
//! their order, are a part of the stored format: a change may add types that were refused, and
//! anything else only behind a new option.

mod detect;
mod document;
mod draw;
mod forms;
mod hole;
mod infer;
mod leaves;
mod members;
mod optional;
mod probe_error;
mod schema;
mod schema_hints;
mod unresolved;
mod variants;
mod witness;
mod wording;

pub(super) use detect::is_buffered;
pub(super) use schema_hints::{SchemaHints, TextHint};

use super::chooser::Chooser;
use super::error::Error;
use ::serde::Deserialize;
use hole::{Hole, Reader};
use schema::Slot;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// The most sets of hints for which one type's schemas are kept.
const MOST_KEPT: usize = 16;

thread_local! {
    /// The schemas so far, by the address of each type's reader. A generator may be built anew for
    /// every case, so it cannot keep them. They hold nothing of a case, and every thread infers the
    /// same ones; to share them, threads would wait on a lock while the user's `Deserialize` runs.
    static SCHEMAS: RefCell<HashMap<usize, VecDeque<Rc<Slot>>>> = RefCell::default();
}

/// Draws a document of the schema that `T` takes, and reads it.
pub(super) fn make<'de, T: Deserialize<'de>>(
    chooser: &mut Chooser,
    hints: SchemaHints,
) -> Result<T, Error> {
    let root = root(|document| T::deserialize(document).is_ok(), hints);
    let document = draw::document(&root, chooser)
        .map_err(|unresolved| Error::Unsupported(unresolved.to_string()))?;
    T::deserialize(&document).map_err(|error| Error::Refused(error.to_string()))
}

fn root(reader: Reader, hints: SchemaHints) -> Rc<Slot> {
    SCHEMAS.with_borrow_mut(|inferred| {
        let kept = inferred.entry(reader as usize).or_default();
        kept.iter().find(|root| *root.hole.hints() == hints).cloned().unwrap_or_else(|| {
            kept.truncate(MOST_KEPT - 1);
            kept.push_front(Rc::new(Slot::new(Hole::root(reader, hints), Default::default())));
            kept[0].clone()
        })
    })
}

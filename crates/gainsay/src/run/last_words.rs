//! Saves and prints the running case when a panic is about to abort the process, as one in a
//! destructor does during unwinding.
//!
//! The case itself is borrowed by the test then, so its choices are copied here as they are drawn.

use gainsay_engine::tape::Stream;
use gainsay_engine::trace::Place;
use gainsay_engine::{Choice, Choices, Tape};
use std::cell::RefCell;

/// The place and message of each panic of a case.
pub(crate) type Panics = Vec<(Option<Place>, String)>;

/// Is given the choices of the case, and its panics.
pub(crate) type Speaker = Box<dyn FnOnce(Choices, Panics)>;

/// The first panic is the failure, and the second is the destructor's. The third says no more.
const PANICS_KEPT: usize = 3;

#[derive(Default)]
struct Mirror {
    speaker: Option<Speaker>,
    main: Vec<Choice>,
    streams: Vec<Stream>,
    panics: Panics,
}

thread_local! {
    static MIRROR: RefCell<Mirror> = RefCell::default();
}

/// Keeps a speaker ready on this thread until it is dropped.
pub(crate) struct Standby;

impl Standby {
    pub(crate) fn new(speaker: Speaker) -> Standby {
        MIRROR.set(Mirror { speaker: Some(speaker), ..Mirror::default() });
        Standby
    }
}

impl Drop for Standby {
    fn drop(&mut self) {
        MIRROR.take();
    }
}

pub(crate) fn begin_case() {
    MIRROR.with_borrow_mut(|mirror| {
        mirror.main.clear();
        if !mirror.streams.is_empty() || !mirror.panics.is_empty() {
            mirror.streams.clear();
            mirror.panics.clear();
        }
    });
}

pub(crate) fn mirror(tape: &mut Tape) {
    MIRROR.with_borrow_mut(|mirror| tape.update_copy(&mut mirror.main));
    tape.write_journal();
}

pub(crate) fn watch(stream: Stream) {
    MIRROR.with_borrow_mut(|mirror| mirror.streams.push(stream));
}

pub(crate) fn hear_panic(place: Option<&Place>, message: impl FnOnce() -> String) {
    MIRROR.with_borrow_mut(|mirror| {
        if mirror.speaker.is_some() {
            if mirror.panics.len() == PANICS_KEPT {
                mirror.panics.remove(0);
            }
            mirror.panics.push((place.cloned(), message()));
        }
    });
}

pub(crate) fn speak() {
    let Mirror { speaker, main, streams, panics } = MIRROR.take();
    if let Some(speaker) = speaker {
        speaker(
            Choices { main, streams: streams.iter().filter_map(Stream::so_far).collect() },
            panics,
        );
    }
}

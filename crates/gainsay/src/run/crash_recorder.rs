//! Keeps the running case where it can be found if the case takes the process down.
//!
//! A test keeps a copy in its own memory. The panic hook saves and prints that when a panic is
//! about to abort the process, as one in a destructor does during unwinding, and the
//! [`ExitWatch`] does when a case calls `process::exit`. An isolated child tells its parent instead,
//! which also serves for crashes that run no hook: see `isolation::child`.

use super::context;
use crate::property::discard::{self, WITHOUT_UNWINDING};
use crate::report::transcript::Transcript;
use gainsay_engine::tape::{Journal, Plan, Update};
use gainsay_engine::trace::Place;
use gainsay_engine::{ChoiceBuffer, Choices, Tape};
use std::process;
use std::sync::{Arc, Mutex, PoisonError};

/// Follows the cases that one thread runs.
pub(crate) trait CrashRecorder {
    /// The case that `tape` has begun is about to run.
    fn begin_case(&mut self, _: &Tape) {}

    /// The next case is a replay, which has a transcript if it is reported.
    fn begin_replay(&mut self, _: &mut Tape, _: Option<&Transcript>) {}

    fn end_replay(&mut self, _: &mut Tape) {}

    /// In place of `begin_case`, where several threads run cases: these are out, the oldest first.
    /// It also shows that the run is making progress.
    fn follow_several(&mut self, _: &mut dyn Iterator<Item = &Plan>) {}

    /// The oldest of them has come back.
    fn count_one_of_several(&mut self) {}

    /// The case was not valid.
    fn discard(&mut self) {}

    /// What follows is no part of a case, however long it takes.
    fn rest(&mut self) {}
}

/// The place and message of each panic of a case.
pub(crate) type Panics = Vec<(Option<Place>, String)>;

/// Is given the choices of the case that is about to abort the process, and its panics.
pub(crate) type AbortHandler = Box<dyn FnOnce(Choices, Panics)>;

/// The first panic is the failure, and the second is the destructor's. The third says no more.
const PANICS_KEPT: usize = 3;

/// A stream's name and choices, or `None` once it has been taken back.
type StreamCopy = Arc<Mutex<Option<(String, ChoiceBuffer)>>>;

/// What the panic hook can see of the running case, whose tape is borrowed by the test.
#[derive(Default)]
pub(crate) struct CrashCopy {
    on_abort: Option<AbortHandler>,
    watches_exit: bool,
    main: Option<ChoiceBuffer>,
    streams: Vec<StreamCopy>,
    panics: Panics,
}

impl CrashCopy {
    pub(super) const EMPTY: CrashCopy = CrashCopy {
        on_abort: None,
        watches_exit: false,
        main: None,
        streams: Vec::new(),
        panics: Vec::new(),
    };
}

fn with_copy<T>(act: impl FnOnce(&mut CrashCopy) -> T) -> T {
    context::with(|context| act(&mut context.crash_copy.borrow_mut()))
}

/// The recorder of a test's own process. Its handler is ready until it is dropped.
pub(crate) struct AbortRecorder(());

impl AbortRecorder {
    /// The handler gets the choices only of tapes that have the journal [`CopyOfMain`].
    pub(crate) fn new(on_abort: AbortHandler) -> AbortRecorder {
        let (on_abort, main) = (Some(on_abort), Some(ChoiceBuffer::default()));
        with_copy(|copy| *copy = CrashCopy { on_abort, main, ..CrashCopy::EMPTY });
        AbortRecorder(())
    }

    /// Makes it take an exit of the process for a failure too.
    pub(crate) fn watching_exit(self) -> AbortRecorder {
        thread_local!(static WATCH: ExitWatch = ExitWatch { process: process::id() });
        if cfg!(unix) && WATCH.try_with(|_| ()).is_ok() {
            with_copy(|copy| copy.watches_exit = true);
        }
        self
    }
}

/// Keeps a case that calls `process::exit(0)` from ending all tests as a success. The exit drops
/// the calling thread's thread-locals, on glibc and macOS, and this one goes before the context.
struct ExitWatch {
    /// A process that a case has forked may exit as it likes.
    process: u32,
}

impl Drop for ExitWatch {
    fn drop(&mut self) {
        let is_in_case = context::is_running() && with_copy(|copy| copy.watches_exit);
        if is_in_case && self.process == process::id() {
            let message =
                "The case made its process exit. With GAINSAY_ISOLATE=1 the other tests go on.";
            with_copy(|copy| copy.panics = vec![(None, message.to_owned())]);
            handle_abort();
            // An exit that has begun cannot be given another status.
            process::abort();
        }
    }
}

impl CrashRecorder for AbortRecorder {}

/// Forgets the latest case of this thread. Most cases need no such call: they leave only choices,
/// which the first draw of the next replaces. One that leaves more has [logged](context::log) it.
pub(super) fn clear_copy() {
    with_copy(|copy| {
        copy.main.iter_mut().for_each(ChoiceBuffer::clear);
        copy.streams.clear();
        copy.panics.clear();
    });
}

impl Drop for AbortRecorder {
    fn drop(&mut self) {
        with_copy(std::mem::take);
    }
}

/// The journal that keeps the [`CrashCopy`] of this thread up to date.
pub(crate) struct CopyOfMain;

/// The same for a stream, which any thread may draw from.
struct CopyOfStream(StreamCopy);

impl Journal for CopyOfMain {
    fn write(&mut self, update: Update<'_>) {
        context::with(|context| {
            if let Some(main) = &mut context.crash_copy.borrow_mut().main {
                update.apply_to(main);
            }
        });
    }

    fn for_stream(&self, name: &str, _: usize) -> Box<dyn Journal> {
        let stream = Arc::new(Mutex::new(Some((name.to_owned(), ChoiceBuffer::default()))));
        // One that another thread opens is lost in an abort.
        if context::is_running() {
            context::log(|_| with_copy(|copy| copy.streams.push(stream.clone())));
        }
        Box::new(CopyOfStream(stream))
    }
}

impl Journal for CopyOfStream {
    fn write(&mut self, update: Update<'_>) {
        if let Some((_, choices)) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            update.apply_to(choices);
        }
    }

    fn for_stream(&self, name: &str, opened_at: usize) -> Box<dyn Journal> {
        CopyOfMain.for_stream(name, opened_at)
    }

    fn erase(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

/// For the panic hook, at each panic.
pub(super) fn add_panic(place: Option<&Place>, message: impl FnOnce() -> String) {
    with_copy(|copy| {
        if copy.on_abort.is_some() {
            if copy.panics.len() == PANICS_KEPT {
                copy.panics.remove(0);
            }
            copy.panics.push((place.cloned(), message()));
        }
    });
}

/// Call it when the process is about to abort.
pub(super) fn handle_abort() {
    let CrashCopy { on_abort, main, streams, mut panics, .. } = with_copy(std::mem::take);
    let unwinding_discard = context::log(|log| log.unwound_at).filter(|_| discard::is_discarded());
    if let (Some(site), Some((_, message))) = (unwinding_discard, panics.first_mut()) {
        *message = format!(
            "The discard at {site} ended the case by unwinding, and a destructor panicked \
             meanwhile.\n{WITHOUT_UNWINDING}\n{message}"
        );
    }
    if let (Some(on_abort), Some(main)) = (on_abort, main) {
        let streams = streams.iter().filter_map(|stream| stream.try_lock().ok()?.take());
        let streams = streams.map(|(name, choices)| (name, choices.since(0))).collect();
        on_abort(Choices { main: main.since(0), streams }, panics);
    }
}

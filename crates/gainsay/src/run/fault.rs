//! How a case failed.

use gainsay_engine::trace::Place;
use std::any::Any;
use std::time::Duration;

pub(crate) type Payload = Box<dyn Any + Send>;

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) place: Option<Place>,
    pub(crate) message: String,
    pub(crate) payload: Payload,
    pub(crate) backtrace: Option<String>,
    /// The end of what it printed in a child process.
    pub(crate) output: Option<String>,
    pub(crate) after_unwinding: Option<Unwinding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    Panic,
    /// The body returned an `Err`.
    Error,
    MissedDeadline,
    /// A property within the body failed though none of its cases did, as when none was valid.
    InnerRefusal,
    // The others take the process down.
    Exit,
    Signal,
    StackOverflow,
    Timeout,
}

/// The last discard that unwound before the first failure of a run. It may have caused that.
#[derive(Clone, Debug)]
pub(crate) struct Unwinding {
    pub(crate) place: Place,
    /// Whether any case passed between the two.
    pub(crate) was_followed_by_pass: bool,
    /// Whether any case has passed since it, in shrinking too.
    pub(crate) has_any_passed_since: bool,
}

/// Whether `message` seems to be about a lock that a panic has poisoned.
pub(crate) fn mentions_poison(message: &str) -> bool {
    message.to_lowercase().contains("poison")
}

impl Fault {
    /// A fault whose payload is its message.
    pub(crate) fn new(kind: FaultKind, place: Option<Place>, message: String) -> Fault {
        Fault {
            kind,
            place,
            payload: Box::new(message.clone()),
            message,
            backtrace: None,
            output: None,
            after_unwinding: None,
        }
    }

    pub(crate) fn timed_out(timeout: Duration) -> Fault {
        let timeout = humantime::format_duration(timeout);
        let message = format!("The case timed out: it was still running after {timeout}.");
        Fault::new(FaultKind::Timeout, None, message)
    }

    /// Whether they are the same failure: of one kind, and in one place.
    pub(crate) fn is_like(&self, other: &Fault) -> bool {
        self.kind == other.kind && self.place == other.place
    }

    pub(crate) fn is_crash(&self) -> bool {
        use FaultKind::{Exit, Signal, StackOverflow, Timeout};
        matches!(self.kind, Exit | Signal | StackOverflow | Timeout)
    }
}

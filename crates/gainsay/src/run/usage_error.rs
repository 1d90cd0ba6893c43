//! A mistake in how gainsay is used. It ends the test, and is never taken for a failing case.

use super::context::{self, Interrupted, Interruption};
use crate::report::github;
use gainsay_engine::Site;
use gainsay_engine::trace::Place;
use std::fmt::{self, Display};
use std::panic::{Location, resume_unwind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UsageError {
    /// The cause, then the remedy.
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
}

impl UsageError {
    pub(crate) fn new(message: String) -> UsageError {
        UsageError { message, place: None }
    }

    pub(crate) fn at(site: Site, message: String) -> UsageError {
        UsageError { message, place: Some(site.into()) }
    }

    /// Ends the test. Inside another property, that property's run ends with this error too.
    #[track_caller]
    pub(crate) fn raise(self) -> ! {
        if !context::is_running() || cfg!(panic = "abort") {
            panic!("{}", github::inert(self.to_string()));
        }
        context::log(|log| _ = log.interruption.get_or_insert(Interruption::Misused(self)));
        resume_unwind(Box::new(Interrupted))
    }
}

impl Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gainsay: usage error: {}", self.message)?;
        self.place.iter().try_for_each(|place| write!(f, "\n  at {place}"))
    }
}

/// Ends the test with a usage error at the caller's line. `message` gives the cause and the remedy.
#[track_caller]
#[cold]
pub(crate) fn misuse(message: String) -> ! {
    UsageError::at(Location::caller(), message).raise()
}

/// Runs `act` for the code at `site`, which is where a usage error in it is then located.
pub(crate) fn blaming<T>(site: Site, act: impl FnOnce() -> T) -> T {
    struct Blame(Site);
    impl Drop for Blame {
        fn drop(&mut self) {
            if !context::has_logged() {
                return;
            }
            context::log(|log| {
                if let Some(Interruption::Misused(error)) = &mut log.interruption {
                    error.place = Some(self.0.into());
                }
            });
        }
    }
    let blame = Blame(site);
    let value = act();
    std::mem::forget(blame);
    value
}

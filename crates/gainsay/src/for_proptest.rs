//! What `gainsay-proptest` needs beyond the public API. It may change in any release.

use crate::report::conclusion::conclude;
use crate::report::console::print_uncaptured;
use crate::run::context::{self, Interruption, Scope};
use crate::run::{self, Body, BodyMaker, Example, Finished, Purpose, panics};
use crate::{Outcome, Property, Source};
use gainsay_engine::{Choices, Site, Tape};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A source that belongs to no case.
pub fn new_source() -> Source {
    Source::new()
}

#[inline(always)]
pub fn tape(source: &mut Source) -> &mut Tape {
    &mut source.tape
}

/// As `matching_bytes`, for a pattern that is parsed already. Errors call it `text`.
#[cfg(feature = "regex")]
#[track_caller]
pub fn matching_parsed(
    text: &str,
    pattern: &regex_syntax::hir::Hir,
) -> crate::generators::MatchingBytes {
    crate::generators::MatchingBytes::of_parsed(text, pattern)
}

/// Whether this thread is running a property.
pub fn is_running() -> bool {
    context::is_running()
}

/// As `discard`, in the name of the code at `site`.
pub fn discard_at(site: Site) {
    crate::property::discard::discard_at(site);
}

/// Calls a test outside any run, with its panic unprinted. Gives the message of the panic if it has
/// one, and `None` if it discards its case.
pub fn call_quietly<T>(test: impl FnOnce() -> T) -> Option<Result<T, String>> {
    panics::install_hook();
    let _scope = Scope::enter();
    let result = catch_unwind(AssertUnwindSafe(test));
    match context::take_log().interruption {
        Some(Interruption::Discarded(_)) => None,
        Some(Interruption::Misused(error)) => Some(Err(error.to_string())),
        None => Some(result.map_err(|payload| panics::message_of(&*payload))),
    }
}

/// Prints a warning that libtest does not hide.
pub fn warn(text: &str) {
    print_uncaptured(format_args!("gainsay: warning: {text}"));
}

/// Makes every case of the search a fresh one, with uniform and independent values.
pub fn uniformly(mut property: Property) -> Property {
    property.layer.is_uniform = true;
    property
}

/// A property that has run as a test, and has neither printed nor panicked yet.
pub struct Checked(Finished);

/// Runs `property` as `check` does, and on several threads only if it can make `more_bodies`. An
/// `Err` is the text of a usage error.
pub fn check(
    property: &Property,
    examples: &[Example],
    body: Body<'_>,
    more_bodies: Option<BodyMaker<'_>>,
) -> Result<Checked, String> {
    let Property { identity, layer } = property;
    let finished = match more_bodies {
        Some(make_body) => run::with_workers(make_body, |spawn_worker| {
            run::execute(identity, layer, Purpose::Check, examples, body, Some(spawn_worker))
        }),
        None => run::execute(identity, layer, Purpose::Check, examples, body, None),
    };
    finished.map(Checked).map_err(|error| error.to_string())
}

impl Checked {
    pub fn outcome(&self) -> &Outcome {
        &self.0.outcome
    }

    /// The case of the first failure, if that has one.
    pub fn take_failing_case(&mut self) -> Option<Choices> {
        self.0.failing_case.take()
    }

    /// Prints what `check` would, and does not panic.
    pub fn report(mut self) {
        (self.0.payload, self.0.outcome.takes_examples) = (None, false);
        conclude(self.0);
    }
}

//! Runs cases in a child process, where a crash or a hang is a failure like any other.
//!
//! The child is the same test, started again. It runs the search by itself, and announces each
//! case's plan first. For all else the parent sends it one case at a time, and the child keeps a
//! journal of what that case draws. So the parent knows the case however the child ends.

mod address;
mod child;
mod crash;
mod current_case;
mod files;
mod message;
mod output;
mod parent;
mod process;
mod sendable;
mod waiting;

use super::Finished;
use super::conversion::{Convert, Converted};
use super::corpus::{CorpusReplay, CorpusReplayed};
use super::executor::{Executor, Found, KnownCases, Replayed, Request, Searched};
use super::this_thread::ThisThread;
use crate::Warning;
use crate::property::identity::Identity;
use crate::property::settings::{Layer, Role, Settings};
use crate::run::usage_error::UsageError;
use address::Address;
use child::{ASSIGNMENT, Assignment};
use parent::InChild;
use std::time::Duration;

/// For a stored crash of a property that is not isolated, and so has no `timeout`.
const STORED_CRASH_TIMEOUT: Duration = Duration::from_secs(60);

/// What a child prints when it cannot use its files, so that its exit is not taken for a case's.
const CUT_OFF: &str = "gainsay: the child cannot reach its parent";

/// What isolation means for one run.
pub(super) struct Isolation {
    /// `None` unless it is an outermost `check`.
    address: Option<Address>,
}

impl Isolation {
    /// Call it once for each run. Turns isolation off in `settings` where it cannot apply.
    pub(super) fn of(
        identity: &Identity,
        layer: &Layer,
        settings: &mut Settings,
    ) -> Result<Isolation, UsageError> {
        let address = (settings.role == Role::Test).then(|| Address::of_next_check(identity));
        address.iter().for_each(waiting::dismiss_unless_repeated_by);
        if settings.isolate && (address.is_none() || identity.calling_test().is_none()) {
            if layer.isolates() {
                return Err(cannot_apply(identity, settings.role));
            }
            settings.isolate = false;
        }
        if let (Some(assignment), Some(address)) = (assignment(), &address) {
            assignment.skip_if_other_check(address, settings);
        }
        Ok(Isolation { address })
    }

    /// Warns if a child can tell this check from an earlier one only by their order.
    pub(super) fn warning(&self, identity: &Identity, settings: &Settings) -> Option<Warning> {
        self.address.as_ref().filter(|address| settings.isolate && address.repeat == 1)?;
        let text = format!(
            "`{}` is checked more than once in this test, with isolation. A child process can tell \
             such checks apart only by their order, so if that varies, as in a loop over a \
             `HashMap`, a failure may be laid to the wrong one.\n  at {}\n  \
             Give each a `.key(..)` of its own.",
            identity.title(),
            identity.site
        );
        Some(Warning::at(identity.site, text))
    }

    /// Where the cases run. A child that is there for this very run serves its parent first, and
    /// then has nothing left to run.
    pub(super) fn executor<'a>(
        &self,
        mut here: ThisThread<'a>,
        identity: &Identity,
        settings: &mut Settings,
    ) -> EitherExecutor<'a> {
        if let Some(assignment) =
            assignment().filter(|it| self.address.as_ref() == Some(&it.check().0))
        {
            assignment.serve(&mut here, identity, settings);
            settings.run_nothing();
        }
        let address = self.address.clone().filter(|_| ASSIGNMENT.is_none());
        let mut executor = EitherExecutor { here, address, child: None, is_isolated: false };
        if settings.isolate {
            executor.is_isolated = executor.child(identity, settings).is_some();
        }
        executor
    }

    /// Remembers how an isolated run ended, for the children of the test's later ones.
    pub(super) fn remember(self, result: &Result<Finished, UsageError>) {
        let panic = match result {
            Ok(finished) => finished.outcome.failures.first().map(|it| it.message.clone()),
            Err(error) => Some(error.to_string()),
        };
        if let Some(address) = self.address {
            address.remember(panic);
        }
    }
}

pub(super) fn is_child() -> bool {
    ASSIGNMENT.is_some()
}

/// What this process is to do, if it is a child and this is the thread of its test.
fn assignment() -> Option<&'static Assignment> {
    ASSIGNMENT.as_ref().filter(|it| std::thread::current().name() == Some(&it.test))
}

fn cannot_apply(identity: &Identity, role: Role) -> UsageError {
    let cause = match role {
        Role::Test => "this `check` is not on a test's own thread",
        Role::Call => "this is `run` or `find`",
        Role::Nested => "this property runs inside another",
    };
    let message = format!(
        "`isolate` and `timeout` apply only to an outermost `check` in a test, since a child \
         process runs that test again, and {cause}. Set them there, or leave them out."
    );
    UsageError::at(identity.site, message)
}

/// Runs cases on this thread or, while `is_isolated`, in a child process.
pub(super) struct EitherExecutor<'a> {
    here: ThisThread<'a>,
    /// The check that a child would run, until one is first needed.
    address: Option<Address>,
    child: Option<InChild>,
    pub(super) is_isolated: bool,
}

impl EitherExecutor<'_> {
    /// Whether a case can run in a child. One that cannot start is an error only where isolation
    /// was asked for.
    pub(super) fn can_isolate(&mut self, identity: &Identity, settings: &Settings) -> bool {
        self.is_isolated || self.child(identity, settings).is_some_and(InChild::can_start)
    }

    /// Call it once a run has passed, to keep the child for a repeat of the check. A `#[given]`
    /// function has none, since it is its test's only check.
    pub(super) fn keep_child(&mut self, identity: &Identity) {
        if let Some(child) = self.child.take_if(|_| self.is_isolated && identity.compiled.is_none())
        {
            child.wait_for_repeat();
        }
    }

    fn child(&mut self, identity: &Identity, settings: &Settings) -> Option<&mut InChild> {
        if let Some(address) = self.address.take() {
            let test = identity.calling_test()?;
            self.child = Some(InChild::new(test, address, identity.site, settings));
        }
        self.child.as_mut()
    }

    fn executor(&mut self) -> &mut dyn Executor {
        match &mut self.child {
            Some(child) if self.is_isolated => child,
            _ => &mut self.here,
        }
    }
}

impl Executor for EitherExecutor<'_> {
    fn replay(&mut self, request: Request) -> Result<Replayed, UsageError> {
        self.executor().replay(request)
    }

    fn replay_together(&mut self, requests: &[Request]) -> Vec<Option<Replayed>> {
        self.executor().replay_together(requests)
    }

    fn convert(&mut self, from: Convert) -> Result<Converted, UsageError> {
        self.executor().convert(from)
    }

    fn replay_corpus(&mut self, replay: &CorpusReplay) -> Result<CorpusReplayed, UsageError> {
        self.executor().replay_corpus(replay)
    }

    fn begin_search(&mut self, settings: &Settings, known: KnownCases) {
        self.executor().begin_search(settings, known);
    }

    fn search(&mut self) -> Result<Option<Found>, UsageError> {
        self.executor().search()
    }

    fn end_search(&mut self, identity: &Identity) -> Result<Searched, UsageError> {
        self.executor().end_search(identity)
    }
}

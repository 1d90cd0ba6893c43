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

use super::Finished;
use super::executor::{Executor, Found, Replayed, Request, Searched};
use super::this_thread::ThisThread;
use crate::property::identity::Identity;
use crate::property::settings::{Layer, Role, Settings};
use crate::run::context::UsageError;
use address::Address;
use child::ASSIGNMENT;
use gainsay_engine::Choices;
use message::History;
use parent::InChild;
use std::cell::RefCell;
use std::time::Duration;

/// For a stored crash of a property that is not isolated, and so has no `timeout`.
const STORED_CRASH_TIMEOUT: Duration = Duration::from_secs(60);

/// What a child prints when its files fail it, so that its exit is not taken for a case's.
const CUT_OFF: &str = "gainsay: the child cannot reach its parent";

thread_local! {
    static HISTORY: RefCell<History> = RefCell::default();
}

/// What isolation means for one run.
pub(super) struct Isolation {
    /// `None` where it cannot apply.
    address: Option<Address>,
}

impl Isolation {
    /// Call it once for each run. It turns isolation off in `settings` where it cannot apply.
    pub(super) fn of(
        identity: &Identity,
        layer: &Layer,
        settings: &mut Settings,
    ) -> Result<Isolation, UsageError> {
        let address = (settings.role == Role::Test).then(|| Address::of_next_check(identity));
        let address = address.flatten();
        if address.is_none() && settings.isolate && layer.isolates() {
            let cause = match settings.role {
                Role::Test => "this `check` is not on a test's own thread",
                Role::Call => "this is `run` or `find`",
                Role::Nested => "this property runs inside another",
            };
            let message = format!(
                "`isolate` and `timeout` apply only to an outermost `check` in a test, since a child \
                 process runs that test again, and {cause}. Set them there, or leave them out."
            );
            return Err(UsageError::at(identity.site, message));
        }
        settings.isolate &= address.is_some();
        if let (Some(assignment), Some(address)) = (&*ASSIGNMENT, &address)
            && let Some((_, panic)) = assignment.history.iter().find(|it| it.0 == address.number)
        {
            // It ran in a child of its own, so all that the test saw of it was how it ended.
            if let Some(message) = panic {
                std::panic::resume_unwind(Box::new(message.clone()));
            }
            settings.run_nothing();
        }
        Ok(Isolation { address })
    }

    /// Where the cases run. In a child that was started for this very run, it does not return.
    pub(super) fn executor<'a>(
        &self,
        here: ThisThread<'a>,
        identity: &Identity,
        settings: &Settings,
    ) -> EitherExecutor<'a> {
        let address = match &*ASSIGNMENT {
            Some(assignment) if Some(&assignment.address) == self.address.as_ref() => {
                assignment.serve(here, identity, settings)
            }
            Some(_) => None,
            None => self.address.clone(),
        };
        let in_child = |address| {
            InChild::new(address, HISTORY.with_borrow(Clone::clone), identity.site, settings)
        };
        EitherExecutor { here, child: address.map(in_child), is_isolated: settings.isolate }
    }

    /// Remembers how an isolated run ended, for the children of the test's later ones.
    pub(super) fn remember(self, result: &Result<Finished, UsageError>) {
        let panic = match result {
            Ok(finished) => finished.outcome.failures.first().map(|it| it.message.clone()),
            Err(error) => Some(error.to_string()),
        };
        let entry = self.address.map(|address| (address.number, panic));
        HISTORY.with_borrow_mut(|history| history.extend(entry));
    }
}

/// This thread, or a child process.
pub(super) struct EitherExecutor<'a> {
    here: ThisThread<'a>,
    child: Option<InChild>,
    pub(super) is_isolated: bool,
}

impl EitherExecutor<'_> {
    /// A child that cannot start is an error only where isolation was asked for.
    pub(super) fn can_isolate(&mut self) -> bool {
        self.child.as_mut().is_some_and(|child| self.is_isolated || child.can_start())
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

    fn begin_search(&mut self, settings: &Settings, best_cases: Vec<Choices>) {
        self.executor().begin_search(settings, best_cases);
    }

    fn search(&mut self) -> Result<Option<Found>, UsageError> {
        self.executor().search()
    }

    fn end_search(&mut self, identity: &Identity) -> Result<Searched, UsageError> {
        self.executor().end_search(identity)
    }
}

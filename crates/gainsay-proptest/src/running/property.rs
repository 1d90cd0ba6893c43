//! The gainsay property that a test and its `Config` stand for.

use super::config::{AUTOMATIC, DEFAULT_CASES};
use crate::test_runner::{Config, FailurePersistence, FileFailurePersistence};
use gainsay::__proptest::{is_running, uniformly};
use gainsay::{Phase, Property, Verbosity};
use std::cell::Cell;
use std::time::Duration;

/// The property of a closure, which has no name of its own. It is called after the test that runs
/// it, and numbered if that has run others. So a helper that many tests share mixes up no examples.
#[track_caller]
pub(crate) fn of_closure() -> Property {
    // libtest gives each test a thread of its own, with the test's name.
    thread_local!(static COUNT: Cell<u64> = const { Cell::new(0) });
    let property = Property::new(std::thread::current().name().unwrap_or("proptest"));
    if is_running() {
        return property;
    }
    COUNT.set(COUNT.get() + 1);
    match COUNT.get() {
        1 => property,
        number => property.key(number),
    }
}

impl Config {
    /// Gives `property` the settings that differ from their defaults. For the others, gainsay's own
    /// defaults and profiles apply.
    pub(super) fn apply_to(&self, mut property: Property) -> Property {
        let milliseconds = |count: u32| Duration::from_millis(count.into());
        property = match self.cases {
            0 => property.phases([Phase::Explicit, Phase::Stored, Phase::Shrink]),
            DEFAULT_CASES => property,
            cases => property.cases(cases.into()),
        };
        if self.max_shrink_iters != AUTOMATIC {
            // The explanation's calls would count against no limit.
            property = property.shrink_calls(self.max_shrink_iters.into()).explain(false);
        }
        if self.max_shrink_time > 0 {
            property = property.shrink_time(milliseconds(self.max_shrink_time)).explain(false);
        }
        if self.fork() {
            property = property.isolate(true);
        }
        if self.timeout > 0 {
            property = property.timeout(milliseconds(self.timeout));
        }
        if self.verbose > 0 {
            property = property.verbosity(Verbosity::Verbose);
        }
        if self.uniform {
            property = uniformly(property);
        }
        match self.regression_files() {
            None | Some(FileFailurePersistence::Off) => property.no_database(),
            Some(_) => property,
        }
    }

    pub(super) fn regression_files(&self) -> Option<&FileFailurePersistence> {
        self.failure_persistence.as_ref()?.as_any().downcast_ref()
    }

    /// The place for failures, if it is neither a file nor none.
    pub(super) fn own_persistence(&mut self) -> Option<&mut dyn FailurePersistence> {
        let persistence = self.failure_persistence.as_deref_mut()?;
        (!persistence.as_any().is::<FileFailurePersistence>()).then_some(persistence as _)
    }
}

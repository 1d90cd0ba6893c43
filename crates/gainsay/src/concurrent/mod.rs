//! Testing concurrent code: drawn schedules for tasks and threads, and linearizability.

pub mod linearizability;
mod schedule;
pub mod tasks;
#[cfg(feature = "shuttle_0_9")]
pub mod threads;

use std::cell::RefCell;

/// The state of `run_tasks` and `run_threads`, while they are on this thread's stack.
pub(crate) struct Schedulers {
    tasks: RefCell<Option<tasks::Inbox>>,
    /// Shuttle's threads are coroutines, so they all share it.
    #[cfg(feature = "shuttle_0_9")]
    threads: RefCell<Option<threads::Execution>>,
}

impl Schedulers {
    pub(crate) const fn new() -> Schedulers {
        Schedulers {
            tasks: RefCell::new(None),
            #[cfg(feature = "shuttle_0_9")]
            threads: RefCell::new(None),
        }
    }
}

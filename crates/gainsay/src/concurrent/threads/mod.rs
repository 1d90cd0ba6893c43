//! Threads whose order is drawn, for code that uses the locks, channels and atomics of the
//! [shuttle](https://docs.rs/shuttle/0.9) crate. Needs the feature `shuttle_0_9`.
//!
//! ```
//! use gainsay::prelude::*;
//! use shuttle::sync::{Arc, Mutex};
//!
//! fn increment(counter: &Mutex<u32>) {
//!     let read = *counter.lock().unwrap();
//!     *counter.lock().unwrap() = read + 1;
//! }
//!
//! let outcome = Property::new("both count").no_database().run(|case| {
//!     case.run_threads(|| {
//!         let counter = Arc::new(Mutex::new(0));
//!         let shared = counter.clone();
//!         let other = gainsay::threads::spawn(move || increment(&shared));
//!         increment(&counter);
//!         other.join();
//!         assert_eq!(*counter.lock().unwrap(), 2);
//!     });
//! });
//! assert!(outcome.to_string().contains("schedule = main (preempted "));
//! ```

mod execution;
mod runner;
mod scheduler;

pub(super) use execution::Execution;
pub(crate) use execution::{running, switch_point};

use crate::Case;
use crate::run::usage_error::misuse;
use std::fmt;
use std::panic::{Location, resume_unwind};
use std::sync::mpsc;

impl Case {
    /// Runs `main` and the threads that it starts under shuttle, in a drawn order, until all have
    /// finished. Returns what `main` returned. Needs the feature `shuttle_0_9`.
    ///
    /// A panic, `assume` or `note` in a thread does what it does in the body. Make shuttle's locks
    /// inside `main`. See [`threads`](crate::threads) for an example.
    ///
    /// # Panics
    ///
    /// On a deadlock, and after 100,000 steps.
    #[track_caller]
    pub fn run_threads<T: Send + 'static>(
        &mut self,
        main: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let (sender, output) = mpsc::channel();
        runner::run(&mut self.source, Box::new(move || _ = sender.send(main())));
        output.try_recv().expect("a run that does not panic has finished `main`")
    }
}

/// Starts a thread, as `shuttle::thread::spawn` does.
///
/// That works too, but shuttle prints a line whenever such a thread panics, also in the cases that
/// the search and the shrinker try. See [`threads`](self) for an example.
///
/// # Panics
///
/// Outside [`Case::run_threads`].
#[track_caller]
pub fn spawn<T: Send + 'static>(body: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    if !execution::is_running() {
        misuse(
            "`threads::spawn` was called where no threads are running. Call it inside the closure \
             that is given to `Case::run_threads`."
                .into(),
        );
    }
    let site = Location::caller();
    JoinHandle(shuttle::thread::spawn(move || execution::watch(site, body)))
}

/// A [spawned](spawn) thread. See [`threads`](self) for an example.
pub struct JoinHandle<T>(shuttle::thread::JoinHandle<Option<T>>);

impl<T> JoinHandle<T> {
    /// Waits for what the thread returns. There is no error, since its panic fails the case.
    pub fn join(self) -> T {
        // The run already has the thread's own payload.
        self.0.join().ok().flatten().unwrap_or_else(|| resume_unwind(Box::new(())))
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinHandle").finish_non_exhaustive()
    }
}

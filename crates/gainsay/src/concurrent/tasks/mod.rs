//! Async tasks whose order is drawn, so that a race is found, shrunk and replayed like any value.
//!
//! [`Case::run_tasks`] runs a future, which may [`spawn`] others. A task runs until it has to wait,
//! or until it calls [`yield_now`].
//!
//! ```
//! use gainsay::prelude::*;
//! use gainsay::tasks::{spawn, yield_now};
//! use std::{cell::Cell, rc::Rc};
//!
//! async fn increment(counter: Rc<Cell<u32>>) {
//!     let read = counter.get();
//!     yield_now().await;
//!     counter.set(read + 1);
//! }
//!
//! let outcome = Property::new("both count").no_database().run(|case| {
//!     let counter = Rc::new(Cell::new(0));
//!     case.run_tasks(async {
//!         let other = spawn(increment(counter.clone()));
//!         increment(counter.clone()).await;
//!         other.await;
//!     });
//!     assert_eq!(counter.get(), 2);
//! });
//! assert!(outcome.to_string().contains("schedule = main (preempted at "));
//! ```

mod executor;
mod join;

pub(super) use executor::Inbox;
pub(crate) use executor::running;
pub use join::JoinHandle;

use crate::Case;
use crate::concurrent::schedule::Schedule;
use executor::Wait;
use std::future::poll_fn;
use std::panic::Location;
use std::task::Poll;

impl Case {
    /// Runs `main` and the tasks that it [spawns](crate::tasks::spawn) on this thread, in a drawn
    /// order, and returns its output. Tasks that have not finished by then are dropped.
    ///
    /// A panic, `assume` or `note` in a task does what it does in the body. There are no timers
    /// and there is no I/O: only tasks may wake tasks.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// Property::new("a task gives its output").check(|case| {
    ///     let n = case.draw(any::<u8>());
    ///     assert_eq!(case.run_tasks(async { gainsay::tasks::spawn(async move { n }).await }), n);
    /// });
    /// ```
    ///
    /// # Panics
    ///
    /// On a deadlock, where `main` waits and no task can run, and after 100,000 steps.
    #[track_caller]
    pub fn run_tasks<F: Future>(&mut self, main: F) -> F::Output {
        let site = Location::caller();
        let (mut output, mut ending) = (None, Ok(()));
        let schedule = Schedule::new(&mut self.source, executor::NOUN, site);
        let mut work = Some((schedule, async { output = Some(main.await) }));
        (self.around_tasks)(&mut || {
            if let Some((schedule, main)) = work.take() {
                ending = executor::run(schedule, main, site);
            }
        });
        drop(work);
        if let Err(stuck) = ending {
            panic!("{stuck}");
        }
        output.expect("the executor returns once `main` has finished")
    }
}

/// Starts a task, which need not be `Send`. It runs whether or not its handle is awaited.
///
/// ```
/// use gainsay::{prelude::*, tasks::spawn};
///
/// Property::new("sums").check(|case| {
///     case.run_tasks(async {
///         let (one, two) = (spawn(async { 1 }), spawn(async { 2 }));
///         assert_eq!(one.await + two.await, 3);
///     });
/// });
/// ```
///
/// # Panics
///
/// Outside [`Case::run_tasks`].
#[track_caller]
pub fn spawn<F: Future + 'static>(future: F) -> JoinHandle<F::Output> {
    JoinHandle::start(future)
}

/// Marks a point where another task may run. Put it in a fake wherever the real thing would wait.
///
/// Under any other executor it yields once, so a fake that calls it works there too.
///
/// ```
/// # use std::cell::Cell;
/// struct FakeRegister(Cell<u32>);
///
/// impl FakeRegister {
///     async fn read(&self) -> u32 {
///         gainsay::tasks::yield_now().await;
///         self.0.get()
///     }
/// }
/// ```
#[track_caller]
pub fn yield_now() -> impl Future<Output = ()> + Send + Sync {
    let mut site = Some(Location::caller());
    poll_fn(move |context| {
        let Some(site) = site.take() else { return Poll::Ready(()) };
        executor::waits(Wait::Yield(site));
        context.waker().wake_by_ref();
        Poll::Pending
    })
}

//! The state of one execution under shuttle, which its threads and its scheduler share.

use crate::concurrent::schedule::{Schedule, Worker};
use crate::report::transcript::Transcript;
use crate::run::context::{self, Marks};
use gainsay_engine::Site;
use shuttle::scheduler::TaskId;
use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

pub(super) const NOUN: &str = "thread";

pub(super) enum Fault {
    /// A thread panicked or discarded the case. What others do after that is no part of the case, so
    /// its marks and its transcript are set aside.
    Unwound(Box<dyn Any + Send>, Marks, Option<Transcript>),
    /// A deadlock or a livelock, with its message.
    Stuck(String),
}

pub(super) struct Execution {
    pub(super) schedule: Schedule,
    /// The watched threads that have begun and not ended, and where each was spawned.
    pub(super) unfinished: Vec<(usize, Site)>,
    pub(super) fault: Option<Fault>,
}

thread_local! {
    // Shuttle's threads are coroutines, so they all share this.
    pub(super) static EXECUTION: RefCell<Option<Execution>> = const { RefCell::new(None) };
}

pub(super) fn is_running() -> bool {
    EXECUTION.with_borrow(Option::is_some)
}

pub(super) fn with<T>(act: impl FnOnce(&mut Execution) -> T) -> T {
    EXECUTION.with_borrow_mut(|execution| act(execution.as_mut().expect("`run` is on the stack")))
}

/// A thread's number in the report, or `None` for the sentinel.
pub(super) fn number_of(task: TaskId) -> Option<usize> {
    usize::from(task).checked_sub(1)
}

/// The thread that calls this.
pub(crate) fn running() -> Worker {
    Worker { noun: NOUN, number: number_of(shuttle::current::me()).unwrap_or(0) }
}

/// Runs the body of a thread, and keeps its panic for the end of the run.
pub(super) fn watch<T>(site: Site, body: impl FnOnce() -> T) -> Option<T> {
    let number = running().number;
    with(|execution| execution.unfinished.push((number, site)));
    let result = catch_unwind(AssertUnwindSafe(body));
    with(|execution| {
        execution.unfinished.retain(|thread| thread.0 != number);
        result.map_err(|payload| execution.unwound(payload)).ok()
    })
}

impl Execution {
    pub(super) fn unwound(&mut self, payload: Box<dyn Any + Send>) {
        self.fault.get_or_insert_with(|| {
            let transcript = context::with(|context| context.transcript.take());
            Fault::Unwound(payload, context::take_marks(), transcript)
        });
    }

    pub(super) fn deadlock(&mut self) -> String {
        self.unfinished.sort_unstable();
        let blocked = self.unfinished.iter().map(|&(number, site)| match number {
            0 => "\n  main is blocked".to_owned(),
            _ => format!("\n  {}, spawned at {site}, is blocked", Worker { noun: NOUN, number }),
        });
        format!("deadlock: no thread can run.{}", blocked.collect::<String>())
    }
}

/// Lets the scheduler switch, without asking it to.
pub(crate) fn switch_point() {
    shuttle::thread::sleep(Duration::ZERO);
}

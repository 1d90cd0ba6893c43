//! The state of one execution under shuttle, which its threads and its scheduler share.

use crate::concurrent::schedule::{Schedule, Worker};
use crate::report::transcript::Transcript;
use crate::run::context::{self, CaseLog};
use gainsay_engine::Site;
use shuttle::scheduler::TaskId;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

pub(super) const NOUN: &str = "thread";

pub(super) enum EarlyEnd {
    /// A thread panicked or discarded the case. What others do after that is no part of the case, so
    /// its marks and its transcript are set aside.
    Unwound(Box<dyn Any + Send>, CaseLog, Option<Transcript>),
    /// A deadlock or a livelock, with its message.
    Stuck(String),
}

pub(in crate::concurrent) struct Execution {
    pub(super) schedule: Schedule,
    /// The watched threads that have begun and not ended, and where each was spawned.
    pub(super) unfinished: Vec<(usize, Site)>,
    pub(super) early_end: Option<EarlyEnd>,
}

/// Returns the execution that there was.
pub(super) fn set(execution: Option<Execution>) -> Option<Execution> {
    context::with(|context| context.schedulers.threads.replace(execution))
}

pub(super) fn is_running() -> bool {
    context::with(|context| context.schedulers.threads.borrow().is_some())
}

pub(super) fn with<T>(act: impl FnOnce(&mut Execution) -> T) -> T {
    context::with(|context| {
        act(context.schedulers.threads.borrow_mut().as_mut().expect("`run` is on the stack"))
    })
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
        self.early_end.get_or_insert_with(|| {
            let transcript = context::set_transcript(None);
            EarlyEnd::Unwound(payload, context::take_log(), transcript)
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

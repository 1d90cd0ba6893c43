//! Answers shuttle's questions from the choices of a case.

use super::execution::{self, EarlyEnd, Execution, number_of};
use crate::Source;
use crate::concurrent::schedule::{Pause, with_tape};
use gainsay_engine::Site;
use gainsay_engine::domain::IntRange;
use gainsay_engine::tape::Stream;
use shuttle::scheduler::{Schedule, Scheduler, Task, TaskId};

const SENTINEL: usize = 0;

/// After a fault the other threads get this many steps to end in. Shuttle leaks the stack of a
/// thread that does not.
const STEPS_TO_WIND_DOWN: usize = 10_000;

/// A scheduler for one execution.
pub(super) struct Drawn {
    /// What `shuttle::rand` gives.
    random: Stream,
    site: Site,
    has_begun: bool,
    steps_since_fault: usize,
}

impl Drawn {
    pub(super) fn new(source: &mut Source, site: Site) -> Drawn {
        let random = source.tape.stream("rand");
        with_tape(&random, |tape| tape.untie());
        Drawn { random, site, has_begun: false, steps_since_fault: 0 }
    }

    /// `None` stops the execution.
    fn step(&mut self, run: &mut Execution, tasks: &[&Task], is_yielding: bool) -> Option<usize> {
        let (mut runnable, mut dozing) = (Vec::new(), Vec::new());
        let (mut has_sentinel, mut all_detached) = (false, true);
        for task in tasks {
            match number_of(task.id()) {
                None => has_sentinel = true,
                Some(number) if task.runnable() => {
                    all_detached &= task.is_detached();
                    runnable.push(number);
                }
                Some(number) => dozing.push(number),
            }
        }
        if has_sentinel && all_detached && run.unfinished.is_empty() {
            return Some(SENTINEL);
        }
        let stuck =
            if runnable.is_empty() { Some(run.deadlock()) } else { run.schedule.livelock() };
        if let Some(message) = stuck {
            run.early_end.get_or_insert(EarlyEnd::Stuck(message));
            return None;
        }
        self.steps_since_fault += usize::from(run.early_end.is_some());
        let pause = match is_yielding {
            _ if run.early_end.is_some() || std::thread::panicking() => Pause::Failing,
            true => Pause::GivingWay,
            false => Pause::Preemptible(None),
        };
        runnable.sort_unstable();
        (self.steps_since_fault < STEPS_TO_WIND_DOWN)
            .then(|| run.schedule.next(&runnable, &dozing, pause) + 1)
    }
}

impl Scheduler for Drawn {
    fn new_execution(&mut self) -> Option<Schedule> {
        (!std::mem::replace(&mut self.has_begun, true)).then(|| Schedule::new(0))
    }

    fn next_task(&mut self, tasks: &[&Task], _: Option<TaskId>, yields: bool) -> Option<TaskId> {
        execution::with(|execution| self.step(execution, tasks, yields)).map(TaskId::from)
    }

    fn next_u64(&mut self) -> u64 {
        with_tape(&self.random, |tape| {
            tape.enter(std::any::type_name::<u64>, self.site);
            let value = tape.uniform_int(&IntRange::unsigned(0, u64::MAX.into()));
            tape.leave();
            value as u64
        })
    }
}

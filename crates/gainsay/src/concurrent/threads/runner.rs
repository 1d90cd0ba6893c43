//! Runs one execution under shuttle, and ends the case as that ended.
//!
//! Shuttle prints whenever it sees a panic or a deadlock, so it is kept from seeing them. Panics are
//! caught in their threads. And its own first thread is a *sentinel* that can always run but is
//! picked only at the end, so that the scheduler is still asked when every other thread is blocked.

use super::execution::{self, EarlyEnd, Execution, NOUN, is_running, switch_point, watch, with};
use super::scheduler::Drawn;
use crate::Source;
use crate::concurrent::schedule::Schedule;
use crate::run::context;
use crate::run::panics;
use crate::run::usage_error::misuse;
use shuttle::scheduler::RoundRobinScheduler;
use shuttle::{Config, FailurePersistence, MaxSteps, Runner};
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::{Mutex, Once};

#[track_caller]
pub(super) fn run(source: &mut Source, main: Box<dyn FnOnce() + Send>) {
    if is_running() {
        misuse("`run_threads` was called inside another. Spawn a thread there instead.".into());
    }
    silence_shuttles_hook();
    let site = Location::caller();
    let schedule = Schedule::new(source, NOUN, site);
    let runner = Runner::new(Drawn::new(source, site), config());
    execution::set(Some(Execution { schedule, unfinished: Vec::new(), early_end: None }));
    let main = Mutex::new(Some(main));
    let sentinel = move || {
        let main = main.lock().ok().and_then(|mut main| main.take());
        shuttle::thread::spawn(move || main.map(|main| watch(site, main)));
        switch_point();
    };
    if let Err(payload) = catch_unwind(AssertUnwindSafe(|| runner.run(sentinel))) {
        with(|execution| execution.unwound(payload));
    }
    // The schedule is dropped, and so reported, only once the transcript is back.
    let Some(Execution { schedule: _schedule, early_end, .. }) = execution::set(None) else {
        return;
    };
    match early_end {
        None => {}
        Some(EarlyEnd::Stuck(message)) => panic!("{message}"),
        Some(EarlyEnd::Unwound(payload, log, transcript)) => {
            context::set_transcript(transcript);
            context::log(|later| *later = log);
            resume_unwind(payload)
        }
    }
}

fn config() -> Config {
    let mut config = Config::new();
    config.failure_persistence = FailurePersistence::None;
    config.max_steps = MaxSteps::None;
    config.silence_warnings = true;
    config
}

/// Shuttle's first execution puts a hook that prints in front of ours. An empty one gets that done,
/// with the settings that other tests of shuttle expect, and then ours goes in front again.
fn silence_shuttles_hook() {
    static SILENCED: Once = Once::new();
    SILENCED.call_once(|| {
        Runner::new(RoundRobinScheduler::new(1), Config::new()).run(|| {});
        panics::put_hook_in_front();
    });
}

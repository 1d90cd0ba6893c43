//! The cases that are *out*: they have been picked, and their results have not been taken yet.
//!
//! They end in any order, and come back in the order in which they went out.

use super::job::{FinishedJob, Job, Observed, WhatToObserve};
use super::pool::WorkerPool;
use crate::run::caller::Caller;
use crate::run::executor::{Ending, Replayed, Request};
use crate::run::fault::Fault;
use crate::run::usage_error::UsageError;
use gainsay_engine::Tape;
use gainsay_engine::record::RecordTree;
use gainsay_engine::tape::Plan;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

/// With this many cases out for each thread, one slow case does not leave the others idle.
const CASES_PER_THREAD: usize = 3;

/// `Pending` is whatever the owner needs to know of a case when it comes back.
pub(crate) struct Window<'a, Pending> {
    pool: &'a WorkerPool<'a>,
    cases: VecDeque<SentCase<Pending>>,
}

struct SentCase<Pending> {
    pending: Pending,
    plan: Plan,
    reply: Receiver<FinishedJob>,
    finished: Option<FinishedJob>,
}

/// A case that has come back. It is on the caller's tape.
pub(crate) struct FinishedCase<Pending> {
    pub(crate) pending: Pending,
    pub(crate) ending: Result<Ending, UsageError>,
    pub(crate) observed: Observed,
}

impl<'a, Pending> Window<'a, Pending> {
    pub(crate) fn new(pool: &'a WorkerPool<'a>) -> Self {
        Window { pool, cases: VecDeque::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.cases.len()
    }

    pub(crate) fn has_case_for_each_thread(&self) -> bool {
        self.len() >= self.pool.threads()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() >= self.pool.threads() * CASES_PER_THREAD
    }

    /// Sends out the case that the caller's tape has begun.
    pub(crate) fn send(
        &mut self,
        caller: &mut Caller<'_>,
        pending: Pending,
        to_observe: WhatToObserve,
    ) {
        self.send_tape(caller.tape().fork(), caller, pending, to_observe);
    }

    fn send_tape(
        &mut self,
        tape: Tape,
        caller: &mut Caller<'_>,
        pending: Pending,
        to_observe: WhatToObserve,
    ) {
        let (sender, reply) = mpsc::channel();
        self.cases.push_back(SentCase { pending, plan: tape.plan(), reply, finished: None });
        self.announce(caller);
        self.pool.add(Job { tape, to_observe, reply: sender });
    }

    /// Waits for the oldest case. If that has failed, it waits for all the others too, so that what
    /// the caller runs next runs alone.
    pub(crate) fn receive(&mut self, caller: &mut Caller<'_>) -> Option<FinishedCase<Pending>> {
        let timeout = self.pool.timeout();
        let oldest = self.wait_for(0, caller)?;
        // The parent process times only the case that is being waited for.
        let missed = timeout.filter(|&timeout| oldest.observed.time > timeout);
        if missed.is_some() || !oldest.ending.is_quiet() {
            (1..self.len()).for_each(|index| _ = self.wait_for(index, caller));
            self.put_poisoner_first();
        }
        let SentCase { pending, finished, .. } = self.cases.pop_front()?;
        let FinishedJob { tape, ending, observed } = finished?;
        caller.tape().join(tape);
        let ending = match (caller.judge(ending), missed) {
            (Ok(_), Some(timeout)) => Ok(Ending::Failed(Box::new(Fault::timed_out(timeout)))),
            (ending, _) => ending,
        };
        Some(FinishedCase { pending, ending, observed })
    }

    /// Waits for the case at `index`, and meanwhile runs queued jobs on this thread.
    fn wait_for(&mut self, index: usize, caller: &mut Caller<'_>) -> Option<&FinishedJob> {
        while self.cases.get(index)?.finished.is_none() {
            self.announce(caller);
            let case = &mut self.cases[index];
            if let Ok(finished) = case.reply.try_recv() {
                case.finished = Some(finished);
            } else if let Some(job) = self.pool.take() {
                job.run(caller);
            } else {
                case.finished =
                    Some(case.reply.recv().expect("a worker catches the panics of a case"));
            }
        }
        self.cases[index].finished.as_ref()
    }

    /// A case that fails while it holds a lock makes its neighbours fail too, older ones among them.
    fn put_poisoner_first(&mut self) {
        let has_failed = |finished: &FinishedJob| !finished.ending.is_quiet();
        let is_cause =
            |finished: &FinishedJob| has_failed(finished) && !finished.ending.has_met_poison();
        let mut all = self.cases.iter().filter_map(|case| case.finished.as_ref()).peekable();
        if all.peek().is_some_and(|oldest| oldest.ending.has_met_poison())
            && let Some(cause) = all.position(is_cause)
        {
            self.cases.make_contiguous()[..=cause].rotate_right(1);
        }
    }

    fn announce(&self, caller: &mut Caller<'_>) {
        if let Some(recorder) = &mut caller.crash_recorder {
            recorder.follow_several(&mut self.cases.iter().map(|case| &case.plan));
        }
    }
}

impl<'a> WorkerPool<'a> {
    /// See [`Executor::replay_together`](crate::run::executor::Executor::replay_together).
    pub(crate) fn replay(
        &'a self,
        requests: &[Request],
        caller: &mut Caller<'_>,
    ) -> Vec<Option<Replayed>> {
        let mut window = Window::new(self);
        for request in requests {
            caller.tape().begin(request.plan.clone());
            let mut tape = caller.tape().fork();
            if request.carries {
                tape.carry_values();
            }
            window.send_tape(tape, caller, (), WhatToObserve::default());
        }
        let mut next = |_| {
            let ending = window.receive(caller)?.ending.ok()?;
            Some(Replayed::new(ending, caller.tape().trace(), Vec::new(), RecordTree::default()))
        };
        requests.iter().map(&mut next).collect()
    }
}

//! The cases that are *out*: they have been picked, and their results have not been taken yet.
//!
//! They end in any order, and come back in the order in which they went out. Only one that has
//! poisoned a lock comes before its turn.

use super::job::{FinishedJob, Job, Observed, WhatToObserve};
use super::pool::WorkerPool;
use crate::run::caller::Caller;
use crate::run::executor::{Ending, Replayed, Request};
use crate::run::fault::Fault;
use crate::run::usage_error::UsageError;
use gainsay_engine::Tape;
use gainsay_engine::record::RecordTree;
use gainsay_engine::tape::Plan;
use gainsay_engine::vecs::ToVec;
use std::sync::mpsc::{self, Receiver};

/// With this many cases out for each thread, one slow case does not leave the others idle.
const CASES_PER_THREAD: usize = 3;

/// `Pending` is whatever the owner needs to know of a case when it comes back.
pub(crate) struct Window<'a, Pending> {
    sent: SentCases<'a>,
    /// One for each of those.
    pending: Vec<Pending>,
}

/// The oldest comes first.
struct SentCases<'a> {
    pool: &'a WorkerPool<'a>,
    cases: Vec<SentCase>,
}

struct SentCase {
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
        Window { sent: SentCases { pool, cases: Vec::new() }, pending: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.pending.len()
    }

    pub(crate) fn has_case_for_each_thread(&self) -> bool {
        self.len() >= self.sent.pool.threads()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len() >= self.sent.pool.threads() * CASES_PER_THREAD
    }

    /// Sends out the case that the caller's tape has begun.
    pub(crate) fn send(
        &mut self,
        caller: &mut Caller<'_>,
        pending: Pending,
        to_observe: WhatToObserve,
    ) {
        self.pending.push(pending);
        self.sent.send(caller.tape().fork(), caller, to_observe);
    }

    /// Waits for the oldest case. If that has failed, it waits for all the others too, so that what
    /// the caller runs next runs alone.
    pub(crate) fn receive(&mut self, caller: &mut Caller<'_>) -> Option<FinishedCase<Pending>> {
        let (position, ending, observed) = self.sent.receive(caller)?;
        Some(FinishedCase { pending: self.pending.remove(position), ending, observed })
    }
}

impl SentCases<'_> {
    fn send(&mut self, tape: Tape, caller: &mut Caller<'_>, to_observe: WhatToObserve) {
        let (sender, reply) = mpsc::channel();
        self.cases.push(SentCase { plan: tape.plan(), reply, finished: None });
        self.announce(caller);
        self.pool.add(Job { tape, to_observe, reply: sender });
    }

    /// As [`Window::receive`]. The case comes with the position that it had.
    fn receive(
        &mut self,
        caller: &mut Caller<'_>,
    ) -> Option<(usize, Result<Ending, UsageError>, Observed)> {
        let timeout = self.pool.timeout();
        let oldest = self.wait_for(0, caller)?;
        // The parent process times only the case that is being waited for.
        let missed = timeout.filter(|&timeout| oldest.observed.time > timeout);
        let mut position = 0;
        if missed.is_some() || !oldest.ending.is_quiet() {
            (1..self.cases.len()).for_each(|index| _ = self.wait_for(index, caller));
            position = self.poisoner().unwrap_or(0);
        }
        let FinishedJob { tape, ending, observed } = self.cases.remove(position).finished?;
        caller.tape().join(tape);
        let ending = match (caller.judge(ending), missed) {
            (Ok(_), Some(timeout)) => Ok(Ending::Failed(Box::new(Fault::timed_out(timeout)))),
            (ending, _) => ending,
        };
        Some((position, ending, observed))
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
    /// If the oldest has failed like that, this is the position of the one to blame.
    fn poisoner(&self) -> Option<usize> {
        let endings =
            self.cases.iter().try_map_to_vec(|case| Some(&case.finished.as_ref()?.ending))?;
        let cause = endings.iter().position(|it| !it.is_quiet() && !it.has_met_poison());
        cause.filter(|_| endings[0].has_met_poison())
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
        let mut sent = SentCases { pool: self, cases: Vec::new() };
        for request in requests {
            caller.tape().begin(request.plan.clone());
            let mut tape = caller.tape().fork();
            if request.carries {
                tape.carry_values();
            }
            sent.send(tape, caller, WhatToObserve::default());
        }
        let mut results = requests.map_to_vec(|_| None);
        let mut numbers = (0..requests.len()).collect_vec();
        while let Some((position, ending, _)) = sent.receive(caller) {
            results[numbers.remove(position)] = ending.ok().map(|ending| {
                Replayed::new(ending, caller.tape().trace(), Vec::new(), RecordTree::default())
            });
        }
        results
    }
}

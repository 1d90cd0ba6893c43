//! One case on its way to whichever thread runs it, and on its way back.

use crate::report::transcript::{Entry, Transcript};
use crate::run::caller::{Caller, Unjudged};
use crate::run::context;
use gainsay_engine::{Stopwatch, Tape};
use std::sync::mpsc::Sender;
use std::time::Duration;

/// What to keep of a case, beyond its choices and how it ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WhatToObserve {
    pub(crate) entries: bool,
    pub(crate) events: bool,
    pub(crate) generation: bool,
}

/// What was kept.
#[derive(Debug, Default)]
pub(crate) struct Observed {
    pub(crate) time: Duration,
    /// The part of that time that was spent in generators.
    pub(crate) generation: Duration,
    /// `None` unless it was formatted.
    pub(crate) entries: Option<Vec<Entry>>,
}

pub(super) struct Job {
    /// A tape on which the case has begun.
    pub(super) tape: Tape,
    pub(super) to_observe: WhatToObserve,
    pub(super) reply: Sender<FinishedJob>,
}

pub(super) struct FinishedJob {
    pub(super) tape: Tape,
    pub(super) ending: Unjudged,
    pub(super) observed: Observed,
}

impl WhatToObserve {
    /// Observes the case that the caller's tape has begun, while `call` runs it.
    pub(crate) fn during<'a, T>(
        self,
        caller: &mut Caller<'a>,
        call: fn(&mut Caller<'a>) -> T,
    ) -> (T, Observed) {
        let transcript = self.entries.then(Transcript::default);
        let is_listening = self.entries || self.events;
        if is_listening {
            caller.set_transcript(transcript.clone());
            context::want_events(self.events);
        }
        caller.tape().time_generation(self.generation);
        let stopwatch = Stopwatch::start();
        let ending = call(caller);
        let time = stopwatch.elapsed();
        let generation = caller.tape().time_generation(false);
        if is_listening {
            context::want_events(false);
            caller.set_transcript(None);
        }
        (ending, Observed { time, generation, entries: transcript.map(|it| it.take()) })
    }
}

impl Job {
    /// Leaves the caller's own tape as it was.
    pub(super) fn run(self, caller: &mut Caller<'_>) {
        let Job { mut tape, to_observe, reply } = self;
        caller.tape().swap(&mut tape);
        let (ending, observed) = to_observe.during(caller, Caller::call_unjudged);
        caller.tape().swap(&mut tape);
        // Nobody listens if the run is unwinding.
        let _ = reply.send(FinishedJob { tape, ending, observed });
    }
}

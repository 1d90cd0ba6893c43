//! The loop that runs a corpus, in whichever process does that.

use super::StoredCase;
use crate::property::settings::{Budget, Settings};
use crate::report::transcript;
use crate::run::caller::Caller;
use crate::run::database::DatabaseView;
use crate::run::executor::Ending;
use crate::run::fault::Fault;
use crate::run::search::print_case;
use crate::run::threads::{FinishedCase, WhatToObserve, Window};
use crate::run::usage_error::UsageError;
use crate::{Phase, Verbosity};
use gainsay_engine::search::{CorpusReplayer, RunningEntry, Status};
use gainsay_engine::{Choices, Record, Stopwatch, Tape};
use std::time::Duration;

/// The mutants get one part in this many of the search's budget, on top of that budget.
const MUTANTS_SHARE: u32 = 4;

/// What to run of a corpus.
#[derive(Clone, Debug)]
pub(crate) struct CorpusReplay {
    pub(crate) entries: Vec<StoredCase>,
    /// No entry starts after this long.
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) mutants: u64,
    pub(crate) time_for_mutants: Option<Duration>,
    pub(crate) prints_cases: bool,
}

/// How many cases have begun.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CorpusCounts {
    pub(crate) entries: usize,
    pub(crate) mutants: u64,
}

#[derive(Debug)]
pub(crate) struct CorpusReplayed {
    pub(crate) counts: CorpusCounts,
    /// How the last case failed, if it did.
    pub(crate) failure: Option<(Fault, Choices)>,
}

/// A case that has begun: its number, and how it reads its entry unless it is a mutant.
type Begun = (CorpusCounts, Option<RunningEntry>);

impl CorpusReplay {
    pub(super) fn new(entries: Vec<StoredCase>, time: Duration, settings: &Settings) -> Self {
        let Budget { cases, time: search_time } = settings.budget;
        let mutates = settings.runs(Phase::Search) && !settings.is_seed_fixed;
        let mutants = cases.map_or(u64::MAX, |cases| cases / u64::from(MUTANTS_SHARE));
        CorpusReplay {
            entries,
            time,
            seed: settings.seed,
            mutants: if mutates { mutants } else { 0 },
            time_for_mutants: search_time.map(|time| time / MUTANTS_SHARE),
            prints_cases: settings.shows(Verbosity::Trace),
        }
    }

    /// What a report calls the case that made these `counts`.
    pub(super) fn name_of_case(&self, counts: CorpusCounts) -> String {
        match self.entries.get(counts.entries.wrapping_sub(1)) {
            Some((choices, _)) if counts.mutants == 0 => {
                format!("entry {} of its corpus", DatabaseView::name_of_entry(choices))
            }
            _ => "a mutated entry of its corpus".to_owned(),
        }
    }

    /// Ends at the first failure. `before_case` is called before each case runs.
    pub(crate) fn run(
        &self,
        caller: &mut Caller<'_>,
        mut before_case: impl FnMut(CorpusCounts),
    ) -> Result<CorpusReplayed, UsageError> {
        let (mut replayer, mut counts) =
            (CorpusReplayer::new(self.seed, self.mutants > 0), CorpusCounts::default());
        let started = Stopwatch::start();
        let mut entries = self.entries.iter().take_while(|_| started.elapsed() < self.time);
        let mut begin_entry = |_: &mut CorpusReplayer, tape: &mut Tape| {
            // One that cannot be read may be of a later release.
            let record = entries.find_map(|(choices, layout)| {
                counts.entries += 1;
                Record::decode_stored(choices, layout).ok()
            })?;
            Some((counts, Some(CorpusReplayer::begin_entry(record, tape))))
        };
        if let Some(failed) =
            self.run_all(&mut begin_entry, &mut replayer, caller, &mut before_case)?
        {
            return Ok(failed);
        }
        let started = Stopwatch::start();
        let mut begin_mutant = |replayer: &mut CorpusReplayer, tape: &mut Tape| {
            let has_begun = counts.mutants < self.mutants
                && self.time_for_mutants.is_none_or(|time| started.elapsed() < time)
                && replayer.begin_mutant(tape);
            counts.mutants += u64::from(has_begun);
            has_begun.then_some((counts, None))
        };
        let failed = self.run_all(&mut begin_mutant, &mut replayer, caller, &mut before_case)?;
        Ok(failed.unwrap_or(CorpusReplayed { counts, failure: None }))
    }

    /// Runs the cases that `begin` gives, until it has no more or one fails.
    fn run_all(
        &self,
        begin: &mut dyn FnMut(&mut CorpusReplayer, &mut Tape) -> Option<Begun>,
        replayer: &mut CorpusReplayer,
        caller: &mut Caller<'_>,
        before_case: &mut dyn FnMut(CorpusCounts),
    ) -> Result<Option<CorpusReplayed>, UsageError> {
        let (mut window, mut again) = (caller.workers.map(Window::new), None);
        let to_observe = WhatToObserve { entries: self.prints_cases, ..WhatToObserve::default() };
        loop {
            let begun = again.take().or_else(|| begin(replayer, caller.tape()));
            begun.iter().for_each(|&(counts, _)| before_case(counts));
            let finished = match (&mut window, begun) {
                (None, begun) => begun.map(|pending| {
                    let (ending, observed) = to_observe.during(caller, Caller::call);
                    FinishedCase { pending, ending, observed }
                }),
                (Some(window), Some(begun)) => {
                    window.send(caller, begun, to_observe);
                    if !window.is_full() {
                        continue;
                    }
                    window.receive(caller)
                }
                (Some(window), None) => window.receive(caller),
            };
            let Some(FinishedCase { pending: (counts, running), ending, observed }) = finished
            else {
                return Ok(None);
            };
            let ending = ending?;
            observed.entries.inspect(|entries| counts.print(&ending, entries));
            let is_valid = match ending {
                Ending::Quiet(status) => status == Status::Valid,
                Ending::Failed(fault) => {
                    let failure = Some((*fault, caller.tape().choices()));
                    return Ok(Some(CorpusReplayed { counts, failure }));
                }
            };
            let running = running.and_then(|it| replayer.begin_again(it, caller.tape(), is_valid));
            again = running.map(|running| (counts, Some(running)));
        }
    }
}

impl CorpusCounts {
    /// Prints the case that made these counts.
    fn print(self, ending: &Ending, entries: &[transcript::Entry]) {
        let (number, origin) = match self.mutants {
            0 => (self.entries as u64, "corpus"),
            mutants => (mutants, "mutated from the corpus"),
        };
        print_case(number, origin, ending, entries);
    }
}

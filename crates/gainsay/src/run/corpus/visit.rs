//! The loop that runs a corpus, in whichever process does that.

use super::Entry;
use crate::report::transcript;
use crate::run::caller::Caller;
use crate::run::executor::Ending;
use crate::run::fault::Fault;
use crate::run::search::print_case;
use crate::run::threads::{Back, Watch, Window};
use crate::run::usage_error::UsageError;
use gainsay_engine::search::{Reading, Revisit, Status};
use gainsay_engine::{Choices, Record, Stopwatch, Tape};
use std::time::Duration;

/// What to run of a corpus.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) entries: Vec<Entry>,
    /// No entry starts after this long.
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) mutants: u64,
    pub(crate) time_for_mutants: Option<Duration>,
    pub(crate) prints_cases: bool,
}

/// How many cases have begun.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VisitCounts {
    pub(crate) entries: usize,
    pub(crate) mutants: u64,
}

#[derive(Debug)]
pub(crate) struct Visited {
    pub(crate) counts: VisitCounts,
    /// Of the last case.
    pub(crate) failure: Option<(Fault, Choices)>,
}

/// A case that has begun: its number, and how it reads its entry unless it is a mutant.
type Begun = (VisitCounts, Option<Reading>);

impl Visit {
    /// Ends at the first failure. `before_case` hears of each case before it runs.
    pub(crate) fn run(
        &self,
        caller: &mut Caller<'_>,
        mut before_case: impl FnMut(VisitCounts),
    ) -> Result<Visited, UsageError> {
        let (mut revisit, mut counts) =
            (Revisit::new(self.seed, self.mutants > 0), VisitCounts::default());
        let started = Stopwatch::start();
        let mut entries = self.entries.iter().take_while(|_| started.elapsed() < self.time);
        let mut begin_entry = |_: &mut Revisit, tape: &mut Tape| {
            // One that cannot be read may be of a later release.
            let record = entries.find_map(|(choices, layout)| {
                counts.entries += 1;
                Record::decode_stored(&choices.0, &layout.0).ok()
            })?;
            Some((counts, Some(Revisit::begin_entry(record, tape))))
        };
        if let Some(failed) =
            self.run_all(&mut begin_entry, &mut revisit, caller, &mut before_case)?
        {
            return Ok(failed);
        }
        let started = Stopwatch::start();
        let mut begin_mutant = |revisit: &mut Revisit, tape: &mut Tape| {
            let has_begun = counts.mutants < self.mutants
                && self.time_for_mutants.is_none_or(|time| started.elapsed() < time)
                && revisit.begin_mutant(tape);
            counts.mutants += u64::from(has_begun);
            has_begun.then_some((counts, None))
        };
        let failed = self.run_all(&mut begin_mutant, &mut revisit, caller, &mut before_case)?;
        Ok(failed.unwrap_or(Visited { counts, failure: None }))
    }

    /// Runs the cases that `begin` gives, until it has no more or one fails.
    fn run_all(
        &self,
        begin: &mut dyn FnMut(&mut Revisit, &mut Tape) -> Option<Begun>,
        revisit: &mut Revisit,
        caller: &mut Caller<'_>,
        before_case: &mut dyn FnMut(VisitCounts),
    ) -> Result<Option<Visited>, UsageError> {
        let (mut window, mut again) = (caller.crew.map(Window::new), None);
        let watch = Watch { entries: self.prints_cases, ..Watch::default() };
        loop {
            let begun = again.take().or_else(|| begin(revisit, caller.tape()));
            begun.iter().for_each(|&(counts, _)| before_case(counts));
            let back = match (&mut window, begun) {
                (None, begun) => begun.map(|ticket| {
                    let (ending, seen) = watch.over(caller, Caller::call);
                    Back { ticket, ending, seen }
                }),
                (Some(window), Some(begun)) => {
                    window.send(caller, begun, watch);
                    if !window.is_full() {
                        continue;
                    }
                    window.receive(caller)
                }
                (Some(window), None) => window.receive(caller),
            };
            let Some(Back { ticket: (counts, reading), ending, seen }) = back else {
                return Ok(None);
            };
            let ending = ending?;
            seen.entries.inspect(|entries| counts.print(&ending, entries));
            let is_valid = match ending {
                Ending::Quiet(status) => status == Status::Valid,
                Ending::Failed(fault) => {
                    let failure = Some((*fault, caller.tape().choices()));
                    return Ok(Some(Visited { counts, failure }));
                }
            };
            let reading = reading.and_then(|it| revisit.begin_again(it, caller.tape(), is_valid));
            again = reading.map(|reading| (counts, Some(reading)));
        }
    }
}

impl VisitCounts {
    /// Prints the case that made these counts.
    fn print(self, ending: &Ending, entries: &[transcript::Entry]) {
        let (number, origin) = match self.mutants {
            0 => (self.entries as u64, "corpus"),
            mutants => (mutants, "mutated from the corpus"),
        };
        print_case(number, origin, ending, entries);
    }
}

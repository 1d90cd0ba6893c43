//! The loop that runs a corpus, in whichever process does that.

use super::Entry;
use crate::report::transcript::Transcript;
use crate::run::caller::Caller;
use crate::run::executor::Ending;
use crate::run::fault::Fault;
use crate::run::search::print_case;
use crate::run::usage_error::UsageError;
use gainsay_engine::search::{Revisit, Status};
use gainsay_engine::{Choices, Record, Stopwatch};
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

impl Visit {
    /// Ends at the first failure. `before_case` hears of each case before it runs.
    pub(crate) fn run(
        &self,
        caller: &mut Caller<'_>,
        mut before_case: impl FnMut(VisitCounts),
    ) -> Result<Visited, UsageError> {
        let mut revisit = Revisit::new(self.seed, self.mutants > 0);
        let (mut counts, started) = (VisitCounts::default(), Stopwatch::start());
        let failed = |counts, fault: Box<Fault>, caller: &mut Caller<'_>| {
            Ok(Visited { counts, failure: Some((*fault, caller.tape().choices())) })
        };
        for (choices, layout) in self.entries.iter().take_while(|_| started.elapsed() < self.time) {
            counts.entries += 1;
            // One that cannot be read may be of a later release.
            let Ok(record) = Record::decode_stored(&choices.0, &layout.0) else { continue };
            before_case(counts);
            revisit.begin_entry(record, caller.tape());
            loop {
                let is_valid = match self.call(caller, counts)? {
                    Ending::Failed(fault) => return failed(counts, fault, caller),
                    Ending::Quiet(status) => status == Status::Valid,
                };
                if !revisit.begin_again(caller.tape(), is_valid) {
                    break;
                }
            }
        }
        let started = Stopwatch::start();
        while counts.mutants < self.mutants
            && self.time_for_mutants.is_none_or(|time| started.elapsed() < time)
            && revisit.begin_mutant(caller.tape())
        {
            counts.mutants += 1;
            before_case(counts);
            if let Ending::Failed(fault) = self.call(caller, counts)? {
                return failed(counts, fault, caller);
            }
        }
        Ok(Visited { counts, failure: None })
    }

    fn call(&self, caller: &mut Caller<'_>, counts: VisitCounts) -> Result<Ending, UsageError> {
        if !self.prints_cases {
            return caller.call();
        }
        let transcript = Transcript::default();
        caller.set_transcript(Some(transcript.clone()));
        let ending = caller.call();
        caller.set_transcript(None);
        let (number, origin) = match counts.mutants {
            0 => (counts.entries as u64, "corpus"),
            mutants => (mutants, "mutated from the corpus"),
        };
        ending.inspect(|ending| print_case(number, origin, ending, &transcript.take()))
    }
}

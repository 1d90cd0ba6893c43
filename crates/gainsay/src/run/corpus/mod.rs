//! Runs the corpus that hunts have left, and mutants of it, in a build that measures no coverage.
//!
//! This comes before the search and has a budget of its own, so a seed gives the search the same cases
//! whatever is stored. It runs in a child process where it can: an entry may need far more stack here
//! than in the optimised build that kept it, and a process cannot report its own overflow. A test with
//! a corpus is safe to start twice, since a hunt has run it in many processes.

mod replay;

pub(crate) use replay::{CorpusCounts, CorpusReplay, CorpusReplayed};

use super::Run;
use super::counterexample::Counterexample;
use super::executor::{Ending, Executor, Request};
use super::fault::{Fault, FaultKind};
use super::usage_error::UsageError;
use crate::Warning;
use crate::property::identity::ShellCommand;
use crate::report::outcome::Provenance;

/// The choices and the layout of one stored case.
pub(crate) type StoredCase = (Vec<u8>, Vec<u8>);

/// A stored corpus, with the most valuable entry first.
#[derive(Debug, Default)]
pub(crate) struct HuntedCorpus {
    /// The full name of the property that it is stored for, which may be this one's old name.
    pub(crate) owner: String,
    pub(crate) entries: Vec<StoredCase>,
}

impl Run<'_> {
    pub(super) fn run_corpus(&mut self) -> Result<(), UsageError> {
        let is_wanted = self.counterexamples.len() < self.settings.max_failures;
        let Some(time) = self.settings.corpus_time.filter(|_| is_wanted) else { return Ok(()) };
        let HuntedCorpus { owner, entries } = self.database.corpus(self.identity);
        if entries.is_empty() {
            return Ok(());
        }
        let replay = CorpusReplay::new(entries, time, &self.settings);
        let was_isolated = self.executor.is_isolated;
        self.executor.is_isolated |=
            self.settings.may_isolate && self.executor.can_isolate(self.identity, &self.settings);
        let CorpusReplayed { counts, failure } = self.executor.replay_corpus(&replay)?;
        let needs_other_cases = match &failure {
            Some((_, choices)) if self.settings.threads > 1 => {
                self.passes_alone(&Request::of_choices(choices))?
            }
            _ => false,
        };
        let may_need_child = self.executor.is_isolated && !needs_other_cases;
        // A crash has to be shrunk in a child too.
        if !failure.as_ref().is_some_and(|(fault, _)| fault.is_crash()) {
            self.executor.is_isolated = was_isolated;
        }
        self.statistics.examples += counts.entries as u64;
        self.statistics.corpus = Some((replay.entries.len(), counts));
        let Some((fault, choices)) = failure else { return Ok(()) };
        let case = replay.name_of_case(counts);
        let request = Request::of_choices(&choices);
        if self.position_of(&fault).is_some() || self.was_held_up(&fault, &request)? {
            return Ok(());
        }
        // A second process of the test may fail for a reason of its own, such as a port in use.
        if may_need_child
            && !self.executor.is_isolated
            && let Ending::Quiet(_) = self.executor.replay(request)?.ending
        {
            self.warn_of_child(&case, &fault);
            return Ok(());
        }
        let provenance = Provenance::Corpus(format!("{case} in {}", self.database.file()));
        let remark = (fault.kind == FaultKind::StackOverflow).then(|| remark_on_overflow(&owner));
        let found = Counterexample::new(fault, choices, provenance);
        let found = Counterexample { remarks: Vec::from_iter(remark), ..found };
        let index = self.save_and_confirm(found)?;
        self.diagnose_interference(index)
    }

    fn warn_of_child(&mut self, case: &str, fault: &Fault) {
        let text = format!(
            "`{}` failed on {case} in a child process, and passes it in its own: {}\n  \
             The rest of the corpus did not run. If the test cannot run in two processes at once, \
             give it `isolate = false`. If it can, it is flaky.",
            self.identity.title(),
            fault.message
        );
        self.warnings.push(Warning::at(self.identity.site, text));
    }
}

fn remark_on_overflow(owner: &str) -> String {
    let forget = ["cargo", "gainsay", "forget", owner].map(str::to_owned);
    format!(
        "An optimised hunt needs less stack than this build. Limit the depth in the code or in the \
         generator, or raise RUST_MIN_STACK. To drop the corpus, and the examples with it:\n    {}",
        ShellCommand::new(forget.into())
    )
}

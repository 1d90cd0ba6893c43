//! The orders for which a child runs many cases by itself: a corpus, and the search.

use super::threads::Culprit;
use super::{ChildProgress, InChild, NoAnswer, out_of_turn};
use crate::run::corpus::{CorpusReplay, CorpusReplayed};
use crate::run::executor::{Found, Searched};
use crate::run::isolation::message::{Answer, Order};
use crate::run::isolation::process::Process;

impl InChild {
    pub(super) fn try_replay_corpus(
        &mut self,
        replay: &CorpusReplay,
    ) -> Result<CorpusReplayed, NoAnswer> {
        let mut progress = ChildProgress::default();
        let (counts, failure) = match self
            .ask(&Order::ReplayCorpus(replay.clone()), &mut progress)?
        {
            Ok(Answer::CorpusReplayed(counts, failure)) => {
                (counts, failure.map(|(fault, choices)| (fault.into(), choices)))
            }
            Ok(_) => return Err(out_of_turn()),
            Err(fault) => {
                let Culprit { fault, choices, earlier, .. } = self.culprit(fault)?;
                let counts = progress.corpus_counts.get(earlier).or(progress.corpus_counts.last());
                (counts.copied().unwrap_or_default(), Some((fault, choices)))
            }
        };
        // The child counts its cases from the start again.
        self.process.iter_mut().for_each(|process| process.watcher.restart());
        Ok(CorpusReplayed { counts, failure })
    }

    pub(super) fn try_search(&mut self) -> Result<Option<Found>, NoAnswer> {
        let Some((seed, known)) = self.search.clone() else { return Ok(None) };
        let fault = match self.ask(&Order::Search { seed, known }, &mut ChildProgress::default())? {
            Ok(Answer::Found(None)) => return Ok(None),
            Ok(Answer::Found(Some((fault, choices, cases)))) => {
                self.cases = cases;
                return Ok(Some(Found { fault: fault.into(), choices, cases }));
            }
            Ok(_) => return Err(out_of_turn()),
            Err(fault) => fault,
        };
        // The search died with the child, and a new one would meet the same crash.
        self.search = None;
        let Culprit { fault, choices, cases, .. } = self.culprit(fault)?;
        self.cases = cases;
        Ok(Some(Found { fault, choices, cases }))
    }

    pub(super) fn try_end_search(&mut self) -> Result<Searched, NoAnswer> {
        let is_alive = self.process.as_mut().is_some_and(Process::is_alive);
        if self.search.take().is_some()
            && is_alive
            && let Ok(Answer::Searched(searched)) = self.ask(&Order::EndSearch, &mut ChildProgress::default())?
            // A child that took the place of the searching one has nothing to tell.
            && searched.insights.is_some()
        {
            return Ok(*searched);
        }
        if self.cases == 0 {
            return Err(self.misused(
                "the child process died after its last case. Look for a thread that outlives the \
                 case that started it, and join it there."
                    .to_owned(),
            ));
        }
        Ok(Searched { valid: self.cases, ..Searched::default() })
    }
}

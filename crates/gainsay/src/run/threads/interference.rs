//! Finds out why a case that failed among others passes alone. Either they *interfere* with it,
//! since they share a static or a port, or it is flaky and would have passed anyway.

use crate::report::outcome::Provenance;
use crate::run::Run;
use crate::run::counterexample::Counterexample;
use crate::run::executor::{Ending, Executor, Request};
use crate::run::fault::{Fault, mentions_poison};
use crate::run::rebuild::Rebuilt;
use crate::run::stored::StoredExample;
use crate::run::usage_error::UsageError;
use gainsay_engine::tape::{Focus, Plan};
use gainsay_engine::vecs::ToVec;

/// How often the case has to pass alone.
const TRIES_ALONE: usize = 3;

/// How often cases run together to bring the failure back.
const MOST_ROUNDS: u64 = 12;

/// So many rounds have to fail, each on a case that then passes alone. Chance seldom does that.
const FAILING_ROUNDS: usize = 3;

/// The age of the fresh cases that run beside the failing one. Younger ones are small on purpose.
const AGE_OF_NEIGHBOURS: u32 = 1_000;

const NEEDS_OTHERS: &str = "The failure needs other cases running beside it: this case passes \
    alone, and cases that run at the same time fail like this again and again.";

const MAY_NEED_OTHERS: &str = "The case failed with other cases running beside it, and passes \
    alone. The failure did not come back at will, so it may need those cases, or the property may \
    be flaky.";

const WHAT_TO_DO: &str = "It was not shrunk. Any draws in the body and notes above are from a \
    replay alone.\n\
    Look for what cases share: a static, a file, a port, a variable of the \
    environment, or something that only the test's own thread has set up.\n\
    Give each case its own, or set `threads = 1`.";

/// A failure that came back when cases ran together.
struct Recurrence {
    fault: Fault,
    /// Whether it came again and again, and never alone.
    needs_others: bool,
}

fn explanation(needs_others: bool) -> String {
    format!("{}\n{WHAT_TO_DO}", if needs_others { NEEDS_OTHERS } else { MAY_NEED_OTHERS })
}

impl Run<'_> {
    /// Call it for a failure that was found among other cases, once it has been confirmed or not.
    pub(in crate::run) fn diagnose_interference(&mut self, index: usize) -> Result<(), UsageError> {
        let found = &self.counterexamples[index];
        if self.settings.threads == 1 || found.flakiness.is_none() {
            return Ok(());
        }
        let request = Request::of_choices(&found.choices);
        for _ in 0..TRIES_ALONE {
            if let Ending::Failed(alone) = self.executor.replay(request.clone())?.ending {
                return self.keep_failure_alone(index, *alone);
            }
        }
        let is_alike =
            |run: &Run<'_>, fault: &Fault| fault.is_like(&run.counterexamples[index].fault);
        let needs_others =
            self.run_beside_others(&request, &is_alike)?.is_some_and(|it| it.needs_others);
        self.counterexamples[index].flakiness = Some(explanation(needs_others));
        Ok(())
    }

    /// For a stored example that has just passed alone. If it was stored as flaky, it may have been
    /// a clash, so it runs beside others too. Keeps its failure if it has one, even once.
    pub(in crate::run) fn clashes_again(
        &mut self,
        example: &StoredExample,
        rebuilt: &Rebuilt,
    ) -> Result<bool, UsageError> {
        if self.settings.threads == 1 || !example.is_failing || !example.is_flaky {
            return Ok(false);
        }
        let choices = rebuilt.replayed.trace.choices();
        let is_alike = |_: &Run<'_>, fault: &Fault| example.failed_like(fault);
        let Some(Recurrence { fault, needs_others }) =
            self.run_beside_others(&Request::of_choices(&choices), &is_alike)?
        else {
            return Ok(false);
        };
        if self.position_of(&fault).is_none() {
            let found =
                Counterexample::new(fault, choices, Provenance::Stored(self.database.file()));
            let flakiness = Some(explanation(needs_others));
            self.counterexamples.push(Counterexample { flakiness, id: Some(example.id), ..found });
        }
        Ok(true)
    }

    /// A clash with other cases may hide a failure that the case has of its own.
    fn keep_failure_alone(&mut self, index: usize, alone: Fault) -> Result<(), UsageError> {
        if mentions_poison(&alone.message) || self.position_of(&alone).is_some() {
            return Ok(());
        }
        let found = &mut self.counterexamples[index];
        found.flakiness = Some(format!(
            "The case failed like this with other cases running beside it. Alone it fails in \
             another way, which is reported too.\n{WHAT_TO_DO}"
        ));
        let own = Counterexample::new(alone, found.choices.clone(), found.provenance.clone());
        self.save_and_confirm(own).map(drop)
    }

    pub(in crate::run) fn passes_alone(&mut self, request: &Request) -> Result<bool, UsageError> {
        Ok(matches!(self.executor.replay(request.clone())?.ending, Ending::Quiet(_)))
    }

    /// How the case fails among others, if it does so in a way that `is_alike`.
    /// The neighbours are copies of the case in one round and fresh cases in the next, since it may
    /// clash with either.
    fn run_beside_others(
        &mut self,
        request: &Request,
        is_alike: &dyn Fn(&Run<'_>, &Fault) -> bool,
    ) -> Result<Option<Recurrence>, UsageError> {
        let (threads, mut failing_rounds) = (self.settings.threads as u64, 0);
        let mut recurrence = None;
        for round in 0..MOST_ROUNDS {
            let member = |number| match number == 0 || round % 2 == 0 {
                true => request.clone(),
                false => fresh(self.settings.seed.wrapping_add(round * threads + number)),
            };
            let requests = (0..threads).map_to_vec(member);
            let mut results = self.executor.replay_together(&requests).into_iter().zip(&requests);
            let failing = results.find_map(|(replayed, request)| match replayed?.ending {
                Ending::Failed(fault) if is_alike(self, &fault) => Some((*fault, request)),
                _ => None,
            });
            let Some((fault, request)) = failing else { continue };
            failing_rounds += usize::from(self.passes_alone(request)?);
            if failing_rounds == FAILING_ROUNDS {
                // A flaky case gets as many chances to fail alone as there were together.
                let needs_others = self.always_passes_alone(request, (round + 1) * threads)?;
                return Ok(Some(Recurrence { fault, needs_others }));
            }
            recurrence = Some(Recurrence { fault, needs_others: false });
        }
        Ok(recurrence)
    }

    fn always_passes_alone(&mut self, request: &Request, tries: u64) -> Result<bool, UsageError> {
        for _ in 0..tries {
            if !self.passes_alone(request)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn fresh(seed: u64) -> Request {
    Request::of_plan(Plan::Fresh { seed, age: AGE_OF_NEIGHBOURS, focus: Focus::None, traced: true })
}

//! What a run does with the insights of its search: the verdict of `cover`, the best cases, the observed run.

use super::Run;
use super::executor::Request;
use crate::report::outcome::Provenance;
use crate::report::transcript;
use crate::report::wording::{counted, percentage};
use crate::run::insights::{CaseStatus, Class, Decision, Insights, Observation};
use crate::run::usage_error::UsageError;
use crate::{Failure, Phase, Warning};
use gainsay_engine::Choices;
use gainsay_engine::vecs::ToVec;

impl Run<'_> {
    /// Runs the best cases of earlier runs as examples, and gives those that still pass.
    pub(super) fn run_best_cases(&mut self) -> Result<Vec<Choices>, UsageError> {
        let mut passing = Vec::new();
        for choices in self.database.best_cases() {
            if self.has_stopped() {
                break;
            }
            let provenance = Provenance::Stored(self.database.file());
            match self.run_example(Request::of_choices(&choices), provenance)? {
                None => passing.push(choices),
                Some(found) => {
                    if self.position_of(&found.fault).is_none() {
                        self.counterexamples.push(found);
                        self.save(self.counterexamples.len() - 1, None);
                    }
                }
            }
        }
        Ok(passing)
    }

    /// Takes over the insights of a finished search, and gives the warnings of `cover`.
    pub(super) fn take_insights(&mut self, mut insights: Insights) -> Vec<Warning> {
        // A run that has not scored the stored ones, or was cut short, might replace them by worse.
        let has_compared = self.settings.runs(Phase::Stored) && self.counterexamples.is_empty();
        if has_compared || self.database.best_cases().is_empty() {
            self.database.set_best_cases(&insights.best);
        }
        let mut undecided = Vec::new();
        // As for the health checks: a failure ends the search too early to judge it.
        if self.counterexamples.is_empty() && self.statistics.tally.valid > 0 {
            insights.cover.decide();
            let is_lacking = |class: &Class| class.decision == Decision::Lacking;
            let any_lacks = insights.cover.classes.iter().any(|(_, class)| is_lacking(class));
            for (label, class) in &insights.cover.classes {
                if is_lacking(class) || !any_lacks {
                    undecided.extend(self.judge(label, class, insights.cover.trials));
                }
            }
        }
        self.statistics.insights = insights;
        undecided
    }

    /// Fails the run if the class is lacking, and gives a warning if it may be.
    fn judge(&mut self, label: &str, class: &Class, trials: u64) -> Option<Warning> {
        let Class { percent, place, hits, .. } = class;
        let found = match (trials, self.statistics.tally.exhaustive && class.cases == 0) {
            (_, true) => "no possible case has it".to_owned(),
            (0, _) => "too few cases ran to tell".to_owned(),
            _ => format!(
                "{hits} of {} ({}) had it",
                counted(trials, "random case"),
                percentage(*hits, trials)
            ),
        };
        let finding = format!("{label:?} should be in {percent}% of cases, but {found}");
        match class.decision {
            Decision::Lacking => self.refusals.push(Failure {
                message: format!(
                    "Not covered: {finding}.\n  at {place}\n  \
                     Make the generators build such cases more often, or ask `cover` for less."
                ),
                place: Some(place.clone()),
                case: None,
            }),
            Decision::Open if trials == 0 || (*hits as f64) * 100.0 < percent * trials as f64 => {
                return Some(Warning {
                    check: None,
                    place: Some(place.clone()),
                    text: format!(
                        "`cover` is undecided in `{}`: {finding}\n  at {place}\n  \
                         Give it more cases or time, or make the generators build such cases more often.",
                        self.identity.title()
                    ),
                });
            }
            Decision::Open | Decision::Sufficient => {}
        }
        None
    }

    /// Stores the run for `cargo gainsay report`, with each failure as it is reported.
    pub(super) fn save_observations(&mut self, failures: &[Failure]) {
        let mut cases = std::mem::take(&mut self.statistics.insights.observations);
        cases.append(&mut failures.filter_map_to_vec(|failure| {
            let case = failure.case.as_ref()?;
            let origin = match case.provenance {
                Provenance::Example(_) => "example",
                Provenance::Token => "token",
                Provenance::Stored(_) | Provenance::Corpus(_) => "stored",
                Provenance::Given(_) | Provenance::Search(_) | Provenance::Shrinking => "shrunk",
            };
            Some(Observation {
                status: CaseStatus::Failed,
                reason: failure.message.clone(),
                value: transcript::stored_text(&case.entries),
                origin: origin.to_owned(),
                size: case.choice_count as u64,
                ..Observation::default()
            })
        }));
        self.database.save_run(&self.settings, &self.statistics, failures, cases);
    }
}

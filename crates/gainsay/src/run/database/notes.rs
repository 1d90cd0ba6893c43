//! What the last run of a property leaves beside its examples: best cases, warnings, observations.

use super::{DatabaseView, observed_run};
use crate::property::settings::Settings;
use crate::run::insights::{Best, Observation};
use crate::{HealthCheck, Statistics, Warning};
use gainsay_engine::vecs::{ToVec, sort_by};
use gainsay_engine::{Choices, Record};
use gainsay_store::{BestCase, HealthWarning};

impl DatabaseView {
    /// The distinct best cases that `load` found. One that cannot be read is only a lost head start.
    pub(crate) fn best_cases(&self) -> Vec<Choices> {
        let mut cases = Vec::new();
        for best in &self.best_cases {
            let choices = Record::decode(&best.choices).ok().and_then(|record| record.choices);
            cases.extend(choices.filter(|choices| !cases.contains(choices)));
        }
        cases
    }

    pub(crate) fn set_best_cases(&mut self, cases: &[Best]) {
        if cases.is_empty() && self.best_cases.is_empty() {
            return;
        }
        let stored = |Best { label, score, choices }: &Best| BestCase {
            label: label.clone(),
            score: *score,
            choices: Record::of_choices(choices.clone()).encode(),
        };
        let mut cases = cases.map_to_vec(stored);
        sort_by(&mut cases, &|a, b| a.label.cmp(&b.label));
        if cases != self.best_cases {
            self.write(|store, property| store.set_best_cases(property, &cases));
        }
    }

    pub(crate) fn save_run(
        &mut self,
        settings: &Settings,
        statistics: &Statistics,
        failures: &[crate::Failure],
        cases: Vec<Observation>,
    ) {
        let run = observed_run::of(self.started, settings, statistics, failures, cases);
        self.write(|store, property| store.save_run(property, &run));
    }

    /// Keeps for `cargo gainsay health` the checks that fired, and the classes that `cover` left open.
    pub(crate) fn set_warnings(&mut self, fired: &[Warning], undecided: &[Warning]) {
        let stored = |warning: &Warning| HealthWarning {
            check: warning.check.map_or("cover", HealthCheck::name).to_owned(),
            location: (warning.place.as_ref())
                .map(|place| format!("{}:{}", place.file, place.line))
                .unwrap_or_default(),
            text: warning.to_string(),
        };
        if self.had_warnings || !fired.is_empty() || !undecided.is_empty() {
            let warnings = [fired, undecided].concat().iter().map_to_vec(stored);
            self.write(|store, property| store.set_warnings(property, &warnings));
        }
    }
}

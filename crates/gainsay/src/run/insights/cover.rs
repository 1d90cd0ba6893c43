//! The classes that `cover` asks for, and how many cases are in each.

use super::sequential::{self, Decision};
use crate::run::signal::Signal;
use gainsay_engine::trace::Place;
use gainsay_engine::vecs::entry;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    /// Sorted by label.
    pub(crate) classes: Vec<(String, Class)>,
    /// How many valid cases were trials: independent draws from the generators.
    pub(crate) trials: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub(crate) percent: f64,
    pub(crate) place: Place,
    /// How many valid cases were in it.
    pub(crate) cases: u64,
    /// How many trials were in it.
    pub(crate) hits: u64,
    pub(crate) decision: Decision,
}

impl Cover {
    /// Takes in a case. One that was discarded only makes its classes known.
    pub(crate) fn count(&mut self, signals: &[Signal], is_valid: bool, is_trial: bool) {
        self.trials += u64::from(is_valid && is_trial);
        let mut counted = Vec::new();
        for signal in signals {
            let &Signal::Cover { ref label, percent, is_met, site } = signal else { continue };
            let class = entry(&mut self.classes, label.clone(), || Class {
                percent,
                place: site.into(),
                cases: 0,
                hits: 0,
                decision: Decision::Open,
            });
            class.percent = class.percent.max(percent);
            if is_valid && is_met && !counted.contains(&label) {
                counted.push(label);
                class.cases += 1;
                class.hits += u64::from(is_trial);
            }
        }
    }

    /// Decides what can be known from a run of all `valid` cases that there are. A class that is
    /// small among them may yet be a likely one, as `None` is, so that stays open.
    pub(crate) fn decide_exhaustive(&mut self, valid: u64) {
        for (_, class) in &mut self.classes {
            if class.cases as f64 * 100.0 >= class.percent * valid as f64 {
                class.decision = Decision::Sufficient;
            } else if class.cases == 0 {
                class.decision = Decision::Lacking;
            }
        }
    }

    /// Decides what the trials allow, and tells whether more of them could change the verdict.
    pub(crate) fn decide(&mut self) -> bool {
        for (_, class) in &mut self.classes {
            if class.decision == Decision::Open {
                class.decision = sequential::decide(class.percent / 100.0, class.hits, self.trials);
            }
        }
        let any = |decision| self.classes.iter().any(|(_, class)| class.decision == decision);
        any(Decision::Open) && !any(Decision::Lacking)
    }
}

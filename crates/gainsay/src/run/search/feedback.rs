//! The sources of feedback. Each gives a finished case scores, and the search then mutates the cases
//! whose scores are the best.
//!
//! To add a source, give it a variant of [`Feature`] and a field of [`Feedback`], and ask it in
//! [`Feedback::scores`]. If it scores cases that send no signal, set `hears_every_case`.

use crate::run::insights::Best;
use crate::run::signal::Signal;
use gainsay_coverage::{HAS_HOOKS, Hits, Listener};
use gainsay_engine::Tape;
use gainsay_engine::search::{Feature, Score, Status};

/// More labels than this would each get too few cases, and are likely formatted by mistake.
const MOST_TARGETS: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Feedback {
    /// Unless it is set, nothing is asked about a case that passes and sends no signal.
    pub(super) hears_every_case: bool,
    targets: Targets,
    /// Only the search of a guided hunt has one.
    pub(super) coverage: Option<Listener>,
    /// Those of the latest case.
    scores: Vec<Score>,
}

impl Feedback {
    pub(super) fn new(coverage: Option<Listener>) -> Feedback {
        Feedback { hears_every_case: coverage.is_some(), coverage, ..Feedback::default() }
    }

    /// The scores of the case on `tape`, which has just ended without failing.
    pub(super) fn scores(&mut self, status: Status, signals: &[Signal], tape: &Tape) -> &[Score] {
        self.scores.clear();
        if status == Status::Valid && !signals.is_empty() {
            self.scores = self.targets.scores(signals, tape);
        }
        if HAS_HOOKS && let Some(coverage) = &self.coverage {
            self.scores.extend(coverage.edges().map(|Hits { edge, count }| Score {
                feature: Feature::Edge(edge as usize),
                value: count.into(),
            }));
        }
        &self.scores
    }

    pub(super) fn into_best_cases(self) -> Vec<Best> {
        self.targets.best
    }
}

/// The scores that a case gives itself with `target`.
#[derive(Debug, Default)]
struct Targets {
    best: Vec<Best>,
}

impl Targets {
    /// The highest for each label.
    fn scores(&mut self, signals: &[Signal], tape: &Tape) -> Vec<Score> {
        let mut scores: Vec<Score> = Vec::new();
        for signal in signals {
            let &Signal::Score { ref label, score: value } = signal else { continue };
            let Some(feature) = self.keep_if_best(label, value, tape) else { continue };
            match scores.iter_mut().find(|score| score.feature == feature) {
                Some(score) => score.value = score.value.max(value),
                None => scores.push(Score { feature, value }),
            }
        }
        scores
    }

    /// Returns the feature that stands for `label`, unless there are too many.
    fn keep_if_best(&mut self, label: &str, score: f64, tape: &Tape) -> Option<Feature> {
        let best = || Best { label: label.to_owned(), score, choices: tape.choices() };
        let number =
            self.best.iter().position(|best| best.label == label).unwrap_or(self.best.len());
        match self.best.get_mut(number) {
            Some(known) if score > known.score => *known = best(),
            Some(_) => {}
            None if number < MOST_TARGETS => self.best.push(best()),
            None => return None,
        }
        Some(Feature::Target(number))
    }
}

//! What a search learns beyond its verdict. It is all plain data, which another process can send.

mod census;
mod coverage;
mod observation;
mod sequential;

pub(crate) use census::{Census, Measurements};
pub(crate) use coverage::{Class, Coverage};
pub(crate) use observation::{Feature, MOST_OBSERVATIONS, Observation, Standing};
pub(crate) use sequential::Decision;

use crate::run::signal::Signal;
use gainsay_engine::{Choices, Tape};

/// More labels than this would each get too few cases, and are likely formatted by mistake.
const MOST_TARGETS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// `None` unless statistics are asked for or the run is observed.
    pub(crate) census: Option<Census>,
    pub(crate) coverage: Coverage,
    pub(crate) best: Vec<Best>,
    pub(crate) observations: Vec<Observation>,
}

/// The case with the highest score for one label of `target`.
#[derive(Clone, Debug)]
pub(crate) struct Best {
    pub(crate) label: String,
    pub(crate) score: f64,
    #[cfg_attr(
        any(not(feature = "database"), target_family = "wasm"),
        allow(dead_code, reason = "only stored")
    )]
    pub(crate) choices: Choices,
}

/// Where a case of the search came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Enumerated,
    Random,
    Mutated,
    Targeted,
    /// It was the best for a target in an earlier run.
    Stored,
}

impl Origin {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Origin::Enumerated => "enumerated",
            Origin::Random => "random",
            Origin::Mutated => "mutated",
            Origin::Targeted => "targeted",
            Origin::Stored => "stored",
        }
    }
}

impl Survey {
    /// Keeps the valid case on `tape` where it is the best, and gives its score for each of `best`.
    pub(crate) fn score(&mut self, signals: &[Signal], tape: &Tape) -> Vec<Option<f64>> {
        let mut scores = vec![None; self.best.len()];
        for signal in signals {
            let &Signal::Score { ref label, score } = signal else { continue };
            let best = || Best { label: label.clone(), score, choices: tape.choices() };
            match self.best.iter().position(|best| best.label == *label) {
                Some(index) => {
                    scores[index] = Some(scores[index].map_or(score, |other| score.max(other)));
                    if score > self.best[index].score {
                        self.best[index] = best();
                    }
                }
                None if self.best.len() < MOST_TARGETS => {
                    scores.push(Some(score));
                    self.best.push(best());
                }
                None => {}
            }
        }
        scores
    }
}

//! One case of an observed run, as `cargo gainsay report` will show it.
#![cfg_attr(
    any(not(feature = "database"), target_family = "wasm"),
    allow(dead_code, reason = "only stored")
)]

use crate::run::signal::Signal;
use std::time::Duration;

/// As many as the database keeps of one run.
pub(crate) const MOST_OBSERVATIONS: usize = 10_000;

/// As many as the database keeps of one case.
const MOST_FEATURES: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Observation {
    pub(crate) status: CaseStatus,
    /// Why it failed or was discarded.
    pub(crate) reason: String,
    pub(crate) value: String,
    pub(crate) origin: String,
    pub(crate) size: u64,
    pub(crate) features: Vec<(String, Detail)>,
    pub(crate) generation: Duration,
    pub(crate) body: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CaseStatus {
    #[default]
    Passed,
    Failed,
    Discarded,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Detail {
    Label(String),
    Number(f64),
}

impl Detail {
    /// The distinct features among the signals of a case.
    pub(crate) fn all_of(signals: Vec<Signal>) -> Vec<(String, Detail)> {
        let mut features = Vec::new();
        for signal in signals {
            let feature = match signal {
                Signal::Event { name, class } => (name, Detail::Label(class)),
                Signal::Cover { label, is_met: true, .. } => (label, Detail::Label(String::new())),
                Signal::Measure { name, value } | Signal::Score { label: name, score: value } => {
                    (name, Detail::Number(value))
                }
                Signal::Possible { .. } | Signal::Cover { .. } => continue,
            };
            let is_new = matches!(feature.1, Detail::Number(_)) || !features.contains(&feature);
            if is_new && features.len() < MOST_FEATURES {
                features.push(feature);
            }
        }
        features
    }
}

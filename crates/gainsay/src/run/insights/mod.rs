//! What a search learns beyond its verdict. It is all plain data, which another process can send.

mod counts;
mod cover;
mod observation;
mod sequential;

pub(crate) use counts::{Counts, Measurements};
pub(crate) use cover::{Class, Cover};
pub(crate) use observation::{CaseStatus, Detail, MOST_OBSERVATIONS, Observation};
pub(crate) use sequential::Decision;

use gainsay_engine::Choices;

#[derive(Clone, Debug, Default)]
pub(crate) struct Insights {
    /// `None` unless statistics are asked for or the run is observed.
    pub(crate) counts: Option<Counts>,
    pub(crate) cover: Cover,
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

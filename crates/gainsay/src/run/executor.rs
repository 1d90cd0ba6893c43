//! What a run asks of the place where its cases run, and the answers that it gets.

use super::conversion::{Convert, Converted};
use super::corpus::{CorpusReplay, CorpusReplayed};
use super::fault::Fault;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::report::transcript::{self, Entry};
use crate::report::unfinished;
use crate::run::insights::Insights;
use crate::run::usage_error::UsageError;
use crate::{Case, Warning};
use gainsay_engine::Record;
use gainsay_engine::record::RecordTree;
use gainsay_engine::search::{Status, Tally};
use gainsay_engine::tape::{Gaps, Plan};
use gainsay_engine::trace::Place;
use gainsay_engine::{Choices, Script, Trace};
use std::sync::Arc;

/// A property's body. An `Err` holds the `Debug` text of the body's own error.
pub(crate) type Body<'a> = &'a mut dyn FnMut(&mut Case) -> Result<(), String>;

#[derive(Debug)]
pub(crate) enum Ending {
    /// It passed or was discarded.
    Quiet(Status),
    Failed(Box<Fault>),
}

/// One case to run in full detail.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) plan: Plan,
    /// Which `#[example]` gives the arguments, if one does.
    pub(crate) example: Option<usize>,
    /// Whether to format its values and notes, and keep its names.
    pub(crate) reported: bool,
    /// Whether each value is recorded as one of the earliest alternative that can make it.
    pub(crate) carries: bool,
}

impl Request {
    pub(crate) fn of_plan(plan: Plan) -> Request {
        Request { plan, example: None, reported: false, carries: false }
    }

    pub(crate) fn of_script(script: impl Into<Arc<Script>>) -> Request {
        Request::of_plan(Plan::Replay(script.into(), Gaps::Simplest))
    }

    pub(crate) fn of_choices(choices: &Choices) -> Request {
        Request::of_script(Script::from(choices))
    }
}

#[derive(Debug)]
pub(crate) struct Replayed {
    pub(crate) ending: Ending,
    pub(crate) trace: Trace,
    /// Empty unless it was reported.
    pub(crate) entries: Vec<Entry>,
    /// The case with its names. It is empty too unless it was reported.
    pub(crate) tree: RecordTree,
}

impl Replayed {
    pub(super) fn new(
        ending: Ending,
        trace: Trace,
        mut entries: Vec<Entry>,
        tree: RecordTree,
    ) -> Replayed {
        unfinished::describe(&mut entries, &tree);
        Replayed { ending, trace, entries, tree }
    }

    /// What to store of a reported replay.
    pub(super) fn printed(&self) -> PrintedCase {
        PrintedCase {
            record: Record::of_tree(&self.tree),
            text: transcript::stored_text(&self.entries),
        }
    }
}

/// A case with its names, and the text of its values.
#[derive(Clone, Debug)]
pub(crate) struct PrintedCase {
    pub(crate) record: Record,
    pub(crate) text: String,
}

/// Cases that have run without failing, and that a search builds on.
#[derive(Clone, Debug)]
pub(crate) struct KnownCases {
    /// The best that earlier runs found for `target`.
    pub(crate) best: Vec<Choices>,
    /// Their neighbours are tried first, and they are mutated for as long as the search lasts.
    pub(crate) starting_points: Vec<Choices>,
}

/// A failing case of the search.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) fault: Fault,
    pub(crate) choices: Choices,
    /// How many valid cases there have been, with this one.
    pub(crate) cases: u64,
}

/// A finished search, as plain data that another process can send.
#[derive(Debug, Default)]
pub(crate) struct Searched {
    pub(crate) valid: u64,
    pub(crate) discarded: u64,
    pub(crate) too_large: u64,
    pub(crate) exhaustive: bool,
    /// The `assume` or filter that discarded most.
    pub(crate) pickiest: Option<Place>,
    /// Those of any level.
    pub(crate) failed_checks: Vec<FailedHealthCheck>,
    /// `None` if it was lost in a crash.
    pub(crate) insights: Option<Insights>,
}

/// A health check that fired.
#[derive(Debug)]
pub(crate) struct FailedHealthCheck(pub(crate) Warning);

impl Searched {
    pub(super) fn tally(&self) -> Tally {
        let &Searched { valid, discarded, too_large, exhaustive, .. } = self;
        Tally { valid, discarded, too_large, exhaustive, ..Tally::default() }
    }
}

/// Where cases run.
pub(crate) trait Executor {
    fn replay(&mut self, request: Request) -> Result<Replayed, UsageError>;

    /// Runs them all at the same time. There are no more than the run has threads, and none is an
    /// example or is reported. One that meets any trouble has no result.
    fn replay_together(&mut self, requests: &[Request]) -> Vec<Option<Replayed>>;

    fn convert(&mut self, from: Convert) -> Result<Converted, UsageError>;

    fn replay_corpus(&mut self, replay: &CorpusReplay) -> Result<CorpusReplayed, UsageError>;

    fn begin_search(&mut self, settings: &Settings, known: KnownCases);

    /// Goes on with the search until a case fails or it is over.
    fn search(&mut self) -> Result<Option<Found>, UsageError>;

    fn end_search(&mut self, identity: &Identity) -> Result<Searched, UsageError>;
}

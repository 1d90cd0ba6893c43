//! The executor that runs cases on the calling thread, and on its workers if it has any.

use super::caller::Caller;
use super::conversion::{Convert, Converted};
use super::corpus::{CorpusReplay, CorpusReplayed};
use super::executor::{Executor, Found, KnownCases, Replayed, Request, Searched};
use super::search::{Hunt, SearchLoop};
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::run::usage_error::UsageError;

pub(crate) struct ThisThread<'a> {
    pub(crate) caller: Caller<'a>,
    search: Option<SearchLoop<'a>>,
    /// It is handed to the search.
    pub(crate) hunt: Option<Hunt>,
}

impl<'a> ThisThread<'a> {
    pub(crate) fn new(caller: Caller<'a>) -> ThisThread<'a> {
        ThisThread { caller, search: None, hunt: None }
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_some()
    }
}

impl Executor for ThisThread<'_> {
    fn replay(&mut self, request: Request) -> Result<Replayed, UsageError> {
        self.caller.replay(request)
    }

    fn replay_together(&mut self, requests: &[Request]) -> Vec<Option<Replayed>> {
        match self.caller.workers {
            Some(workers) => workers.replay(requests, &mut self.caller),
            None => requests.iter().map(|request| self.replay(request.clone()).ok()).collect(),
        }
    }

    fn convert(&mut self, from: Convert) -> Result<Converted, UsageError> {
        self.caller.convert(from)
    }

    fn replay_corpus(&mut self, replay: &CorpusReplay) -> Result<CorpusReplayed, UsageError> {
        replay.run(&mut self.caller, |_| {})
    }

    fn begin_search(&mut self, settings: &Settings, known: KnownCases) {
        self.caller.overruns = 0;
        self.search = Some(SearchLoop::new(settings, known, self.hunt.take(), self.caller.workers));
    }

    fn search(&mut self) -> Result<Option<Found>, UsageError> {
        let Some(search) = &mut self.search else { return Ok(None) };
        let Some(fault) = search.run(&mut self.caller)? else { return Ok(None) };
        Ok(Some(Found {
            fault,
            choices: self.caller.tape().choices(),
            cases: search.tally().valid,
        }))
    }

    fn end_search(&mut self, identity: &Identity) -> Result<Searched, UsageError> {
        Ok(self
            .search
            .take()
            .map(|search| search.finish(identity, self.caller.tape()))
            .unwrap_or_default())
    }
}

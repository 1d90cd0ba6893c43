//! The executor that runs cases on the calling thread.

use super::caller::Caller;
use super::executor::{Executor, Found, Replayed, Request, Searched};
use super::search::Searcher;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::run::context::UsageError;
use gainsay_engine::Choices;

pub(crate) struct ThisThread<'a> {
    pub(crate) caller: Caller<'a>,
    searcher: Option<Searcher>,
}

impl<'a> ThisThread<'a> {
    pub(crate) fn new(caller: Caller<'a>) -> ThisThread<'a> {
        ThisThread { caller, searcher: None }
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.searcher.is_some()
    }
}

impl Executor for ThisThread<'_> {
    fn replay(&mut self, request: Request) -> Result<Replayed, UsageError> {
        self.caller.replay(request)
    }

    fn begin_search(&mut self, settings: &Settings, best_cases: Vec<Choices>) {
        self.caller.overruns = 0;
        self.searcher = Some(Searcher::new(settings, best_cases));
    }

    fn search(&mut self) -> Result<Option<Found>, UsageError> {
        let Some(searcher) = &mut self.searcher else { return Ok(None) };
        let found = searcher.run(&mut self.caller)?;
        Ok(found.map(|(fault, choices)| Found { fault, choices, cases: searcher.tally().valid }))
    }

    fn end_search(&mut self, identity: &Identity) -> Result<Searched, UsageError> {
        Ok(self.searcher.take().map(|searcher| searcher.finish(identity)).unwrap_or_default())
    }
}

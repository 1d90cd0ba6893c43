//! What stands for `database` without the `database` feature: it has and keeps nothing.

use super::borrowed::Lender;
use super::corpus::HuntedCorpus;
use super::counterexample::{Counterexample, ExampleId};
use super::executor::{PrintedCase, Replayed};
use super::stored::StoredExample;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::run::insights::{Best, Observation};
use crate::{Failure, Statistics, Warning};
use gainsay_engine::Choices;
use gainsay_engine::record::Layout;
use gainsay_engine::search::Search;
use std::path::Path;

#[derive(Debug, Default)]
pub(crate) struct StoredCorpus {}

#[derive(Clone, Debug)]
pub(crate) struct DatabaseView {
    pub(crate) warning: Option<Warning>,
}

impl DatabaseView {
    pub(crate) fn new(_: Option<&Path>, _: &Identity) -> DatabaseView {
        DatabaseView { warning: None }
    }

    pub(crate) fn is_on(&self) -> bool {
        false
    }

    pub(crate) fn corpus(&mut self, _: &Identity) -> HuntedCorpus {
        HuntedCorpus::default()
    }

    pub(crate) fn name_of_entry(_: &[u8]) -> String {
        String::new()
    }

    pub(crate) fn borrow_corpus(&mut self, _: &Identity, _: &StoredCorpus, _: &mut Search) {}

    pub(crate) fn read_corpus(&mut self, _: &mut StoredCorpus, _: &mut Search) {}

    pub(crate) fn write_corpus(&mut self, _: &mut StoredCorpus, _: &Search) {}

    pub(crate) fn file(&self) -> String {
        String::new()
    }

    pub(crate) fn load(&mut self) -> Vec<StoredExample> {
        Vec::new()
    }

    pub(crate) fn save(
        &mut self,
        _: &Counterexample,
        _: Option<&PrintedCase>,
    ) -> Option<ExampleId> {
        None
    }

    pub(crate) fn borrow(&mut self, _: &Identity) -> Vec<Lender> {
        Vec::new()
    }

    pub(crate) fn note_fixed(&mut self, _: ExampleId) {}

    pub(crate) fn note_layout(&mut self, _: ExampleId, _: &Layout) {}

    pub(crate) fn note_inconclusive(&mut self, _: ExampleId, _: String, _: &Replayed) {}

    pub(crate) fn save_replays(&mut self) {}

    pub(crate) fn best_cases(&self) -> Vec<Choices> {
        Vec::new()
    }

    pub(crate) fn set_best_cases(&mut self, _: &[Best]) {}

    pub(crate) fn save_run(
        &mut self,
        _: &Settings,
        _: &Statistics,
        _: &[Failure],
        _: Vec<Observation>,
    ) {
    }

    pub(crate) fn save_token(&mut self, _: &str, _: usize) -> Option<String> {
        None
    }

    pub(crate) fn set_warnings(&mut self, _: &[Warning], _: &[Warning]) {}
}

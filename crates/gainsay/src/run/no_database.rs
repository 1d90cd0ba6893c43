//! What stands for `database.rs` without the `database` feature: it has and keeps nothing.

use super::counterexample::{Counterexample, Slot};
use super::executor::Printed;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::run::insights::{Best, Observation};
use crate::{Failure, Statistics, Warning};
use gainsay_engine::Choices;
use gainsay_engine::Record;
use std::path::Path;

#[derive(Debug)]
pub(crate) struct StoredExample {
    pub(crate) slot: Slot,
    pub(crate) short_id: String,
    pub(crate) record: Record,
    pub(crate) is_failing: bool,
}

impl StoredExample {
    pub(crate) fn is_crash(&self) -> bool {
        false
    }

    pub(crate) fn is_out_of_date(&self) -> bool {
        false
    }

    pub(crate) fn value(&self) -> &str {
        ""
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Database {
    pub(crate) warning: Option<Warning>,
}

impl Database {
    pub(crate) fn new(_: Option<&Path>, _: &Identity) -> Database {
        Database { warning: None }
    }

    pub(crate) fn file(&self) -> String {
        String::new()
    }

    pub(crate) fn load(&mut self) -> Vec<StoredExample> {
        Vec::new()
    }

    pub(crate) fn save(&mut self, _: &Counterexample, _: Option<&Printed>) -> Option<Slot> {
        None
    }

    pub(crate) fn mark_passing(&mut self, _: &[Slot]) {}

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

    pub(crate) fn save_token(&self, _: &str, _: usize) -> Option<String> {
        None
    }

    pub(crate) fn set_warnings(&mut self, _: &[Warning], _: &[Warning]) {}
}

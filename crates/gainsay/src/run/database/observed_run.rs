//! An observed run in the terms of the database.

use crate::property::settings::Settings;
use crate::run::insights::{CaseStatus, Detail, Observation};
use crate::{Failure, Statistics};
use gainsay_engine::vecs::ToVec;
use gainsay_store::{self as store, RunOutcome, Timestamp};
use std::time::Duration;

pub(super) fn of(
    started: Timestamp,
    settings: &Settings,
    statistics: &Statistics,
    failures: &[Failure],
    cases: Vec<Observation>,
) -> store::ObservedRun {
    let counts = statistics.insights.counts.as_ref();
    store::ObservedRun {
        started,
        seed: settings.seed,
        outcome: match failures.first() {
            None => RunOutcome::Passed,
            Some(Failure { case: None, .. }) => RunOutcome::GaveUp,
            Some(_) => RunOutcome::Failed,
        },
        statistics: store::RunTotals {
            valid: statistics.valid_cases(),
            discarded: statistics.discarded_cases(),
            repeated: counts.map_or(0, |counts| counts.repeated),
            shrink_calls: statistics.shrink_calls,
            generation: counts.map_or(Duration::ZERO, |counts| counts.generation),
            body: counts.map_or(Duration::ZERO, |counts| counts.body),
            shrinking: statistics.shrinking,
        },
        cases: cases.map_to_vec(observation),
    }
}

fn observation(case: Observation) -> store::ObservedCase {
    let feature = |(name, feature)| match feature {
        Detail::Label(label) => (name, store::EventValue::Label(label)),
        Detail::Number(number) => (name, store::EventValue::Number(number)),
    };
    store::ObservedCase {
        status: match case.status {
            CaseStatus::Passed => store::CaseStatus::Passed,
            CaseStatus::Failed => store::CaseStatus::Failed,
            CaseStatus::Discarded => store::CaseStatus::Discarded,
        },
        reason: case.reason,
        value: case.value,
        how_generated: case.origin,
        size: case.size,
        features: case.features.map_to_vec(feature),
        generation: case.generation,
        body: case.body,
    }
}

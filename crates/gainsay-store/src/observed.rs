//! An observed run: what a property tried, case by case.

use std::time::Duration;

use crate::codec::{Codec, enum_codec, struct_codec};
use crate::limits::{MAX_FEATURES, MAX_OBSERVED_CASES, MAX_OBSERVED_TEXT_BYTES, cut};
use crate::time::Timestamp;

/// One observed run of a property.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObservedRun {
    /// When it began.
    pub started: Timestamp,
    /// Its seed.
    pub seed: u64,
    /// How it ended.
    pub outcome: RunOutcome,
    /// Counts and times over all of its cases, stored or not.
    pub statistics: RunTotals,
    /// Its cases in order. At most [`MAX_OBSERVED_CASES`] are stored, failing ones by preference.
    pub cases: Vec<ObservedCase>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunOutcome {
    /// No case failed.
    #[default]
    Passed,
    /// A case failed.
    Failed,
    /// The test failed with no counterexample: by a health check, `cover` or a usage error.
    GaveUp,
}

/// The totals of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunTotals {
    /// Cases that ran to their end.
    pub valid: u64,
    /// Cases that were discarded.
    pub discarded: u64,
    /// Cases that repeated an earlier one.
    pub repeated: u64,
    /// Calls of the body made to shrink.
    pub shrink_calls: u64,
    /// Time in generators.
    pub generation: Duration,
    /// Time in the body.
    pub body: Duration,
    /// Time spent shrinking.
    pub shrinking: Duration,
}

/// One observed case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObservedCase {
    /// How it ended.
    pub status: CaseStatus,
    /// Why it failed or was discarded; empty if it passed.
    pub reason: String,
    /// The printed value, as `name = value` lines.
    pub value: String,
    /// Where it came from, such as `random`, `mutated` or `stored`.
    pub how_generated: String,
    /// Its number of choices.
    pub size: u64,
    /// Its events and target scores, by name.
    pub features: Vec<(String, EventValue)>,
    /// Time in generators.
    pub generation: Duration,
    /// Time in the body.
    pub body: Duration,
}

/// How a case ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CaseStatus {
    /// The property held.
    #[default]
    Passed,
    /// The property did not hold.
    Failed,
    /// The case was rejected.
    Discarded,
}

/// The value of an event.
#[derive(Clone, Debug, PartialEq)]
pub enum EventValue {
    /// A class that the case falls in; empty for an event that is only a name.
    Label(String),
    /// A measurement.
    Number(f64),
}

impl ObservedRun {
    pub(crate) fn within_limits(&self) -> Self {
        let failed = |case: &ObservedCase| case.status == CaseStatus::Failed;
        let failures = self.cases.iter().filter(|case| failed(case)).count();
        let mut room = MAX_OBSERVED_CASES.saturating_sub(failures);
        let kept = self.cases.iter().filter(|case| {
            failed(case) || room.checked_sub(1).inspect(|left| room = *left).is_some()
        });
        let cases = kept.take(MAX_OBSERVED_CASES).map(ObservedCase::within_limits).collect();
        Self { cases, statistics: self.statistics.clone(), ..*self }
    }
}

impl ObservedCase {
    fn within_limits(&self) -> Self {
        let short = |text: &str| cut(text, MAX_OBSERVED_TEXT_BYTES);
        let features = self.features.iter().take(MAX_FEATURES).map(|(name, feature)| {
            let feature = match feature {
                EventValue::Label(label) => EventValue::Label(short(label)),
                EventValue::Number(number) => EventValue::Number(*number),
            };
            (short(name), feature)
        });
        Self {
            reason: short(&self.reason),
            value: short(&self.value),
            how_generated: short(&self.how_generated),
            features: features.collect(),
            ..*self
        }
    }
}

struct_codec!(ObservedRun { started, seed, outcome, statistics, cases });
struct_codec!(RunTotals { valid, discarded, repeated, shrink_calls, generation, body, shrinking });
struct_codec!(ObservedCase {
    status,
    reason,
    value,
    how_generated,
    size,
    features,
    generation,
    body
});
enum_codec!(RunOutcome { Passed = 0, Failed = 1, GaveUp = 2 });
enum_codec!(CaseStatus { Passed = 0, Failed = 1, Discarded = 2 });

impl Codec for Timestamp {
    fn encode(&self, out: &mut Vec<u8>) {
        self.0.cast_unsigned().encode(out);
    }

    fn decode(input: &mut &[u8]) -> Option<Self> {
        Some(Self(u64::decode(input)?.cast_signed()))
    }
}

impl Codec for EventValue {
    fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Label(label) => {
                out.push(0);
                label.encode(out);
            }
            Self::Number(number) => {
                out.push(1);
                number.encode(out);
            }
        }
    }

    fn decode(input: &mut &[u8]) -> Option<Self> {
        match u8::decode(input)? {
            0 => String::decode(input).map(Self::Label),
            1 => f64::decode(input).map(Self::Number),
            _ => None,
        }
    }
}

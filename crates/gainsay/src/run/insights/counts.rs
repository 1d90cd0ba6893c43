//! The counts behind the statistics. Its memory is bounded, however long the run.

use crate::run::signal::Signal;
use gainsay_engine::search::Origin;
use gainsay_engine::vecs::{entry, position_in};
use std::time::Duration;

/// Distinct events, and distinct measures. A label made from a value has no end of them.
const MOST_NAMES: usize = 1_000;

/// Plenty for a histogram of ten bars.
const LARGEST_SAMPLE: usize = 8_192;

/// Each table is sorted by its names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    /// Cases with the same choices as an earlier one.
    pub(crate) repeated: u64,
    pub(crate) origins: Vec<(String, u64)>,
    /// How many cases were discarded for each reason.
    pub(crate) discards: Vec<(String, u64)>,
    pub(crate) generation: Duration,
    pub(crate) body: Duration,
    /// How many choices the valid cases had.
    pub(crate) sizes: Measurements,
    /// How many valid cases had each name and class.
    pub(crate) events: Vec<((String, String), u64)>,
    pub(crate) measures: Vec<(String, Measurements)>,
    /// Whether any event or measure came past the limit.
    pub(crate) overflowed: bool,
}

/// The values of one measure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measurements {
    /// Of the finite values, as are the rest.
    pub(crate) count: u64,
    pub(crate) least: f64,
    pub(crate) greatest: f64,
    pub(crate) mean: f64,
    /// All of them, or an even sample of many.
    pub(crate) sample: Vec<f64>,
    pub(crate) not_finite: u64,
}

impl Counts {
    pub(crate) fn count_case(&mut self, origin: Origin, generation: Duration, body: Duration) {
        *entry(&mut self.origins, origin.name().to_owned(), u64::default) += 1;
        self.generation += generation;
        self.body += body;
    }

    pub(crate) fn count_valid(&mut self, size: usize, signals: &[Signal]) {
        self.sizes.add(size as f64);
        // A case is in a class once, however often it says so.
        let mut counted = Vec::new();
        for signal in signals {
            match signal {
                Signal::Event { name, class } => {
                    let cases = entry(&mut counted, (name, class), || 1);
                    self.count_event(name, class, std::mem::take(cases));
                }
                Signal::Possible { name, class } => self.count_event(name, class, 0),
                Signal::Measure { name, value } | Signal::Score { label: name, score: value } => {
                    match within_limit(&mut self.measures, name.clone()) {
                        Some(measurements) => measurements.add(*value),
                        None => self.overflowed = true,
                    }
                }
                Signal::Cover { .. } => {}
            }
        }
    }

    fn count_event(&mut self, name: &str, class: &str, cases: u64) {
        match within_limit(&mut self.events, (name.to_owned(), class.to_owned())) {
            Some(count) => *count += cases,
            None => self.overflowed = true,
        }
    }
}

fn within_limit<K: Ord, V: Default>(table: &mut Vec<(K, V)>, key: K) -> Option<&mut V> {
    let has_room = table.len() < MOST_NAMES || position_in(table, &key).is_ok();
    if has_room { Some(entry(table, key, V::default)) } else { None }
}

impl Measurements {
    fn add(&mut self, value: f64) {
        if !value.is_finite() {
            self.not_finite += 1;
            return;
        }
        if self.count == 0 {
            (self.least, self.greatest) = (value, value);
        }
        self.count += 1;
        (self.least, self.greatest) = (self.least.min(value), self.greatest.max(value));
        // Divided first, since the difference of two floats may overflow.
        self.mean += value / self.count as f64 - self.mean / self.count as f64;
        if self.sample.len() < LARGEST_SAMPLE {
            self.sample.push(value);
        } else if let Some(slot) = self.sample.get_mut(scatter(self.count)) {
            *slot = value;
        }
    }
}

/// A position in `0..count` that follows no pattern in the values: a reservoir sample's draw.
fn scatter(count: u64) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let position = (u128::from(count.wrapping_mul(GOLDEN_RATIO)) * u128::from(count)) >> 64;
    position.try_into().unwrap_or(usize::MAX)
}

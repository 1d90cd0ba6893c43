//! The problems that measure how well gainsay finds and shrinks failures.
//!
//! The benchmarks and the quality tests both run them. Only gainsay is a dependency, so the tests
//! never build a peer.

pub mod finding;
pub mod shrinking;

use gainsay::Property;

/// The settings of every measurement: repeatable, and with no calls but the search and shrinking.
pub fn property(seed: u64, cases: u64) -> Property {
    Property::new("benchmark")
        .literals(false)
        .seed(seed)
        .cases(cases)
        .no_database()
        .explain(false)
        .max_failures(1)
}

//! Gainsay's own parsers, and the bridge to fuzzers.

mod bridge;
mod discards;
mod formats;
mod fuzzer_inputs;
mod laws;
mod layouts;

use gainsay::prelude::*;

#[track_caller]
fn seeded(name: &str) -> Property {
    Property::new(name).seed(1).cases(500).no_database()
}

/// `bytes` with a few of them changed, added or removed.
fn damaged(case: &mut Case, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..case.draw(1..=3) {
        let start = case.draw(0..=bytes.len());
        let end = case.draw(start..=bytes.len().min(start + 2));
        bytes.splice(start..end, case.draw(gainsay::bytes().len(0..=2)));
    }
    bytes
}

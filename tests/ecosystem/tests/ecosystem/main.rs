//! The bridges and the generators for other crates' types, with every feature on.

mod buffered;
mod dates;
mod edits;
mod encoding;
mod from_arbitrary;
mod from_serde;
mod rng;
mod round_trips;
mod values;

use gainsay::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn property() -> Property {
    Property::new("ecosystem").seed(1).no_database().explain(false)
}

/// The simplest value for which `is_wanted` holds.
fn minimal<G: IntoGenerator>(generator: G, is_wanted: impl FnMut(&G::Value) -> bool) -> G::Value {
    property().cases(10_000).find(generator, is_wanted).expect("a value is found")
}

/// The values of one run.
fn values<G: Generator>(generator: G, cases: u64) -> Vec<G::Value> {
    let mut values = Vec::new();
    let outcome = property().cases(cases).run(|case| values.push(case.source().draw(&generator)));
    assert!(outcome.failures().is_empty(), "{outcome}");
    values
}

/// The message of the usage error that `act` ends with.
fn usage_error<T>(act: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(act)).err().expect("a usage error");
    let message = *payload.downcast::<String>().expect("a message");
    assert!(message.contains("usage error"), "{message}");
    message
}

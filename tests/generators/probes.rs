//! Seeded ways to look at a generator.

use gainsay::prelude::*;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};

/// Each claim about shrinking is checked from this many different failures.
const SEEDS: u64 = 4;

pub fn property(seed: u64) -> Property {
    Property::new("probe").seed(seed).no_database().explain(false)
}

/// The values of one run, which must be healthy.
#[track_caller]
pub fn values<G: IntoGenerator>(generator: G, cases: u64) -> Vec<G::Value> {
    let (generator, mut values) = (generator.into_generator(), Vec::new());
    let outcome = property(0).cases(cases).run(|case| values.push(case.source().draw(&generator)));
    assert!(outcome.failures().is_empty() && outcome.warnings().is_empty(), "{outcome}");
    values
}

/// The simplest value that `is_wanted`, which every seed must agree on. Each value that the search
/// and the shrinker try on the way must be `is_allowed`.
#[track_caller]
pub fn minimal_within<G: IntoGenerator<Value: Debug + PartialEq>>(
    generator: G,
    is_allowed: impl Fn(&G::Value) -> bool,
    is_wanted: impl Fn(&G::Value) -> bool,
) -> G::Value {
    let (generator, mut found) = (generator.into_generator(), Vec::new());
    for seed in 0..SEEDS {
        let mut strays = Vec::new();
        let simplest = property(seed).cases(5_000).find(&generator, |value| {
            if !is_allowed(value) {
                strays.push(format!("{value:?}"));
            }
            is_wanted(value)
        });
        assert!(strays.is_empty(), "out of bounds: {}", strays[0]);
        found.push(simplest.expect("the search finds such a value"));
    }
    assert!(found.iter().all(|value| *value == found[0]), "the seeds disagree: {found:?}");
    found.swap_remove(0)
}

#[track_caller]
pub fn minimal<G: IntoGenerator<Value: Debug + PartialEq>>(
    generator: G,
    is_wanted: impl Fn(&G::Value) -> bool,
) -> G::Value {
    minimal_within(generator, |_| true, is_wanted)
}

/// Asserts that every value `is_allowed`, in a search and while failures of no pattern are shrunk.
#[track_caller]
pub fn always<G: IntoGenerator<Value: Debug>>(
    generator: G,
    is_allowed: impl Fn(&G::Value) -> bool,
) {
    let generator = generator.into_generator();
    let mut strays: Vec<_> = values(&generator, 200)
        .into_iter()
        .filter(|v| !is_allowed(v))
        .map(|v| format!("{v:?}"))
        .collect();
    for seed in 0..SEEDS {
        property(seed).cases(50).shrink_calls(100).find(&generator, |value| {
            let text = format!("{value:?}");
            let is_wanted = text.bytes().map(u64::from).sum::<u64>() % 5 == seed;
            if !is_allowed(value) {
                strays.push(text);
            }
            is_wanted
        });
    }
    assert!(strays.is_empty(), "out of bounds: {}", strays[0]);
}

/// Asserts that drawing from what `build` gives is a usage error that says `expected`, at the
/// caller's line.
#[track_caller]
pub fn refused<G: IntoGenerator>(expected: &str, build: impl Fn() -> G) {
    let message = usage_error(build);
    let place = format!("at {}:{}:", Location::caller().file(), Location::caller().line());
    for part in ["gainsay: usage error", expected, &place] {
        assert!(message.contains(part), "no `{part}` in:\n{message}");
    }
}

/// The message of the usage error that drawing from what `build` gives must be.
#[track_caller]
pub fn usage_error<G: IntoGenerator>(build: impl Fn() -> G) -> String {
    let run = || property(0).run(|case| _ = case.source().draw(build()));
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(outcome) => panic!("no usage error:\n{outcome}"),
        Err(payload) => *payload.downcast::<String>().expect("a message"),
    }
}

//! State machines and test doubles.

mod asynchronous;
mod doubles;
mod encoding;
mod examples;
mod pools;
mod replay;
mod rules;
mod runs;

use gainsay::prelude::*;

fn property(seed: u64) -> Property {
    Property::new("stateful").seed(seed).no_database().explain(false)
}

/// The lines that show the first failure, or none.
fn trace(seed: u64, body: impl FnMut(&mut Case)) -> Vec<String> {
    let outcome = property(seed).run(body);
    assert!(outcome.failures().iter().all(|failure| !failure.is_flaky()), "{outcome}");
    outcome.failures().first().map(gainsay::Failure::values).unwrap_or_default()
}

/// Asserts that every one of some seeds ends at `minimum`.
#[track_caller]
fn assert_shrinks_to(minimum: &[&str], mut body: impl FnMut(&mut Case)) {
    for seed in 0..10 {
        assert_eq!(trace(seed, &mut body), minimum, "with seed {seed}");
    }
}

#[track_caller]
fn assert_passes(body: impl FnMut(&mut Case)) {
    let outcome = property(0).statistics(true).run(body);
    assert!(outcome.failures().is_empty() && outcome.warnings().is_empty(), "{outcome}");
    assert_eq!(outcome.statistics().discarded_cases(), 0, "{outcome}");
}

/// The message of the panic that ends `act`.
fn panic_of(act: impl FnOnce()) -> String {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(act)).expect_err("a panic");
    *payload.downcast().expect("a message")
}

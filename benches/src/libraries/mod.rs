//! The libraries compared. Each module writes the same problems as that library's users would.

#[cfg(feature = "chaos_theory")]
mod chaos_theory;
pub mod gainsay;
#[cfg(feature = "hegel")]
mod hegel;
mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;
mod real_bugs;
mod shape;
mod xoshiro;

pub use shape::Shape;

use gainsay_problems::finding::Condition;
use gainsay_problems::shrinking::Shrunk;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A library that finds and shrinks failures. Every library lists its problems in the same order.
pub struct Contender {
    pub name: &'static str,
    pub challenge: fn() -> Vec<Shrinker>,
    pub large_input: fn() -> Vec<Shrinker>,
    pub real_bugs: fn() -> Vec<Condition>,
    pub conditions: fn() -> Vec<Condition>,
    pub search_tree: fn() -> Vec<Condition>,
}

/// One problem in one library: searches and shrinks with a seed.
pub struct Shrinker {
    pub name: &'static str,
    pub run: Box<dyn Fn(u64) -> Option<Shrunk>>,
}

/// Runs a passing property with a seed and a number of cases, and returns the elements generated.
pub type Generation = fn(Shape, u64, u64) -> u64;

pub fn contenders() -> Vec<Contender> {
    vec![
        gainsay::contender(),
        #[cfg(feature = "hegel")]
        hegel::contender(),
        #[cfg(feature = "chaos_theory")]
        chaos_theory::contender(),
        #[cfg(feature = "proptest")]
        proptest::itself::contender(),
        #[cfg(feature = "gainsay-proptest")]
        proptest::on_gainsay::contender(),
    ]
}

/// Every library, for timing.
pub fn speed() -> Vec<(&'static str, Generation)> {
    vec![
        ("xoshiro", xoshiro::generate),
        #[cfg(feature = "quickcheck")]
        ("quickcheck", quickcheck::generate),
        ("gainsay", gainsay::generate),
        #[cfg(feature = "proptest")]
        ("proptest", proptest::itself::generate),
        #[cfg(feature = "gainsay-proptest")]
        ("gainsay-proptest", proptest::on_gainsay::generate),
        #[cfg(feature = "chaos_theory")]
        ("chaos_theory", chaos_theory::generate),
        #[cfg(feature = "hegel")]
        ("hegel", hegel::generate),
    ]
}

/// Keeps what the peers print out of the tables.
pub fn silenced<T>(run: impl FnOnce() -> T) -> T {
    let gags = (gag::Gag::stdout(), gag::Gag::stderr());
    let result = catch_unwind(AssertUnwindSafe(run));
    drop(gags);
    result.unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        panic!("the run broke down: {:?}", text.or(payload.downcast_ref::<&str>().copied()))
    })
}

/// Runs a peer that panics to report a failure. Any other panic goes on, so that a run that broke
/// down is not counted as one that found nothing.
#[cfg(any(feature = "hegel", feature = "chaos_theory"))]
fn until_reported(run: impl FnOnce(), has_failed: impl FnOnce() -> bool) {
    if let Err(payload) = catch_unwind(AssertUnwindSafe(run))
        && !has_failed()
    {
        std::panic::resume_unwind(payload);
    }
}

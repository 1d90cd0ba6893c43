//! Failing properties whose simplest counterexample is known.
//!
//! Simplest means fewer choices, then smaller ones from the left. A list is its length and then its
//! elements; an option, an alternative or a tree node is one choice and then its content.

pub mod challenge;
pub mod large;
pub mod long;

mod alternatives;
mod collections;
mod dependent;
mod extra;
mod filters;
mod floats;
mod integers;
mod operations;
mod ordering;
mod problem;
mod programs;
mod text;
mod trees;
mod watch;

pub use problem::Problem;
pub use watch::{Goal, Shrunk, Watch};

/// The search budget of a problem, unless it states its own.
pub const CASES: u64 = 10_000;

/// One problem in this many is kept out of tuning, to show whether the shrinker is general.
const HELD_OUT_EVERY: usize = 3;

/// Our own problems, kind by kind. Add a new one at the end of its kind: its place decides whether
/// it is held out.
pub fn own() -> Vec<Problem> {
    let kinds = [
        ("integers", integers::problems()),
        ("floats", floats::problems()),
        ("text", text::problems()),
        ("collections", collections::problems()),
        ("ordering", ordering::problems()),
        ("trees", trees::problems()),
        ("alternatives", alternatives::problems()),
        ("filters", filters::problems()),
        ("dependent", dependent::problems()),
        ("operations", operations::problems()),
        ("programs", programs::problems()),
    ];
    let mut all = Vec::new();
    for (kind, problems) in kinds {
        for (place, mut problem) in (1..).zip(problems) {
            problem.kind = kind;
            problem.held_out = place % HELD_OUT_EVERY == 0;
            all.push(problem);
        }
    }
    for mut problem in extra::problems() {
        problem.kind = "extra";
        all.push(problem);
    }
    all
}

/// How many different items there are.
fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    std::collections::BTreeSet::from_iter(items).len()
}

/// Every two items, the earlier one first.
fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    (0..items.len()).flat_map(move |i| items[i + 1..].iter().map(move |later| (&items[i], later)))
}

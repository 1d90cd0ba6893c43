//! Inputs that are hard to find, over plain types, so that any library's default generators can
//! look for them.

mod collections;
mod combinations;
mod numbers;
mod search_tree;
mod text;

pub use combinations::combinations;
pub use search_tree::search_tree;

use gainsay::{Case, Generate, any};
use std::cell::Cell;
use std::fmt::Debug;

/// The budgets at which finding is measured: the default, and a long run.
pub const BUDGETS: [u64; 2] = [256, 10_000];

/// A property-testing library that has a default generator for `T`.
pub trait Library<T> {
    /// Searches for an input on which `passes` is false, and returns quietly either way.
    fn search(seed: u64, cases: u64, passes: &dyn Fn(T) -> bool);
}

pub struct Gainsay;

impl<T: Generate + Debug> Library<T> for Gainsay {
    fn search(seed: u64, cases: u64, passes: &dyn Fn(T) -> bool) {
        let _ = crate::property(seed, cases)
            .phases([gainsay::Phase::Search])
            .run(|case: &mut Case| assert!(passes(case.draw(any::<T>()))));
    }
}

macro_rules! plain_types {
    ($($input:ty),+ $(,)?) => {
        /// A library with a default generator for each type that the conditions take.
        pub trait PlainTypes: $(Library<$input> +)+ 'static {}
        impl<L: $(Library<$input> +)+ 'static> PlainTypes for L {}
    };
}

plain_types!(
    u32,
    u64,
    i64,
    u128,
    f64,
    String,
    (i32, i32),
    (u64, u64),
    (i64, i64, i64),
    (f64, f64),
    (String, String),
    Vec<u8>,
    Vec<i32>,
    Vec<f64>,
    Vec<String>,
    Vec<(u8, u32)>,
    Vec<(u32, u32)>,
    (Vec<i32>, usize),
    (Vec<i32>, i32),
    (Vec<u8>, Vec<u8>),
    search_tree::OneTree,
    search_tree::TwoTrees,
    search_tree::ThreeTrees,
);

/// Something to find, bound to the library that looks for it.
pub struct Condition {
    pub name: String,
    search: Box<dyn Fn(u64, u64) -> Option<u64>>,
}

impl Condition {
    pub fn new<L: Library<T>, T>(name: &str, is_met: impl Fn(T) -> bool + 'static) -> Self {
        let search = Box::new(move |seed, cases| {
            let (calls, found) = (Cell::new(0), Cell::new(false));
            // Once it is found every input fails, so that shrinking ends at once.
            L::search(seed, cases, &|input| {
                if !found.get() {
                    calls.set(calls.get() + 1);
                    found.set(is_met(input));
                }
                !found.get()
            });
            found.get().then(|| calls.get())
        });
        Self { name: name.to_owned(), search }
    }

    /// How many cases it took to meet the condition, if it was met within the budget.
    pub fn find(&self, seed: u64, cases: u64) -> Option<u64> {
        (self.search)(seed, cases)
    }
}

/// Conditions of the kinds that real bugs need.
pub fn conditions<L: PlainTypes>() -> Vec<Condition> {
    [numbers::conditions::<L>(), text::conditions::<L>(), collections::conditions::<L>()]
        .into_iter()
        .flatten()
        .collect()
}

/// A condition with a witness, which shows that it can be met.
fn witnessed<L: Library<T>, T: 'static>(
    name: &str,
    witness: T,
    is_met: fn(T) -> bool,
) -> Condition {
    assert!(is_met(witness), "the witness of {name} does not meet it");
    Condition::new::<L, T>(name, is_met)
}

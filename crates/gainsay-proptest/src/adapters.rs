//! One adapter each way between strategies and gainsay's generators.

use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{Config, TestRunner};
use crate::trees::generated::GeneratedTree;
use gainsay::{Generator, IntoGenerator, Source};
use gainsay_engine::Site;
use std::fmt::Debug;
use std::panic::Location;
use std::sync::Arc;

/// Any strategy as a gainsay generator, for `#[given]` and wherever else one is taken.
///
/// ```test_harness
/// # extern crate gainsay_proptest as proptest;
/// use gainsay::given;
/// use proptest::{collection::vec, from_strategy};
///
/// #[given(words = from_strategy(vec("[a-z]+", 1..5)))]
/// fn joining_keeps_the_words(words: Vec<String>) {
///     assert_eq!(words.join(" ").split(' ').count(), words.len());
/// }
/// ```
#[track_caller]
pub fn from_strategy<S: Strategy>(strategy: S) -> FromStrategy<S> {
    FromStrategy { strategy, site: Location::caller() }
}

/// The generator that [`from_strategy`] gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct FromStrategy<S> {
    strategy: S,
    site: Site,
}

impl<S: Strategy> Generator for FromStrategy<S> {
    type Value = S::Value;

    fn generate(&self, source: &mut Source) -> S::Value {
        let mut runner = TestRunner::for_cases(Config::default(), self.site);
        runner.generate_from(source, &self.strategy, |tree| tree.current())
    }
}

/// Any gainsay generator as a strategy, for `proptest!` and wherever else one is taken.
///
/// ```test_harness
/// # extern crate gainsay_proptest as proptest;
/// use proptest::{from_generator, prelude::*};
///
/// proptest! {
///     #[test]
///     fn an_order_keeps_the_sum(order in from_generator(gainsay::permutations(1..=4))) {
///         prop_assert_eq!(order.iter().sum::<i32>(), 10);
///     }
/// }
/// ```
#[track_caller]
pub fn from_generator<G: IntoGenerator<Value: Debug>>(generator: G) -> FromGenerator<G::Generator> {
    FromGenerator(Arc::new(generator.into_generator()))
}

/// The strategy that [`from_generator`] gives.
#[must_use]
pub struct FromGenerator<G>(Arc<G>);

opaque_debug!(FromGenerator<G>);

impl<G> Clone for FromGenerator<G> {
    fn clone(&self) -> Self {
        FromGenerator(self.0.clone())
    }
}

impl<G: Generator<Value: Debug>> Strategy for FromGenerator<G> {
    type Tree = GeneratedTree<G>;
    type Value = G::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        Ok(crate::drawing::lending::take_back(|source| GeneratedTree::new(self.0.clone(), source)))
    }
}

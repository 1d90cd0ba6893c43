//! Strategies that turn each value into another.

use crate::drawing::choices::uniform_bits;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{TestRng, TestRunner};
use std::fmt::Debug;
use std::marker::PhantomData;

/// The methods of a strategy whose tree only wraps that of its `inner` one.
macro_rules! wraps_each_tree {
    (|$this:ident, $inner:ident| $wrapped:expr) => {
        new_tree_is_a_draw!();

        fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
            let ($this, $inner) = (self, self.inner.__generate(runner)?);
            Ok($wrapped)
        }
    };
}

pub(super) use wraps_each_tree;

with_function! {
    /// The strategy that [`Strategy::prop_map`] gives, and its tree.
    Map {}
}

impl<S: Strategy, O: Debug, F: Fn(S::Value) -> O> Strategy for Map<S, F> {
    type Tree = Map<S::Tree, F>;
    type Value = O;

    wraps_each_tree!(|map, inner| Map { inner, function: map.function.clone() });
}

impl<T: ValueTree, O: Debug, F: Fn(T::Value) -> O> ValueTree for Map<T, F> {
    type Value = O;

    fn current(&self) -> O {
        (self.function)(self.inner.current())
    }

    shrinks_as!(inner);
}

/// The strategy that [`Strategy::prop_map_into`] gives, and its tree.
#[must_use]
pub struct MapInto<S, O> {
    pub(crate) inner: S,
    pub(crate) output: PhantomData<fn() -> O>,
}

opaque_debug!(MapInto<S, O>);

impl<S: Clone, O> Clone for MapInto<S, O> {
    fn clone(&self) -> Self {
        MapInto { inner: self.inner.clone(), output: PhantomData }
    }
}

impl<S: Strategy<Value: Into<O>>, O: Debug> Strategy for MapInto<S, O> {
    type Tree = MapInto<S::Tree, O>;
    type Value = O;

    wraps_each_tree!(|map, inner| MapInto { inner, output: map.output });
}

impl<T: ValueTree<Value: Into<O>>, O: Debug> ValueTree for MapInto<T, O> {
    type Value = O;

    fn current(&self) -> O {
        self.inner.current().into()
    }

    shrinks_as!(inner);
}

with_function! {
    /// The strategy that [`Strategy::prop_perturb`] gives.
    Perturb {}
}

with_function! {
    /// The tree of a [`Perturb`].
    PerturbValueTree { seed: u64 }
}

impl<S: Strategy, O: Debug, F: Fn(S::Value, TestRng) -> O> Strategy for Perturb<S, F> {
    type Tree = PerturbValueTree<S::Tree, F>;
    type Value = O;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let (inner, seed) = (runner.draw(&self.inner)?, uniform_bits(u64::MAX));
        Ok(PerturbValueTree { inner, function: self.function.clone(), seed })
    }
}

impl<T: ValueTree, O: Debug, F: Fn(T::Value, TestRng) -> O> ValueTree for PerturbValueTree<T, F> {
    type Value = O;

    fn current(&self) -> O {
        (self.function)(self.inner.current(), TestRng::seeded(self.seed))
    }

    shrinks_as!(inner);
}

//! A map and a filter that take a type with a method, and no closure.

use super::mapping::wraps_each_tree;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{Reason, TestRunner};
use crate::trees::shrinks_within;
use gainsay_engine::Site;
use std::fmt::Debug;
use std::panic::Location;

/// The function of a [`Map`].
pub trait MapFn<T> {
    /// What it gives.
    type Output: Debug;

    /// Converts a value.
    fn apply(&self, value: T) -> Self::Output;
}

impl<I, O: Debug> MapFn<I> for fn(I) -> O {
    type Output = O;

    fn apply(&self, value: I) -> O {
        self(value)
    }
}

/// As [`Strategy::prop_map`] gives, with a [`MapFn`]. It is its own tree.
#[derive(Clone)]
#[must_use]
pub struct Map<S, F> {
    inner: S,
    function: F,
}

opaque_debug!(Map<S, F>);

impl<S, F> Map<S, F> {
    /// Applies `function` to the values of `inner`.
    pub fn new(inner: S, function: F) -> Self {
        Map { inner, function }
    }
}

impl<S: Strategy, F: Clone + MapFn<S::Value>> Strategy for Map<S, F> {
    type Tree = Map<S::Tree, F>;
    type Value = F::Output;

    wraps_each_tree!(|map, inner| Map { inner, function: map.function.clone() });
}

impl<T: ValueTree, F: MapFn<T::Value>> ValueTree for Map<T, F> {
    type Value = F::Output;

    fn current(&self) -> F::Output {
        self.function.apply(self.inner.current())
    }

    shrinks_as!(inner);
}

/// The function of a [`Filter`].
pub trait FilterFn<T> {
    /// Whether to keep a value.
    fn apply(&self, value: &T) -> bool;
}

/// As [`Strategy::prop_filter`] gives, with a [`FilterFn`]. It is its own tree.
#[derive(Clone)]
#[must_use]
pub struct Filter<S, F> {
    inner: S,
    function: F,
    reason: Reason,
    site: Site,
}

opaque_debug!(Filter<S, F>);

impl<S, F> Filter<S, F> {
    /// Keeps the values of `inner` that `function` accepts. `reason` is shown if too few are.
    #[track_caller]
    pub fn new(inner: S, reason: Reason, function: F) -> Self {
        Filter { inner, function, reason, site: Location::caller() }
    }
}

impl<S: Strategy, F: FilterFn<S::Value> + Clone> Strategy for Filter<S, F> {
    type Tree = Filter<S::Tree, F>;
    type Value = S::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let Filter { inner, function, reason, site } = self;
        let accepts = |tree: &S::Tree| function.apply(&tree.current());
        let inner = runner.draw_accepted(inner, (reason, site), accepts)?;
        Ok(Filter { inner, function: function.clone(), reason: reason.clone(), site })
    }
}

impl<T: ValueTree, F: FilterFn<T::Value>> ValueTree for Filter<T, F> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        self.inner.current()
    }

    shrinks_within!(|filter, value| filter.function.apply(&value));
}

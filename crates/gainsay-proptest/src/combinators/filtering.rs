//! Strategies that reject some values.

use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::{Reason, TestRunner};
use crate::trees::shrinks_within;
use gainsay_engine::Site;
use std::cell::Cell;
use std::fmt::Debug;
use std::sync::Arc;

with_function! {
    /// The strategy that [`Strategy::prop_filter`] gives, and its tree.
    Filter { reason: Reason, site: Site }
}

impl<S: Strategy, F: Fn(&S::Value) -> bool> Strategy for Filter<S, F> {
    type Tree = Filter<S::Tree, F>;
    type Value = S::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let Filter { inner, function, reason, site } = self;
        let inner =
            runner.draw_accepted(inner, (reason, site), |tree| function(&tree.current()))?;
        Ok(Filter { inner, function: function.clone(), reason: reason.clone(), site })
    }
}

impl<T: ValueTree, F: Fn(&T::Value) -> bool> ValueTree for Filter<T, F> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        self.inner.current()
    }

    shrinks_within!(|filter, value| (filter.function)(&value));
}

with_function! {
    /// The strategy that [`Strategy::prop_filter_map`] gives.
    FilterMap { reason: Reason, site: Site }
}

impl<S: Strategy, F: Fn(S::Value) -> Option<O>, O: Debug> Strategy for FilterMap<S, F> {
    type Tree = FilterMapValueTree<S::Tree, F, O>;
    type Value = O;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let FilterMap { inner, function, reason, site } = self;
        let accepted = Cell::new(None);
        let inner = runner.draw_accepted(inner, (reason, site), |tree| {
            function(tree.current()).map(|value| accepted.set(Some(value))).is_some()
        })?;
        Ok(FilterMapValueTree { inner, function: function.clone(), accepted })
    }
}

/// The tree of a [`FilterMap`].
pub struct FilterMapValueTree<T, F, O> {
    inner: T,
    function: Arc<F>,
    /// What the function gave when it was last asked, so that it need not be asked again.
    accepted: Cell<Option<O>>,
}

opaque_debug!(FilterMapValueTree<T, F, O>);

impl<T: Clone, F, O> Clone for FilterMapValueTree<T, F, O> {
    fn clone(&self) -> Self {
        let (inner, function) = (self.inner.clone(), self.function.clone());
        FilterMapValueTree { inner, function, accepted: Cell::new(None) }
    }
}

impl<T: ValueTree, F: Fn(T::Value) -> Option<O>, O: Debug> ValueTree
    for FilterMapValueTree<T, F, O>
{
    type Value = O;

    fn current(&self) -> O {
        let value = self.accepted.take().or_else(|| (self.function)(self.inner.current()));
        value.expect("the function of `prop_filter_map` must give the same for the same value")
    }

    shrinks_within!(|tree, value| {
        (tree.function)(value).map(|value| tree.accepted.set(Some(value))).is_some()
    });
}

//! Values that do not shrink.

use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use gainsay_engine::shrink::FIXED;
use std::fmt::{self, Debug};

/// Always this value.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Just<T: Clone + Debug>(pub T);

/// Always what a function returns, for a value that is not `Clone`.
#[must_use]
pub struct LazyJust<T, F: Fn() -> T>(F);

/// A [`LazyJust`] whose type can be named.
pub type LazyJustFn<V> = LazyJust<V, fn() -> V>;

impl<T, F: Fn() -> T> LazyJust<T, F> {
    /// `make` must return the same each time.
    pub fn new(make: F) -> Self {
        LazyJust(make)
    }
}

impl<T, F: Clone + Fn() -> T> Clone for LazyJust<T, F> {
    fn clone(&self) -> Self {
        LazyJust(self.0.clone())
    }
}

impl<T, F: Copy + Fn() -> T> Copy for LazyJust<T, F> {}

impl<T, F: Fn() -> T> Debug for LazyJust<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyJust").finish_non_exhaustive()
    }
}

/// The items of a strategy that draws nothing, and is its own tree.
macro_rules! is_its_own_tree {
    () => {
        type Tree = Self;
        type Value = T;

        fn new_tree(&self, _: &mut TestRunner) -> NewTree<Self> {
            Ok(Clone::clone(self))
        }

        fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
            self.new_tree(runner)
        }
    };
}

impl<T: Clone + Debug> Strategy for Just<T> {
    is_its_own_tree!();
}

impl<T: Debug, F: Clone + Fn() -> T> Strategy for LazyJust<T, F> {
    is_its_own_tree!();
}

impl<T: Debug> Strategy for fn() -> T {
    is_its_own_tree!();
}

impl<T: Clone + Debug> ValueTree for Just<T> {
    type Value = T;

    fn current(&self) -> T {
        self.0.clone()
    }

    never_shrinks!();
}

impl<T: Debug, F: Fn() -> T> ValueTree for LazyJust<T, F> {
    type Value = T;

    fn current(&self) -> T {
        (self.0)()
    }

    never_shrinks!();
}

impl<T: Debug> ValueTree for fn() -> T {
    type Value = T;

    fn current(&self) -> T {
        self()
    }

    never_shrinks!();
}

/// The strategy that [`Strategy::no_shrink`] gives, and its tree.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct NoShrink<T>(pub(crate) T);

impl<S: Strategy> Strategy for NoShrink<S> {
    type Tree = NoShrink<S::Tree>;
    type Value = S::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        runner.draw_as(FIXED, &self.0).map(NoShrink)
    }
}

impl<T: ValueTree> ValueTree for NoShrink<T> {
    type Value = T::Value;

    fn current(&self) -> T::Value {
        self.0.current()
    }

    never_shrinks!();
}

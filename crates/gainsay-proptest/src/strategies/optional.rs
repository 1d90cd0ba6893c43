//! `Option`s. `None` is the simplest.

use super::flags::{self, BoolValueTree};
use crate::option::Probability;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;

/// `None` or `Some` value of `inner`, at even odds.
pub fn of<T: Strategy>(inner: T) -> OptionStrategy<T> {
    weighted(0.5, inner)
}

/// `Some` value of `inner` with this probability, and otherwise `None`.
#[track_caller]
pub fn weighted<T: Strategy>(of_some: impl Into<Probability>, inner: T) -> OptionStrategy<T> {
    OptionStrategy { is_some: flags::weighted(of_some.into().into()), inner }
}

/// The strategy that [`of`] and [`weighted`] give.
#[derive(Clone, Debug)]
#[must_use]
pub struct OptionStrategy<T> {
    is_some: flags::Weighted,
    inner: T,
}

impl<T: Strategy> Strategy for OptionStrategy<T> {
    type Tree = OptionValueTree<T>;
    type Value = Option<T::Value>;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let is_some = self.is_some.__generate(runner)?;
        let inner = if is_some.current() { Some(runner.draw(&self.inner)?) } else { None };
        Ok(OptionTree { is_some, inner, has_stepped_inner: false })
    }
}

/// The tree of an [`OptionStrategy`].
pub type OptionValueTree<T> = OptionTree<<T as Strategy>::Tree>;

/// A tree that tries `None`, and then steps the value.
#[derive(Clone, Debug)]
pub struct OptionTree<T> {
    is_some: BoolValueTree,
    inner: Option<T>,
    has_stepped_inner: bool,
}

impl<T: ValueTree> ValueTree for OptionTree<T> {
    type Value = Option<T::Value>;

    fn current(&self) -> Self::Value {
        self.inner.as_ref().filter(|_| self.is_some.current()).map(T::current)
    }

    fn simplify(&mut self) -> bool {
        if self.is_some.simplify() {
            return true;
        }
        self.has_stepped_inner =
            self.is_some.current() && self.inner.as_mut().is_some_and(T::simplify);
        self.has_stepped_inner
    }

    fn complicate(&mut self) -> bool {
        match &mut self.inner {
            Some(inner) if self.has_stepped_inner => inner.complicate(),
            _ => self.is_some.complicate(),
        }
    }
}

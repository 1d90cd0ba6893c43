//! Strategies whose second draw depends on the first.

use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::tuple::TupleValueTree;

/// The strategy that [`Strategy::prop_flat_map`] gives.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Flatten<S>(S);

impl<S: Strategy> Flatten<S> {
    /// Draws a strategy from `strategies`, and then a value from that.
    pub fn new(strategies: S) -> Self {
        Flatten(strategies)
    }
}

impl<S: Strategy<Value: Strategy>> Strategy for Flatten<S> {
    type Tree = FlattenValueTree<S::Tree>;
    type Value = <S::Value as Strategy>::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let first = runner.draw(&self.0)?;
        let second = runner.draw(&first.current())?;
        Ok(DependentTree { first, second, failing: None, tries: 0, is_first_done: false })
    }
}

/// The tree of a [`Flatten`].
pub type FlattenValueTree<T> = DependentTree<T, <<T as ValueTree>::Value as Strategy>::Tree>;

/// How many second values are tried for each step of the first.
const TRIES: u64 = 32;

/// A tree that steps the first value, with new second ones for each step, and then the second value.
#[derive(Clone, Debug)]
pub struct DependentTree<A, B> {
    first: A,
    second: B,
    /// The second value from before the first was stepped.
    failing: Option<B>,
    tries: u64,
    is_first_done: bool,
}

impl<A: ValueTree<Value: Strategy<Tree = B>>, B> DependentTree<A, B> {
    /// A new second value. After [`TRIES`] of them the first value steps back, and once it is back at
    /// the one that failed there are no more.
    fn next_second(&mut self) -> Option<B> {
        loop {
            if self.tries == TRIES {
                self.tries = 0;
                self.first.complicate().then_some(())?;
            }
            self.tries += 1;
            match self.first.current().new_tree(&mut TestRunner::seeded(self.tries)) {
                Ok(second) => return Some(second),
                Err(_) => self.tries = TRIES,
            }
        }
    }
}

impl<A: ValueTree<Value: Strategy<Tree = B>>, B: ValueTree> ValueTree for DependentTree<A, B> {
    type Value = B::Value;

    fn current(&self) -> B::Value {
        self.second.current()
    }

    fn simplify(&mut self) -> bool {
        self.failing = None;
        while !self.is_first_done && self.first.simplify() {
            self.tries = 0;
            if let Some(second) = self.next_second() {
                self.failing = Some(std::mem::replace(&mut self.second, second));
                return true;
            }
        }
        self.is_first_done = true;
        self.second.simplify()
    }

    fn complicate(&mut self) -> bool {
        if self.failing.is_none() {
            return self.is_first_done && self.second.complicate();
        }
        let second = self.next_second().or_else(|| self.failing.take());
        second.map(|second| self.second = second).is_some()
    }
}

/// The strategy that [`Strategy::prop_ind_flat_map`] gives.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct IndFlatten<S>(pub(crate) S);

impl<S: Strategy<Value: Strategy>> Strategy for IndFlatten<S> {
    type Tree = <S::Value as Strategy>::Tree;
    type Value = <S::Value as Strategy>::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let next = runner.draw(&self.0)?.current();
        runner.draw(&next)
    }
}

with_function! {
    /// The strategy that [`Strategy::prop_ind_flat_map2`] gives.
    IndFlattenMap {}
}

impl<S: Strategy, R: Strategy, F: Fn(S::Value) -> R> Strategy for IndFlattenMap<S, F> {
    type Tree = TupleValueTree<(S::Tree, R::Tree)>;
    type Value = (S::Value, R::Value);

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let first = runner.draw(&self.inner)?;
        let second = runner.draw(&(self.function)(first.current()))?;
        Ok(TupleValueTree::new((first, second)))
    }
}

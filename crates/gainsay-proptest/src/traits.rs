//! The two traits that everything here implements.

use crate::strategy::{
    BoxedStrategy, Filter, FilterMap, Flatten, IndFlatten, IndFlattenMap, Map, MapInto, NoShrink,
    Perturb, Recursive, SBoxedStrategy, Shuffle, Shuffleable, Union,
};
use crate::test_runner::{Reason, TestRng, TestRunner};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::Arc;

/// What [`Strategy::new_tree`] gives: a tree, or why there is none.
pub type NewTree<S> = Result<<S as Strategy>::Tree, Reason>;

/// A value, and a way to step from it to simpler ones by hand.
///
/// A test needs only [`current`](Self::current), since gainsay shrinks the choices that made the
/// tree. The steps serve [`TestRunner::run_one`] and harnesses that do their own shrinking.
pub trait ValueTree {
    /// What it holds.
    type Value: Debug;

    /// The value at the present step.
    fn current(&self) -> Self::Value;

    /// Steps to a simpler value, for when the present one fails. `false` if there is none left.
    fn simplify(&mut self) -> bool;

    /// Steps back toward the last value that failed, for when the present one passes. `false` if it
    /// is there already.
    fn complicate(&mut self) -> bool;
}

/// A recipe for values: what gainsay calls a generator.
#[must_use = "a strategy does nothing until a test draws from it"]
pub trait Strategy: Debug {
    /// The tree that it wraps a value in.
    type Tree: ValueTree<Value = Self::Value>;
    /// What it makes.
    type Value: Debug;

    /// Makes a value. In a test, all that this takes from `runner` is recorded as choices, so the
    /// value can be shrunk, stored and replayed.
    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self>;

    /// As `Generator::generate`: it makes the choices of a draw that the caller has begun. Only the
    /// strategies of other crates leave it as it is here.
    #[doc(hidden)]
    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        runner.drawing.has_met_foreign_tree = true;
        self.new_tree(runner)
    }

    /// The elements of a list. It must make the same choices as drawing them one by one.
    #[doc(hidden)]
    fn __generate_many(
        &self,
        runner: &mut TestRunner,
        count: usize,
    ) -> Result<Vec<Self::Tree>, Reason> {
        let mut trees = Vec::new();
        while trees.len() < count {
            trees.push(runner.draw(self)?);
        }
        Ok(trees)
    }

    /// Turns each value into another.
    fn prop_map<O: Debug, F: Fn(Self::Value) -> O>(self, convert: F) -> Map<Self, F>
    where
        Self: Sized,
    {
        Map { inner: self, function: Arc::new(convert) }
    }

    /// Turns each value into another with `Into`.
    fn prop_map_into<O: Debug>(self) -> MapInto<Self, O>
    where
        Self: Sized,
        Self::Value: Into<O>,
    {
        MapInto { inner: self, output: PhantomData }
    }

    /// As [`prop_map`](Self::prop_map), with random numbers. Their seed is a choice of the case.
    fn prop_perturb<O: Debug, F: Fn(Self::Value, TestRng) -> O>(
        self,
        convert: F,
    ) -> Perturb<Self, F>
    where
        Self: Sized,
    {
        Perturb { inner: self, function: Arc::new(convert) }
    }

    /// Draws from a strategy that depends on the value. Both shrink.
    fn prop_flat_map<S: Strategy, F: Fn(Self::Value) -> S>(self, next: F) -> Flatten<Map<Self, F>>
    where
        Self: Sized,
    {
        Flatten::new(self.prop_map(next))
    }

    /// As [`prop_flat_map`](Self::prop_flat_map), but the tree steps only the second value.
    fn prop_ind_flat_map<S: Strategy, F: Fn(Self::Value) -> S>(
        self,
        next: F,
    ) -> IndFlatten<Map<Self, F>>
    where
        Self: Sized,
    {
        IndFlatten(self.prop_map(next))
    }

    /// As [`prop_flat_map`](Self::prop_flat_map), but it gives both values, and the tree steps each
    /// without regard to the other.
    fn prop_ind_flat_map2<S: Strategy, F: Fn(Self::Value) -> S>(
        self,
        next: F,
    ) -> IndFlattenMap<Self, F>
    where
        Self: Sized,
    {
        IndFlattenMap { inner: self, function: Arc::new(next) }
    }

    /// Keeps the values that `accepts` is true of. `reason` is shown if too few are.
    #[track_caller]
    fn prop_filter<R: Into<Reason>, F: Fn(&Self::Value) -> bool>(
        self,
        reason: R,
        accepts: F,
    ) -> Filter<Self, F>
    where
        Self: Sized,
    {
        let (reason, site) = (reason.into(), Location::caller());
        Filter { inner: self, function: Arc::new(accepts), reason, site }
    }

    /// Turns each value into another, and rejects it as a filter does on `None`.
    #[track_caller]
    fn prop_filter_map<F: Fn(Self::Value) -> Option<O>, O: Debug>(
        self,
        reason: impl Into<Reason>,
        convert: F,
    ) -> FilterMap<Self, F>
    where
        Self: Sized,
    {
        let (reason, site) = (reason.into(), Location::caller());
        FilterMap { inner: self, function: Arc::new(convert), reason, site }
    }

    /// A value from this strategy, which is the simpler, or from `other`.
    fn prop_union(self, other: Self) -> Union<Self>
    where
        Self: Sized,
    {
        Union::new([self, other])
    }

    /// Trees with this strategy's values for leaves. `branch` builds a strategy on one of subtrees.
    ///
    /// At most `depth` branches lie inside one another, and a fresh tree has at most `size` of them.
    /// The branches are counted as they are drawn, so no estimate of their width is needed.
    fn prop_recursive<R, F>(
        self,
        depth: u32,
        size: u32,
        _width: u32,
        branch: F,
    ) -> Recursive<Self::Value, F>
    where
        Self: Sized + 'static,
        R: Strategy<Value = Self::Value> + 'static,
        F: Fn(BoxedStrategy<Self::Value>) -> R,
    {
        Recursive::new(self.boxed(), depth, size, branch)
    }

    /// Puts the elements of each value in any order. Their own order is the simplest.
    fn prop_shuffle(self) -> Shuffle<Self>
    where
        Self: Sized,
        Self::Value: Shuffleable,
    {
        Shuffle(self)
    }

    /// Hides the strategy's type, so that different ones fit in one variable.
    fn boxed(self) -> BoxedStrategy<Self::Value>
    where
        Self: Sized + 'static,
    {
        BoxedStrategy::new(self)
    }

    /// As [`boxed`](Self::boxed), and the result is `Send` and `Sync`.
    fn sboxed(self) -> SBoxedStrategy<Self::Value>
    where
        Self: Sized + Send + Sync + 'static,
    {
        SBoxedStrategy::new(self)
    }

    /// Has a failure reported with this value as it was found.
    fn no_shrink(self) -> NoShrink<Self>
    where
        Self: Sized,
    {
        NoShrink(self)
    }
}

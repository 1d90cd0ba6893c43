//! A value from one of several strategies. Earlier ones are simpler.

use crate::drawing::choices::alternative;
use crate::drawing::refuse_empty;
use crate::strategy::{LazyValueTree, NewTree, Strategy, TupleUnionValueTree, UnionValueTree};
use crate::test_runner::TestRunner;
use std::sync::Arc;

/// A strategy after its weight.
pub type W<T> = (u32, T);

/// A shared strategy after its weight.
pub type WA<T> = (u32, Arc<T>);

/// A choice among strategies of one type.
#[derive(Debug)]
#[must_use]
pub struct Union<T> {
    alternatives: Vec<WA<T>>,
    weights: Vec<u32>,
}

impl<T> Clone for Union<T> {
    fn clone(&self) -> Self {
        Union { alternatives: self.alternatives.clone(), weights: self.weights.clone() }
    }
}

impl<T: Strategy> Union<T> {
    /// With all alike. There must be at least one.
    #[track_caller]
    pub fn new(alternatives: impl IntoIterator<Item = T>) -> Self {
        Union::new_weighted(alternatives.into_iter().map(|strategy| (1, strategy)).collect())
    }

    /// In proportion to their weights. One of weight zero is never used.
    #[track_caller]
    pub fn new_weighted(alternatives: Vec<W<T>>) -> Self {
        if alternatives.is_empty() {
            refuse_empty(format_args!("union"));
        }
        let shared = |(weight, strategy)| (weight, (weight, Arc::new(strategy)));
        let (weights, alternatives) = alternatives.into_iter().map(shared).unzip();
        Union { alternatives, weights }
    }

    /// Adds an alternative of weight 1.
    pub fn or(mut self, other: T) -> Self {
        self.alternatives.push((1, Arc::new(other)));
        self.weights.push(1);
        self
    }
}

impl<T: Strategy> Strategy for Union<T> {
    type Tree = UnionValueTree<T>;
    type Value = T::Value;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let chosen = alternative(&self.weights);
        let alternatives = self.alternatives[..=chosen].iter().map(LazyValueTree::new).collect();
        TupleUnionValueTree::draw(alternatives, chosen, runner)
    }
}

/// A choice among strategies of different types, as `prop_oneof!` gives.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TupleUnion<T>(T);

impl<T> TupleUnion<T> {
    /// Takes a tuple of 2 to 10 [`WA`]s.
    pub fn new(alternatives: T) -> Self {
        TupleUnion(alternatives)
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<A: Strategy, $($name: Strategy<Value = A::Value>),*> Strategy
            for TupleUnion<(WA<A>, $(WA<$name>),*)>
        {
            type Tree = TupleUnionValueTree<(LazyValueTree<A>, $(Option<LazyValueTree<$name>>),*)>;
            type Value = A::Value;

            new_tree_is_a_draw!();

            fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
                let TupleUnion(all) = self;
                let chosen = alternative(&[all.0.0, $(all.$index.0),*]);
                let alternatives = (
                    LazyValueTree::new(&all.0),
                    $(if chosen >= $index { Some(LazyValueTree::new(&all.$index)) } else { None }),*
                );
                TupleUnionValueTree::draw(alternatives, chosen, runner)
            }
        }
    };
}

for_each_tuple!(tuple [] B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);

/// Two weights, neither zero, of which the first has this `probability`.
///
/// # Panics
///
/// Unless it is above 0 and below 1.
pub fn float_to_weight(probability: f64) -> (u32, u32) {
    const TOTAL: u32 = 1 << 31;
    assert!(
        0.0 < probability && probability < 1.0,
        "Invalid probability: {probability}. Give one above 0 and below 1."
    );
    let weight = ((probability * f64::from(TOTAL)).round() as u32).clamp(1, TOTAL - 1);
    (weight, TOTAL - weight)
}

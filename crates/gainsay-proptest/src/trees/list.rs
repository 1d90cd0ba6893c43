//! The trees of collections.

use super::members::Turns;
use super::shrinks_within;
use crate::strategy::ValueTree;
use std::fmt::Debug;
use std::marker::PhantomData;

/// The tree of a `Vec`. It tries to do without each element, and then steps those that are left.
#[derive(Clone, Debug)]
pub struct VecValueTree<T> {
    elements: Vec<T>,
    least: usize,
    /// How many of the first elements the failure is known to need.
    needed: usize,
    /// The element that the last step took out.
    removed: Option<T>,
    turns: Turns,
}

impl<T> VecValueTree<T> {
    pub(crate) fn new(elements: Vec<T>, least: usize) -> Self {
        VecValueTree { elements, least, needed: 0, removed: None, turns: Turns::START }
    }
}

impl<T: ValueTree> ValueTree for VecValueTree<T> {
    type Value = Vec<T::Value>;

    fn current(&self) -> Self::Value {
        self.elements.iter().map(T::current).collect()
    }

    fn simplify(&mut self) -> bool {
        let len = self.elements.len();
        self.removed =
            (len > self.least.max(self.needed)).then(|| self.elements.remove(self.needed));
        self.removed.is_some() || self.turns.simplify(len, |at| self.elements[at].simplify())
    }

    fn complicate(&mut self) -> bool {
        let Some(element) = self.removed.take() else {
            return self.turns.complicate(|at| self.elements[at].complicate());
        };
        self.elements.insert(self.needed, element);
        self.needed += 1;
        true
    }
}

/// A kind of collection of `T`s.
pub trait Kind<T> {
    /// The collection.
    type Collection: FromIterator<T> + IntoIterator + Debug;
}

/// The tree of any other collection, which is made from a `Vec`.
#[derive(Clone, Debug)]
pub struct CollectionTree<T, K> {
    inner: VecValueTree<T>,
    least: usize,
    kind: PhantomData<K>,
}

impl<T, K> CollectionTree<T, K> {
    pub(crate) fn new(elements: Vec<T>, least: usize) -> Self {
        CollectionTree { inner: VecValueTree::new(elements, least), least, kind: PhantomData }
    }
}

impl<T: ValueTree, K: Kind<T::Value>> ValueTree for CollectionTree<T, K> {
    type Value = K::Collection;

    fn current(&self) -> K::Collection {
        self.inner.elements.iter().map(T::current).collect()
    }

    // In a set, a step may make two elements one.
    shrinks_within!(|tree, list| K::Collection::from_iter(list).into_iter().count() >= tree.least);
}

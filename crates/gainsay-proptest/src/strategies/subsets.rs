//! Several distinct members of a collection. Fewer are simpler.

use crate::collection::{SizeRange, VecValueTree};
use crate::drawing::choices::value_of;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use gainsay::{btree_sets, vecs};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

/// The tree of one member, which is kept or left out but never changed.
#[derive(Clone, Debug)]
pub struct Member<T>(T);

impl<T: Clone + Debug> ValueTree for Member<T> {
    type Value = T;

    fn current(&self) -> T {
        self.0.clone()
    }

    never_shrinks!();
}

/// Some positions below `count`, which is at least the greatest `size`.
pub(super) fn positions(count: usize, size: &SizeRange) -> BTreeSet<usize> {
    value_of(&btree_sets(0..count.max(1)).len(size.start()..size.end_excl()))
}

/// Some of `items`, in their order.
///
/// # Panics
///
/// If `size` allows more than there are.
#[track_caller]
pub fn subsequence<T: Clone + 'static>(
    items: impl Into<Cow<'static, [T]>>,
    size: impl Into<SizeRange>,
) -> Subsequence<T> {
    let items = Arc::new(items.into());
    Subsequence { size: SizeRange::within(size, items.len()), items }
}

/// The strategy that [`subsequence`] gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct Subsequence<T: Clone + 'static> {
    items: Arc<Cow<'static, [T]>>,
    size: SizeRange,
}

/// The tree of a [`Subsequence`].
pub type SubsequenceValueTree<T> = VecValueTree<Member<T>>;

impl<T: Clone + Debug> Strategy for Subsequence<T> {
    type Tree = SubsequenceValueTree<T>;
    type Value = Vec<T>;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let positions = positions(self.items.len(), &self.size).into_iter();
        let members = positions.map(|at| Member(self.items[at].clone()));
        Ok(VecValueTree::new(members.collect(), self.size.start()))
    }
}

/// Some members of `range`, in any order.
///
/// # Panics
///
/// If `size` allows more than there are.
#[track_caller]
pub fn range_subset<T>(range: Range<T>, size: impl Into<SizeRange>) -> RangeSubset<T>
where
    Range<T>: ExactSizeIterator<Item = T>,
{
    RangeSubset { size: SizeRange::within(size, range.len()), range }
}

/// The strategy that [`range_subset`] gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct RangeSubset<T> {
    range: Range<T>,
    size: SizeRange,
}

/// The tree of a [`RangeSubset`].
pub type RangeSubsetValueTree<T> = VecValueTree<Member<T>>;

impl<T: Copy + Debug> Strategy for RangeSubset<T>
where
    Range<T>: ExactSizeIterator<Item = T>,
{
    type Tree = RangeSubsetValueTree<T>;
    type Value = Vec<T>;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let (min, max) = self.size.start_end_incl();
        let positions = value_of(&vecs(0..self.range.len().max(1)).len(min..=max).unique());
        let members = positions.into_iter().filter_map(|at| self.range.clone().nth(at));
        Ok(VecValueTree::new(members.map(Member).collect(), min))
    }
}

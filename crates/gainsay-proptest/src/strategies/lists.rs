//! Collections that may hold a value twice. The shorter is simpler.

use crate::collection::{SizeRange, VecValueTree};
use crate::strategy::{NewTree, Strategy};
use crate::test_runner::TestRunner;
use crate::trees::list::{CollectionTree, Kind};
use std::collections::{BinaryHeap, LinkedList, VecDeque};
use std::fmt::Debug;

/// A `Vec` of values of `element`.
#[track_caller]
pub fn vec<T: Strategy>(element: T, size: impl Into<SizeRange>) -> VecStrategy<T> {
    VecStrategy { element, size: SizeRange::checked(size) }
}

/// The strategy that [`vec()`] gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct VecStrategy<T> {
    element: T,
    size: SizeRange,
}

impl<T: Strategy> Strategy for VecStrategy<T> {
    type Tree = VecValueTree<T::Tree>;
    type Value = Vec<T::Value>;

    new_tree_is_a_draw!();

    fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(VecValueTree::new(runner.draw_list(&self.element, &self.size)?, self.size.start()))
    }
}

macro_rules! lists {
    ($($function:ident, $strategy:ident, $tree:ident: $list:ident of $bound:path;)*) => {$(
        #[doc = concat!("A `", stringify!($list), "` of values of `element`.")]
        #[track_caller]
        pub fn $function<T: Strategy<Value: $bound>>(
            element: T,
            size: impl Into<SizeRange>,
        ) -> $strategy<T> {
            $strategy(vec(element, size))
        }

        #[doc = concat!("The strategy that [`", stringify!($function), "`] gives.")]
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $strategy<T>(VecStrategy<T>);

        #[doc = concat!("The tree of a [`", stringify!($strategy), "`].")]
        pub type $tree<T> = CollectionTree<T, $list<()>>;

        impl<T: Debug + $bound> Kind<T> for $list<()> {
            type Collection = $list<T>;
        }

        impl<T: Strategy<Value: $bound>> Strategy for $strategy<T> {
            type Tree = $tree<T::Tree>;
            type Value = $list<T::Value>;

            new_tree_is_a_draw!();

            fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
                let VecStrategy { element, size } = &self.0;
                Ok(CollectionTree::new(runner.draw_list(element, size)?, size.start()))
            }
        }
    )*};
}

lists! {
    vec_deque, VecDequeStrategy, VecDequeValueTree: VecDeque of Sized;
    linked_list, LinkedListStrategy, LinkedListValueTree: LinkedList of Sized;
    binary_heap, BinaryHeapStrategy, BinaryHeapValueTree: BinaryHeap of Ord;
}

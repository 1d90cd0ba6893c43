//! The standard library's iterators.

use crate::arbitrary::Arbitrary;
use std::collections::{
    binary_heap, btree_map, btree_set, hash_map, hash_set, linked_list, vec_deque, BTreeMap,
    BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque,
};
use std::fmt::Debug;
use std::hash::Hash;
use std::iter::{self, Chain, Cloned, Cycle, Enumerate, Fuse, Peekable, Rev, Skip, Take, Zip};

mapped! {
    for[A: Arbitrary] <iter::Once<A>> from A: iter::once;
    for[A: Arbitrary + Clone] <iter::Repeat<A>> from A: iter::repeat;
    for[A: Arbitrary + Iterator + Clone] <Cycle<A>> from A: A::cycle;
    for[A: Arbitrary + Iterator] <Enumerate<A>> from A: A::enumerate;
    for[A: Arbitrary + Iterator] <Fuse<A>> from A: A::fuse;
    for[A: Arbitrary + Iterator<Item: Debug>] <Peekable<A>> from A: A::peekable;
    for[A: Arbitrary + DoubleEndedIterator] <Rev<A>> from A: A::rev;
    for['a, T: Clone + 'a, A: Arbitrary + Iterator<Item = &'a T>] <Cloned<A>> from A: A::cloned;
    for[A: Arbitrary + Iterator, B: Arbitrary + Iterator] <Zip<A, B>> from (A, B): |(a, b)| a.zip(b);
    for[A: Arbitrary + Iterator, B: Arbitrary + Iterator<Item = A::Item>] <Chain<A, B>> from (A, B):
        |(a, b)| a.chain(b);
}

extended! {
    for[A: Arbitrary + Iterator] <Skip<A>> with usize: |(items, count)| items.skip(count);
    for[A: Arbitrary + Iterator] <Take<A>> with usize: |(items, count)| items.take(count);
}

constant! {
    for[A] <iter::Empty<A>> = iter::empty();
}

macro_rules! into_iterators {
    ($(for[$($generics:tt)*] <$iterator:ty> from $collection:ty;)*) => {
        mapped!($(for[$($generics)*] <$iterator> from $collection: IntoIterator::into_iter;)*);
    };
}

into_iterators! {
    for[A: Arbitrary] <std::option::IntoIter<A>> from Option<A>;
    for[A: Arbitrary] <std::result::IntoIter<A>> from Result<A, ()>;
    for[A: Arbitrary] <std::vec::IntoIter<A>> from Vec<A>;
    for[A: Arbitrary] <vec_deque::IntoIter<A>> from VecDeque<A>;
    for[A: Arbitrary] <linked_list::IntoIter<A>> from LinkedList<A>;
    for[A: Arbitrary + Ord] <binary_heap::IntoIter<A>> from BinaryHeap<A>;
    for[A: Arbitrary + Ord] <btree_set::IntoIter<A>> from BTreeSet<A>;
    for[A: Arbitrary + Hash + Eq] <hash_set::IntoIter<A>> from HashSet<A>;
    for[K: Arbitrary + Ord, V: Arbitrary] <btree_map::IntoIter<K, V>> from BTreeMap<K, V>;
    for[K: Arbitrary + Hash + Eq, V: Arbitrary] <hash_map::IntoIter<K, V>> from HashMap<K, V>;
}

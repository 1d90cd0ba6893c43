//! Collections. Their parameters begin with their size.

use crate::arbitrary::Arbitrary;
use crate::collection::*;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;

macro_rules! collections {
    ($($collection:ident, $function:ident, $strategy:ident, [$($bound:tt)*];)*) => {$(
        arbitrary! {
            for[A: Arbitrary + $($bound)*] <$collection<A>>
            |(size, element): (SizeRange, A::Parameters)| -> $strategy<A::Strategy> {
                $function(A::arbitrary_with(element), size)
            }
        }
    )*};
}

collections! {
    Vec, vec, VecStrategy, [];
    VecDeque, vec_deque, VecDequeStrategy, [];
    LinkedList, linked_list, LinkedListStrategy, [];
    BinaryHeap, binary_heap, BinaryHeapStrategy, [Ord];
    BTreeSet, btree_set, BTreeSetStrategy, [Ord];
    HashSet, hash_set, HashSetStrategy, [Hash + Eq];
}

arbitrary! {
    for[K: Arbitrary + Ord, V: Arbitrary] <BTreeMap<K, V>>
    |(size, key, value): (SizeRange, K::Parameters, V::Parameters)|
        -> BTreeMapStrategy<K::Strategy, V::Strategy> {
        btree_map(K::arbitrary_with(key), V::arbitrary_with(value), size)
    }

    for[K: Arbitrary + Hash + Eq, V: Arbitrary] <HashMap<K, V>>
    |(size, key, value): (SizeRange, K::Parameters, V::Parameters)|
        -> HashMapStrategy<K::Strategy, V::Strategy> {
        hash_map(K::arbitrary_with(key), V::arbitrary_with(value), size)
    }
}

converted! {
    for[A: Arbitrary] <Box<[A]>> from Vec<A>;
    for[A: Arbitrary] <Rc<[A]>> from Vec<A>;
    for[A: Arbitrary] <Arc<[A]>> from Vec<A>;
}

constant! {
    for[H: Default + Hasher] <BuildHasherDefault<H>> = BuildHasherDefault::default();
}

made! {
    <DefaultHasher> by DefaultHasher::new;
    <RandomState> by RandomState::new;
}

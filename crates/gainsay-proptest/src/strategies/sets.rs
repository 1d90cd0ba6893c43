//! Sets and maps, which are gainsay's with a tree for each key and value.

use crate::collection::SizeRange;
use crate::drawing::lending::take_back;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::trees::list::{CollectionTree, Kind};
use crate::tuple::TupleValueTree;
use gainsay::{compose, Generator};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// A tree that compares as its value does.
struct Key<T: ValueTree>(T::Value, T);

impl<T: ValueTree<Value: Eq>> PartialEq for Key<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: ValueTree<Value: Eq>> Eq for Key<T> {}

impl<T: ValueTree<Value: Ord>> PartialOrd for Key<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: ValueTree<Value: Ord>> Ord for Key<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T: ValueTree<Value: Hash>> Hash for Key<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

fn trees<'a, 'r, S: Strategy>(
    strategy: &'a S,
    runner: &'a RefCell<&'r mut TestRunner>,
) -> impl Generator<Value = S::Tree> + use<'a, 'r, S> {
    compose(move |source| runner.borrow_mut().generate_from(source, strategy, |tree| tree))
}

fn key<T: ValueTree>(tree: T) -> Key<T> {
    Key(tree.current(), tree)
}

macro_rules! sets {
    ($function:ident, $strategy:ident, $tree:ident: $set:ident by $generator:ident of $($bound:tt)*) => {
        #[doc = concat!("A `", stringify!($set), "` of values of `element`.")]
        #[track_caller]
        pub fn $function<T: Strategy<Value: $($bound)*>>(
            element: T,
            size: impl Into<SizeRange>,
        ) -> $strategy<T> {
            $strategy { element, size: SizeRange::checked(size) }
        }

        #[doc = concat!("The strategy that [`", stringify!($function), "`] gives.")]
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $strategy<T> {
            element: T,
            size: SizeRange,
        }

        #[doc = concat!("The tree of a [`", stringify!($strategy), "`].")]
        pub type $tree<T> = CollectionTree<T, $set<()>>;

        impl<T: Debug + $($bound)*> Kind<T> for $set<()> {
            type Collection = $set<T>;
        }

        impl<T: Strategy<Value: $($bound)*>> Strategy for $strategy<T> {
            type Tree = $tree<T::Tree>;
            type Value = $set<T::Value>;

            new_tree_is_a_draw!();

            fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
                let (runner, (min, max)) = (RefCell::new(runner), self.size.start_end_incl());
                let sets = gainsay::$generator(trees(&self.element, &runner).map(key)).len(min..=max);
                let set = take_back(|source| sets.generate(source));
                Ok(CollectionTree::new(set.into_iter().map(|key| key.1).collect(), min))
            }
        }
    };
}

sets!(hash_set, HashSetStrategy, HashSetValueTree: HashSet by hash_sets of Hash + Eq);
sets!(btree_set, BTreeSetStrategy, BTreeSetValueTree: BTreeSet by btree_sets of Ord);

macro_rules! maps {
    ($function:ident, $strategy:ident, $tree:ident: $map:ident by $generator:ident of $($bound:tt)*) => {
        #[doc = concat!("A `", stringify!($map), "` from values of `key` to values of `value`.")]
        #[track_caller]
        pub fn $function<K: Strategy<Value: $($bound)*>, V: Strategy>(
            key: K,
            value: V,
            size: impl Into<SizeRange>,
        ) -> $strategy<K, V> {
            $strategy { key, value, size: SizeRange::checked(size) }
        }

        #[doc = concat!("The strategy that [`", stringify!($function), "`] gives.")]
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $strategy<K, V> {
            key: K,
            value: V,
            size: SizeRange,
        }

        #[doc = concat!("The tree of a [`", stringify!($strategy), "`].")]
        pub type $tree<K, V> = CollectionTree<TupleValueTree<(K, V)>, $map<(), ()>>;

        impl<K: Debug + $($bound)*, V: Debug> Kind<(K, V)> for $map<(), ()> {
            type Collection = $map<K, V>;
        }

        impl<K: Strategy<Value: $($bound)*>, V: Strategy> Strategy for $strategy<K, V> {
            type Tree = $tree<K::Tree, V::Tree>;
            type Value = $map<K::Value, V::Value>;

            new_tree_is_a_draw!();

            fn __generate(&self, runner: &mut TestRunner) -> NewTree<Self> {
                let (runner, (min, max)) = (RefCell::new(runner), self.size.start_end_incl());
                let (keys, values) = (trees(&self.key, &runner).map(key), trees(&self.value, &runner));
                let maps = gainsay::$generator(keys, values).len(min..=max);
                let map = take_back(|source| maps.generate(source));
                let entries = map.into_iter().map(|(key, value)| TupleValueTree::new((key.1, value)));
                Ok(CollectionTree::new(entries.collect(), min))
            }
        }
    };
}

maps!(hash_map, HashMapStrategy, HashMapValueTree: HashMap by hash_maps of Hash + Eq);
maps!(btree_map, BTreeMapStrategy, BTreeMapValueTree: BTreeMap by btree_maps of Ord);

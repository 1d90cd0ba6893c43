//! The default strategy of a container, for contents that come from a given strategy.

use super::io::capacity;
use super::wrappers::{bound, inclusive_range, range, BOUNDED};
use crate::arbitrary::{any, any_with, Arbitrary};
use crate::collection::{self, SizeRange};
use crate::option::{self, Probability};
use crate::result::maybe_ok_weighted;
use crate::strategy::{BoxedStrategy, Strategy};
use std::borrow::{Borrow, Cow};
use std::cell::{Cell, RefCell, UnsafeCell};
use std::collections::{
    binary_heap, btree_map, btree_set, hash_map, hash_set, linked_list, vec_deque, BTreeMap,
    BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque,
};
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;
use std::io::{self, BufRead, Read, Write};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::{cmp, iter, mem, num, ops, panic};

/// A container of `A`s.
pub trait ArbitraryF1<A: Debug>: Debug + Sized {
    /// What [`lift1_with`](Self::lift1_with) takes beside the strategy.
    type Parameters: Default;

    /// Containers of values of `contents`.
    fn lift1_with<AS>(contents: AS, parameters: Self::Parameters) -> BoxedStrategy<Self>
    where
        AS: Strategy<Value = A> + 'static;

    /// The same, with the default parameters.
    fn lift1<AS>(contents: AS) -> BoxedStrategy<Self>
    where
        AS: Strategy<Value = A> + 'static,
    {
        Self::lift1_with(contents, Default::default())
    }
}

/// A container of `A`s and `B`s.
pub trait ArbitraryF2<A: Debug, B: Debug>: Debug + Sized {
    /// What [`lift2_with`](Self::lift2_with) takes beside the strategies.
    type Parameters: Default;

    /// Containers of values of `first` and `second`.
    fn lift2_with<AS, BS>(
        first: AS,
        second: BS,
        parameters: Self::Parameters,
    ) -> BoxedStrategy<Self>
    where
        AS: Strategy<Value = A> + 'static,
        BS: Strategy<Value = B> + 'static;

    /// The same, with the default parameters.
    fn lift2<AS, BS>(first: AS, second: BS) -> BoxedStrategy<Self>
    where
        AS: Strategy<Value = A> + 'static,
        BS: Strategy<Value = B> + 'static,
    {
        Self::lift2_with(first, second, Default::default())
    }
}

/// Each row has the bounds of `A`, other generic parameters, the container, and its strategy.
macro_rules! lifted {
    ($([$($bounds:tt)*] $type:ty = |$a:ident, $parameters:tt: $parameters_type:ty| $body:expr;)*) => {$(
        impl<A: Debug + $($bounds)*> ArbitraryF1<A> for $type {
            type Parameters = $parameters_type;

            fn lift1_with<AS>($a: AS, $parameters: Self::Parameters) -> BoxedStrategy<Self>
            where
                AS: Strategy<Value = A> + 'static,
            {
                $body.boxed()
            }
        }
    )*};
}

/// As `lifted`, for a container that a function makes of one value.
macro_rules! wrapped {
    ($([$($bounds:tt)*] $type:ty = $wrap:expr;)*) => {
        lifted!($(['static + $($bounds)*] $type = |a, _: ()| a.prop_map($wrap);)*);
    };
}

wrapped! {
    [] Box<A> = Box::new;
    [] Rc<A> = Rc::new;
    [] Arc<A> = Arc::new;
    [Copy] Cell<A> = Cell::new;
    [] RefCell<A> = RefCell::new;
    [] UnsafeCell<A> = UnsafeCell::new;
    [] Mutex<A> = Mutex::new;
    [] RwLock<A> = RwLock::new;
    [Borrow<B>, B: ToOwned<Owned = A> + Debug + ?Sized] Cow<'static, B> = Cow::Owned;
    [] cmp::Reverse<A> = cmp::Reverse;
    [] num::Wrapping<A> = num::Wrapping;
    [] num::Saturating<A> = num::Saturating;
    [] panic::AssertUnwindSafe<A> = panic::AssertUnwindSafe;
    [] mem::Discriminant<A> = |value| mem::discriminant(&value);
    [] Result<A, Infallible> = Ok;
    [] ops::RangeFrom<A> = |start| start..;
    [] ops::RangeTo<A> = |end| ..end;
    [] ops::RangeToInclusive<A> = |end| ..=end;
    [] iter::Once<A> = iter::once;
    [Clone] iter::Repeat<A> = iter::repeat;
    [Iterator + Clone] iter::Cycle<A> = A::cycle;
    [Iterator] iter::Enumerate<A> = A::enumerate;
    [Iterator] iter::Fuse<A> = A::fuse;
    [Iterator<Item: Debug>] iter::Peekable<A> = A::peekable;
    [DoubleEndedIterator] iter::Rev<A> = A::rev;
    [Iterator<Item = &'static T>, T: Clone + 'static] iter::Cloned<A> = A::cloned;
    [] io::Cursor<A> = io::Cursor::new;
    [BufRead] io::Lines<A> = A::lines;
}

fn pairs<S: Strategy>(strategy: S) -> (Rc<S>, Rc<S>) {
    let shared = Rc::new(strategy);
    (shared.clone(), shared)
}

lifted! {
    [] Option<A> = |a, of_some: Probability| option::weighted(of_some, a);
    [, E: Arbitrary<Strategy: 'static>] Result<A, E> =
        |a, (of_ok, err): (Probability, E::Parameters)| maybe_ok_weighted(of_ok, a, any_with::<E>(err));
    ['static] ops::Bound<A> = |a, _: ()| option::weighted(BOUNDED, (a, any::<bool>())).prop_map(bound);
    [PartialOrd] ops::Range<A> = |a, _: ()| pairs(a).prop_map(|ends| range(ends));
    [PartialOrd] ops::RangeInclusive<A> = |a, _: ()| pairs(a).prop_map(|ends| inclusive_range(ends));

    [] Vec<A> = |a, size: SizeRange| collection::vec(a, size);
    [] VecDeque<A> = |a, size: SizeRange| collection::vec_deque(a, size);
    [] LinkedList<A> = |a, size: SizeRange| collection::linked_list(a, size);
    [Ord] BinaryHeap<A> = |a, size: SizeRange| collection::binary_heap(a, size);
    [Ord] BTreeSet<A> = |a, size: SizeRange| collection::btree_set(a, size);
    [Hash + Eq] HashSet<A> = |a, size: SizeRange| collection::hash_set(a, size);
    [, K: Arbitrary + Ord + 'static] BTreeMap<K, A> =
        |a, (size, key): (SizeRange, K::Parameters)| collection::btree_map(any_with::<K>(key), a, size);
    [, K: Arbitrary + Hash + Eq + 'static] HashMap<K, A> =
        |a, (size, key): (SizeRange, K::Parameters)| collection::hash_map(any_with::<K>(key), a, size);

    [Iterator] iter::Skip<A> = |a, _: ()| (a, any::<usize>()).prop_map(|(a, count)| a.skip(count));
    [Iterator] iter::Take<A> = |a, _: ()| (a, any::<usize>()).prop_map(|(a, count)| a.take(count));
    ['static + Iterator, B: Arbitrary + Iterator + 'static] iter::Zip<B, A> =
        |a, b: B::Parameters| (any_with::<B>(b), a).prop_map(|(b, a)| b.zip(a));
    ['static + Iterator, B: Arbitrary + Iterator<Item = A::Item> + 'static] iter::Chain<B, A> =
        |a, b: B::Parameters| (any_with::<B>(b), a).prop_map(|(b, a)| b.chain(a));

    [Read] io::BufReader<A> = |a, _: ()| (a, any::<Option<u16>>())
        .prop_map(|(a, size)| io::BufReader::with_capacity(capacity(size), a));
    [Write] io::BufWriter<A> = |a, _: ()| (a, any::<Option<u16>>())
        .prop_map(|(a, size)| io::BufWriter::with_capacity(capacity(size), a));
    [Write] io::LineWriter<A> = |a, _: ()| (a, any::<Option<u16>>())
        .prop_map(|(a, size)| io::LineWriter::with_capacity(capacity(size), a));
    [BufRead] io::Split<A> = |a, _: ()| (a, any::<u8>()).prop_map(|(a, byte)| a.split(byte));
    [Read] io::Take<A> = |a, _: ()| (a, any::<u64>()).prop_map(|(a, limit)| a.take(limit));
}

/// As `lifted`, for the iterator of a container that is lifted above.
macro_rules! iterated {
    ($([$($bounds:tt)*] $type:ty = $container:ty;)*) => {
        lifted!($(
            ['static + $($bounds)*] $type = |a, parameters: <$container as ArbitraryF1<A>>::Parameters|
                <$container>::lift1_with(a, parameters).prop_map(IntoIterator::into_iter);
        )*);
    };
}

iterated! {
    [] std::option::IntoIter<A> = Option<A>;
    [] std::vec::IntoIter<A> = Vec<A>;
    [] vec_deque::IntoIter<A> = VecDeque<A>;
    [] linked_list::IntoIter<A> = LinkedList<A>;
    [Ord] binary_heap::IntoIter<A> = BinaryHeap<A>;
    [Ord] btree_set::IntoIter<A> = BTreeSet<A>;
    [Hash + Eq] hash_set::IntoIter<A> = HashSet<A>;
    [, K: Arbitrary + Hash + Eq + 'static] hash_map::IntoIter<K, A> = HashMap<K, A>;
}

lifted! {
    ['static] std::result::IntoIter<A> = |a, of_ok: Probability|
        maybe_ok_weighted(of_ok, a, any::<()>()).prop_map(Result::into_iter);
}

/// Each row has the bounds of `A`, those of `B`, the container, and its strategy.
macro_rules! lifted_twice {
    ($(
        [$($a_bounds:tt)*] [$($b_bounds:tt)*] $type:ty =
        |$a:ident, $b:ident, $parameters:tt: $parameters_type:ty| $body:expr;
    )*) => {$(
        impl<A: Debug + $($a_bounds)*, B: Debug + $($b_bounds)*> ArbitraryF2<A, B> for $type {
            type Parameters = $parameters_type;

            fn lift2_with<AS, BS>($a: AS, $b: BS, $parameters: Self::Parameters) -> BoxedStrategy<Self>
            where
                AS: Strategy<Value = A> + 'static,
                BS: Strategy<Value = B> + 'static,
            {
                $body.boxed()
            }
        }
    )*};
}

lifted_twice! {
    [] [] Result<A, B> = |a, b, of_ok: Probability| maybe_ok_weighted(of_ok, a, b);
    [Iterator] [Iterator] iter::Zip<A, B> = |a, b, _: ()| (a, b).prop_map(|(a, b)| a.zip(b));
    [Iterator] [Iterator<Item = A::Item>] iter::Chain<A, B> =
        |a, b, _: ()| (a, b).prop_map(|(a, b)| a.chain(b));
    [Ord] [] BTreeMap<A, B> = |a, b, size: SizeRange| collection::btree_map(a, b, size);
    [Hash + Eq] [] HashMap<A, B> = |a, b, size: SizeRange| collection::hash_map(a, b, size);
    [Ord + 'static] ['static] btree_map::IntoIter<A, B> =
        |a, b, size: SizeRange| collection::btree_map(a, b, size).prop_map(BTreeMap::into_iter);
    [Hash + Eq + 'static] ['static] hash_map::IntoIter<A, B> =
        |a, b, size: SizeRange| collection::hash_map(a, b, size).prop_map(HashMap::into_iter);
}

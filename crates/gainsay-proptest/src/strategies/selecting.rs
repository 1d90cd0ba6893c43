//! One member of a collection. The first is the simplest.

use crate::adapters::{from_generator, FromGenerator};
use crate::arbitrary::Arbitrary;
use crate::drawing::lending::with_tape;
use crate::drawing::refuse_empty;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::trees::bisection::Bisection;
use crate::trees::generated::GeneratedTree;
use gainsay::generators::{Any, Map};
use gainsay::Generator;
use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

/// One of `items`, which is a `Vec` or a static slice.
#[track_caller]
pub fn select<T: Clone + Debug + 'static>(items: impl Into<Cow<'static, [T]>>) -> Select<T> {
    let items = items.into();
    if items.is_empty() {
        refuse_empty(format_args!("collection to select from"));
    }
    Select(Arc::new(items))
}

/// The strategy that [`select`] gives.
#[derive(Clone, Debug)]
#[must_use]
pub struct Select<T: Clone + 'static>(Arc<Cow<'static, [T]>>);

impl<T: Clone + Debug> Strategy for Select<T> {
    type Tree = SelectValueTree<T>;
    type Value = T;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let position = Bisection::new(with_tape(|tape| tape.pick(self.0.len(), 0)));
        Ok(SelectValueTree { items: self.0.clone(), position })
    }
}

/// The tree of a [`Select`].
#[derive(Clone, Debug)]
pub struct SelectValueTree<T: Clone + 'static> {
    items: Arc<Cow<'static, [T]>>,
    position: Bisection<usize>,
}

impl<T: Clone + Debug> ValueTree for SelectValueTree<T> {
    type Value = T;

    fn current(&self) -> T {
        self.items[self.position.current()].clone()
    }

    shrinks_as!(position);
}

/// A position in a collection whose length is not known yet. Get one from `any::<Index>()`.
///
/// It wraps around, so a small one keeps its element while the collection shrinks.
#[derive(Clone, Copy, Debug)]
pub struct Index(u64);

impl Index {
    /// The position in a collection of `len` elements.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[track_caller]
    pub fn index(&self, len: usize) -> usize {
        assert!(len > 0, "An `Index` was used on an empty collection. Check for that first.");
        (self.0 % len as u64) as usize
    }

    /// The element at this position. The slice must not be empty.
    #[track_caller]
    pub fn get<'a, T>(&self, slice: &'a [T]) -> &'a T {
        &slice[self.index(slice.len())]
    }

    /// As [`get`](Self::get), to change the element.
    #[track_caller]
    pub fn get_mut<'a, T>(&self, slice: &'a mut [T]) -> &'a mut T {
        &mut slice[self.index(slice.len())]
    }
}

impl AsRef<Index> for Index {
    fn as_ref(&self) -> &Index {
        self
    }
}

/// An [`Index`] for anything that can be iterated. Get one from `any::<Selector>()`.
#[derive(Clone, Debug)]
pub struct Selector(u64);

impl Selector {
    /// One of `items`, which are iterated to their end.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[track_caller]
    pub fn select<T: IntoIterator>(&self, items: T) -> T::Item {
        self.try_select(items).expect("a `Selector` was given no items. Use `try_select`")
    }

    /// As [`select`](Self::select), but `None` if there are none.
    pub fn try_select<T: IntoIterator>(&self, items: T) -> Option<T::Item> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(Index(self.0).index(items.len())))
    }
}

macro_rules! positions {
    ($($value:ident, $strategy:ident, $tree:ident;)*) => {$(
        #[doc = concat!("The strategy of `any::<", stringify!($value), ">()`.")]
        pub type $strategy = FromGenerator<Positions<$value>>;

        #[doc = concat!("The tree of a [`", stringify!($strategy), "`].")]
        pub type $tree = GeneratedTree<Positions<$value>>;

        impl Arbitrary for $value {
            type Parameters = ();
            type Strategy = $strategy;

            fn arbitrary_with((): ()) -> $strategy {
                from_generator(gainsay::any().map($value as fn(u64) -> $value))
            }
        }
    )*};
}

type Positions<T> = Map<Any<u64>, fn(u64) -> T>;

positions! {
    Index, IndexStrategy, IndexValueTree;
    Selector, SelectorStrategy, SelectorValueTree;
}

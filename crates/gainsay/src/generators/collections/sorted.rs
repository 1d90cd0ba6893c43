//! Lists in order. The choices are those of the list before it is sorted.

use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::macros::opaque_debug;
use crate::generators::{IntoLengths, Unique, UniqueBy, Vecs};
use crate::{Generator, Source};
use std::cmp::Ordering;

/// The generator that [`Vecs::sorted`] and [`Vecs::sorted_by`] give.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Sorted;
///
/// let times: Sorted<_, _> = vecs(1.0..9.0).sorted_by(f64::total_cmp).len(2);
/// assert_eq!(Property::new("times").find(times, |xs| xs[0] != xs[1]), Some(vec![1.0, 2.0]));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sorted<L, C> {
    lists: L,
    compare: C,
}

opaque_debug!(Sorted<L, C>);

impl<T, L: Generator<Value = Vec<T>>, C: Fn(&T, &T) -> Ordering> Generator for Sorted<L, C> {
    type Value = Vec<T>;

    fn generate(&self, source: &mut Source) -> Vec<T> {
        let mut values = self.lists.generate(source);
        values.sort_by(&self.compare);
        values
    }

    fn ungenerate(&self, values: &Vec<T>, sink: &mut Sink) -> Inverted {
        self.lists.ungenerate(values, sink)?;
        let is_sorted = values.is_sorted_by(|first, second| (self.compare)(first, second).is_le());
        if is_sorted { Ok(()) } else { Err(CannotMake::new("it is not sorted")) }
    }
}

type Natural<T> = fn(&T, &T) -> Ordering;

macro_rules! sortable {
    ($lists:ident<G $(, $key:ident)?> $(, #[$example:meta])*) => {
        impl<G: Generator $(, $key)?> $lists<G $(, $key)?> {
            /// Puts the elements in ascending order.
            $(#[$example])*
            pub fn sorted(self) -> Sorted<Self, Natural<G::Value>>
            where
                G::Value: Ord,
            {
                self.sorted_by(Ord::cmp)
            }

            /// Puts the elements in the order of `compare`, as in `.sorted_by(f64::total_cmp)`.
            /// See [`Sorted`] for an example.
            pub fn sorted_by<C>(self, compare: C) -> Sorted<Self, C>
            where
                C: Fn(&G::Value, &G::Value) -> Ordering,
            {
                Sorted { lists: self, compare }
            }
        }

        impl<G $(, $key)?, C> Sorted<$lists<G $(, $key)?>, C> {
            /// Sets the length, as [`Vecs::len`] does.
            #[track_caller]
            pub fn len(self, lengths: impl IntoLengths) -> Self {
                Sorted { lists: self.lists.len(lengths), ..self }
            }
        }
    };
}

sortable!(
    Vecs<G>,
    #[doc = "
```
# use gainsay::prelude::*;
let rising = vecs(-9..=9).unique().sorted().len(3);
assert_eq!(Property::new(\"sorted\").find(rising, |_| true), Some(vec![-1, 0, 1]));
```"]
);
sortable!(Unique<G>);
sortable!(UniqueBy<G, F>);

use super::distinct::Distinct;
use crate::generators::any;
use crate::generators::arguments::lengths::{IntoLengths, Lengths};
use crate::generators::inverse::{Inverted, Sink};
use crate::generators::shape::Shape;
use crate::{Generate, Generator, IntoGenerator, Source};
use gainsay_engine::Site;
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, Hash};
use std::panic::Location;

/// Hash sets of values of `element`. The simplest is empty.
///
/// A hash set iterates in another order in each run, so a failure that depends on the order is
/// flaky. [`btree_sets`] has no such trouble.
///
/// ```
/// # use gainsay::prelude::*;
/// let sets = hash_sets(1..100).len(3..);
/// assert_eq!(Property::new("hash_sets").find(sets, |_| true), Some([1, 2, 3].into()));
/// ```
#[track_caller]
pub fn hash_sets<G: IntoGenerator<Value: Eq + Hash>>(element: G) -> HashSets<G::Generator> {
    HashSets { element: element.into_generator(), lengths: Lengths::ANY, site: Location::caller() }
}

/// Ordered sets of values of `element`. The simplest is empty.
///
/// ```
/// # use gainsay::prelude::*;
/// let letters = Property::new("btree_sets").find(btree_sets(chars()), |set| set.len() > 1);
/// assert_eq!(letters, Some(['a', 'b'].into()));
/// ```
#[track_caller]
pub fn btree_sets<G: IntoGenerator<Value: Ord>>(element: G) -> BTreeSets<G::Generator> {
    BTreeSets { element: element.into_generator(), lengths: Lengths::ANY, site: Location::caller() }
}

macro_rules! sets {
    ($name:ident, $function:ident, $set:ident<T $(, $hasher:ident)?>, $($bounds:tt)*) => {
        #[doc = concat!("The generator that [`", stringify!($function), "`] gives.")]
        ///
        /// ```
        /// # use gainsay::prelude::*;
        #[doc = concat!(" use gainsay::generators::", stringify!($name), ";")]
        ///
        #[doc = concat!(" let few: ", stringify!($name), "<_> = ", stringify!($function), "(any::<u8>()).len(1..=3);")]
        /// ```
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name<G> {
            element: G,
            lengths: Lengths,
            site: Site,
        }

        impl<G> $name<G> {
            /// Sets the size, as in `.len(3)`, `.len(1..)` or `.len(0..=10)`. A least size that the
            /// elements cannot fill is a usage error.
            #[track_caller]
            pub fn len(self, lengths: impl IntoLengths) -> Self {
                $name { lengths: lengths.into_lengths(), site: Location::caller(), ..self }
            }
        }

        impl<T: $($bounds)*, G: Generator<Value = T>> $name<G> {
            fn fill<$($hasher: BuildHasher + Default)?>(
                &self,
                source: &mut Source,
            ) -> $set<T $(, $hasher)?> {
                let mut set = <$set<T $(, $hasher)?>>::default();
                let mut list = Distinct::elements::<T>(source, self.lengths, self.site);
                while let Some(value) = list.next(source, &self.element, |new| !set.contains(new)) {
                    set.insert(value);
                }
                set
            }

            fn undraw<$($hasher)?>(&self, set: &$set<T $(, $hasher)?>, sink: &mut Sink) -> Inverted {
                let mut elements = set.iter();
                sink.members(self.lengths, set.len(), &mut |sink| {
                    let element = elements.next().expect("it has that many");
                    sink.part(&self.element, element).map_err(|error| error.within("[an element]"))
                })
            }
        }

        impl<G: Generator<Value: $($bounds)*>> Generator for $name<G> {
            type Value = $set<G::Value>;

            fn generate(&self, source: &mut Source) -> Self::Value {
                self.fill(source)
            }

            fn ungenerate(&self, value: &Self::Value, sink: &mut Sink) -> Inverted {
                self.undraw(value, sink)
            }
        }

        impl<T: Generate + $($bounds)* $(, $hasher: BuildHasher + Default)?> Generate
            for $set<T $(, $hasher)?>
        {
            fn generate(source: &mut Source) -> Self {
                $function(any::<T>()).fill(source)
            }

            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                $function(any::<T>()).undraw(value, sink)
            }

            fn __shape() -> Shape {
                T::__shape().optional()
            }
        }
    };
}

sets!(HashSets, hash_sets, HashSet<T, S>, Eq + Hash);
sets!(BTreeSets, btree_sets, BTreeSet<T>, Ord);

use super::distinct::Distinct;
use crate::generators::any;
use crate::generators::arguments::lengths::{IntoLengths, Lengths};
use crate::generators::inverse::{Inverted, Sink};
use crate::generators::shape::Shape;
use crate::{Generate, Generator, IntoGenerator, Source};
use gainsay_engine::Site;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::panic::Location;

/// Hash maps from `keys` to `values`. The simplest is empty.
///
/// A hash map iterates in another order in each run, so a failure that depends on the order is
/// flaky. [`btree_maps`] has no such trouble.
///
/// ```
/// # use gainsay::prelude::*;
/// let stock = hash_maps(matching("[A-Z]{2}"), 1..100).len(1..);
/// assert_eq!(Property::new("hash_maps").find(stock, |_| true), Some([("AA".into(), 1)].into()));
/// ```
#[track_caller]
pub fn hash_maps<K: IntoGenerator<Value: Eq + Hash>, V: IntoGenerator>(
    keys: K,
    values: V,
) -> HashMaps<K::Generator, V::Generator> {
    let (keys, values) = (keys.into_generator(), values.into_generator());
    HashMaps { keys, values, lengths: Lengths::ANY, site: Location::caller() }
}

/// Ordered maps from `keys` to `values`. The simplest is empty.
///
/// ```
/// # use gainsay::prelude::*;
/// let flags = btree_maps(0..10, any::<bool>()).len(2);
/// let simplest = Property::new("btree_maps").find(flags, |_| true);
/// assert_eq!(simplest, Some([(0, false), (1, false)].into()));
/// ```
#[track_caller]
pub fn btree_maps<K: IntoGenerator<Value: Ord>, V: IntoGenerator>(
    keys: K,
    values: V,
) -> BTreeMaps<K::Generator, V::Generator> {
    let (keys, values) = (keys.into_generator(), values.into_generator());
    BTreeMaps { keys, values, lengths: Lengths::ANY, site: Location::caller() }
}

macro_rules! maps {
    ($name:ident, $function:ident, $map:ident<K, V $(, $hasher:ident)?>, $($bounds:tt)*) => {
        #[doc = concat!("The generator that [`", stringify!($function), "`] gives.")]
        ///
        /// ```
        /// # use gainsay::prelude::*;
        #[doc = concat!(" use gainsay::generators::", stringify!($name), ";")]
        ///
        #[doc = concat!(" let few: ", stringify!($name), "<_, _> = ", stringify!($function), "(any::<u8>(), strings()).len(1..=3);")]
        /// ```
        #[derive(Clone, Debug)]
        #[must_use]
        pub struct $name<K, V> {
            keys: K,
            values: V,
            lengths: Lengths,
            site: Site,
        }

        impl<K, V> $name<K, V> {
            /// Sets the size, as in `.len(3)`, `.len(1..)` or `.len(0..=10)`. A least size that the
            /// keys cannot fill is a usage error.
            #[track_caller]
            pub fn len(self, lengths: impl IntoLengths) -> Self {
                $name { lengths: lengths.into_lengths(), site: Location::caller(), ..self }
            }
        }

        impl<K: Generator<Value: $($bounds)*>, V: Generator> $name<K, V> {
            fn fill<$($hasher: BuildHasher + Default)?>(
                &self,
                source: &mut Source,
            ) -> $map<K::Value, V::Value $(, $hasher)?> {
                let mut map = <$map<K::Value, V::Value $(, $hasher)?>>::default();
                let mut list =
                    Distinct::entries::<K::Value, V::Value>(source, self.lengths, self.site);
                while let Some(key) = list.next(source, &self.keys, |new| !map.contains_key(new)) {
                    map.insert(key, source.draw_at(&self.values, self.site));
                }
                map
            }

            fn undraw<$($hasher)?>(
                &self,
                map: &$map<K::Value, V::Value $(, $hasher)?>,
                sink: &mut Sink,
            ) -> Inverted {
                let mut entries = map.iter();
                sink.members(self.lengths, map.len(), &mut |sink| {
                    let (key, value) = entries.next().expect("it has that many");
                    sink.part(&self.keys, key).map_err(|error| error.within("[a key]"))?;
                    sink.part(&self.values, value).map_err(|error| error.within("[a value]"))
                })
            }
        }

        impl<K: Generator<Value: $($bounds)*>, V: Generator> Generator for $name<K, V> {
            type Value = $map<K::Value, V::Value>;

            fn generate(&self, source: &mut Source) -> Self::Value {
                self.fill(source)
            }

            fn ungenerate(&self, value: &Self::Value, sink: &mut Sink) -> Inverted {
                self.undraw(value, sink)
            }
        }

        impl<K: Generate + $($bounds)*, V: Generate $(, $hasher: BuildHasher + Default)?> Generate
            for $map<K, V $(, $hasher)?>
        {
            fn generate(source: &mut Source) -> Self {
                $function(any::<K>(), any::<V>()).fill(source)
            }

            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                $function(any::<K>(), any::<V>()).undraw(value, sink)
            }

            fn __shape() -> Shape {
                <(K, V)>::__shape().optional()
            }
        }
    };
}

maps!(HashMaps, hash_maps, HashMap<K, V, S>, Eq + Hash);
maps!(BTreeMaps, btree_maps, BTreeMap<K, V>, Ord);

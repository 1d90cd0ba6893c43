//! The types of the built-in generators, and the traits of what their functions take.
//!
//! The functions themselves, such as [`vecs`], are at the crate's root, and the usual ones are in
//! the [prelude](crate::prelude). Look here for a generator's options, such as [`Vecs::len`].
//!
//! A generator is `Clone` where its parts are, and a reference to one is a generator too. The
//! traits are sealed: use them as bounds.
//!
//! ```
//! use gainsay::generators::{IntoLengths, Strings};
//! use gainsay::prelude::*;
//!
//! fn digits(lengths: impl IntoLengths) -> Strings {
//!     strings().alphabet('0'..='9').len(lengths)
//! }
//!
//! let pin = digits(4);
//! let simplest = Property::new("pins").find((&pin, &pin), |(old, new)| old != new).unwrap();
//! assert_eq!(simplest, ("0000".into(), "0001".into()));
//! ```

mod alphabet;
mod any;
mod bridges;
pub(crate) mod combinators;
mod distinct;
mod durations;
mod ecosystem;
mod floats;
mod functions;
pub(crate) mod generate;
pub(crate) mod generator;
mod index;
pub(crate) mod into_generator;
mod ints;
mod just;
mod lengths;
pub(crate) mod macros;
mod maps;
#[cfg(feature = "regex")]
mod matching;
mod one_of;
mod options;
mod permutations;
mod ranges;
mod recursive;
mod select;
mod sets;
#[doc(hidden)]
pub(crate) mod shape;
mod sorted;
pub(crate) mod source;
mod standard;
mod subsequences;
mod text;
mod tuples;
mod unique;
mod vecs;

pub use crate::generators::combinators::{Compose, EdgeCases, Filter, FilterMap, FlatMap, Map};
pub use crate::stateful::Pick;
pub use alphabet::Alphabet;
pub use any::Any;
pub use durations::Durations;
pub use floats::{Float, Floats};
pub use functions::Functions;
pub use ints::{Integer, Ints};
pub use just::Just;
pub use lengths::IntoLengths;
pub use maps::{BTreeMaps, HashMaps};
#[cfg(feature = "regex")]
pub use matching::{Matching, MatchingBytes};
pub use one_of::{Alternatives, OneOf, Weighted, WeightedAlternatives};
pub use options::Options;
pub use permutations::Permutations;
pub use ranges::{Between, RangeValue};
pub use recursive::Recursive;
pub use select::Select;
pub use sets::{BTreeSets, HashSets};
pub use sorted::Sorted;
pub use subsequences::Subsequences;
pub use text::{Chars, Strings};
pub use tuples::Tuples;
pub use unique::{Unique, UniqueBy};
pub use vecs::Vecs;

#[allow(unused_imports, reason = "they are empty with no feature on")]
pub use {bridges::*, ecosystem::*};

pub(crate) use at_root::*;

/// The functions that make generators, and the values that users name. They are public as
/// `gainsay::name`, and not in this module.
pub(crate) mod at_root {
    pub use super::any::any;
    pub use super::durations::durations;
    pub use super::floats::floats;
    pub use super::functions::{Function, functions};
    pub use super::index::Index;
    pub use super::ints::ints;
    pub use super::just::just;
    pub use super::maps::{btree_maps, hash_maps};
    #[cfg(feature = "regex")]
    pub use super::matching::{matching, matching_bytes};
    pub use super::one_of::{one_of, weighted};
    pub use super::options::options;
    pub use super::permutations::permutations;
    pub use super::recursive::recursive;
    pub use super::select::select;
    pub use super::sets::{btree_sets, hash_sets};
    pub use super::subsequences::subsequences;
    pub use super::text::{chars, strings};
    pub use super::tuples::tuples;
    pub use super::vecs::{bytes, vecs};
    pub use crate::generators::combinators::compose;

    #[allow(unused_imports, reason = "they are empty with no feature on")]
    pub use super::{bridges::at_root::*, ecosystem::at_root::*};
}

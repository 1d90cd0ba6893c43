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

// What every generator stands on.
pub(crate) mod generator;
pub(crate) mod into_generator;
pub(crate) mod inverse;
pub(crate) mod source;

// The built-in generators, grouped as in the manual.
mod choosing;
mod collections;
mod combinators;
mod numbers;
mod text;

// The default generator of each type, and how a type that holds itself comes to an end.
mod any;
pub(crate) mod generate;
#[doc(hidden)]
pub(crate) mod shape;
pub(crate) mod standard;

// Other crates' traits and types, each behind a feature.
mod bridges;
mod ecosystem;

// What several groups share.
pub(crate) mod arguments;
pub(crate) mod macros;

pub use crate::stateful::Pick;
pub use any::Any;
pub use arguments::alphabet::Alphabet;
pub use arguments::lengths::IntoLengths;
pub use arguments::ranges::{Between, RangeValue};
pub use choosing::just::Just;
pub use choosing::one_of::{Alternatives, OneOf, Weighted, WeightedAlternatives};
pub use choosing::options::Options;
pub use choosing::select::Select;
pub use collections::maps::{BTreeMaps, HashMaps};
pub use collections::permutations::Permutations;
pub use collections::sets::{BTreeSets, HashSets};
pub use collections::sorted::Sorted;
pub use collections::subsequences::Subsequences;
pub use collections::unique::{Unique, UniqueBy};
pub use collections::vecs::Vecs;
pub use combinators::compose::Compose;
pub use combinators::edge_cases::EdgeCases;
pub use combinators::filter::{Filter, FilterMap};
pub use combinators::flat_map::FlatMap;
pub use combinators::functions::Functions;
pub use combinators::map::Map;
pub use combinators::recursive::Recursive;
pub use combinators::tuples::Tuples;
pub use inverse::{Comparable, WithInverse};
pub use numbers::durations::Durations;
pub use numbers::floats::{Float, Floats};
pub use numbers::ints::{Integer, Ints};
#[cfg(feature = "regex")]
pub use text::matching::{Matching, MatchingBytes};
pub use text::strings::{Chars, Strings};

#[allow(unused_imports, reason = "they are empty with no feature on")]
pub use {bridges::*, ecosystem::*};

pub(crate) use at_root::*;

/// The functions that make generators, and the types that users often name. They are public as
/// `gainsay::name`, and not in this module.
pub(crate) mod at_root {
    pub use super::any::any;
    pub use super::choosing::just::just;
    pub use super::choosing::one_of::{one_of, weighted};
    pub use super::choosing::options::options;
    pub use super::choosing::select::select;
    pub use super::collections::index::Index;
    pub use super::collections::maps::{btree_maps, hash_maps};
    pub use super::collections::permutations::permutations;
    pub use super::collections::sets::{btree_sets, hash_sets};
    pub use super::collections::subsequences::subsequences;
    pub use super::collections::vecs::{bytes, vecs};
    pub use super::combinators::boxed::BoxedGenerator;
    pub use super::combinators::compose::compose;
    pub use super::combinators::functions::{Function, functions};
    pub use super::combinators::recursive::recursive;
    pub use super::combinators::tuples::tuples;
    pub use super::inverse::{CannotMake, Sink};
    pub use super::numbers::durations::durations;
    pub use super::numbers::floats::floats;
    pub use super::numbers::ints::ints;
    #[cfg(feature = "regex")]
    pub use super::text::matching::{matching, matching_bytes};
    pub use super::text::strings::{chars, strings};

    #[allow(unused_imports, reason = "they are empty with no feature on")]
    pub use super::{bridges::at_root::*, ecosystem::at_root::*};
}

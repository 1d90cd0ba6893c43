//! What most tests need: `use gainsay::prelude::*;`.
//!
//! It will never grow. If one of its names clashes with one that another glob brings in, name the
//! one you mean, since a named import wins over globs: `use super::select;` or
//! `use gainsay::select;`.
//!
//! ```
//! pub fn select(rows: &[u8]) -> Option<&u8> {
//!     rows.first()
//! }
//!
//! mod tests {
//!     use super::select;
//!     use super::*;
//!     use gainsay::prelude::*;
//!
//!     fn selects_a_row(case: &mut Case) {
//!         let row = case.draw(gainsay::select([1, 2]));
//!         assert_eq!(select(&[row]), Some(&row));
//!     }
//! }
//! # fn main() {}
//! ```

pub use crate::generators::at_root::{
    any, btree_maps, btree_sets, bytes, chars, compose, floats, hash_maps, hash_sets, ints, just,
    one_of, options, recursive, select, strings, tuples, vecs, weighted,
};
#[cfg(feature = "regex")]
pub use crate::generators::at_root::{matching, matching_bytes};
pub use crate::generators::generate::Generate;
pub use crate::generators::generator::Generator;
pub use crate::generators::into_generator::IntoGenerator;
pub use crate::generators::source::Source;
pub use crate::property::Property;
pub use crate::property::case::Case;
pub use crate::property::discard::assume;
pub use crate::property::signals::note;
pub use gainsay_macros::{Generate, example, given, invariant, rule, settings, state_machine};

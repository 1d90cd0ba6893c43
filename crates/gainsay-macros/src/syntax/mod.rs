//! The outline of items and attributes. Types, patterns and expressions stay plain tokens, which the
//! compiler checks after expansion.

mod attribute;
mod cursor;
mod data;
mod function;
mod generics;
mod list;

pub use crate::tokens::{flatten, is_punct, is_word, span_ends, text};
pub use attribute::Attribute;
pub use cursor::Cursor;
pub use data::{Body, Data, Field, Variant};
pub use function::{Function, Parameter};
pub use generics::Generics;
pub use list::{Assignment, split_expressions, split_types};

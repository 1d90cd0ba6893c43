//! The macros, and what they expand to.

mod arguments;
mod assertions;
pub(crate) mod expansion;
mod properties;
mod strategies;

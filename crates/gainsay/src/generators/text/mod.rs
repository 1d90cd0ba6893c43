//! Characters, strings, and what a pattern matches.

#[cfg(feature = "regex")]
pub(super) mod matching;
pub(super) mod strings;

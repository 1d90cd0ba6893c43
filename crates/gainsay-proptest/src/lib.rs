//! proptest's API on gainsay's engine. Depend on it under proptest's name, and an existing suite
//! runs unchanged, with gainsay's search, shrinking, reports and example database:
//!
//! ```toml
//! [dev-dependencies]
//! proptest = { package = "gainsay-proptest", version = "0.2" }
//! ```
//!
//! ```test_harness
//! # extern crate gainsay_proptest as proptest;
//! use proptest::prelude::*;
//!
//! proptest! {
//!     #[test]
//!     fn a_discount_is_never_negative(price in 0..=1000, percent in 0..=100) {
//!         prop_assert!(price - price * percent / 100 >= 0);
//!     }
//! }
//! ```
//!
//! [`from_strategy`] and [`from_generator`] join the two libraries, so that tests can move to
//! `#[given]` one at a time. `docs/proptest.md` in gainsay's repository lists every difference.

#[macro_use]
mod boilerplate;

// A strategy draws its value from gainsay, as a generator does, and wraps it in a tree.
mod combinators;
mod defaults;
mod drawing;
mod strategies;
mod traits;
mod trees;

// A test is a gainsay property.
mod adapters;
mod macros;
mod running;

// Where proptest has each of these things.
mod paths;

pub use adapters::{from_generator, from_strategy, FromGenerator, FromStrategy};
pub use paths::*;

#[cfg(feature = "proptest-macro")]
pub use gainsay_proptest_macros::property_test;

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::macros::expansion::*;
    pub use crate::running::arguments::Argument;
    pub use gainsay::__private::this_property;
    pub use std::format;
}

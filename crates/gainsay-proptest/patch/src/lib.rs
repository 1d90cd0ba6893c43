//! `gainsay-proptest` under the name `proptest`, for a `[patch.crates-io]` entry.

extern crate gainsay_proptest;

pub use gainsay_proptest::*;

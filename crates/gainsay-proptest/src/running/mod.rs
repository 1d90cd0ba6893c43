//! Runs a test as a gainsay property, and words its ending as proptest does.
//!
//! [`property`] turns a `Config` into settings, [`search`] runs the property, and [`by_hand`] has
//! the little that runs without one.

pub(crate) mod arguments;
mod by_hand;
pub(crate) mod cache;
pub(crate) mod config;
pub(crate) mod environment;
pub(crate) mod persistence;
pub(crate) mod property;
pub(crate) mod regression_files;
pub(crate) mod rng;
pub(crate) mod runner;
pub(crate) mod search;
pub(crate) mod seeds;
pub(crate) mod verdicts;

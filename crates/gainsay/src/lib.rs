//! Property-based testing: state what must hold for all inputs, and gainsay looks for one where it
//! does not, shrinks it to the simplest such input, stores it, and runs it first from then on.
//!
//! ```rust,test_harness
//! use gainsay::prelude::*;
//!
//! #[given(price = 0..=1000, percent = 0..=100)]
//! fn a_discount_is_never_negative(price: i32, percent: i32) {
//!     assert!(price - price * percent / 100 >= 0);
//! }
//! ```
//!
//! Start at [`given`], or at [`Property`] to do without macros. Values come from [`any`] and the
//! other generator functions below, whose options are on their types in [`generators`].
//!
//! # What stays the same
//!
//! A program that uses what is documented here keeps working in later releases. That leaves out:
//!
//! - the wording of reports, warnings and errors, and what `Debug` gives for this crate's types;
//! - the cases that a seed gives, and so the counts of a run and which failing case it ends on;
//! - any name that starts with two underscores, which is for gainsay's own macros and command line.
//!
//! The manual is in the `docs` folder of gainsay's repository.

// The folders follow a run: a `property` draws from `generators`, and its `run` ends in a `report`.
mod concurrent;
pub mod generators;
pub mod prelude;
mod property;
mod report;
mod run;
mod stateful;

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
#[path = "macro_support/mod.rs"]
pub mod __private;

/// What `gainsay-proptest` builds on. It may change in any release.
#[doc(hidden)]
#[path = "for_proptest.rs"]
pub mod __proptest;

/// What `cargo-gainsay` shares with this crate. It may change in any release.
#[doc(hidden)]
pub mod __cli {
    pub use crate::property::identity::manifest::Manifest;
    pub use crate::property::identity::workspace::{lock_file_root_around, root_around};
    pub use crate::property::settings::database_file;
    pub use crate::report::github::commands as github;
    pub use crate::report::histogram::{Bar, bars};
    pub use crate::report::wording::percentage;
}

#[cfg(feature = "shuttle_0_9")]
pub use concurrent::threads;
pub use concurrent::{linearizability, tasks};
pub use property::discard::{discard, reject};
pub use property::minimise::minimise;
pub use property::settings::{IntoDuration, IntoThreads, Phase, Verbosity};
pub use property::signals::{Number, classify, cover, event, measure, target};
pub use report::outcome::{Failure, Outcome, Statistics};
pub use report::warning::{HealthCheck, Warning};
pub use run::fuzz;
pub use stateful::doubles::Answers;
pub use stateful::{AsyncStateMachine, Pool, StateMachine};

pub use generators::at_root::*;
#[doc(inline)]
pub use prelude::*;

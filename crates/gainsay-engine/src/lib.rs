//! The engine of gainsay: choices and their encoding, the tape that generators draw from, the
//! search, the shrinker and the health checks.
//!
//! It touches no file, reads no environment and prints nothing. It is an internal part of the
//! `gainsay` crate, and its API may change in any release.

pub mod ablation;
mod buffer;
mod choice;
pub mod codec;
pub mod domain;
pub mod fuzz;
pub mod health;
mod int;
pub mod literals;
mod random;
pub mod record;
mod script;
pub mod search;
pub mod shrink;
mod stopwatch;
pub mod tape;
pub mod token;
pub mod trace;
pub mod vecs;
pub mod wire;

pub use buffer::ChoiceBuffer;
pub use choice::{Choice, Choices, MAX_CHOICES};
pub use int::Int;
pub use record::Record;
pub use script::{Alignment, Item, Script};
pub use stopwatch::Stopwatch;
pub use tape::Tape;
pub use trace::Trace;

/// A place in the user's source code.
pub type Site = &'static std::panic::Location<'static>;

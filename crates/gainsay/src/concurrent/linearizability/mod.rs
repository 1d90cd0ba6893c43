//! Checks that a concurrent system behaves as if each operation took effect at one instant between
//! its call and its reply.
//!
//! A [`Model`] says what operations do one at a time. [`Clients`] draws operations, runs them
//! concurrently and checks what came of them. [`History`] is the check alone.
//!
//! ```
//! use gainsay::linearizability::{Clients, Model};
//! use gainsay::prelude::*;
//! use std::cell::Cell;
//!
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Sum(u32);
//!
//! impl Model for Sum {
//!     type Operation = u32;
//!     type Reply = u32;
//!
//!     fn apply(&mut self, amount: &u32) -> u32 {
//!         self.0 += amount;
//!         self.0
//!     }
//! }
//!
//! async fn add(sum: &Cell<u32>, amount: &u32) -> u32 {
//!     let read = sum.get();
//!     gainsay::tasks::yield_now().await;
//!     sum.set(read + amount);
//!     read + amount
//! }
//!
//! let outcome = Property::new("additions").no_database().run(|case| {
//!     let clients = Clients::new(Sum(0), 1..10).max_clients(2).max_operations(6);
//!     clients.check_tasks(case, Cell::default, add);
//! });
//! assert!(outcome.to_string().contains("not linearizable"));
//! ```

mod clients;
mod entry;
mod history;
mod search;
mod timeline;

pub use clients::Clients;
pub use history::{Call, History};

use std::fmt::Debug;
use std::hash::Hash;

/// What a system does when it gets one operation at a time. See the [module](self) for an example.
///
/// The check tries many orders, so it clones the model, and skips a state that it has met before.
pub trait Model: Clone + Eq + Hash {
    /// What a client may ask.
    type Operation: Clone + Debug;

    /// What it gets back.
    type Reply: PartialEq + Debug;

    /// Does the operation, and gives the right reply.
    fn apply(&mut self, operation: &Self::Operation) -> Self::Reply;
}

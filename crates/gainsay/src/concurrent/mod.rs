//! Testing concurrent code: drawn schedules for tasks and threads, and linearizability.

pub mod linearizability;
mod schedule;
pub mod tasks;
#[cfg(feature = "shuttle_0_9")]
pub mod threads;

//! Bugs that were written for this benchmark, in code whose input has a structure.

pub mod broker;
pub mod optimiser;

//! What the benchmarks share: the libraries compared, the command line and the tables.

pub mod libraries;
pub mod options;
pub mod table;
pub mod targeting;

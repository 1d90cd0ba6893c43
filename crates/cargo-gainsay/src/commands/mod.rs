//! The commands that work on stored examples, and what they share.

pub mod accept;
pub mod corpus;
pub mod coverage;
mod crash;
pub mod export;
pub mod forget;
mod gone;
pub mod health;
pub mod import;
mod json;
pub mod list;
pub mod merge;
pub mod minimise;
pub mod moving;
pub mod mutants;
pub mod prune;
pub mod replay;
pub mod show;
mod successors;

//! The commands that fit in one file each.

pub mod corpus;
mod crash;
pub mod export;
pub mod forget;
mod gone;
pub mod health;
pub mod import;
mod json;
pub mod list;
pub mod merge;
pub mod prune;
pub mod replay;
pub mod show;

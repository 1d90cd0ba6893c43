//! Strategies that are made of other strategies.

pub(crate) mod boxing;
pub(crate) mod choosing;
pub(crate) mod constant;
pub(crate) mod dependent;
pub(crate) mod filtering;
pub(crate) mod mapping;
mod members;
pub(crate) mod nameable;
pub(crate) mod recursion;
pub(crate) mod shuffling;

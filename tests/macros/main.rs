//! The attributes and the derive, used as a user's crate uses them.

mod asynchronous;
mod attributes;
mod derive;
mod derive_recursion;
mod fragments;
mod legal_rust;
mod module_settings;
mod project;
mod reports;
mod sampling;
mod should_panic;

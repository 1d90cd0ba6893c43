//! The attributes and the derive of gainsay. Use them through the `gainsay` crate.
//!
//! They expand to little: the work is done by functions in `gainsay::__private`.

mod argument;
mod attribute;
mod cfg;
mod derive;
mod fragments;
mod function;
mod given;
mod machine;
mod old_keywords;
mod pattern;
mod root;
mod variables;
mod walk;

use proc_macro::TokenStream;

#[doc = include_str!("docs/given.md")]
#[proc_macro_attribute]
pub fn given(generators: TokenStream, item: TokenStream) -> TokenStream {
    given::expand(generators.into(), item.into()).into()
}

/// Adds an explicit case to a [`given`] test. It runs before any other. If it passes, the search
/// looks near it; if its values fail, they are reported and then shrunk.
///
/// It gives every argument, as in `#[example(price = 0, percent = 100)]`, or a token from a report,
/// as in `#[example("<token>")]`. See [`given`] for an example.
#[proc_macro_attribute]
pub fn example(values: TokenStream, item: TokenStream) -> TokenStream {
    given::move_below_given("example", values.into(), item.into()).into()
}

/// Sets how a [`given`] test runs, or on an inline `mod`, how all of those in it do. Each key is a
/// method of `Property`.
///
/// `cases = 1_000` calls `.cases(1_000)`, `no_database` calls `.no_database()`, and
/// `allow(filter_too_much)` calls `.allow(HealthCheck::FilterTooMuch)`. See [`given`] for an example.
#[proc_macro_attribute]
pub fn settings(keys: TokenStream, item: TokenStream) -> TokenStream {
    given::settings(keys.into(), item.into()).into()
}

#[doc = include_str!("docs/generate.md")]
#[proc_macro_derive(Generate, attributes(generate))]
pub fn derive_generate(item: TokenStream) -> TokenStream {
    derive::expand(item.into()).into()
}

#[doc = include_str!("docs/state_machine.md")]
#[proc_macro_attribute]
pub fn state_machine(options: TokenStream, item: TokenStream) -> TokenStream {
    machine::expand(options.into(), item.into()).into()
}

/// Marks a method of a [`state_machine`] as a step that a run may take.
///
/// - `argument = generator` is as in [`given`], and may read `self`.
/// - `when = condition` lets the rule run only then. It may read `self` and the arguments.
/// - `weight = 3` makes the rule three times as likely as one with no weight.
///
/// See [`state_machine`] for an example.
#[proc_macro_attribute]
pub fn rule(_: TokenStream, item: TokenStream) -> TokenStream {
    machine::stray("rule", item.into()).into()
}

/// Marks a method of a [`state_machine`] as a check to make before the first step and after each.
///
/// See [`state_machine`] for an example.
#[proc_macro_attribute]
pub fn invariant(_: TokenStream, item: TokenStream) -> TokenStream {
    machine::stray("invariant", item.into()).into()
}

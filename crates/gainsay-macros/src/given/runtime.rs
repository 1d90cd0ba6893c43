//! `#[given]` beside the attribute of an async runtime, such as `#[tokio::test]`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::Attribute;

use crate::argument;
use crate::attribute::is_named;
use crate::function::Function;
use crate::root::support;

/// Removes the runtime's attribute from an `async fn`, so that it can be expanded before ours. It
/// then makes a plain function that builds a runtime at each call.
pub fn take_attribute(function: &mut Function) -> Option<Attribute> {
    let is_runtime = |it: &Attribute| is_named(it, "test") && !is_left_by_runtime(it);
    let position = function.attributes.iter().position(is_runtime)?;
    function.is_async().then(|| function.attributes.remove(position))
}

/// Whether it is `#[::core::prelude::v1::test]`.
fn is_left_by_runtime(attribute: &Attribute) -> bool {
    let mut segments = attribute.path().segments.iter();
    is_named(attribute, "test") && segments.any(|segment| segment.ident == "prelude")
}

/// Under `#[tokio::test]`, the statement that frees `run_tasks` from tokio's cooperative budget.
/// gainsay does not depend on tokio, so only an expansion can call it.
pub fn lift_tokio_budget(function: &Function) -> Option<TokenStream> {
    let (support, case, tokio) = (support(), argument::case(), tokio_in(function)?);
    Some(quote! {
        #support::poll_tasks_within(#case, |__run| {
            #support::block_on(#tokio::task::unconstrained(async { __run() }));
        });
    })
}

/// An attribute above `#[given]` is gone by the time that we run, so this reads what it left: a body
/// whose last block starts at `tokio::runtime`.
fn tokio_in(function: &Function) -> Option<Ident> {
    function.attributes.iter().find(|attribute| is_left_by_runtime(attribute))?;
    let inside = |token: &TokenTree| match token {
        TokenTree::Group(group) => Some(group.stream().into_iter().collect::<Vec<_>>()),
        _ => None,
    };
    inside(inside(&function.body)?.last()?)?.windows(5).find_map(|tokens| match tokens {
        [TokenTree::Ident(_), TokenTree::Ident(name), _, _, TokenTree::Ident(module)] => {
            (name == "tokio" && module == "runtime").then(|| name.clone())
        }
        _ => None,
    })
}

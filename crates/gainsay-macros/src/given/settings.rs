//! `#[settings]`: each key becomes a call of the builder, so the compiler checks names and values.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Attribute, Error, Expr, Ident, Result};

use crate::attribute::{Entry, is_named, word};
use crate::pattern;
use crate::root::root_at;

/// The keys that take a list of health checks.
const HEALTH_LEVELS: [&str; 3] = ["allow", "warn", "deny"];

/// The calls that a function's attributes stand for, in their order.
pub fn of_function(attributes: &[Attribute]) -> Result<TokenStream> {
    let mut calls = TokenStream::new();
    for attribute in attributes {
        if is_named(attribute, "should_panic") {
            // The failure is expected, so there is nothing to keep or to mark.
            calls.extend(quote!(.no_database().annotations(false)));
        } else if is_named(attribute, "settings") {
            calls.extend(method_calls(&Entry::list_of(attribute)?)?);
        }
    }
    Ok(calls)
}

pub fn method_calls(settings: &[Entry]) -> Result<TokenStream> {
    let mut calls = TokenStream::new();
    for setting in settings {
        calls.extend(method_call(setting)?);
    }
    Ok(calls)
}

fn method_call(setting: &Entry) -> Result<TokenStream> {
    let Entry { key, value } = setting;
    if let Some(key) = key.as_ref().and_then(pattern::only_variable) {
        return Ok(quote_spanned!(key.span()=> .#key(#value)));
    }
    if let Some(key) = setting.as_word() {
        return Ok(quote_spanned!(key.span()=> .#key()));
    }
    if let (None, Expr::Call(call)) = (key, value)
        && let Some(level) = word(&call.func)
        && HEALTH_LEVELS.iter().any(|known| level == known)
    {
        let mut calls = TokenStream::new();
        for check in &call.args {
            calls.extend(health_call(level, check)?);
        }
        return Ok(calls);
    }
    Err(Error::new_spanned(
        setting,
        "expected a setting such as `cases = 1_000`, `no_database` or `allow(filter_too_much)`",
    ))
}

/// `allow(filter_too_much)` is `.allow(HealthCheck::FilterTooMuch)`.
fn health_call(level: &Ident, check: &Expr) -> Result<TokenStream> {
    let Some(variant) = word(check).and_then(in_camel_case) else {
        let message =
            format!("expected the name of a health check, as in `{level}(filter_too_much)`");
        return Err(Error::new_spanned(check, message));
    };
    let root = root_at(variant.span());
    Ok(quote_spanned!(variant.span()=> .#level(#root::HealthCheck::#variant)))
}

fn in_camel_case(name: &Ident) -> Option<Ident> {
    let mut text = String::new();
    for word in name.to_string().split('_') {
        let mut letters = word.chars();
        text.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        text.extend(letters);
    }
    let mut converted: Ident = syn::parse_str(&text).ok()?;
    converted.set_span(name.span());
    Some(converted)
}

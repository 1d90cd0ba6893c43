//! The `#[generate(..)]` attribute of a type, a variant or a field.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, Error, Expr, MetaList, Result};

use crate::attribute::Entry;

#[derive(Default)]
pub struct TypeOptions {
    /// The predicates of `bound(..)`.
    pub bounds: Option<TokenStream>,
    pub filter: Option<Expr>,
}

/// How often a variant is generated.
pub enum Frequency {
    Usual,
    Weight(Expr),
    Skipped,
}

/// Where a field's value comes from.
pub enum Origin {
    /// The `Generate` impl of its type.
    Type,
    Generator(Expr),
    /// Its type's `Default`.
    Skipped,
}

pub fn of_type(attributes: &[Attribute]) -> Result<TypeOptions> {
    let mut options = TypeOptions::default();
    for attribute in ours(attributes) {
        for entry in entries(attribute)? {
            let is_repeated = match syn::parse2::<MetaList>(entry.to_token_stream()) {
                Ok(list) if list.path.is_ident("bound") => {
                    options.bounds.replace(list.tokens).is_some()
                }
                _ if entry.has_key("filter") => {
                    options.filter.replace(entry.value.clone()).is_some()
                }
                _ => {
                    let message = "on a type, `#[generate]` takes only `bound(T: Trait)` and `filter = predicate`: put a generator on a field";
                    return Err(Error::new_spanned(entry, message));
                }
            };
            if is_repeated {
                return Err(Error::new_spanned(
                    entry,
                    "the type already has this option: join the two",
                ));
            }
        }
    }
    Ok(options)
}

pub fn of_variant(attributes: &[Attribute]) -> Result<Frequency> {
    match only_entry(attributes)? {
        None => Ok(Frequency::Usual),
        Some(entry) if is_skip(&entry) => Ok(Frequency::Skipped),
        Some(entry) if entry.has_key("weight") => Ok(Frequency::Weight(entry.value)),
        Some(entry) => Err(Error::new_spanned(
            entry,
            "on a variant, `#[generate]` takes `weight = 3` or `skip`: put a generator on a field",
        )),
    }
}

pub fn of_field(attributes: &[Attribute]) -> Result<Origin> {
    match only_entry(attributes)? {
        None => Ok(Origin::Type),
        Some(entry) if is_skip(&entry) => Ok(Origin::Skipped),
        Some(Entry { key: None, value }) => Ok(Origin::Generator(value)),
        Some(Entry { key, .. }) => Err(Error::new_spanned(
            key,
            "on a field, `#[generate]` takes a generator, as in `#[generate(1..=99)]`, or `skip`",
        )),
    }
}

fn is_skip(entry: &Entry) -> bool {
    entry.as_word().is_some_and(|word| word == "skip")
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("generate"))
}

fn entries(attribute: &Attribute) -> Result<Vec<Entry>> {
    let entries = Entry::list_of(attribute)?;
    if entries.is_empty() {
        let message = "this `#[generate]` is empty: remove it to use the default";
        return Err(Error::new_spanned(attribute, message));
    }
    Ok(entries)
}

/// The one thing that the `#[generate]` among `attributes` holds.
fn only_entry(attributes: &[Attribute]) -> Result<Option<Entry>> {
    let mut ours = ours(attributes);
    let Some(attribute) = ours.next() else { return Ok(None) };
    if let Some(second) = ours.next() {
        let message = "only one `#[generate]` is allowed here: remove one of the two";
        return Err(Error::new_spanned(second, message));
    }
    let mut entries = entries(attribute)?;
    if let Some(second) = entries.get(1) {
        let message =
            "`#[generate]` takes one argument: write a tuple of generators in its own parentheses";
        return Err(Error::new_spanned(second, message));
    }
    Ok(entries.pop())
}

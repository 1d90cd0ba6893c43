//! `#[cfg]` and `#[cfg_attr]` on parameters and methods.
//!
//! The compiler evaluates these only after our attributes have run, and a macro cannot evaluate
//! them. So an item that has one is written out twice, once for each answer, under conditions that
//! leave the right copy. That copy is expanded again, until the only condition left is
//! `#[cfg(false)]`, which marks what is absent.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token, parse_quote};

use crate::attribute::tokens_before_comma;

pub fn is_absent(attributes: &[Attribute]) -> bool {
    attributes.iter().filter_map(Conditional::parse).any(|it| it.marks_absence())
}

/// The two copies of `item`, each under `invocation`, or `None` if no condition is left to decide.
pub fn decide_one<T: Clone + ToTokens>(
    invocation: &TokenStream,
    item: &mut T,
    attribute_lists: fn(&mut T) -> Vec<&mut Vec<Attribute>>,
) -> Option<TokenStream> {
    let condition = first_open_condition(attribute_lists(item))?;
    let (mut if_true, mut if_false) = (item.clone(), item.clone());
    decide(attribute_lists(&mut if_true), &condition, true);
    decide(attribute_lists(&mut if_false), &condition, false);
    Some(quote! {
        #[cfg(#condition)] #invocation #if_true
        #[cfg(not(#condition))] #invocation #if_false
    })
}

fn first_open_condition(lists: Vec<&mut Vec<Attribute>>) -> Option<TokenStream> {
    let is_open = |it: &Attribute| Conditional::parse(it).filter(|it| !it.marks_absence());
    Some(lists.iter().find_map(|list| list.iter().find_map(is_open))?.condition)
}

fn decide(lists: Vec<&mut Vec<Attribute>>, condition: &TokenStream, holds: bool) {
    for list in lists {
        for attribute in std::mem::take(list) {
            list.append(&mut decided(attribute, condition, holds));
        }
    }
}

/// What `attribute` comes to, once it is known whether `condition` holds.
fn decided(attribute: Attribute, condition: &TokenStream, holds: bool) -> Vec<Attribute> {
    let is_decided = |it: &Conditional| it.condition.to_string() == condition.to_string();
    let Some(conditional) = Conditional::parse(&attribute).filter(is_decided) else {
        return vec![attribute];
    };
    match (conditional.adds, holds) {
        (Some(added), true) => {
            added.into_iter().map(|meta| Attribute { meta, ..attribute.clone() }).collect()
        }
        (None, false) => vec![parse_quote!(#[cfg(false)])],
        (Some(_), false) | (None, true) => Vec::new(),
    }
}

/// A `#[cfg]` or a `#[cfg_attr]`.
struct Conditional {
    condition: TokenStream,
    /// The attributes of a `#[cfg_attr]`.
    adds: Option<Punctuated<Meta, Token![,]>>,
}

impl Conditional {
    /// `None` for a malformed one too, which the compiler will report.
    fn parse(attribute: &Attribute) -> Option<Conditional> {
        let is_cfg_attr = attribute.path().is_ident("cfg_attr");
        if !is_cfg_attr && !attribute.path().is_ident("cfg") {
            return None;
        }
        let arguments = |input: ParseStream| {
            let condition = tokens_before_comma(input)?.into_iter().collect();
            input.parse::<Option<Token![,]>>()?;
            let adds = is_cfg_attr.then(|| Punctuated::parse_terminated(input)).transpose()?;
            Ok(Conditional { condition, adds })
        };
        attribute.parse_args_with(arguments).ok()
    }

    fn marks_absence(&self) -> bool {
        self.adds.is_none() && self.condition.to_string() == "false"
    }
}

//! What rules and invariants have in common.

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::error::{Error, Result};
use crate::root::support_at;
use crate::syntax::{Attribute, Function, Parameter, is_punct, is_word};

pub struct Method<'a> {
    /// Its `#[rule]` and `#[invariant]` attributes: at least one.
    pub marks: Vec<Attribute>,
    /// The method, with its other attributes.
    pub function: Function<'a>,
}

impl<'a> Method<'a> {
    /// `None` for an ordinary method.
    pub fn new(mut function: Function<'a>) -> Option<Self> {
        let is_mark = |attribute: &mut Attribute| attribute.is("rule") || attribute.is("invariant");
        let marks: Vec<Attribute> = function.attributes.extract_if(.., is_mark).collect();
        (!marks.is_empty()).then_some(Self { marks, function })
    }

    pub fn is_rule(&self) -> bool {
        self.marks[0].is("rule")
    }

    pub fn check_signature(&self) -> Result<()> {
        let Function { name, generics, parameters, .. } = &self.function;
        let kind = if self.is_rule() { "a rule" } else { "an invariant" };
        if let Some(second) = self.marks.get(1) {
            let message = format!("`{name}` is already {kind}: remove this attribute");
            return Err(Error::new([second], message));
        }
        if !generics.is_empty() {
            let message =
                format!("{kind} cannot be generic: make the `impl` block generic instead");
            return Err(Error::new(*generics, message));
        }
        match parameters.first().map(|first| &first.pattern[..]) {
            Some([first, .., last]) if is_punct(first, '&') && is_word(last, "self") => Ok(()),
            _ => Err(Error::new([name], format!("{kind} takes `&mut self` or `&self` first"))),
        }
    }

    pub fn mutates(&self) -> bool {
        self.function.parameters[0].pattern.iter().any(|token| is_word(token, "mut"))
    }

    /// The parameters after `self`.
    pub fn parameters(&self) -> &[Parameter] {
        &self.function.parameters[1..]
    }

    /// Its `#[cfg]` attributes, which the code that calls it needs too.
    pub fn conditions(&self) -> TokenStream {
        let conditions = self.function.attributes.iter().filter(|attribute| attribute.is("cfg"));
        quote!(#(#conditions)*)
    }

    /// The statement that calls it. An `Err` is a failure at its return type.
    pub fn call(&self, values: &[TokenStream]) -> TokenStream {
        let name = self.function.name;
        let output = self.function.output.first();
        let (span, receiver) = (output.map_or(name.span(), TokenTree::span), quote!(self));
        // Not `self.name(..)`, which would find `Iterator::take` or `Ord::max` first.
        let mut call = quote_spanned!(span=> Self::#name(#receiver, #(#values),*));
        if self.function.is_async {
            call = quote_spanned!(span=> #call.await);
        }
        match output {
            None => quote!(#call;),
            Some(output) => {
                let support = support_at(output.span());
                quote_spanned!(output.span()=> #support::StepOutput::check(#call);)
            }
        }
    }
}

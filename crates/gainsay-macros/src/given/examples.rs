//! The `#[example]` attributes of one property.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Attribute, Error, Expr, ExprLit, Lit, LitStr, Result};

use crate::argument::{self, Arguments};
use crate::attribute::{Entry, is_named};
use crate::root::support_at;

pub struct Examples<'a>(Vec<(&'a Attribute, Example)>);

enum Example {
    Token(LitStr),
    /// An expression for each argument other than the case, in the order of the signature.
    Values(Vec<Option<Expr>>),
}

impl<'a> Examples<'a> {
    /// An argument that an example gives a value is thereby known not to be the case.
    pub fn parse(attributes: &'a [Attribute], arguments: &mut Arguments) -> Result<Self> {
        let mut examples = Examples(Vec::new());
        for attribute in attributes.iter().filter(|attribute| is_named(attribute, "example")) {
            examples.0.push((attribute, Example::parse(attribute, arguments)?));
        }
        for (position, argument) in arguments.present.iter_mut().enumerate() {
            argument.may_be_case &= examples.values().all(|(_, values)| values[position].is_none());
        }
        for (attribute, values) in examples.values() {
            let missing = arguments.present.iter().zip(values).filter(|(_, value)| value.is_none());
            let missing = argument::names(missing.map(|(it, _)| it).filter(|it| !it.may_be_case));
            if !missing.is_empty() {
                let message = format!("an example gives every argument: add a value for {missing}");
                return Err(Error::new_spanned(attribute, message));
            }
        }
        Ok(examples)
    }

    fn values(&self) -> impl Iterator<Item = (&Attribute, &[Option<Expr>])> {
        self.0.iter().filter_map(|(attribute, example)| match example {
            Example::Values(values) => Some((*attribute, &values[..])),
            Example::Token(_) => None,
        })
    }

    pub fn has_values(&self) -> bool {
        self.values().next().is_some()
    }

    /// The elements of the slice that the runner gets, each located at its attribute.
    pub fn list(&self) -> TokenStream {
        let elements = self.0.iter().map(|(attribute, example)| {
            let span = attribute.pound_token.span;
            let support = support_at(span);
            match example {
                Example::Token(token) => quote_spanned!(span=> #support::example_token(#token)),
                Example::Values(_) => quote_spanned!(span=> #support::example_values()),
            }
        });
        quote!(#(#elements),*)
    }

    /// Match arms from an example's number to `Some` of its value for the argument at `position`.
    pub fn arms(&self, position: usize) -> TokenStream {
        let mut arms = TokenStream::new();
        for (number, (_, example)) in self.0.iter().enumerate() {
            if let Example::Values(values) = example
                && let Some(value) = &values[position]
            {
                // With braces, a temporary that the value borrows lives as long as the variable.
                let some = quote!(::core::option::Option::Some);
                arms.extend(quote!(#some(#number) => #some { 0: #value },));
            }
        }
        arms
    }

    /// Statements that compile only if each argument that the examples leave out is the case.
    pub fn require_cases(&self, arguments: &Arguments) -> TokenStream {
        let Some((attribute, _)) = self.values().next() else { return quote!() };
        let span = attribute.pound_token.span;
        let support = support_at(span);
        let left_out = arguments.present.iter().filter(|argument| argument.may_be_case);
        let types = left_out.map(|argument| &argument.declared_type);
        quote_spanned!(span=> #(#support::needs_no_value::<#types>();)*)
    }
}

impl Example {
    fn parse(attribute: &Attribute, arguments: &Arguments) -> Result<Example> {
        match &Entry::list_of(attribute)?[..] {
            [Entry { key: None, value: Expr::Lit(ExprLit { lit: Lit::Str(token), .. }) }] => {
                Ok(Example::Token(token.clone()))
            }
            entries => arguments.assign(entries, "value").map(Example::Values),
        }
    }
}

//! What rules and invariants have in common.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Ident, ReceiverKind, Result, Type};

use crate::attribute::{Entry, is_named};
use crate::cfg;
use crate::function::Function;
use crate::root::support_at;

pub struct Method {
    /// Its `#[rule]` and `#[invariant]` attributes: at least one.
    marks: Vec<Attribute>,
    /// The method, with its other attributes.
    pub function: Function,
}

impl Method {
    /// `None` for an ordinary method.
    pub fn new(function: &Function) -> Option<Method> {
        let mut function = function.clone();
        let is_mark = |it: &mut Attribute| is_named(it, "rule") || is_named(it, "invariant");
        let marks: Vec<Attribute> = function.attributes.extract_if(.., is_mark).collect();
        (!marks.is_empty()).then_some(Method { marks, function })
    }

    pub fn is_rule(&self) -> bool {
        is_named(&self.marks[0], "rule")
    }

    pub fn is_present(&self) -> bool {
        !cfg::is_absent(&self.function.attributes)
    }

    /// The list in its `#[rule]` or `#[invariant]`.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        Entry::list_of(&self.marks[0])
    }

    /// The method as it stays in its block.
    pub fn unmarked(&self) -> TokenStream {
        let Function { attributes, visibility, .. } = &self.function;
        let definition = self.function.definition(&self.entries().unwrap_or_default());
        quote! {
            // The signature says what to generate, so advice on how to take arguments does not apply.
            #[allow(clippy::needless_pass_by_value, clippy::too_many_arguments)]
            #(#attributes)* #visibility #definition
        }
    }

    pub fn check_signature(&self) -> Result<()> {
        let name = &self.function.signature.ident;
        let kind = if self.is_rule() { "a rule" } else { "an invariant" };
        if let Some(second) = self.marks.get(1) {
            let message = format!("`{name}` is already {kind}: remove this attribute");
            return Err(Error::new_spanned(second, message));
        }
        if let Some(parameter) = self.function.generic_parameter() {
            let message =
                format!("{kind} cannot be generic: make the `impl` block generic instead");
            return Err(Error::new_spanned(parameter, message));
        }
        if self.borrows_mutably().is_none() {
            let message = format!("{kind} takes `&mut self` or `&self` first");
            return Err(Error::new_spanned(name, message));
        }
        Ok(())
    }

    /// Whether it takes `&mut self` or `&self`, and `None` if it takes neither.
    pub fn borrows_mutably(&self) -> Option<bool> {
        match &self.function.signature.receiver()?.kind {
            ReceiverKind::Reference(_, _, mutability) => Some(mutability.is_some()),
            ReceiverKind::Typed(_, receiver) => match &**receiver {
                Type::Reference(reference) => Some(reference.mutability.is_some()),
                _ => None,
            },
            _ => None,
        }
    }

    /// The statement that calls it. An `Err` is a failure at its return type.
    pub fn call(&self, receiver: &Ident, values: &[&TokenStream]) -> TokenStream {
        let (name, output) = (&self.function.signature.ident, self.function.output());
        let span = output.map_or(name.span(), Spanned::span);
        // Not `self.name(..)`, which would find `Iterator::take` or `Ord::max` first.
        let mut call = quote_spanned!(span=> Self::#name(#receiver, #(#values),*));
        if self.function.is_async() {
            call = quote_spanned!(span=> #call.await);
        }
        let support = support_at(span);
        match output {
            None => quote!(#call;),
            Some(_) => quote_spanned!(span=> #support::StepOutput::check(#call);),
        }
    }
}

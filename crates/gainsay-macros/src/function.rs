//! A function whose body is left as it came.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::VisitMut;
use syn::{Attribute, FnArg, GenericParam, PatType, Result, ReturnType, Signature, Type};
use syn::{Visibility, parse_quote, token};

use crate::attribute::Entry;
use crate::fragments::ungroup;
use crate::walk::Walk;
use crate::{pattern, variables};

#[derive(Clone)]
pub struct Function {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: Signature,
    /// Not parsed, which saves time and lets it use any syntax that the compiler knows.
    pub body: TokenTree,
}

impl Function {
    /// The parameters other than `self`.
    pub fn parameters(&self) -> impl Iterator<Item = &PatType> {
        self.signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(parameter) => Some(parameter),
            FnArg::Receiver(_) => None,
        })
    }

    /// The function's own attributes, and then those of each parameter.
    pub fn attribute_lists(&mut self) -> Vec<&mut Vec<Attribute>> {
        let mut lists = vec![&mut self.attributes];
        lists.extend(typed_inputs(&mut self.signature).map(|parameter| &mut parameter.attrs));
        lists
    }

    /// The first generic parameter that is a type or a constant.
    pub fn generic_parameter(&self) -> Option<&GenericParam> {
        let mut parameters = self.signature.generics.params.iter();
        parameters.find(|parameter| !matches!(parameter, GenericParam::Lifetime(_)))
    }

    pub fn is_async(&self) -> bool {
        self.signature.asyncness.is_some()
    }

    /// The return type, unless it is left out or written as `()`.
    pub fn output(&self) -> Option<&Type> {
        let ReturnType::Type(_, output) = &self.signature.output else { return None };
        let is_unit = matches!(&**output, Type::Tuple(tuple) if tuple.elems.is_empty());
        (!is_unit).then_some(output)
    }

    /// The signature and the body. An argument that only `entries` read does not count as unused.
    pub fn definition(&self, entries: &[Entry]) -> TokenStream {
        let (mut signature, body) = (self.signature.clone(), &self.body);
        for parameter in typed_inputs(&mut signature) {
            let is_mentioned =
                |name| entries.iter().any(|entry| variables::mention(&entry.value, name).is_some());
            if pattern::variables(&parameter.pat).iter().any(is_mentioned) {
                parameter.attrs.insert(0, parse_quote!(#[allow(unused_variables)]));
            }
        }
        quote!(#signature #body)
    }
}

fn typed_inputs(signature: &mut Signature) -> impl Iterator<Item = &mut PatType> {
    signature.inputs.iter_mut().filter_map(|input| match input {
        FnArg::Typed(parameter) => Some(parameter),
        FnArg::Receiver(_) => None,
    })
}

impl Parse for Function {
    fn parse(input: ParseStream) -> Result<Function> {
        let attributes = Attribute::parse_outer(input)?;
        let visibility = input.parse()?;
        let mut signature = input.parse()?;
        Walk(&mut ungroup).visit_signature_mut(&mut signature);
        if !input.peek(token::Brace) {
            return Err(input.error("expected a body"));
        }
        Ok(Function { attributes, visibility, signature, body: input.parse()? })
    }
}

impl ToTokens for Function {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Function { attributes, visibility, signature, body } = self;
        tokens.extend(quote!(#(#attributes)* #visibility #signature #body));
    }
}

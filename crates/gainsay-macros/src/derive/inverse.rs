//! The derived `ungenerate`: it writes the variant, and then undraws each field in order.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, Member};

use super::constructor::{Constructor, Field};
use super::dead_code::Reader;
use super::options::Origin;
use crate::root::{root, support, support_at};
use crate::variables::hidden;

/// `constructors` are those of the struct, or of the variants that are not skipped.
pub fn method(
    input: &DeriveInput,
    bounds: &TokenStream,
    constructors: &[Constructor],
    filter: Option<&Expr>,
) -> TokenStream {
    let (root, support, value, sink) = (root(), support(), hidden("value"), hidden("sink"));
    let result = match filter {
        Some(filter) => {
            let support = support_at(filter.span());
            quote_spanned!(filter.span()=> #support::check_filter::<Self>(#value, #filter))
        }
        None => quote!(::core::result::Result::Ok(())),
    };
    let body = if super::is_packed(input) {
        quote!(#support::packed())
    } else {
        let arms = arms(input, constructors);
        quote!(match #value { #(#arms)* } #result)
    };
    let (sink_type, result) =
        (quote!(&mut #root::Sink), quote!(::core::result::Result<(), #root::CannotMake>));
    let signature = quote!((#value: &Self, #sink: #sink_type) -> #result);
    let body = Reader { bounds, value, writer: (sink, sink_type), result, body }.into_body(input);
    quote! {
        #[inline]
        #[allow(unused_variables)]
        fn ungenerate #signature {
            #body
        }
    }
}

fn arms(input: &DeriveInput, constructors: &[Constructor]) -> Vec<TokenStream> {
    let Data::Enum(data) = &input.data else { return vec![arm(&constructors[0], &quote!())] };
    let (support, sink) = (support(), hidden("sink"));
    let mut drawn = constructors.iter().enumerate().peekable();
    let arm_of = |variant: &syn::Variant| {
        let (ident, name) = (&variant.ident, variant.ident.unraw().to_string());
        let path = quote!(Self::#ident);
        match drawn.next_if(|(_, constructor)| constructor.path.to_string() == path.to_string()) {
            Some((index, constructor)) => {
                arm(constructor, &quote!(#support::variant(#sink, #index);))
            }
            None => quote!(#path { .. } => #support::skipped_variant(#name)?,),
        }
    };
    data.variants.iter().map(arm_of).collect()
}

fn arm(constructor: &Constructor, pick: &TokenStream) -> TokenStream {
    let (support, sink) = (support(), hidden("sink"));
    let (mut bindings, mut statements) = (TokenStream::new(), TokenStream::new());
    for (position, Field { member, field_type, origin }) in constructor.fields.iter().enumerate() {
        let binding = hidden(&format!("field_{position}"));
        bindings.extend(quote!(#member: #binding,));
        let name = match member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        };
        let field = match origin {
            Origin::Generator(generator) => {
                quote!(#support::field_from::<#field_type, _>(#generator))
            }
            Origin::Type | Origin::Skipped => quote!(#support::probe::<#field_type>()),
        };
        statements.extend(match (origin, constructor.variable_if_read(position)) {
            (Origin::Skipped, variable) => {
                let variable = variable.iter();
                quote! {
                    #field.check_skipped(#name, #binding)?;
                    #(let #variable = <#field_type as ::core::default::Default>::default();)*
                }
            }
            (_, Some(variable)) => {
                quote!(let #variable = #field.undraw_and_copy(#sink, #name, #binding)?;)
            }
            (_, None) => quote!(#field.undraw(#sink, #name, #binding)?;),
        });
    }
    let path = &constructor.path;
    quote!(#path { #bindings } => { #pick #statements })
}

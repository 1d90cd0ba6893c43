//! `#[derive(Generate)]`: one choice for the variant, in declaration order, then a draw for each field.

mod bounds;
mod constructor;
mod options;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::error::{Error, Result};
use crate::root::{root, support};
use crate::syntax::{Body, Data, Generics, Variant, flatten, span_ends};
use constructor::Constructor;
use options::{Frequency, Origin};

/// An unoptimised function gives every temporary of every match arm its own stack slot. Past this many
/// fields each variant gets a frame of its own, so that a large recursive enum stays within the stack.
const MOST_FIELDS_IN_ONE_FRAME: usize = 16;

pub fn expand(item: TokenStream) -> TokenStream {
    let tokens = flatten(item);
    let Some(data) = Data::parse(&tokens) else {
        let error = Error::at_call_site("`Generate` is derived for a struct or an enum");
        return quote!(#error);
    };
    derive(&data).unwrap_or_else(|error| {
        // With an impl in place, each use of the type does not add an error of its own.
        let stand_in = quote!(::core::unreachable!());
        let stand_in = implementation(&data, &quote!(), &stand_in, &stand_in);
        quote!(#error #stand_in)
    })
}

fn derive(data: &Data) -> Result<TokenStream> {
    let support = support();
    let source = source();
    let bound = options::of_type(&data.attributes)?;
    let (constructors, value, shape) = match &data.body {
        Body::Struct(fields) => {
            let constructor = Constructor::new(quote!(Self), fields)?;
            let (value, shape) = (constructor.expression(0), constructor.shape());
            (vec![constructor], value, shape)
        }
        Body::Enum(variants) => {
            let alternatives = Alternatives::new(data.name, variants)?;
            let value = alternatives.expression();
            let shapes = alternatives.constructors.iter().map(Constructor::shape);
            let shape = quote!(#support::Shape::one_of([#(#shapes),*]));
            (alternatives.constructors, value, shape)
        }
        Body::Union => {
            return Err(Error::new(
                [data.name],
                "`Generate` cannot be derived for a union: implement it by hand",
            ));
        }
    };
    let parts: Vec<_> = constructors.iter().flat_map(|constructor| &constructor.parts).collect();
    let predicates = bound.unwrap_or_else(|| bounds::infer(data.name, &data.generics, &parts));
    let is_of_scalars = if let Body::Struct(_) = &data.body {
        let drawn = parts.iter().filter(|part| !matches!(part.origin, Origin::Skipped));
        let types = drawn.map(|part| &part.field.declared_type);
        quote!(const {
            use #support::NoScalar as _;
            true #(& #support::Probe::<#(#types)*>::IS_SCALAR)*
        })
    } else {
        quote!(false)
    };
    let (drawing, result) = (drawing(), Ident::new("value", Span::mixed_site()));
    let generate = quote! {
        static __PLANS: #support::Plans = #support::Plans::new();
        let mut #drawing = #support::Drawing::of::<Self>(&__PLANS, #source, #is_of_scalars);
        #drawing.enter::<Self>(#source);
        let #result = #value;
        #drawing.leave(#source);
        #result
    };
    Ok(implementation(
        data,
        &predicates,
        &generate,
        &quote!(#support::Shape::derived::<Self>(|| #shape)),
    ))
}

fn source() -> Ident {
    Ident::new("source", Span::mixed_site())
}

fn drawing() -> Ident {
    Ident::new("drawing", Span::mixed_site())
}

fn implementation(
    data: &Data,
    bounds: &TokenStream,
    generate: &TokenStream,
    shape: &TokenStream,
) -> TokenStream {
    let (root, support, source, name) = (root(), support(), source(), data.name);
    let Generics { declarations, names, predicates, .. } = &data.generics;
    quote! {
        #[automatically_derived]
        #[allow(
            deprecated,
            non_snake_case,
            clippy::just_underscores_and_digits,
            clippy::used_underscore_binding
        )]
        impl<#(#(#declarations)*),*> #root::Generate for #name<#(#(#names)*),*>
        where
            #(#(#predicates)*,)*
            #bounds
        {
            #[inline]
            fn generate(#source: &mut #root::Source) -> Self {
                #generate
            }

            fn __shape() -> #support::Shape {
                #shape
            }
        }
    }
}

/// The variants that are not skipped.
struct Alternatives<'a> {
    constructors: Vec<Constructor<'a>>,
    weights: Vec<Option<TokenStream>>,
}

impl<'a> Alternatives<'a> {
    fn new(name: &Ident, variants: &'a [Variant]) -> Result<Self> {
        let mut alternatives = Self { constructors: Vec::new(), weights: Vec::new() };
        for Variant { attributes, name, fields } in variants {
            let constructor = Constructor::new(quote!(Self::#name), fields)?;
            alternatives.weights.push(match options::of_variant(attributes)? {
                Frequency::Usual => None,
                Frequency::Weight(weight) => Some(weight),
                Frequency::Skipped => continue,
            });
            alternatives.constructors.push(constructor);
        }
        if alternatives.constructors.is_empty() {
            return Err(Error::new(
                [name],
                format!(
                    "`{name}` has no value to generate: it needs a variant that is not skipped"
                ),
            ));
        }
        Ok(alternatives)
    }

    fn expression(&self) -> TokenStream {
        let (support, source) = (support(), source());
        let mut first_field = 0;
        let field_count: usize =
            self.constructors.iter().map(|constructor| constructor.parts.len()).sum();
        let count = self.constructors.len();
        let arms = self.constructors.iter().enumerate().map(|(index, constructor)| {
            let pattern = if index + 1 == count { quote!(_) } else { quote!(#index) };
            let value = constructor.expression(first_field);
            first_field += constructor.parts.len();
            if field_count > MOST_FIELDS_IN_ONE_FRAME && !constructor.parts.is_empty() {
                quote!(#pattern => #support::in_own_frame(|| #value))
            } else {
                quote!(#pattern => #value)
            }
        });
        let drawing = drawing();
        let pick = if self.weights.iter().any(Option::is_some) {
            let weights = self
                .weights
                .iter()
                .map(|weight| weight.as_ref().map_or_else(|| quote!(1), checked_weight));
            quote!(#drawing.pick_weighted(#source, &const { [#(#weights),*] }))
        } else {
            quote!(#drawing.pick(#source, #count))
        };
        quote!(match #pick { #(#arms,)* })
    }
}

fn checked_weight(weight: &TokenStream) -> TokenStream {
    let (span, _) = span_ends(weight.clone());
    let support = crate::root::support_at(span);
    quote_spanned!(span=> #support::weight(#weight))
}

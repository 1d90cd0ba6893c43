//! `#[derive(Generate)]`: one choice for the variant, in declaration order, then a draw for each field.

mod bounds;
mod constructor;
mod dead_code;
mod inverse;
mod literal;
mod options;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{ConstParam, Data, DataEnum, DeriveInput, Error, Expr, GenericParam, Ident};
use syn::{LifetimeParam, Result, TypeParam, Variant};

use crate::attribute::lists_any;
use crate::fragments::ungroup;
use crate::old_keywords::parse_item;
use crate::root::{root, support, support_at};
use crate::variables::hidden;
use crate::walk::Walk;
use constructor::{Constructor, Field};
use options::{Frequency, Origin};

/// An unoptimised function gives every temporary of every match arm its own stack slot. Past this many
/// fields each variant gets a frame of its own, so that a large recursive enum stays within the stack.
const MOST_FIELDS_IN_ONE_FRAME: usize = 16;

pub fn expand(item: TokenStream) -> TokenStream {
    let mut input = match parse_item(&item) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    Walk(&mut ungroup).visit_derive_input_mut(&mut input);
    let with_literal = |generate| {
        let literal = literal::implementation(&input);
        quote!(#generate #literal)
    };
    derive(&input).map(with_literal).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        // With an impl in place, each use of the type does not add an error of its own.
        let stand_in = quote!(::core::unreachable!());
        let stand_in = implementation(&input, &quote!(), &stand_in, &quote!(), &stand_in);
        quote!(#error #stand_in)
    })
}

fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let support = support();
    let source = source();
    let options = options::of_type(&input.attrs)?;
    let (constructors, value, shape) = match &input.data {
        Data::Struct(data) => {
            let constructor = Constructor::new(quote!(Self), &data.fields)?;
            let (value, shape) = (constructor.expression(0), constructor.shape());
            (vec![constructor], value, shape)
        }
        Data::Enum(data) => {
            let alternatives = Alternatives::new(&input.ident, data)?;
            let value = alternatives.expression();
            let shapes = alternatives.constructors.iter().map(Constructor::shape);
            let shape = quote!(#support::Shape::one_of([#(#shapes),*]));
            (alternatives.constructors, value, shape)
        }
        Data::Union(_) => {
            return Err(Error::new_spanned(
                &input.ident,
                "`Generate` cannot be derived for a union: implement it by hand",
            ));
        }
    };
    let mut fields = Vec::new();
    for constructor in &constructors {
        fields.extend(&constructor.fields);
    }
    let predicates = options.bounds.unwrap_or_else(|| bounds::infer(input, &fields));
    let is_of_scalars = is_of_scalars(input, &fields);
    let (drawing, result) = (drawing(), hidden("value"));
    let mut generate = quote! {
        static __RECURSIONS: #support::Recursions = #support::Recursions::new();
        let mut #drawing = #support::Drawing::of::<Self>(&__RECURSIONS, #source, #is_of_scalars);
        #drawing.enter::<Self>(#source);
        let #result = #value;
        #drawing.leave(#source);
        #result
    };
    if let Some(filter) = &options.filter {
        let (support, make) = (support_at(filter.span()), quote!(|#source| { #generate }));
        generate =
            quote_spanned!(filter.span()=> #support::filtered::<Self>(#source, #make, #filter));
    }
    Ok(implementation(
        input,
        &predicates,
        &generate,
        &inverse::method(input, &predicates, &constructors, options.filter.as_ref()),
        &quote!(#support::Shape::derived::<Self>(|| #shape)),
    ))
}

/// No reference to a field of a packed struct may be taken.
fn is_packed(input: &DeriveInput) -> bool {
    input.attrs.iter().any(|attribute| lists_any(attribute, "repr", &["packed"]))
}

/// A constant expression for whether the type is a struct whose drawn fields are all scalars.
fn is_of_scalars(input: &DeriveInput, fields: &[&Field]) -> TokenStream {
    let Data::Struct(_) = input.data else { return quote!(false) };
    let drawn = fields.iter().filter(|field| !matches!(field.origin, Origin::Skipped));
    let (support, types) = (support(), drawn.map(|field| field.field_type));
    quote!(const {
        use #support::NoScalar as _;
        true #(& #support::Probe::<#types>::IS_SCALAR)*
    })
}

fn source() -> Ident {
    hidden("source")
}

fn drawing() -> Ident {
    hidden("drawing")
}

/// What stands before the braces of an impl for the type.
fn header(input: &DeriveInput, implemented: &TokenStream, bounds: &TokenStream) -> TokenStream {
    let name = &input.ident;
    let (parameters, _, where_clause) = input.generics.split_for_impl();
    let arguments = input.generics.params.iter().map(|parameter| match parameter {
        GenericParam::Lifetime(LifetimeParam { lifetime, .. }) => quote!(#lifetime),
        GenericParam::Type(TypeParam { ident, .. }) => quote!(#ident),
        // Without braces, a type of the same name would be meant.
        GenericParam::Const(ConstParam { ident, .. }) => quote!({ #ident }),
    });
    let predicates = where_clause.map(|clause| clause.predicates.clone()).unwrap_or_default();
    let predicates = predicates.iter();
    quote! {
        #[automatically_derived]
        #[allow(
            deprecated,
            non_snake_case,
            clippy::just_underscores_and_digits,
            clippy::used_underscore_binding
        )]
        impl #parameters #implemented for #name<#(#arguments),*>
        where
            #(#predicates,)*
            #bounds
    }
}

fn implementation(
    input: &DeriveInput,
    bounds: &TokenStream,
    generate: &TokenStream,
    inverse: &TokenStream,
    shape: &TokenStream,
) -> TokenStream {
    let (root, support, source) = (root(), support(), source());
    let header = header(input, &quote!(#root::Generate), bounds);
    quote! {
        #header {
            #[inline]
            fn generate(#source: &mut #root::Source) -> Self {
                #generate
            }

            #inverse

            fn __shape() -> #support::Shape {
                #shape
            }
        }
    }
}

/// The variants that are not skipped.
struct Alternatives<'a> {
    constructors: Vec<Constructor<'a>>,
    names: Vec<String>,
    weights: Vec<Option<Expr>>,
}

impl<'a> Alternatives<'a> {
    fn new(name: &Ident, data: &'a DataEnum) -> Result<Self> {
        let mut alternatives =
            Self { constructors: Vec::new(), names: Vec::new(), weights: Vec::new() };
        for Variant { attrs, ident, fields, .. } in &data.variants {
            let constructor = Constructor::new(quote!(Self::#ident), fields)?;
            alternatives.weights.push(match options::of_variant(attrs)? {
                Frequency::Usual => None,
                Frequency::Weight(weight) => Some(weight),
                Frequency::Skipped => continue,
            });
            alternatives.constructors.push(constructor);
            alternatives.names.push(ident.unraw().to_string());
        }
        if alternatives.constructors.is_empty() {
            return Err(Error::new_spanned(
                name,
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
            self.constructors.iter().map(|constructor| constructor.fields.len()).sum();
        let count = self.constructors.len();
        let arms = self.constructors.iter().enumerate().map(|(index, constructor)| {
            let pattern = if index + 1 == count { quote!(_) } else { quote!(#index) };
            let value = constructor.expression(first_field);
            first_field += constructor.fields.len();
            if field_count > MOST_FIELDS_IN_ONE_FRAME && !constructor.fields.is_empty() {
                quote!(#pattern => #support::in_own_frame(|| #value))
            } else {
                quote!(#pattern => #value)
            }
        });
        let (drawing, names) = (drawing(), &self.names);
        let pick = if self.weights.iter().any(Option::is_some) {
            let weights = self
                .weights
                .iter()
                .map(|weight| weight.as_ref().map_or_else(|| quote!(1), checked_weight));
            quote!(#drawing.pick_weighted(#source, &[#(#names),*], &const { [#(#weights),*] }))
        } else {
            quote!(#drawing.pick(#source, &[#(#names),*]))
        };
        quote!(match #pick { #(#arms,)* })
    }
}

fn checked_weight(weight: &Expr) -> TokenStream {
    let support = support_at(weight.span());
    quote_spanned!(weight.span()=> #support::weight(#weight))
}

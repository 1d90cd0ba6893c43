//! The impl that writes a value of a derived type as a Rust expression, for a report.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Fields, Ident, PathArguments, Visibility};

use super::dead_code::Reader;
use crate::root::support;
use crate::variables::hidden;
use crate::walk::{self, Part};

/// From how far away something can be named. It mirrors `gainsay::__private::Reach`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Module,
    Parent,
    Crate,
    Anywhere,
}

impl Reach {
    fn of(visibility: &Visibility) -> Reach {
        match visibility {
            Visibility::Public(_) => Reach::Anywhere,
            Visibility::Restricted(to) if to.path.is_ident("crate") => Reach::Crate,
            Visibility::Restricted(to) if to.path.is_ident("super") => Reach::Parent,
            // Any other path reaches at least this far.
            Visibility::Restricted(_) | Visibility::Inherited => Reach::Module,
        }
    }

    /// How far the constructor of a struct or a variant with these attributes reaches at most.
    fn of_constructor(attributes: &[Attribute]) -> Reach {
        let is_closed = attributes.iter().any(|it| it.path().is_ident("non_exhaustive"));
        if is_closed { Reach::Crate } else { Reach::Anywhere }
    }
}

impl ToTokens for Reach {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        Ident::new(&format!("{self:?}"), Span::call_site()).to_tokens(tokens);
    }
}

pub fn implementation(input: &DeriveInput) -> TokenStream {
    let mut held = Vec::new();
    let mut arm = |variant: Option<&Ident>, fields: &Fields, reach| {
        add_held_names(fields, &mut held);
        arm(variant, fields, reach)
    };
    let arms: TokenStream = match &input.data {
        Data::Struct(_) if super::is_packed(input) => return quote!(),
        Data::Struct(data) => {
            let fields = data.fields.iter().map(|field| Reach::of(&field.vis));
            arm(None, &data.fields, fields.fold(Reach::of_constructor(&input.attrs), Reach::min))
        }
        Data::Enum(data) => {
            let mut arms = TokenStream::new();
            for it in &data.variants {
                arms.extend(arm(Some(&it.ident), &it.fields, Reach::of_constructor(&it.attrs)));
            }
            arms
        }
        Data::Union(_) => return quote!(),
    };
    let (support, out, declaration) = (support(), hidden("out"), hidden("declaration"));
    let (name, reach) = (input.ident.to_string(), Reach::of(&input.vis));
    let parameters = input.generics.type_params().map(|parameter| &parameter.ident);
    let parameters = parameters.filter(|parameter| held.contains(parameter));
    let bounds = quote!(#(#parameters: #support::Literal,)*);
    let header = super::header(input, &quote!(#support::Literal), &bounds);
    let (value, out_type, result) =
        (hidden("value"), quote!(&mut #support::LiteralWriter<'_>), quote!(#support::Written));
    let body = quote! {
        let #declaration = &#support::declaration!(Self, #name, #reach);
        match #value { #arms }
    };
    let (signature, start) =
        (quote!((&self, #out: #out_type) -> #result), quote!(let #value = self;));
    let body =
        Reader { bounds: &bounds, value, writer: (out, out_type), result, body }.into_body(input);
    // Inline, so that no code is made for a type that is no argument of a test.
    quote! {
        #header {
            #[inline]
            fn write #signature {
                #start
                #body
            }
        }
    }
}

fn arm(variant: Option<&Ident>, fields: &Fields, reach: Reach) -> TokenStream {
    let (support, out, declaration) = (support(), hidden("out"), hidden("declaration"));
    let members: Vec<_> = fields.members().collect();
    let names = members.iter().map(|member| member.to_token_stream().to_string());
    let values: Vec<_> = (0..members.len()).map(|it| hidden(&format!("field_{it}"))).collect();
    let brackets = match fields {
        Fields::Named(_) => "{}",
        Fields::Unnamed(_) => "()",
        Fields::Unit => "",
    };
    let path = variant.map_or_else(|| quote!(Self), |variant| quote!(Self::#variant));
    let variant = variant.map(Ident::to_string).unwrap_or_default();
    quote! {
        #path { #(#members: #values),* } => #out.derived(
            #declaration,
            (#variant, #brackets, #support::Reach::#reach),
            &[#((#names, #support::writable(#values).literal())),*],
        ),
    }
}

/// Adds the names in the types of `fields`, outside `PhantomData`. A marker needs no expression.
fn add_held_names(fields: &Fields, names: &mut Vec<Ident>) {
    for field in fields {
        walk::over_type(&field.ty, &mut |part| match part {
            Part::Segment(it) if it.ident == "PhantomData" => it.arguments = PathArguments::None,
            Part::Segment(it) => names.push(it.ident.clone()),
            _ => {}
        });
    }
}

//! Builds a struct or one variant from its fields.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Expr, Fields, Ident, Member, Result, Type};

use super::options::{self, Origin};
use crate::root::{support, support_at};
use crate::variables::{self, hidden};

pub struct Constructor<'a> {
    /// `Self` or `Self::Variant`.
    pub path: TokenStream,
    pub fields: Vec<Field<'a>>,
}

/// A field, and what its attribute says.
pub struct Field<'a> {
    pub member: Member,
    pub field_type: &'a Type,
    pub origin: Origin,
}

impl<'a> Constructor<'a> {
    pub fn new(path: TokenStream, declared: &'a Fields) -> Result<Self> {
        let mut fields = Vec::new();
        for (field, member) in declared.iter().zip(declared.members()) {
            fields.push(Field {
                member,
                field_type: &field.ty,
                origin: options::of_field(&field.attrs)?,
            });
        }
        for (position, field) in fields.iter().enumerate() {
            field.check_reads(&fields[position + 1..])?;
        }
        Ok(Self { path, fields })
    }

    /// An expression that draws the fields in order. They become variables only if a generator reads
    /// one. `first_field` counts the fields of earlier variants.
    pub fn expression(&self, first_field: usize) -> TokenStream {
        let variables: Vec<_> =
            (0..self.fields.len()).map(|it| self.variable_if_read(it)).collect();
        // A field that is read must not be moved into the value before its readers have run.
        let is_any_read = variables.iter().any(Option::is_some);
        let mut statements = TokenStream::new();
        let mut members = TokenStream::new();
        for (position, (field, variable)) in self.fields.iter().zip(variables).enumerate() {
            let mut value = field.expression(first_field + position);
            if is_any_read {
                let variable = variable.unwrap_or_else(|| hidden(&format!("field_{position}")));
                statements.extend(quote!(let #variable = #value;));
                value = quote!(#variable);
            }
            let member = &field.member;
            members.extend(quote!(#member: #value,));
        }
        let path = &self.path;
        quote!({ #statements #path { #members } })
    }

    pub fn variable_if_read(&self, position: usize) -> Option<Ident> {
        let field = &self.fields[position];
        let mut variable = field.variable();
        let mut later = self.fields[position + 1..].iter().filter_map(Field::generator);
        let read = later.find_map(|generator| variables::possible_read(generator, &variable))?;
        if let Member::Unnamed(_) = field.member {
            // Nobody wrote this name, so it takes the hygiene of its reader.
            variable.set_span(Span::call_site().resolved_at(read));
        }
        Some(variable)
    }

    /// An expression for the `Shape` of the fields.
    pub fn shape(&self) -> TokenStream {
        let support = support();
        let shapes = self.fields.iter().map(|Field { field_type, origin, .. }| {
            // The probe accepts any type, so a missing impl is reported once, at the draw.
            let probed = quote!(#support::probe::<#field_type>().shape());
            match origin {
                Origin::Type => probed,
                Origin::Generator(_) => quote!(#probed.custom()),
                Origin::Skipped => quote!(#support::Shape::all([])),
            }
        });
        quote!(#support::Shape::all([#(#shapes),*]))
    }
}

impl Field<'_> {
    /// What later generators call the field: its name, or `_0` in a tuple.
    fn variable(&self) -> Ident {
        match &self.member {
            Member::Named(name) => name.clone(),
            Member::Unnamed(index) => format_ident!("_{}", index.index),
        }
    }

    fn generator(&self) -> Option<&Expr> {
        match &self.origin {
            Origin::Generator(generator) => Some(generator),
            Origin::Type | Origin::Skipped => None,
        }
    }

    /// Refuses a generator that reads a later field, for which the compiler has no good message.
    fn check_reads(&self, later: &[Field]) -> Result<()> {
        let Some(generator) = self.generator() else { return Ok(()) };
        for variable in later.iter().map(Field::variable) {
            if let Some(read) = variables::sure_read(generator, &variable) {
                let name = self.variable();
                let message = format!(
                    "`{variable}` is drawn after `{name}`: to read it here, declare it before `{name}`"
                );
                return Err(Error::new(read, message));
            }
        }
        Ok(())
    }

    fn expression(&self, number: usize) -> TokenStream {
        let (source, drawing, field_type) = (super::source(), super::drawing(), self.field_type);
        let span = self.generator().map_or(field_type.span(), Spanned::span);
        let support = support_at(span);
        let name = match &self.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(_) => String::new(),
        };
        match &self.origin {
            Origin::Type => {
                quote_spanned!(span=> #support::Drawing::field::<#field_type>(&#drawing, #source, #number, #name))
            }
            Origin::Generator(generator) => quote_spanned! {span=>
                #support::Drawing::field_from::<#field_type, _>(&#drawing, #source, #number, #name, #generator).declared()
            },
            Origin::Skipped => quote!(<#field_type as ::core::default::Default>::default()),
        }
    }
}

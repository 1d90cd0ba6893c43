//! Reads the fields of a type without counting as a use of them.
//!
//! A derive must leave an `#[expect(dead_code)]` on the type fulfilled, or a build that denies
//! warnings would break. That lint does not look into a derived `Clone`. So the code that reads is
//! put in a trait of its own, which nothing names but such a `Clone`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{DeriveInput, Ident};

use crate::attribute::lists_any;
use crate::variables::hidden;
use crate::walk::{Part, Walk};

/// A method that reads a value into a writer.
pub struct Reader<'a> {
    /// The bounds of its impl.
    pub bounds: &'a TokenStream,
    /// The name of its `&Self`.
    pub value: Ident,
    /// The name and the type of its other parameter.
    pub writer: (Ident, TokenStream),
    pub result: TokenStream,
    pub body: TokenStream,
}

impl Reader<'_> {
    /// Its body, which is out of the lint's sight if the type expects that lint.
    pub fn into_body(self, input: &DeriveInput) -> TokenStream {
        let Reader { bounds, value, writer: (writer, writer_type), result, body } = self;
        if !expects_dead_code(input) {
            return body;
        }
        let header = super::header(input, &quote!(__Reads), bounds);
        let (signature, read) =
            (quote!((#value: &Self, #writer: #writer_type) -> #result), hidden("read"));
        quote! {
            trait __Reads {
                fn read #signature;
            }
            #header {
                fn read #signature { #body }
            }
            struct __Reader<__T: ?::core::marker::Sized>(fn(&__T, #writer_type) -> #result);
            #[automatically_derived]
            impl<__T: ?::core::marker::Sized + __Reads> ::core::clone::Clone for __Reader<__T> {
                fn clone(&self) -> Self {
                    __Reader(<__T as __Reads>::read)
                }
            }
            let __Reader(#read) =
                ::core::clone::Clone::clone(&__Reader::<Self>(|_, _| ::core::unreachable!()));
            #read(#value, #writer)
        }
    }
}

/// Whether an attribute expects `dead_code`, or its group.
fn expects_dead_code(input: &DeriveInput) -> bool {
    let mut expects = false;
    let mut hear = |part: Part<'_>| {
        if let Part::Attribute(attribute) = part {
            expects |= lists_any(attribute, "expect", &["dead_code", "unused"]);
        }
    };
    Walk(&mut hear).visit_derive_input_mut(&mut input.clone());
    expects
}

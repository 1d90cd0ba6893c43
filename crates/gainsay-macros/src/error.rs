//! A compile error on the tokens at fault.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};

use crate::tokens::span_ends;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    first: Span,
    last: Span,
    message: String,
}

impl Error {
    /// An error that underlines `tokens`, or the macro's invocation if there are none.
    pub fn new(tokens: impl IntoIterator<Item: ToTokens>, message: impl Into<String>) -> Self {
        let tokens = tokens.into_iter();
        let (first, last) = span_ends(quote::quote!(#(#tokens)*));
        let message = message.into();
        Self { first, last, message }
    }

    pub fn at_call_site(message: impl Into<String>) -> Self {
        Self::new(TokenStream::new(), message)
    }
}

impl ToTokens for Error {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        // Stable Rust cannot join spans, but it underlines a macro call from its first token to its last.
        let message = &self.message;
        tokens.extend(quote_spanned!(self.first=> ::core::compile_error!));
        tokens.extend(quote_spanned!(self.last=> { #message }));
    }
}

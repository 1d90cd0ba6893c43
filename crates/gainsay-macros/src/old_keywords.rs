//! Edition 2015, in which `async`, `await`, `dyn` and `try` are names. To syn they are keywords.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::Result;
use syn::parse::Parse;

/// Parses an item that the compiler has accepted. If syn does not, such a word must be a name.
pub fn parse_item<T: Parse>(item: &TokenStream) -> Result<T> {
    syn::parse2(item.clone()).or_else(|error| syn::parse2(with_raw_names(item)).or(Err(error)))
}

/// `r#try` for `try`, and `None` for a word that is not one of the four.
pub fn as_raw_name(word: &Ident) -> Option<Ident> {
    let known = ["async", "await", "dyn", "try"].into_iter().find(|known| word == known)?;
    Some(Ident::new_raw(known, word.span()))
}

/// The bodies of functions are left whole, which keeps the grouping of the fragments in them.
fn with_raw_names(tokens: &TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let mut is_in_signature = false;
    for index in 0..tokens.len() {
        let is_before_word =
            matches!(tokens.get(index + 1), Some(TokenTree::Ident(next)) if next != "as");
        match &mut tokens[index] {
            TokenTree::Ident(word) if word == "fn" && is_before_word => is_in_signature = true,
            // `dyn Trait` means the same in every edition.
            TokenTree::Ident(word) if word == "dyn" && is_before_word => {}
            TokenTree::Ident(word) => *word = as_raw_name(word).unwrap_or_else(|| word.clone()),
            TokenTree::Group(body) if is_in_signature && body.delimiter() == Delimiter::Brace => {
                is_in_signature = false;
            }
            TokenTree::Group(group) => {
                let span = group.span();
                *group = Group::new(group.delimiter(), with_raw_names(&group.stream()));
                group.set_span(span);
            }
            _ => {}
        }
    }
    tokens.into_iter().collect()
}

//! The lists in our attributes, such as `x = 0..10, no_database`.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Error, Expr, Ident, Meta, Pat, Result, Token, parse_quote};

use crate::fragments::ungroup;
use crate::walk::Walk;
use crate::{old_keywords, pattern};

/// Whether the attribute's path ends in `name`, so that `example` and `gainsay::example` are alike.
pub fn is_named(attribute: &Attribute, name: &str) -> bool {
    attribute.path().segments.last().is_some_and(|last| last.ident == name)
}

/// Whether it is `#[name(..)]` with one of `words` in its list, as `#[repr(C, packed)]` has `packed`.
pub fn lists_any(attribute: &Attribute, name: &str, words: &[&str]) -> bool {
    let is_wanted =
        |token| matches!(token, TokenTree::Ident(word) if words.iter().any(|it| word == it));
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident(name));
    list.is_some_and(|list| list.tokens.clone().into_iter().any(is_wanted))
}

/// A compile error that underlines the attribute which is being expanded.
pub fn error_at_invocation(message: &str) -> TokenStream {
    Error::new(Span::call_site(), message).into_compile_error()
}

/// One item of a list: `key = value`, or a value alone.
#[derive(Clone)]
pub struct Entry {
    /// A pattern, since it may name a parameter such as `(a, b)`.
    pub key: Option<Pat>,
    pub value: Expr,
}

impl Entry {
    pub fn parse_list(list: TokenStream) -> Result<Vec<Entry>> {
        Ok(Punctuated::<Entry, Token![,]>::parse_terminated.parse2(list)?.into_iter().collect())
    }

    /// The list in the attribute's parentheses, which may be left out if it is empty.
    pub fn list_of(attribute: &Attribute) -> Result<Vec<Entry>> {
        match &attribute.meta {
            Meta::Path(_) => Ok(Vec::new()),
            Meta::List(list) => Entry::parse_list(list.tokens.clone()),
            Meta::NameValue(pair) => {
                let path = pattern::path_text(&pair.path);
                Err(Error::new(
                    pair.eq_token.span,
                    format!("expected parentheses: `#[{path}(..)]`"),
                ))
            }
        }
    }

    pub fn has_key(&self, name: &str) -> bool {
        self.key.as_ref().and_then(pattern::only_variable).is_some_and(|key| key == name)
    }

    /// The word, if the entry is one word and no more.
    pub fn as_word(&self) -> Option<&Ident> {
        word(&self.value).filter(|_| self.key.is_none())
    }
}

pub fn word(expression: &Expr) -> Option<&Ident> {
    match expression {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

impl Parse for Entry {
    fn parse(input: ParseStream) -> Result<Entry> {
        Ok(Entry { key: parse_key(input), value: parse_value(input)? })
    }
}

impl ToTokens for Entry {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (key, value) = (self.key.iter(), &self.value);
        tokens.extend(quote!(#(#key =)* #value));
    }
}

fn parse_key(input: ParseStream) -> Option<Pat> {
    let ahead = input.fork();
    let key = match ahead.cursor().ident().and_then(|(word, _)| old_keywords::as_raw_name(&word)) {
        Some(name) => Ident::parse_any(&ahead).map(|_| parse_quote!(#name)),
        None => Pat::parse_single(&ahead),
    };
    let key = key.ok().filter(|_| !ahead.peek(Token![==]))?;
    ahead.parse::<Token![=]>().ok()?;
    input.advance_to(&ahead);
    Some(key)
}

/// What is no expression to syn is kept as tokens: it is either an option with a syntax of its own,
/// such as `bound(T: Ord)`, or for the compiler to judge.
fn parse_value(input: ParseStream) -> Result<Expr> {
    let ahead = input.fork();
    let error = match ahead.parse::<Expr>() {
        Ok(mut value) if ahead.is_empty() || ahead.peek(Token![,]) => {
            input.advance_to(&ahead);
            Walk(&mut ungroup).visit_expr_mut(&mut value);
            return Ok(value);
        }
        Ok(_) => ahead.error("expected `,`"),
        Err(error) => error,
    };
    let tokens = tokens_before_comma(input)?;
    let would_lose_grouping = tokens.len() > 1 && tokens.iter().any(is_fragment);
    if tokens.is_empty() || would_lose_grouping {
        return Err(error);
    }
    Ok(Expr::Verbatim(tokens.into_iter().collect()))
}

pub fn tokens_before_comma(input: ParseStream) -> Result<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        tokens.push(input.parse()?);
    }
    Ok(tokens)
}

fn is_fragment(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::None)
}

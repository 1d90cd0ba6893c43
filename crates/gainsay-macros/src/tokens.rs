//! Questions about single tokens and runs of them.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

/// Whether the token is the first character of an operator, like the `-` of `->`.
pub fn is_joint(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character && punct.spacing() == Spacing::Joint)
}

/// The top-level tokens, without the invisible groups that `macro_rules!` puts around fragments.
pub fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(flatten(group.stream()));
            }
            token => tokens.push(token),
        }
    }
    tokens
}

/// The spans of the first and the last token.
pub fn span_ends(stream: TokenStream) -> (Span, Span) {
    let tokens = flatten(stream);
    let span = |token: Option<&TokenTree>| token.map_or_else(Span::call_site, TokenTree::span);
    (span(tokens.first()), span(tokens.last()))
}

/// A pattern or a path as rustfmt would write it.
pub fn text(tokens: &[TokenTree]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if needs_space(&tokens[..index], token) {
            text.push(' ');
        }
        let TokenTree::Group(group) = token else {
            text += &token.to_string();
            continue;
        };
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{ ", " }"),
            Delimiter::None => ("", ""),
        };
        text += &format!("{open}{}{close}", self::text(&flatten(group.stream())));
    }
    text
}

fn needs_space(before: &[TokenTree], token: &TokenTree) -> bool {
    match (before, token) {
        ([], _) => false,
        ([.., first, second], _) if is_joint(first, ':') && is_punct(second, ':') => false,
        ([.., last], _) if is_joint(last, ':') => false,
        ([.., TokenTree::Punct(last)], _) => matches!(last.as_char(), ',' | ':' | '@'),
        (_, TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
        (_, TokenTree::Punct(punct)) => punct.as_char() == '@',
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn patterns_print_as_they_are_written() {
        for pattern in ["(a, mut b)", "geo::Point { x: left, .. }", "Id(_)", "all @ [a, ..]", "&x"]
        {
            let tokens = super::flatten(pattern.parse().unwrap());
            assert_eq!(super::text(&tokens), pattern);
        }
    }
}

//! Comma-separated lists, whose items may hold commas of their own.

use proc_macro2::TokenTree;

use super::Cursor;
use crate::tokens::{is_joint, is_punct, is_word};

/// Splits a list of fields, parameters or generics.
pub fn split_types(tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut cursor = Cursor::new(tokens);
    let mut items = Vec::new();
    while !cursor.rest.is_empty() {
        items.push(cursor.until_punct(','));
        cursor.punct(',');
    }
    items
}

/// Splits a list of expressions, in which `<` and `|` open brackets only where an operand starts.
pub fn split_expressions(tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut cursor = Cursor::new(tokens);
    let mut items = Vec::new();
    while !cursor.rest.is_empty() {
        let start = cursor.rest;
        skip_expression(&mut cursor);
        items.push(&start[..start.len() - cursor.rest.len()]);
        cursor.punct(',');
    }
    items
}

fn skip_expression(cursor: &mut Cursor) {
    let mut at_operand = true;
    while let [token, rest @ ..] = cursor.rest {
        if is_punct(token, ',') {
            return;
        }
        if at_operand && is_punct(token, '<') {
            cursor.generics();
            at_operand = false;
            continue;
        }
        cursor.rest = rest;
        if at_operand && is_punct(token, '|') {
            cursor.until_punct('|');
            cursor.punct('|');
            continue;
        }
        // The second half of `<<` or `||` starts nothing.
        for doubled in ['<', '|'] {
            if is_joint(token, doubled) {
                cursor.punct(doubled);
            }
        }
        at_operand = is_word(token, "move")
            || matches!(token, TokenTree::Punct(punct) if punct.as_char() != '?');
    }
}

/// `key = value`.
pub struct Assignment<'a> {
    pub key: &'a [TokenTree],
    pub value: &'a [TokenTree],
}

impl<'a> Assignment<'a> {
    pub fn parse(tokens: &'a [TokenTree]) -> Option<Self> {
        let sign = tokens.iter().position(|token| is_punct(token, '='))?;
        let (key, value) = (&tokens[..sign], &tokens[sign + 1..]);
        // No key ends in punctuation and no value starts with `=`: those are `..=`, `<=` or `==`.
        let in_operator =
            matches!(key.last()?, TokenTree::Punct(_)) || is_punct(value.first()?, '=');
        (!in_operator).then_some(Self { key, value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::flatten;

    /// Joins the items with commas, and expects to get them back.
    fn assert_splits(split: fn(&[TokenTree]) -> Vec<&[TokenTree]>, items: &[&str]) {
        let tokens = |text: &str| flatten(text.parse().unwrap());
        let list = tokens(&format!("{} ,", items.join(" , ")));
        let found: Vec<usize> = split(&list).iter().map(|item| item.len()).collect();
        let expected: Vec<usize> = items.iter().map(|item| tokens(item).len()).collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn expressions_keep_their_own_commas() {
        assert_splits(
            split_expressions,
            &[
                "a = any::<Map<u8, fn(u8) -> Vec<u8>>>()",
                "b = 0..1 << 20",
                "c = x < y",
                "d = <Map<A, B> as Default>::default()",
                "e = move |x, y: Map<A, B>| x | y",
                "f = x || y",
                "g = || 1",
                "h = x > y",
            ],
        );
    }

    #[test]
    fn types_keep_their_own_commas() {
        assert_splits(split_types, &["a: Map<A, Vec<B>>", "b: F<fn() -> A, B>", "c: u8"]);
    }

    #[test]
    fn a_range_or_a_comparison_is_no_assignment() {
        let is_assignment =
            |text: &str| Assignment::parse(&flatten(text.parse().unwrap())).is_some();
        assert!(is_assignment("x=-1..=1"));
        assert!(is_assignment("(a, b) = pairs()"));
        for text in ["0..=9", "a == b", "x =", "= 1", "x"] {
            assert!(!is_assignment(text), "{text}");
        }
    }
}

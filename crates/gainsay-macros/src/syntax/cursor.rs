//! Reads tokens from the front of a slice.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};

use crate::tokens::{is_joint, is_punct, is_word};

pub struct Cursor<'a> {
    pub rest: &'a [TokenTree],
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [TokenTree]) -> Self {
        Self { rest: tokens }
    }

    fn take(&mut self, count: usize) -> &'a [TokenTree] {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }

    fn take_if(&mut self, wanted: &dyn Fn(&TokenTree) -> bool) -> Option<&'a TokenTree> {
        wanted(self.rest.first()?).then(|| &self.take(1)[0])
    }

    pub fn punct(&mut self, character: char) -> Option<&'a TokenTree> {
        self.take_if(&|token| is_punct(token, character))
    }

    pub fn word(&mut self, word: &str) -> Option<&'a TokenTree> {
        self.take_if(&|token| is_word(token, word))
    }

    pub fn ident(&mut self) -> Option<&'a Ident> {
        let Some(TokenTree::Ident(ident)) = self.rest.first() else {
            return None;
        };
        self.take(1);
        Some(ident)
    }

    pub fn group(&mut self, delimiter: Delimiter) -> Option<&'a Group> {
        match self.rest.first() {
            Some(TokenTree::Group(group)) if group.delimiter() == delimiter => {
                self.take(1);
                Some(group)
            }
            _ => None,
        }
    }

    /// `pub`, `pub(in path)` or nothing.
    pub fn visibility(&mut self) -> &'a [TokenTree] {
        match self.rest {
            [first, TokenTree::Group(group), ..] if is_word(first, "pub") && is_scope(group) => {
                self.take(2)
            }
            [first, ..] if is_word(first, "pub") => self.take(1),
            _ => &[],
        }
    }

    /// What stands between `<` and its `>`, if a `<` comes next.
    pub fn generics(&mut self) -> &'a [TokenTree] {
        if self.punct('<').is_none() {
            return &[];
        }
        let inside = self.until_punct('>');
        self.punct('>');
        inside
    }

    /// Everything before the first `character` that is outside angle brackets and no part of `::` or `->`.
    pub fn until_punct(&mut self, character: char) -> &'a [TokenTree] {
        self.until(&|token| is_punct(token, character))
    }

    /// Everything before the braces of a body, or the `;` in their place.
    pub fn until_body(&mut self) -> &'a [TokenTree] {
        self.until(&|token| match token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            token => is_punct(token, ';'),
        })
    }

    /// Reads the tokens as types, in which every `<` opens a bracket.
    pub fn until(&mut self, is_end: &dyn Fn(&TokenTree) -> bool) -> &'a [TokenTree] {
        let mut depth = 0_usize;
        let mut count = 0;
        loop {
            match &self.rest[count..] {
                [] => break,
                [first, second, ..] if is_digraph(first, second) => count += 1,
                [token, ..] if depth == 0 && is_end(token) => break,
                [token, ..] if is_punct(token, '<') => depth += 1,
                [token, ..] if is_punct(token, '>') => depth = depth.saturating_sub(1),
                _ => {}
            }
            count += 1;
        }
        self.take(count)
    }
}

fn is_digraph(first: &TokenTree, second: &TokenTree) -> bool {
    (is_joint(first, ':') && is_punct(second, ':'))
        || (is_joint(first, '-') && is_punct(second, '>'))
}

/// Tells `pub (crate)` from the tuple field `pub (crate::A, B)`.
fn is_scope(group: &Group) -> bool {
    match &super::flatten(group.stream())[..] {
        [only] => ["crate", "super", "self"].iter().any(|word| is_word(only, word)),
        [first, ..] => is_word(first, "in"),
        [] => false,
    }
}

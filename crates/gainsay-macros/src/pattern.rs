//! The patterns of parameters.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{FieldPat, Ident, Pat, PatIdent, Path};

/// The variable that stands for the whole value: `x` in `x`, `mut x`, `ref x` and `x @ (a, b)`.
pub fn only_variable(pattern: &Pat) -> Option<&Ident> {
    match pattern {
        Pat::Ident(binding) => Some(&binding.ident),
        _ => None,
    }
}

pub fn variables(pattern: &Pat) -> Vec<&Ident> {
    struct Variables<'a>(Vec<&'a Ident>);
    impl<'a> Visit<'a> for Variables<'a> {
        fn visit_pat_ident(&mut self, binding: &'a PatIdent) {
            self.0.push(&binding.ident);
            visit::visit_pat_ident(self, binding);
        }
    }
    let mut variables = Variables(Vec::new());
    variables.visit_pat(pattern);
    variables.0
}

/// The expression that undoes a pattern, if the pattern only moves every part into a variable.
pub fn undo(pattern: &Pat) -> Option<TokenStream> {
    fn list<'a>(patterns: impl IntoIterator<Item = &'a Pat>) -> Option<TokenStream> {
        patterns.into_iter().map(|pattern| undo(pattern).map(|part| quote!(#part,))).collect()
    }
    match pattern {
        Pat::Ident(PatIdent { by_ref: None, subpat: None, ident, .. }) => Some(quote!(#ident)),
        Pat::Paren(inner) => undo(&inner.pat),
        Pat::Tuple(tuple) => list(&tuple.elems).map(|parts| quote!((#parts))),
        Pat::Slice(array) => list(&array.elems).map(|parts| quote!([#parts])),
        Pat::TupleStruct(tuple) => {
            let (path, parts) = (&tuple.path, list(&tuple.elems)?);
            Some(quote!(#path(#parts)))
        }
        Pat::Struct(named) if named.rest.is_none() => {
            let field = |FieldPat { attrs, member, colon_token, pat }: &FieldPat| {
                let (label, part) = (colon_token.map(|_| quote!(#member:)), undo(pat)?);
                Some(quote!(#(#attrs)* #label #part,))
            };
            let fields: TokenStream = named.fields.iter().map(field).collect::<Option<_>>()?;
            let path = &named.path;
            Some(quote!(#path { #fields }))
        }
        _ => None,
    }
}

/// The pattern with `ref` on each variable that it would move, and those variables.
pub fn borrowing(pattern: &Pat) -> (Pat, Vec<Ident>) {
    struct Borrow(Vec<Ident>);
    impl VisitMut for Borrow {
        fn visit_pat_ident_mut(&mut self, binding: &mut PatIdent) {
            // A word such as `None` is no variable.
            let is_variable = !binding.ident.to_string().starts_with(char::is_uppercase);
            if is_variable && binding.by_ref.is_none() {
                (binding.by_ref, binding.mutability) = (Some(Default::default()), None);
                self.0.push(binding.ident.clone());
            }
            visit_mut::visit_pat_ident_mut(self, binding);
        }
    }
    let (mut pattern, mut borrow) = (pattern.clone(), Borrow(Vec::new()));
    borrow.visit_pat_mut(&mut pattern);
    (pattern, borrow.0)
}

/// A pattern as rustfmt would write it. The compiler's own spacing differs between releases.
pub fn text(pattern: &Pat) -> String {
    fn list<'a>(patterns: impl IntoIterator<Item = &'a Pat>) -> String {
        patterns.into_iter().map(text).collect::<Vec<_>>().join(", ")
    }
    let keyword = |word, is_there| if is_there { word } else { "" };
    match pattern {
        Pat::Ident(PatIdent { by_ref, mutability, ident, subpat, .. }) => {
            let mode = [keyword("ref ", by_ref.is_some()), keyword("mut ", mutability.is_some())];
            let inner = subpat.as_ref().map(|(_, inner)| format!(" @ {}", text(inner)));
            format!("{}{ident}{}", mode.concat(), inner.unwrap_or_default())
        }
        Pat::Reference(to) => {
            format!("&{}{}", keyword("mut ", to.mutability.is_some()), text(&to.pat))
        }
        Pat::Paren(inner) => format!("({})", text(&inner.pat)),
        Pat::Tuple(tuple) => {
            format!("({}{})", list(&tuple.elems), keyword(",", tuple.elems.len() == 1))
        }
        Pat::Slice(array) => format!("[{}]", list(&array.elems)),
        Pat::TupleStruct(tuple) => format!("{}({})", path_text(&tuple.path), list(&tuple.elems)),
        Pat::Struct(named) => {
            let field = |FieldPat { member, colon_token, pat, .. }: &FieldPat| match colon_token {
                Some(_) => format!("{}: {}", member.to_token_stream(), text(pat)),
                None => text(pat),
            };
            let rest = named.rest.iter().map(|_| "..".to_owned());
            let fields: Vec<String> = named.fields.iter().map(field).chain(rest).collect();
            format!("{} {{ {} }}", path_text(&named.path), fields.join(", "))
        }
        Pat::Or(either) => either.cases.iter().map(text).collect::<Vec<_>>().join(" | "),
        Pat::Path(unit) => path_text(&unit.path),
        other => other.to_token_stream().to_string(),
    }
}

pub fn path_text(path: &Path) -> String {
    path.to_token_stream().to_string().replace(' ', "")
}

#[cfg(test)]
mod tests {
    use syn::parse::Parser;

    #[test]
    fn patterns_print_as_they_are_written() {
        let patterns =
            ["(a, mut b)", "(a,)", "geo::Point { x: left, .. }", "Id(_)", "all @ [a, ..]", "&x"];
        for pattern in patterns {
            assert_eq!(super::text(&syn::Pat::parse_single.parse_str(pattern).unwrap()), pattern);
        }
    }
}

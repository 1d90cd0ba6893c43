//! The patterns of parameters.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::{Iter, Punctuated};
use syn::visit_mut::VisitMut;
use syn::{FieldPat, Ident, Pat, PatIdent, Path, Token};

use crate::walk::{Part, Walk};

type Patterns = Punctuated<Pat, Token![,]>;

/// The variable that stands for the whole value: `x` in `x`, `mut x`, `ref x` and `x @ (a, b)`.
pub fn only_variable(pattern: &Pat) -> Option<&Ident> {
    match pattern {
        Pat::Ident(binding) => Some(&binding.ident),
        _ => None,
    }
}

pub fn variables(pattern: &Pat) -> Vec<Ident> {
    let mut variables = Vec::new();
    for_each_binding(&mut pattern.clone(), &mut |binding| variables.push(binding.ident.clone()));
    variables
}

fn for_each_binding(pattern: &mut Pat, visit: &mut dyn FnMut(&mut PatIdent)) {
    let mut hear = |part: Part<'_>| {
        if let Part::Binding(binding) = part {
            visit(binding);
        }
    };
    Walk(&mut hear).visit_pat_mut(pattern);
}

/// The expression that undoes a pattern, if the pattern only moves every part into a variable.
pub fn undo(pattern: &Pat) -> Option<TokenStream> {
    fn list(patterns: &Patterns) -> Option<TokenStream> {
        let mut parts = TokenStream::new();
        for pattern in patterns {
            let part = undo(pattern)?;
            parts.extend(quote!(#part,));
        }
        Some(parts)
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
            let mut fields = TokenStream::new();
            for FieldPat { attrs, member, colon_token, pat } in &named.fields {
                let (label, part) = (colon_token.map(|_| quote!(#member:)), undo(pat)?);
                fields.extend(quote!(#(#attrs)* #label #part,));
            }
            let path = &named.path;
            Some(quote!(#path { #fields }))
        }
        _ => None,
    }
}

/// The pattern with `ref` on each variable that it would move, and those variables.
pub fn borrowing(pattern: &Pat) -> (Pat, Vec<Ident>) {
    let (mut pattern, mut borrowed) = (pattern.clone(), Vec::new());
    for_each_binding(&mut pattern, &mut |binding| {
        // A word such as `None` is no variable.
        let is_variable = !binding.ident.to_string().starts_with(char::is_uppercase);
        if is_variable && binding.by_ref.is_none() {
            (binding.by_ref, binding.mutability) = (Some(Default::default()), None);
            borrowed.push(binding.ident.clone());
        }
    });
    (pattern, borrowed)
}

/// A pattern as rustfmt would write it. The compiler's own spacing differs between releases.
pub fn text(pattern: &Pat) -> String {
    let joined = |patterns: Iter<'_, Pat>, by| patterns.map(text).collect::<Vec<_>>().join(by);
    let list = |patterns: &Patterns| joined(patterns.iter(), ", ");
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
            let mut fields = Vec::new();
            for FieldPat { member, colon_token, pat, .. } in &named.fields {
                fields.push(match colon_token {
                    Some(_) => format!("{}: {}", member.to_token_stream(), text(pat)),
                    None => text(pat),
                });
            }
            if named.rest.is_some() {
                fields.push("..".to_owned());
            }
            format!("{} {{ {} }}", path_text(&named.path), fields.join(", "))
        }
        Pat::Or(either) => joined(either.cases.iter(), " | "),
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

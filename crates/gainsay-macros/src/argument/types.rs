//! What the form of a parameter's type says. What its names mean is left to traits.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Lifetime, Signature, Type, TypeReference, TypeSlice, parse_quote, parse_quote_spanned};

use crate::walk::{self, Part, Walk};

/// `declared` for use outside its function: the function's own lifetimes and each `impl Trait` are
/// left for the compiler to infer.
pub fn outside(signature: &Signature, declared: &Type) -> Type {
    let is_own = |it: &Lifetime| signature.generics.lifetimes().any(|own| own.lifetime == *it);
    let mut erase = |part: Part<'_>| match part {
        Part::Lifetime(it) if is_own(it) => *it = Lifetime::new("'_", Span::call_site()),
        Part::Type(it @ Type::ImplTrait(_)) => *it = parse_quote!(_),
        _ => {}
    };
    let mut erased = without_parentheses(declared).clone();
    Walk(&mut erase).visit_type_mut(&mut erased);
    erased
}

/// Whether to ask the compiler if the type is text or bytes. The question would decide a `_` in it,
/// and would add a second error to that of a mistaken `&Case`.
pub fn may_be_file(declared: &Type) -> bool {
    let mut may_be = true;
    walk::over_type(declared, &mut |part| match part {
        Part::Type(Type::Infer(_)) => may_be = false,
        Part::Word(word) => may_be &= word != "Case",
        _ => {}
    });
    may_be
}

fn without_parentheses(declared: &Type) -> &Type {
    match declared {
        Type::Paren(inner) => without_parentheses(&inner.elem),
        other => other,
    }
}

/// The type as a reference that can borrow from a local variable, if it is one.
pub fn borrowed(declared: &Type) -> Option<&TypeReference> {
    let Type::Reference(reference) = declared else { return None };
    reference.lifetime.as_ref().is_none_or(|it| it.ident != "static").then_some(reference)
}

/// `Vec<T>` for `[T]`. The traits would come to the same, but with a poorer message if `T` has no
/// default generator.
pub fn slice_as_vec(target: &Type) -> Type {
    match target {
        Type::Slice(TypeSlice { elem, .. }) => {
            parse_quote_spanned!(target.span()=> ::std::vec::Vec<#elem>)
        }
        other => other.clone(),
    }
}

/// Whether the type is `&mut Name`, with no generic arguments.
pub fn may_be_case(declared: &Type) -> bool {
    let Some(TypeReference { mutability: Some(_), elem, .. }) = borrowed(declared) else {
        return false;
    };
    match without_parentheses(elem) {
        Type::Path(name) => name.path.segments.last().is_some_and(|it| it.arguments.is_empty()),
        Type::Macro(_) => true,
        _ => false,
    }
}

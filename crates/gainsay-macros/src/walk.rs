//! Walks over the parts of a syntax tree.
//!
//! Users compile some two hundred functions for each type that implements syn's visitor, so this
//! one serves for every walk.

use proc_macro2::TokenStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Arm, Attribute, Expr, Ident, Lifetime, PatIdent, Path, PathSegment, QSelf, Type};

/// What a [`Walk`] comes upon.
pub enum Part<'a> {
    Arm(&'a mut Arm),
    Attribute(&'a Attribute),
    Binding(&'a mut PatIdent),
    Expr(&'a mut Expr),
    Lifetime(&'a mut Lifetime),
    /// The input of a macro, which is not walked.
    MacroInput(&'a TokenStream),
    Path(&'a Path),
    QSelf(&'a QSelf),
    Segment(&'a mut PathSegment),
    Type(&'a mut Type),
    Word(&'a Ident),
}

/// Calls its function with each part, and then goes into what that has left of the part.
pub struct Walk<'a>(pub &'a mut dyn FnMut(Part<'_>));

/// Walks over a copy of `whole`.
pub fn over_type(whole: &Type, hear: &mut dyn FnMut(Part<'_>)) {
    Walk(hear).visit_type_mut(&mut whole.clone());
}

macro_rules! hear {
    ($($method:ident: $Node:ty => $Part:ident,)*) => {$(
        fn $method(&mut self, node: &mut $Node) {
            (self.0)(Part::$Part(node));
            visit_mut::$method(self, node);
        }
    )*};
}

impl VisitMut for Walk<'_> {
    hear! {
        visit_arm_mut: Arm => Arm,
        visit_attribute_mut: Attribute => Attribute,
        visit_expr_mut: Expr => Expr,
        visit_ident_mut: Ident => Word,
        visit_lifetime_mut: Lifetime => Lifetime,
        visit_pat_ident_mut: PatIdent => Binding,
        visit_path_mut: Path => Path,
        visit_path_segment_mut: PathSegment => Segment,
        visit_qself_mut: QSelf => QSelf,
        visit_type_mut: Type => Type,
    }

    fn visit_token_stream_mut(&mut self, tokens: &mut TokenStream) {
        (self.0)(Part::MacroInput(tokens));
    }
}

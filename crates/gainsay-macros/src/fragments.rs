//! Keeps the grouping of what `macro_rules!` substitutes, such as `$n` in `$n * 2`.
//!
//! Such a fragment arrives in an invisible group, which the compiler ignores once a procedural macro
//! has taken it apart. So the groups are taken out of each syntax tree that we parse, and syn then
//! prints real parentheses wherever precedence asks for them.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Type, parse_quote};

pub struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        if let Expr::Group(group) = expression {
            *expression = (*group.expr).clone();
        }
    }

    fn visit_type_mut(&mut self, outer: &mut Type) {
        visit_mut::visit_type_mut(self, outer);
        if let Type::Group(group) = outer {
            // syn adds no parentheses to types, and `&dyn Read + Send` needs them.
            *outer = match &*group.elem {
                inner @ (Type::TraitObject(_) | Type::ImplTrait(_)) => parse_quote!((#inner)),
                inner => inner.clone(),
            };
        }
    }
}

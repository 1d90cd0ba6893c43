//! Keeps the grouping of what `macro_rules!` substitutes, such as `$n` in `$n * 2`.
//!
//! Such a fragment arrives in an invisible group, which the compiler ignores once a procedural macro
//! has taken it apart. So the groups are taken out of each syntax tree that we parse, and syn then
//! prints real parentheses wherever precedence asks for them.

use syn::{Expr, Type, parse_quote};

use crate::walk::Part;

/// What a [`Walk`](crate::walk::Walk) does to take the groups out.
pub fn ungroup(part: Part<'_>) {
    match part {
        Part::Expr(expression) => {
            while let Expr::Group(group) = expression {
                *expression = (*group.expr).clone();
            }
        }
        Part::Type(outer) => {
            while let Type::Group(group) = outer {
                // syn adds no parentheses to types, and `&dyn Read + Send` needs them.
                *outer = match &*group.elem {
                    inner @ (Type::TraitObject(_) | Type::ImplTrait(_)) => parse_quote!((#inner)),
                    inner => inner.clone(),
                };
            }
        }
        _ => {}
    }
}

//! The variables that an expansion declares, and which of them a user's expression reads.
//!
//! A macro cannot resolve names, so each question here errs on the side that does no harm to its
//! caller.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::punctuated::IterMut;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprBinary, ExprIndex, Ident, Pat, parse_quote};

use crate::attribute::word;
use crate::pattern;
use crate::walk::{Part, Walk};

/// A variable that the user's code cannot name. Hygiene alone would not keep it apart from a
/// constant of the same name.
pub fn hidden(name: &str) -> Ident {
    format_ident!("__{name}", span = Span::mixed_site())
}

/// The first place where `expression` has the word `name`, whatever it means there.
pub fn mention(expression: &Expr, name: &Ident) -> Option<Span> {
    let mut finder = Finder::new(name);
    finder.visit_tokens(&expression.to_token_stream());
    finder.uses.first().map(|&(_, span)| span)
}

/// The first place where `expression` would read a variable `name`, if there were one.
pub fn possible_read(expression: &Expr, name: &Ident) -> Option<Span> {
    Finder::run(expression, name).first(Use::Head)
}

/// As [`possible_read`], but a call such as `name(..)` is taken to be of a function.
pub fn reads(expression: &Expr, name: &Ident) -> bool {
    Finder::run(expression, name).first(Use::Passed).is_some()
}

/// The first place where `name` can only be a variable from outside `expression`.
pub fn sure_read(expression: &Expr, name: &Ident) -> Option<Span> {
    let finder = Finder::run(expression, name);
    let may_be_constant = name.to_string().starts_with(char::is_uppercase);
    finder.first(Use::Operand).filter(|_| !finder.is_bound_inside && !may_be_constant)
}

/// How a word is used, from the least to the most likely to be a variable.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Use {
    /// As a field, a method or a part of a path.
    Member,
    /// As what is called, or as a key in a macro's input.
    Head,
    /// Where a function could stand too, as in `.map(name)`.
    Passed,
    /// Where a function would make no sense, as in `0..name`.
    Operand,
}

/// The generators' functions and methods that are given data, and not a function.
const TAKE_DATA: [&str; 3] = ["just", "len", "select"];

struct Finder {
    name: Ident,
    uses: Vec<(Use, Span)>,
    /// Whether the expression declares a variable of that name, with a scope that is not followed.
    is_bound_inside: bool,
}

impl Finder {
    fn new(name: &Ident) -> Finder {
        Finder { name: name.unraw(), uses: Vec::new(), is_bound_inside: false }
    }

    fn run(expression: &Expr, name: &Ident) -> Finder {
        let mut finder = Finder::new(name);
        finder.visit_as(Use::Operand, &mut expression.clone());
        finder
    }

    fn first(&self, least: Use) -> Option<Span> {
        self.uses.iter().find(|(how, _)| *how >= least).map(|&(_, span)| span)
    }

    fn visit_as(&mut self, how: Use, expression: &mut Expr) {
        match word(expression) {
            Some(word) if word.unraw() == self.name => self.uses.push((how, word.span())),
            _ => Walk(&mut |part| self.hear(part)).visit_expr_mut(expression),
        }
    }

    /// It takes out of the tree what the walk is not to go into.
    fn hear(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(expression) => {
                let is_done = self.visit_parts(expression);
                if is_done {
                    *expression = Expr::PLACEHOLDER;
                }
            }
            Part::Arm(arm) if self.is_bound_by(&arm.pat) => *arm = parse_quote!(_ => {}),
            Part::Binding(binding) => self.is_bound_inside |= binding.ident.unraw() == self.name,
            Part::MacroInput(tokens) => self.visit_tokens(tokens),
            _ => {}
        }
    }

    /// Returns `false` if the form of `expression` says nothing about its parts.
    fn visit_parts(&mut self, expression: &mut Expr) -> bool {
        let argument_of = |callee: Option<&Ident>| match callee {
            Some(callee) if TAKE_DATA.iter().any(|known| callee == known) => Use::Operand,
            _ => Use::Passed,
        };
        match expression {
            Expr::Call(call) => {
                self.visit_as(Use::Head, &mut call.func);
                self.visit_all(argument_of(word(&call.func)), call.args.iter_mut());
            }
            Expr::MethodCall(call) => {
                self.visit_as(Use::Operand, &mut call.receiver);
                self.visit_all(argument_of(Some(&call.method)), call.args.iter_mut());
            }
            Expr::Binary(ExprBinary { left, right, .. })
            | Expr::Index(ExprIndex { expr: left, index: right, .. }) => {
                self.visit_as(Use::Operand, left);
                self.visit_as(Use::Operand, right);
            }
            Expr::Range(range) => {
                for end in [&mut range.start, &mut range.end] {
                    end.iter_mut().for_each(|end| self.visit_as(Use::Operand, end));
                }
            }
            Expr::Field(field) => self.visit_as(Use::Operand, &mut field.base),
            Expr::Unary(unary) => self.visit_as(Use::Operand, &mut unary.expr),
            Expr::Closure(closure) => return closure.inputs.iter().any(|it| self.is_bound_by(it)),
            other if word(other).is_some_and(|word| word.unraw() == self.name) => {
                self.visit_as(Use::Passed, other);
            }
            _ => return false,
        }
        true
    }

    fn visit_all(&mut self, how: Use, expressions: IterMut<'_, Expr>) {
        expressions.for_each(|expression| self.visit_as(how, expression));
    }

    fn is_bound_by(&self, pattern: &Pat) -> bool {
        pattern::variables(pattern).iter().any(|variable| variable.unraw() == self.name)
    }

    /// Whether a format string has `{name}`, or a width such as `{:name$}`.
    fn is_captured_by(&self, literal: &str) -> bool {
        let name = self.name.to_string();
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        literal.match_indices(&name).any(|(start, _)| {
            let (before, after) = (&literal[..start], &literal[start + name.len()..]);
            before.ends_with('{') && !after.starts_with(is_in_word) || after.starts_with('$')
        })
    }

    /// The input of a macro, which has no grammar.
    fn visit_tokens(&mut self, tokens: &TokenStream) {
        let tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.visit_tokens(&group.stream()),
                TokenTree::Ident(word) if word.unraw() == self.name => {
                    self.uses
                        .push((use_between(&tokens[..index], &tokens[index + 1..]), word.span()));
                }
                TokenTree::Literal(text) if self.is_captured_by(&text.to_string()) => {
                    self.uses.push((Use::Passed, text.span()));
                }
                _ => {}
            }
        }
    }
}

fn use_between(before: &[TokenTree], after: &[TokenTree]) -> Use {
    use TokenTree::{Group, Punct};
    match (before, after) {
        (_, [Punct(next), ..]) if next.as_char() == ':' && next.spacing() == Spacing::Joint => {
            Use::Member
        }
        ([.., Punct(a), Punct(b)], _) if [a.as_char(), b.as_char()] == [':', ':'] => Use::Member,
        ([.., Punct(a), Punct(b)], _) if [a.as_char(), b.as_char()] == ['.', '.'] => Use::Passed,
        ([.., Punct(last)], _) if last.as_char() == '.' => Use::Member,
        (_, [Punct(next), ..]) if next.as_char() == ':' => Use::Head,
        (_, [Group(next), ..]) if next.delimiter() == Delimiter::Parenthesis => Use::Head,
        _ => Use::Passed,
    }
}

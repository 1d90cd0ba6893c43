//! `#[rule(..)]`: its generators, conditions and weight, and the code that takes one step.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Ident, Result};

use super::method::Method;
use super::{call_text, run};
use crate::argument::{self, Argument, Arguments, Draw, ShownAs};
use crate::attribute::word;
use crate::pattern;
use crate::root::support;
use crate::variables::{self, hidden};

pub struct Rule<'a> {
    method: &'a Method,
    arguments: Vec<Argument>,
    conditions: Vec<Expr>,
    weight: Option<Expr>,
}

impl<'a> Rule<'a> {
    pub fn parse(method: &'a Method) -> Result<Rule<'a>> {
        let mut arguments = Arguments::of(&method.function);
        let (mut generators, mut conditions, mut weight) = (Vec::new(), Vec::new(), None);
        for entry in method.entries()? {
            // An argument called `when` or `weight` keeps its name for its generator.
            match entry.key.as_ref().filter(|key| !arguments.has(key)) {
                None => generators.push(entry),
                Some(_) if entry.has_key("when") => conditions.push(entry.value),
                Some(_) if entry.has_key("weight") && weight.is_none() => {
                    weight = Some(entry.value)
                }
                Some(_) if entry.has_key("weight") => {
                    return Err(Error::new_spanned(
                        entry,
                        "this rule already has a weight: remove one",
                    ));
                }
                Some(key) => {
                    let name = pattern::text(key);
                    let message = format!(
                        "`{name}` is no argument of this rule: name an argument, `when` or `weight`"
                    );
                    return Err(Error::new_spanned(key, message));
                }
            }
        }
        arguments.set_generators(&generators)?;
        Ok(Rule { method, arguments: arguments.present, conditions, weight })
    }

    /// The generators of the arguments from `first` on, and the conditions.
    pub fn expressions(&self, first: usize) -> Vec<&Expr> {
        let mut expressions = argument::generators(&self.arguments[first..]);
        expressions.extend(&self.conditions);
        expressions
    }

    /// Its element in the blueprint's list.
    pub fn description(&self, machine: &str) -> TokenStream {
        let (support, function) = (support(), &self.method.function);
        let name = function.signature.ident.to_string();
        let call = call_text::parts(machine, function, self.arguments.len());
        let weight = self.weight.as_ref().map_or(quote!(1), |weight| quote!(#weight));
        let mutates = self.method.borrows_mutably() == Some(true);
        quote! {
            #support::Rule { name: #name, call: &[#(#call),*], weight: #weight, mutates: #mutates }
        }
    }

    /// Draws the arguments and calls the rule, or returns as soon as it is known to be disabled.
    pub fn step(&self, receiver: &Ident) -> TokenStream {
        let (run, case) = (run(), argument::case());
        let borrow_case = quote!(let #case = &mut *#run.case;);
        let mut statements = self.conditions_after(0);
        let mut draws = Vec::new();
        for (position, argument) in self.arguments.iter().enumerate() {
            if let Some(pool) = argument.generator.as_ref().and_then(picked_pool) {
                statements.extend(quote!(if #pool.__is_empty_pool() { return; }));
            }
            let readers = self.expressions(position + 1);
            let draw = Draw::new(argument, position, &quote!(), &readers, ShownAs::Expression);
            let drawing = &draw.statements;
            statements.extend(quote!(#borrow_case #drawing));
            statements.extend(self.conditions_after(position + 1));
            draws.push(draw);
        }
        let hand_overs = draws.iter().map(|draw| &draw.hand_over);
        let values: Vec<&TokenStream> = draws.iter().map(|draw| &draw.value).collect();
        let call = self.method.call(receiver, &values);
        quote!(#statements if #run.call() { #borrow_case #(#hand_overs)* #call })
    }

    /// A condition comes right after the last argument that it reads, and so guards later generators.
    fn conditions_after(&self, drawn: usize) -> TokenStream {
        let needs = |condition: &Expr| {
            let is_read = |argument: &Argument| {
                argument.variables().iter().any(|name| variables::reads(condition, name))
            };
            self.arguments.iter().rposition(is_read).map_or(0, |last| last + 1)
        };
        let holds = hidden("holds");
        let due = self.conditions.iter().filter(|condition| needs(condition) == drawn);
        let checks = due.map(|condition| {
            let declared = quote!(#holds: ::core::primitive::bool);
            quote_spanned!(condition.span()=> let #declared = #condition; if !#holds { return; })
        });
        quote!(#(#checks)*)
    }
}

/// The `self.ids` of a generator that starts with `self.ids.pick()`. The compiler tells whether that
/// is a pool.
///
/// A draw from an empty pool gives up the step in any case, but by unwinding, which is slow.
fn picked_pool(generator: &Expr) -> Option<&Expr> {
    let Expr::MethodCall(call) = generator else { return None };
    if call.method == "pick" && is_part_of_self(&call.receiver) {
        return Some(&call.receiver);
    }
    picked_pool(&call.receiver)
}

fn is_part_of_self(place: &Expr) -> bool {
    match place {
        Expr::Field(field) => is_part_of_self(&field.base),
        other => word(other).is_some_and(|word| word == "self"),
    }
}

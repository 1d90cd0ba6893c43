//! `#[state_machine]`: keeps the `impl` block, and adds one that runs its rules and invariants.

mod block;
mod call_text;
mod method;
mod rule;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::error::{Error, Result};
use crate::root::{root, support};
use crate::syntax::{Assignment, flatten, split_expressions, text};
use block::Block;
use method::Method;
use rule::Rule;

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let tokens = flatten(item.clone());
    let Some(block) = Block::parse(&tokens) else {
        let error = Error::at_call_site(
            "`#[state_machine]` goes on the `impl Type { .. }` block that has the rules",
        );
        return quote!(#error #item);
    };
    let (kept, methods) = block.split();
    let options: Vec<TokenTree> = options.into_iter().collect();
    let machine = implementation(&block, &methods, &options).unwrap_or_else(|error| {
        // With no implementation, each use of the machine would be one more error.
        let empty = machine(&block, &methods, quote!(1), &[], &[]);
        quote!(#error #empty)
    });
    quote!(#kept #machine)
}

/// `#[rule]` or `#[invariant]` expands only where no `#[state_machine]` has read it.
pub fn stray(name: &str, item: TokenStream) -> TokenStream {
    let error = Error::at_call_site(format!(
        "`#[{name}]` only works in a state machine: add `#[state_machine]` to the `impl` block"
    ));
    quote!(#error #[allow(dead_code)] #item)
}

fn implementation(block: &Block, methods: &[Method], options: &[TokenTree]) -> Result<TokenStream> {
    let max_steps = max_steps(options)?;
    let (mut rules, mut checks) = (Vec::new(), Vec::new());
    for method in methods {
        method.check_signature()?;
        if method.is_rule() {
            rules.push(Rule::expand(method, &block.name(), rules.len())?);
        } else {
            checks.push(check(method, &block.name())?);
        }
    }
    if rules.is_empty() {
        let message = "a state machine needs a rule: put `#[rule]` on a method";
        return Err(Error::new(block.self_type, message));
    }
    Ok(machine(block, methods, max_steps, &rules, &checks))
}

fn max_steps(options: &[TokenTree]) -> Result<TokenStream> {
    let mut max_steps = None;
    for option in split_expressions(options) {
        match Assignment::parse(option) {
            Some(Assignment { key, value }) if text(key) == "max_steps" && max_steps.is_none() => {
                max_steps = Some(quote_spanned!(value[0].span()=> {
                    let max_steps: usize = #(#value)*;
                    ::core::assert!(max_steps > 0, "`max_steps` must be at least 1");
                    max_steps
                }));
            }
            _ => {
                let message = "`#[state_machine]` takes one option, as in `max_steps = 50`";
                return Err(Error::new(option, message));
            }
        }
    }
    let support = support();
    Ok(max_steps.unwrap_or_else(|| quote!(#support::Blueprint::DEFAULT_MAX_STEPS)))
}

/// The `&mut MachineRun` that the generated methods take.
fn run() -> Ident {
    Ident::new("run", Span::mixed_site())
}

/// The statement that checks one invariant.
fn check(method: &Method, machine: &str) -> Result<TokenStream> {
    let options = method.marks[0].arguments()?;
    if !options.is_empty() {
        return Err(Error::new(options, "`#[invariant]` takes no options"));
    }
    if let Some(parameter) = method.parameters().first() {
        let message = "an invariant takes only `self`: make it a `#[rule]` to draw arguments";
        return Err(Error::new(&parameter.pattern, message));
    }
    let (run, conditions, call) = (run(), method.conditions(), method.call(&[]));
    let text = call_text::parts(method, machine).concat();
    Ok(quote!(#conditions { #run.checking = #text; #call }))
}

fn machine(
    block: &Block,
    methods: &[Method],
    max_steps: TokenStream,
    rules: &[Rule],
    checks: &[TokenStream],
) -> TokenStream {
    let (root, support, run) = (root(), support(), run());
    let Block { generics, self_type, where_clause, .. } = block;
    let (name, asyncness) = if methods.iter().any(|method| method.function.is_async) {
        (quote!(AsyncStateMachine), quote!(async))
    } else {
        (quote!(StateMachine), quote!())
    };
    let machine = block.name();
    let entries = rules.iter().map(|rule| &rule.entry);
    let arms = rules.iter().map(|rule| &rule.arm);
    quote! {
        #[automatically_derived]
        #[allow(clippy::used_underscore_binding, clippy::unused_async, clippy::too_many_lines)]
        impl<#(#generics)*> #root::#name for #(#self_type)* #(#where_clause)* {
            const __BLUEPRINT: &'static #support::Blueprint = &#support::Blueprint {
                name: #machine,
                type_name: ::core::any::type_name::<Self>,
                max_steps: #max_steps,
                rules: &[#(#entries),*],
            };

            #asyncness fn __apply(&mut self, #run: &mut #support::MachineRun<'_>) {
                #[allow(unused_imports)]
                use #support::NotAPool as _;
                match #run.arm {
                    #(#arms)*
                    _ => {}
                }
            }

            #asyncness fn __check(&mut self, #run: &mut #support::MachineRun<'_>) {
                #(#checks)*
                #run.checking = "";
            }
        }
    }
}

//! `#[state_machine]`: keeps the `impl` block, and adds one that runs its rules and invariants.

mod block;
mod call_text;
mod method;
mod rule;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Ident, Result};

use crate::attribute::{Entry, error_at_invocation};
use crate::cfg;
use crate::old_keywords::parse_item;
use crate::root::{root, support, support_at};
use crate::variables::{self, hidden};
use block::{Block, Item};
use method::Method;
use rule::Rule;

pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let Ok(mut block) = parse_item::<Block>(&item) else {
        let error = error_at_invocation(
            "`#[state_machine]` goes on the `impl Type { .. }` block that has the rules",
        );
        return quote!(#error #item);
    };
    let root = root();
    let again = quote!(#[#root::state_machine(#options)]);
    if let Some(copies) = cfg::decide_one(&again, &mut block, Block::attribute_lists) {
        return copies;
    }
    let methods = take_marks(&mut block);
    // Absent methods count too, so that a test calls the same `run_machine` in every configuration.
    let is_async = methods.iter().any(|method| method.function.is_async());
    let (machine, error) = match Machine::parse(&block, &methods, options) {
        Ok(machine) => (machine, None),
        // With no implementation, each use of the machine would be one more error.
        Err(error) => (Machine::empty(), Some(error.into_compile_error())),
    };
    let implementation = machine.implementation(&block, is_async);
    quote!(#block #error #implementation)
}

/// `#[rule]` or `#[invariant]` expands only where no `#[state_machine]` has read it.
pub fn stray(name: &str, item: TokenStream) -> TokenStream {
    let error = error_at_invocation(&format!(
        "`#[{name}]` only works in a state machine: add `#[state_machine]` to the `impl` block"
    ));
    quote!(#error #[allow(dead_code)] #item)
}

/// Removes each `#[rule]` and `#[invariant]` from the block, and gives the methods that had one.
fn take_marks(block: &mut Block) -> Vec<Method> {
    let mut methods = Vec::new();
    for item in &mut block.items {
        if let Item::Function(function) = item
            && let Some(method) = Method::new(function)
        {
            *item = Item::Other(method.unmarked());
            methods.push(method);
        }
    }
    methods
}

/// The `&mut MachineRun` that the generated methods take.
fn run() -> Ident {
    hidden("run")
}

struct Machine<'a> {
    max_steps: TokenStream,
    rules: Vec<Rule<'a>>,
    invariants: Vec<&'a Method>,
}

impl<'a> Machine<'a> {
    fn empty() -> Machine<'a> {
        Machine { max_steps: quote!(1), rules: Vec::new(), invariants: Vec::new() }
    }

    fn parse(block: &Block, methods: &'a [Method], options: TokenStream) -> Result<Machine<'a>> {
        let mut machine = Machine { max_steps: max_steps(options)?, ..Machine::empty() };
        for method in methods.iter().filter(|method| method.is_present()) {
            method.check_signature()?;
            if method.is_rule() {
                machine.rules.push(Rule::parse(method)?);
            } else {
                check_invariant(method)?;
                machine.invariants.push(method);
            }
        }
        if !methods.iter().any(Method::is_rule) {
            let message = "a state machine needs a rule: put `#[rule]` on a method";
            return Err(Error::new_spanned(&block.self_type, message));
        }
        Ok(machine)
    }

    /// The `self` of the generated methods. It has the hygiene of the `self` that the rules' attributes
    /// read, which a macro may have been given by its caller.
    fn receiver(&self) -> Ident {
        let ours = Ident::new("self", Span::call_site());
        let read_in = |expression: &&syn::Expr| variables::possible_read(expression, &ours);
        let read = self.rules.iter().find_map(|rule| rule.expressions(0).iter().find_map(read_in));
        read.map_or(ours, |read| Ident::new("self", Span::call_site().resolved_at(read)))
    }

    fn implementation(&self, block: &Block, is_async: bool) -> TokenStream {
        let (root, support, run, receiver) = (root(), support(), run(), self.receiver());
        let (parameters, _, where_clause) = block.generics.split_for_impl();
        let (self_type, name, max_steps) = (&block.self_type, block.name(), &self.max_steps);
        let (implemented, asyncness) = if is_async {
            (quote!(AsyncStateMachine), quote!(async))
        } else {
            (quote!(StateMachine), quote!())
        };
        let arms = 0..self.rules.len();
        let rules = self.rules.iter().map(|rule| rule.description(&name));
        let steps = self.rules.iter().map(|rule| rule.step(&receiver));
        let checks = self.invariants.iter().map(|invariant| {
            let text = call_text::parts(&name, &invariant.function, 0).concat();
            let call = invariant.call(&receiver, &[]);
            quote!(#run.checking = #text; #call)
        });
        quote! {
            #[automatically_derived]
            #[allow(clippy::used_underscore_binding, clippy::unused_async, clippy::too_many_lines)]
            impl #parameters #root::#implemented for #self_type #where_clause {
                const __BLUEPRINT: &'static #support::Blueprint = &#support::Blueprint {
                    name: #name,
                    type_name: ::core::any::type_name::<Self>,
                    max_steps: #max_steps,
                    rules: &[#(#rules),*],
                };

                #asyncness fn __apply(&mut #receiver, #run: &mut #support::MachineRun<'_>) {
                    #[allow(unused_imports)]
                    use #support::NotAPool as _;
                    match #run.arm {
                        #(#arms => { #steps })*
                        _ => {}
                    }
                }

                #asyncness fn __check(&mut #receiver, #run: &mut #support::MachineRun<'_>) {
                    #(#checks)*
                    #run.checking = "";
                }
            }
        }
    }
}

fn max_steps(options: TokenStream) -> Result<TokenStream> {
    let (support, options) = (support(), Entry::parse_list(options)?);
    let mut numbered = options.iter().enumerate();
    if let Some((_, option)) = numbered.find(|(index, it)| *index > 0 || !it.has_key("max_steps")) {
        let message = "`#[state_machine]` takes one option, as in `max_steps = 50`";
        return Err(Error::new_spanned(option, message));
    }
    let Some(Entry { value, .. }) = options.first() else {
        return Ok(quote!(#support::Blueprint::DEFAULT_MAX_STEPS));
    };
    let support = support_at(value.span());
    Ok(quote_spanned!(value.span()=> #support::max_steps(#value)))
}

fn check_invariant(method: &Method) -> Result<()> {
    if let Some(option) = method.entries()?.first() {
        return Err(Error::new_spanned(option, "`#[invariant]` takes no options"));
    }
    if let Some(parameter) = method.function.parameters().find(|it| !cfg::is_absent(&it.attrs)) {
        let message = "an invariant takes only `self`: make it a `#[rule]` to draw arguments";
        return Err(Error::new_spanned(&parameter.pat, message));
    }
    Ok(())
}

//! The code that draws one argument, reports it and passes it on.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident, Pat, PatIdent, Type, TypeReference};

use super::{Argument, types};
use crate::root::{support, support_at};
use crate::variables::hidden;
use crate::{pattern, variables};

/// The variable that holds the `&mut Case` in an expansion.
pub fn case() -> Ident {
    hidden("case")
}

/// The variable that holds the `&Scope` in the expansion of `#[given]`.
pub fn scope() -> Ident {
    hidden("scope")
}

/// How the report shows an argument.
#[derive(Clone, Copy)]
pub enum ShownAs {
    /// As `name = value`.
    Line,
    /// As an expression in the call of a rule.
    Expression,
}

pub struct Draw {
    /// The statements that draw and report the argument, and declare its variables.
    pub statements: TokenStream,
    /// The statement to run after all draws, which gives the argument the case if it takes it.
    pub hand_over: Option<TokenStream>,
    /// The expression to pass to the function.
    pub value: TokenStream,
}

impl Draw {
    /// `examples` are match arms from the number of an explicit example to its value, and `readers`
    /// the expressions that come later and so may read the argument.
    pub fn new(
        argument: &Argument,
        position: usize,
        examples: &TokenStream,
        readers: &[&Expr],
        shown_as: ShownAs,
    ) -> Draw {
        let variable = match &argument.pattern {
            Pat::Ident(PatIdent { by_ref: None, subpat: None, ident, .. }) => Some(ident),
            _ => None,
        };
        let local = &variable.cloned().unwrap_or_else(|| hidden(&format!("argument_{position}")));
        let mut statements =
            argument.declare(local, &hidden(&format!("owner_{position}")), examples);
        statements.extend(argument.report(local, shown_as));
        let mut value = quote!(#local);
        if variable.is_none() && argument.is_read_by(readers) {
            let (declarations, whole) = argument.destructure(local);
            statements.extend(declarations);
            value = whole;
        }
        let hand_over = argument.case_probe().map(|probe| {
            let case = located_at(case(), argument.pattern.span());
            quote!(let (#local, #case) = #probe.hand_over(#local, #case);)
        });
        Draw { statements, hand_over, value }
    }
}

// Each call has the span of the generator or the type, so that errors at compile time and at run
// time point there.
impl Argument {
    /// Declares `local`. If that is a reference, it borrows from `owner`, and deref coercion turns
    /// a `&String` into a `&str`.
    fn declare(&self, local: &Ident, owner: &Ident, examples: &TokenStream) -> TokenStream {
        let (support, case, name, declared_type) =
            (support(), case(), &self.name, &self.declared_type);
        let (given, has_examples) = (hidden("given"), !examples.is_empty());
        // In a conversion, the example's value goes to the generator and not to the function.
        let declare = |drawn| match has_examples {
            false => quote!(let #local: #declared_type = #drawn;),
            true => quote! {
                #[allow(clippy::init_numbered_fields)]
                let #given: ::core::option::Option<#declared_type> =
                    match #support::explicit_example(#case) {
                        #examples
                        _ => ::core::option::Option::None,
                    };
                let #local: #declared_type = match #given {
                    ::core::option::Option::Some(#given) if !#support::is_converting(#case) => #given,
                    #given => #drawn,
                };
            },
        };
        let Some(TypeReference { mutability, elem, .. }) = types::borrowed(declared_type) else {
            let given = has_examples.then(|| quote!(#given.as_ref()));
            return declare(self.draw_declared(self.generator(declared_type, given)));
        };
        let span = self.span_or(elem);
        let (owner, mutability) =
            (located_at(owner.clone(), span), mutability.map(|_| quote!(mut)));
        let borrow = quote_spanned!(owner.span()=> &#mutability #owner);
        if let Some(probe) = self.case_probe() {
            let drawn = quote_spanned!(span=> #probe.draw::<#elem>(#case, #name));
            return quote!(let mut #owner = #drawn; let #local = #probe.lend(#borrow););
        }
        let generator = self.generator(elem, has_examples.then(|| quote!(#given.as_deref())));
        let drawn = self.draw(generator, elem);
        let declaration = declare(quote!({ #owner = #drawn; #borrow }));
        quote!(let #mutability #owner; #declaration)
    }

    fn span_or(&self, target: &Type) -> Span {
        self.generator.as_ref().map_or(target.span(), Spanned::span)
    }

    /// What to draw from, or `None` for the default generator as it is. `target` is the argument's
    /// type or what that refers to, and `given` an `Option` of a reference to an example's value.
    fn generator(&self, target: &Type, given: Option<TokenStream>) -> Option<TokenStream> {
        let (span, name) = (self.span_or(target), &self.name);
        let support = support_at(span);
        let mut generator = match &self.generator {
            Some(generator) => quote!(#generator),
            None if given.is_none() && !self.may_be_file => return None,
            None => {
                let default_of = types::slice_as_vec(target);
                quote_spanned!(span=> #support::default_generator::<#default_of>())
            }
        };
        if let Some(given) = given {
            generator = quote_spanned!(span=> #support::with_example(#generator, #name, #given).generator());
        }
        if self.may_be_file {
            generator = quote_spanned! {span=>
                #support::only_argument::<#target, _>(#generator, #name).generator()
            };
        }
        Some(generator)
    }

    /// Draws from the generator, or else what stands for `target`.
    fn draw(&self, generator: Option<TokenStream>, target: &Type) -> TokenStream {
        let span = self.span_or(target);
        let (case, name, support) = (case(), &self.name, support_at(span));
        let default_of = types::slice_as_vec(target);
        match generator {
            Some(generator) => {
                quote_spanned!(span=> #support::draw_argument(#case, #name, #generator))
            }
            None => quote_spanned!(span=> #support::draw_default::<#default_of>(#case, #name)),
        }
    }

    /// Draws a value that must be of the declared type, with a clear error if it is not.
    fn draw_declared(&self, generator: Option<TokenStream>) -> TokenStream {
        let Argument { name, declared_type, .. } = self;
        match &self.generator {
            Some(written) if !matches!(declared_type, Type::Infer(_)) => {
                let (case, support) = (case(), support_at(written.span()));
                quote_spanned! {written.span()=>
                    #support::draw::<#declared_type, _>(#case, #name, #generator).declared()
                }
            }
            _ => self.draw(generator, declared_type),
        }
    }

    /// For an argument that may be the `&mut Case`: an expression whose methods do one thing if it
    /// is, and another if it is not.
    fn case_probe(&self) -> Option<TokenStream> {
        let target = &types::borrowed(&self.declared_type).filter(|_| self.may_be_case)?.elem;
        let support = support_at(target.span());
        Some(quote_spanned!(target.span()=> #support::mutable::<#target>()))
    }

    fn report(&self, local: &Ident, shown_as: ShownAs) -> TokenStream {
        let (support, case, name) = (support(), case(), &self.name);
        let mut is_shown = quote!(#support::is_reporting(#case));
        let call = match shown_as {
            ShownAs::Line => {
                is_shown.extend(self.case_probe().map(|probe| quote!(&& !#probe.is_case())));
                let (scope, may_borrow) = (scope(), types::borrowed(&self.declared_type).is_some());
                quote!(report(#case, #name, #support::writable(&#local).literal(), #scope, #may_borrow))
            }
            ShownAs::Expression => {
                let (borrow, target) = match &self.declared_type {
                    Type::Reference(to) if to.mutability.is_some() => ("&mut ", quote!(*#local)),
                    Type::Reference(_) => ("&", quote!(*#local)),
                    _ => ("", quote!(#local)),
                };
                quote!(report_in_call(#case, #name, #borrow, #support::spelled(&#target).spelling()))
            }
        };
        quote!(if #is_shown { #support::shown(&#local).text().#call; })
    }

    fn is_read_by(&self, readers: &[&Expr]) -> bool {
        let is_read = |name| readers.iter().any(|it| variables::possible_read(it, name).is_some());
        self.variables().iter().any(is_read)
    }

    /// Statements that declare the variables of the pattern, and an expression for the whole value
    /// that is still good after them.
    fn destructure(&self, local: &Ident) -> (TokenStream, TokenStream) {
        let (support, pattern) = (support(), &self.pattern);
        let allow = quote!(#[allow(unused_mut, unused_variables, clippy::toplevel_ref_arg)]);
        if let Type::Reference(TypeReference { mutability, .. }) = &self.declared_type
            && !matches!(pattern, Pat::Ident(_))
        {
            return (quote!(#allow let #pattern = &#mutability *#local;), quote!(#local));
        }
        if let Some(whole) = pattern::undo(pattern) {
            return (quote!(#allow let #pattern = #local;), whole);
        }
        // The value cannot be put together again, so nothing may be moved out of it.
        let (pattern, parts) = pattern::borrowing(pattern);
        let statements = quote! {
            #allow let mut #local = #local;
            #allow let #pattern = #local;
            #(#allow let mut #parts = #support::part(#parts).copied_if_possible();)*
        };
        (statements, quote!(#local))
    }
}

/// The same variable, with errors about it shown at `span`.
fn located_at(mut variable: Ident, span: Span) -> Ident {
    variable.set_span(variable.span().located_at(span));
    variable
}

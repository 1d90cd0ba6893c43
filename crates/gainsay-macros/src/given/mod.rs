//! `#[given]`: wraps the function in a test of the same name that draws its arguments.

mod examples;
mod module;
mod runtime;
mod scope;
mod settings;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Ident, Result};

use crate::argument::{self, Arguments, Draw, ShownAs};
use crate::attribute::{Entry, error_at_invocation, is_named};
use crate::cfg;
use crate::function::Function;
use crate::old_keywords::parse_item;
use crate::root::{root, support, support_at};
use examples::Examples;

pub fn expand(generators: TokenStream, item: TokenStream) -> TokenStream {
    let Ok(mut function) = parse_item::<Function>(&item) else {
        let error = error_at_invocation("`#[given]` goes on a function with a body");
        return quote!(#error #item);
    };
    let root = root();
    let again = quote!(#[#root::given(#generators)]);
    if let Some(copies) = cfg::decide_one(&again, &mut function, Function::attribute_lists) {
        return copies;
    }
    if let Some(runtime) = runtime::take_attribute(&mut function) {
        return quote!(#runtime #again #function);
    }
    test(&function, generators).unwrap_or_else(|error| beside_error(&function, error))
}

pub fn settings(keys: TokenStream, item: TokenStream) -> TokenStream {
    match parse_item(&item) {
        Ok(module) => module::expand(keys, module),
        Err(_) => move_below_given("settings", keys, item),
    }
}

/// `#[example]` or `#[settings]` expands only when it stands above `#[given]`, which reads both.
pub fn move_below_given(name: &str, arguments: TokenStream, item: TokenStream) -> TokenStream {
    if let Ok(mut function) = parse_item::<Function>(&item)
        && let Some(position) = function.attributes.iter().position(|it| is_named(it, "given"))
    {
        let given = function.attributes.remove(position);
        let (root, name) = (root(), Ident::new(name, Span::call_site()));
        return quote!(#given #[#root::#name(#arguments)] #function);
    }
    let or_module = if name == "settings" { ", or put it on a `mod` of properties" } else { "" };
    let error = error_at_invocation(&format!(
        "`#[{name}]` only works on a property: add `#[given]` to the function{or_module}"
    ));
    quote!(#error #[allow(dead_code)] #item)
}

fn is_companion(attribute: &Attribute) -> bool {
    is_named(attribute, "example") || is_named(attribute, "settings")
}

/// The compiler never sees the attributes that `#[given]` reads, and would call their imports unused.
fn uses_of_companions(function: &Function) -> TokenStream {
    let paths = function.attributes.iter().filter(|it| is_companion(it)).map(Attribute::path);
    quote!(#(#[allow(unused_imports)] use #paths as _;)*)
}

/// Keeps the function, so that editors still understand its body and its imports are used.
fn beside_error(function: &Function, error: Error) -> TokenStream {
    let (error, definition) = (error.into_compile_error(), function.definition(&[]));
    if function.signature.receiver().is_some() {
        // A method has to stay directly in its `impl`.
        return quote!(#error #[allow(dead_code)] #definition);
    }
    let uses = uses_of_companions(function);
    quote!(#error #[allow(dead_code)] const _: () = { #uses #definition };)
}

fn test(function: &Function, generators: TokenStream) -> Result<TokenStream> {
    check_signature(function)?;
    let Function { attributes, visibility, signature, .. } = function;
    let generators = Entry::parse_list(generators)?;
    let mut arguments = Arguments::of(function);
    arguments.set_generators(&generators)?;
    let examples = Examples::parse(attributes, &mut arguments)?;
    arguments.mark_only_argument();
    let settings = settings::of_function(attributes)?;

    let has = |name| attributes.iter().any(|attribute| is_named(attribute, name));
    let (support, name) = (support(), &signature.ident);
    let name_text = name.to_string();
    let argument_names = arguments.generated().map(|argument| &argument.name);
    let property = quote!(#support::this_property!(#name_text, &[#(#argument_names),*]).__with_module_settings() #settings);
    let (check, property) = if has("should_panic") {
        (quote!(check_for_panic), quote!(|| #property))
    } else {
        (quote!(check), property)
    };
    let (body, examples) = (body(function, &arguments, &examples), examples.list());
    let (uses, definition) = (uses_of_companions(function), function.definition(&generators));
    let kept = attributes.iter().filter(|attribute| !is_companion(attribute));
    let test = (!has("test")).then(|| quote!(#[::core::prelude::v1::test]));
    Ok(quote! {
        #(#kept)*
        #test
        #visibility fn #name() {
            #uses
            // The signature says what to generate, so advice on how to take arguments does not apply.
            #[allow(
                clippy::fn_params_excessive_bools,
                clippy::needless_pass_by_value,
                clippy::too_many_arguments,
                clippy::unnecessary_wraps
            )]
            #definition

            #[allow(clippy::used_underscore_binding)]
            #support::#check(#property, &[#examples], #body);
        }
    })
}

fn check_signature(function: &Function) -> Result<()> {
    if let Some(parameter) = function.generic_parameter() {
        let message =
            "a property cannot be generic: call a generic function from one property for each type";
        return Err(Error::new_spanned(parameter, message));
    }
    if let Some(receiver) = function.signature.receiver() {
        let message = "a property is a free function, and each argument needs a type";
        return Err(Error::new_spanned(receiver, message));
    }
    Ok(())
}

/// The closure that runs one case.
fn body(function: &Function, arguments: &Arguments, examples: &Examples) -> TokenStream {
    let (support, case) = (support(), argument::case());
    let mut statements = examples.require_cases(arguments);
    statements.extend(scope::declare(arguments));
    if arguments.present.iter().any(|argument| argument.may_be_case) {
        statements.extend(runtime::lift_tokio_budget(function));
    }
    let (mut hand_overs, mut values) = (TokenStream::new(), Vec::new());
    for (position, argument) in arguments.present.iter().enumerate() {
        let readers = argument::generators(&arguments.present[position + 1..]);
        let draw = Draw::new(argument, position, &examples.arms(position), &readers, ShownAs::Line);
        statements.extend(draw.statements);
        draw.hand_over.to_tokens(&mut hand_overs);
        values.push(draw.value);
    }
    if examples.has_values() || arguments.present.iter().any(|argument| argument.may_be_file) {
        statements.extend(quote! {
            if #support::is_converting(#case) {
                return ::core::result::Result::Ok(());
            }
        });
    }
    statements.extend(hand_overs);

    // With this span, an argument that has the function's name does not shadow it. The span is of
    // our edition, in which the name may be a keyword.
    let name = Ident::new_raw(&function.signature.ident.unraw().to_string(), Span::mixed_site());
    let mut call = quote!(#name(#(#values),*));
    if function.is_async() {
        call = quote!(#support::block_on(#call));
    }
    let result = match function.output() {
        None => quote!(#call; ::core::result::Result::Ok(())),
        Some(output) => {
            // The variable has the return type's span, so that an error about it points there.
            let support = support_at(output.span());
            quote_spanned!(output.span()=> let __returned = #call; #support::result_of(__returned))
        }
    };
    quote!(|#case| { #statements #result })
}

//! `#[given]`: wraps the function, untouched, in a test of the same name that draws its arguments.

mod examples;
mod settings;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::argument::{self, Argument};
use crate::error::{Error, Result};
use crate::root::{root, support, support_at};
use crate::syntax::{Attribute, Cursor, Function, flatten, is_word};
use examples::Examples;

pub fn expand(generators: TokenStream, item: TokenStream) -> TokenStream {
    let tokens = flatten(item.clone());
    let Some(mut function) = Function::parse(&mut Cursor::new(&tokens)) else {
        let error = Error::at_call_site("`#[given]` goes on a function with a body");
        return quote!(#error #item);
    };
    if let Some(position) =
        function.attributes.iter().position(is_runtime).filter(|_| function.is_async)
    {
        // Let the runtime's attribute go first: it makes a plain function that builds a runtime at each call.
        let runtime = function.attributes.remove(position);
        let root = root();
        return with_attributes(quote!(#runtime #[#root::given(#generators)]), &function);
    }
    let generators: Vec<TokenTree> = generators.into_iter().collect();
    test(&function, &generators).unwrap_or_else(|error| {
        // Keep the function, so that editors still understand its body and its imports are used.
        let uses = uses_of_companions(&function);
        let definition = function.definition;
        if function.parameters.iter().any(|parameter| parameter.declared_type.is_empty()) {
            // A method has to stay directly in its `impl`.
            return quote!(#error #[allow(dead_code)] #(#definition)*);
        }
        quote!(#error #[allow(dead_code)] const _: () = { #uses #(#definition)* };)
    })
}

/// `#[example]` or `#[settings]` expands only when it stands above `#[given]`, which reads both.
pub fn move_below_given(name: &str, arguments: TokenStream, item: TokenStream) -> TokenStream {
    let tokens = flatten(item.clone());
    if let Some(mut function) = Function::parse(&mut Cursor::new(&tokens))
        && let Some(position) =
            function.attributes.iter().position(|attribute| attribute.is("given"))
    {
        let given = function.attributes.remove(position);
        let (root, name) = (root(), Ident::new(name, Span::call_site()));
        return with_attributes(quote!(#given #[#root::#name(#arguments)]), &function);
    }
    let error = Error::at_call_site(format!(
        "`#[{name}]` only works on a property: add `#[given]` to the function"
    ));
    quote!(#error #[allow(dead_code)] #item)
}

fn with_attributes(first: TokenStream, function: &Function) -> TokenStream {
    let Function { attributes, visibility, definition, .. } = function;
    quote!(#first #(#attributes)* #(#visibility)* #(#definition)*)
}

fn is_companion(attribute: &Attribute) -> bool {
    attribute.is("example") || attribute.is("settings")
}

/// `#[tokio::test]` and its like, as opposed to the `#[::core::prelude::v1::test]` that they leave behind.
fn is_runtime(attribute: &Attribute) -> bool {
    attribute.is("test") && !attribute.path.iter().any(|token| is_word(token, "prelude"))
}

/// The compiler never sees the attributes that `#[given]` reads, and would call their imports unused.
fn uses_of_companions(function: &Function) -> TokenStream {
    let companions = function.attributes.iter().filter(|attribute| is_companion(attribute));
    let paths = companions.map(|attribute| &attribute.path);
    quote!(#(#[allow(unused_imports)] use #(#paths)* as _;)*)
}

fn test(function: &Function, generators: &[TokenTree]) -> Result<TokenStream> {
    check_signature(function)?;
    let Function { attributes, visibility, name, .. } = function;
    let definition = argument::definition(function, generators);
    let arguments = argument::parse(&function.parameters, generators)?;
    let examples = Examples::parse(attributes, &arguments)?;
    let settings = settings::method_calls(attributes)?;
    let body = body(function, &arguments, &examples);
    let examples = examples.list();

    let support = support();
    let uses = uses_of_companions(function);
    let has_test = attributes.iter().any(|attribute| attribute.is("test"));
    let test = (!has_test).then(|| quote!(#[::core::prelude::v1::test]));
    let kept = attributes.iter().filter(|attribute| !is_companion(attribute));
    let (check, lazily) = if attributes.iter().any(|attribute| attribute.is("should_panic")) {
        (quote!(check_for_panic), quote!(||))
    } else {
        (quote!(check), quote!())
    };
    let name_text = name.to_string();
    Ok(quote! {
        #(#kept)*
        #test
        #(#visibility)* fn #name() {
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
            #support::#check(
                #lazily #support::this_property!(#name_text) #settings,
                &[#examples],
                &mut #body,
            );
        }
    })
}

fn check_signature(function: &Function) -> Result<()> {
    if !function.generics.is_empty() {
        let message =
            "a property cannot be generic: call a generic function from one property for each type";
        return Err(Error::new(function.generics, message));
    }
    let mut parameters = function.parameters.iter();
    if let Some(receiver) = parameters.find(|parameter| parameter.declared_type.is_empty()) {
        return Err(Error::new(
            &receiver.pattern,
            "a property is a free function, and each argument needs a type",
        ));
    }
    let mut cases = function.parameters.iter().filter(|parameter| argument::is_case(parameter));
    match cases.nth(1) {
        Some(second) => Err(Error::new(
            &second.pattern,
            "a property takes one `&mut Case` at most: remove this one",
        )),
        None => Ok(()),
    }
}

/// The closure that runs one case.
fn body(function: &Function, arguments: &[Argument], examples: &Examples) -> TokenStream {
    let support = support();
    let case = Ident::new("case", Span::mixed_site());
    let mut statements = TokenStream::new();
    let mut values = Vec::new();
    let mut position = 0;
    for parameter in &function.parameters {
        if argument::is_case(parameter) {
            values.push(quote!(#case));
            continue;
        }
        let binding =
            arguments[position].bind(&case, &examples.arms(position), &arguments[position + 1..]);
        statements.extend(binding.statements);
        values.push(binding.value);
        position += 1;
    }

    // With this span, an argument that has the function's name does not shadow it.
    let mut name = function.name.clone();
    name.set_span(Span::mixed_site());
    let mut call = quote!(#name(#(#values),*));
    if function.is_async {
        call = quote!(#support::block_on(#call));
    }
    let verdict = match function.output {
        [] => quote!(#call; ::core::result::Result::Ok(())),
        output => {
            // The variable has the return type's span, so that an error about it points there.
            let support = support_at(output[0].span());
            quote_spanned!(output[0].span()=> let __returned = #call; #support::result_of(__returned))
        }
    };
    quote! {
        |#case| {
            #statements
            #verdict
        }
    }
}

//! `#[property_test]`, which `gainsay-proptest` exports with its feature `attr-macro`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Error, Expr, FnArg, ItemFn, Path, Result, ReturnType};

/// Makes a test of a function, whose arguments are drawn.
///
/// ```ignore
/// #[proptest::property_test(config = ProptestConfig::with_cases(1_000))]
/// fn padding_keeps_the_number(number: u32, #[strategy = 0..20usize] width: usize) {
///     assert_eq!(format!("{number:0width$}").parse(), Ok(number));
/// }
/// ```
///
/// An argument with no `#[strategy]` comes from its type. The function may return a
/// `TestCaseResult`. `config` is optional, and so is `proptest_path = ::some::path`, for where the
/// crate is not called `proptest`.
#[proc_macro_attribute]
pub fn property_test(
    options: proc_macro::TokenStream,
    function: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    expand(options.into(), function.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(options: TokenStream, function: TokenStream) -> Result<TokenStream> {
    let Options { config, root } = Options::parse(options)?;
    let ItemFn { attrs, vis, sig, block, .. } = syn::parse2(function)?;
    if let Some(word) = sig.asyncness {
        let message = "a property test cannot be `async`. Start a runtime in its body.";
        return Err(Error::new_spanned(word, message));
    }
    let arguments = sig.inputs.iter().map(|input| argument(input, &root));
    let arguments = arguments.collect::<Result<Vec<_>>>()?;
    let result = match sig.output {
        ReturnType::Default => quote!(#root::__body!(#block)),
        ReturnType::Type(..) => block.to_token_stream(),
    };
    let name = sig.ident;
    Ok(quote! {
        #[::core::prelude::v1::test]
        #(#attrs)*
        #vis fn #name() {
            #root::__function!(#name, #config, (#(#arguments),*), #result)
        }
    })
}

struct Options {
    config: TokenStream,
    /// The path of the crate.
    root: TokenStream,
}

impl Options {
    fn parse(options: TokenStream) -> Result<Options> {
        let (mut config, mut root) = (None, quote!(::proptest));
        let parser = syn::meta::parser(|option| {
            if option.path.is_ident("config") {
                config = Some(option.value()?.parse::<Expr>()?.into_token_stream());
            } else if option.path.is_ident("proptest_path") {
                root = option.value()?.parse::<Path>()?.into_token_stream();
            } else {
                return Err(option.error("the options are `config` and `proptest_path`"));
            }
            Ok(())
        });
        parser.parse2(options)?;
        let config = config.unwrap_or_else(|| quote!(#root::test_runner::Config::default()));
        Ok(Options { config, root })
    }
}

/// The argument as `proptest!` takes it: `pattern in strategy`.
fn argument(input: &FnArg, root: &TokenStream) -> Result<TokenStream> {
    let FnArg::Typed(typed) = input else {
        return Err(Error::new_spanned(input, "a test has no `self`. Make it a free function."));
    };
    let (pattern, declared) = (&typed.pat, &typed.ty);
    match &typed.attrs[..] {
        [] => Ok(quote!(#pattern in #root::arbitrary::any::<#declared>())),
        [only] if only.path().is_ident("strategy") => {
            let strategy = &only.meta.require_name_value()?.value;
            Ok(quote!(#pattern in #root::__private::of_type::<#declared, _>(#strategy)))
        }
        [.., last] => {
            let message = "an argument takes one `#[strategy = ..]`, and no other attribute";
            Err(Error::new_spanned(last, message))
        }
    }
}

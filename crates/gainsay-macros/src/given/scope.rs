//! What a report needs to know of a test to write its arguments as Rust: where it is, and what its
//! signature calls their types.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, Type, TypePath};

use crate::argument::{self, Arguments};
use crate::pattern::path_text;
use crate::root::{root, support};
use crate::walk::{self, Part};

/// Known containers, with how many of their first generic arguments are types. Those of any other
/// type may be constants, which look the same.
const CONTAINERS: [(&[&str], usize); 2] = [
    (&["Arc", "BTreeSet", "Box", "HashSet", "Option", "Rc", "Vec", "VecDeque"], 1),
    (&["BTreeMap", "HashMap", "Result"], 2),
];

/// A report needs no path for these: they are in the prelude.
const NEVER_NAMED: [&str; 5] = ["Box", "Option", "Result", "String", "Vec"];

/// The statement that declares [`argument::scope`].
pub fn declare(arguments: &Arguments) -> TokenStream {
    if arguments.present.is_empty() {
        return quote!();
    }
    let mut named = NamedTypes::default();
    let drawn = arguments.present.iter().filter(|argument| !argument.may_be_case);
    drawn.for_each(|argument| named.add(&argument.declared_type));
    let (support, scope, types) = (support(), argument::scope(), named.0);
    let gainsay = root().to_string().replace([' ', ':'], "");
    quote! {
        let #scope = &#support::Scope {
            module: ::core::module_path!(),
            package: ::core::option_env!("CARGO_PKG_NAME"),
            gainsay: #gainsay,
            signature: &[#types],
        };
    }
}

#[derive(Default)]
struct NamedTypes(TokenStream);

impl NamedTypes {
    fn add(&mut self, declared: &Type) {
        match declared {
            Type::Array(array) => self.add(&array.elem),
            Type::Group(group) => self.add(&group.elem),
            Type::Paren(inner) => self.add(&inner.elem),
            Type::Reference(reference) => self.add(&reference.elem),
            Type::Slice(slice) => self.add(&slice.elem),
            Type::Tuple(tuple) => tuple.elems.iter().for_each(|member| self.add(member)),
            Type::Path(named) if named.qself.is_none() => self.add_path(named),
            _ => {}
        }
    }

    fn add_path(&mut self, named: &TypePath) {
        let mut bare = named.path.clone();
        let Some(last) = bare.segments.last_mut() else { return };
        let (name, arguments) = (last.ident.to_string(), std::mem::take(&mut last.arguments));
        let mut is_inferred = false;
        walk::over_type(&Type::Path(named.clone()), &mut |part| {
            is_inferred |= matches!(part, Part::Type(Type::Infer(_)));
        });
        if name.starts_with(char::is_uppercase) && !NEVER_NAMED.contains(&&*name) && !is_inferred {
            let (text, had_arguments) = (path_text(&bare), !arguments.is_empty());
            self.0.extend(quote!((::core::any::type_name::<#named>, #text, #had_arguments),));
        }
        let PathArguments::AngleBracketed(arguments) = arguments else { return };
        let count =
            CONTAINERS.iter().find(|(names, _)| names.contains(&&*name)).map_or(0, |it| it.1);
        for argument in arguments.args.iter().take(count) {
            // The user may have a `Vec` of their own, whose argument is a constant like `N`.
            if let GenericArgument::Type(held) = argument
                && quote!(#held).to_string().contains(char::is_lowercase)
            {
                self.add(held);
            }
        }
    }
}

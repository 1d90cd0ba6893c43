//! `#[settings]` on a module.
//!
//! Each property calls `__with_module_settings` before its own settings. `Property` has a method of
//! that name that takes `&self` and changes nothing. A module with settings declares a trait with
//! one that takes `self`, which the compiler prefers wherever the trait is in scope. So the settings
//! also reach a property that a macro writes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Error, Item, ItemMod, Result, parse_quote};

use super::settings;
use crate::attribute::{Entry, is_named};
use crate::fragments::ungroup;
use crate::root::root;
use crate::walk::Walk;

pub fn expand(keys: TokenStream, mut module: ItemMod) -> TokenStream {
    Walk(&mut ungroup).visit_item_mod_mut(&mut module);
    let error = add_settings(keys, &mut module).err().map(Error::into_compile_error);
    quote!(#error #module)
}

fn add_settings(keys: TokenStream, module: &mut ItemMod) -> Result<()> {
    let more: Vec<_> = module.attrs.extract_if(.., |it| is_named(it, "settings")).collect();
    let mut entries = Entry::parse_list(keys)?;
    for attribute in &more {
        entries.extend(Entry::list_of(attribute)?);
    }
    let Some((_, items)) = &mut module.content else {
        let message =
            "`#[settings]` cannot see into another file: put it on a `mod name { .. }` there";
        return Err(Error::new_spanned(&module.ident, message));
    };

    // The key `super` is how a module with settings hands them down to those inside it.
    let root = root();
    for item in items.iter_mut() {
        if let Item::Mod(inner @ ItemMod { content: Some(_), .. }) = item {
            inner.attrs.push(parse_quote!(#[#root::settings(super)]));
        }
    }
    let is_super = |entry: &mut Entry| entry.as_word().is_some_and(|word| word == "super");
    let inherited = match entries.extract_if(.., is_super).count() {
        0 => quote!(self),
        _ => quote!(super::__ModuleSettings::__with_module_settings(self)),
    };
    let calls = settings::method_calls(&entries)?;
    let declaration = quote! {
        trait __ModuleSettings {
            fn __with_module_settings(self) -> Self;
        }

        impl __ModuleSettings for #root::Property {
            fn __with_module_settings(self) -> Self {
                #inherited #calls
            }
        }
    };
    items.push(Item::Verbatim(declaration));
    Ok(())
}

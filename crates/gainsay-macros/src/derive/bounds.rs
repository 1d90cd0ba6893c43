//! The `where` predicates that a generic type's impl needs.
//!
//! Bounding each field's type would be exact, and would need no type's name. But it sends the compiler
//! in circles on types that hold each other, and a macro that sees one type cannot tell whether it is
//! among those. So parameters are bounded, and whole fields only where that cannot be right.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::{DeriveInput, GenericArgument, Ident, PathArguments, PathSegment, Type};

use super::constructor::Field;
use super::options::Origin;
use crate::root::root;
use crate::walk::{self, Part};

/// Collections that ask more than `Generate` of their first argument.
const KEYED: [&str; 5] = ["BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet"];

pub fn infer(input: &DeriveInput, fields: &[&Field]) -> TokenStream {
    let root = root();
    let mut predicates = TokenStream::new();
    let mut drawn = Vec::new();
    for Field { field_type, origin, .. } in fields {
        let contents = Contents::of(field_type, input);
        match origin {
            _ if !contents.is_generic => {}
            Origin::Skipped => predicates.extend(quote!(#field_type: ::core::default::Default,)),
            Origin::Type if contents.needs_own_bound && !contents.is_recursive => {
                predicates.extend(quote!(#field_type: #root::Generate,));
            }
            Origin::Type => drawn.extend(contents.parameters),
            // A generator need not draw all that the type names, so what may be a marker gets no bound.
            Origin::Generator(_) => {
                let count = contents.before_marker.unwrap_or(usize::MAX);
                drawn.extend(contents.parameters.into_iter().take(count));
            }
        }
    }
    let parameters = input.generics.type_params().map(|parameter| &parameter.ident);
    let drawn = parameters.filter(|parameter| drawn.contains(parameter));
    quote!(#predicates #(#drawn: #root::Generate,)*)
}

/// What a field's type names outside `PhantomData`.
struct Contents<'a> {
    input: &'a DeriveInput,
    /// The type parameters, each time that one occurs.
    parameters: Vec<Ident>,
    /// How many of those come before the first `PhantomData`, if there is one.
    before_marker: Option<usize>,
    /// Whether it has a type parameter or a const parameter.
    is_generic: bool,
    is_recursive: bool,
    /// Whether a bound on a parameter may be too little, as for `T::Item` or `HashSet<T>`, or too
    /// much, as for one that follows a `PhantomData` and may be a marker too.
    needs_own_bound: bool,
}

impl<'a> Contents<'a> {
    fn of(field_type: &Type, input: &'a DeriveInput) -> Contents<'a> {
        let mut contents = Contents {
            input,
            parameters: Vec::new(),
            before_marker: None,
            is_generic: false,
            is_recursive: false,
            needs_own_bound: false,
        };
        contents.add_type(field_type);
        contents
    }

    fn is_parameter(&self, name: &Ident) -> bool {
        self.input.generics.type_params().any(|parameter| parameter.ident == *name)
    }

    fn is_parameter_type(&self, whole: &Type) -> bool {
        matches!(whole, Type::Path(it) if it.path.get_ident().is_some_and(|name| self.is_parameter(name)))
    }

    fn add_type(&mut self, whole: &Type) {
        walk::over_type(whole, &mut |part| match part {
            Part::Word(name) => self.add_name(name),
            Part::Path(path) => {
                self.needs_own_bound |=
                    path.segments.len() > 1 && self.is_parameter(&path.segments[0].ident);
            }
            Part::QSelf(qself) => self.needs_own_bound |= self.is_parameter_type(&qself.ty),
            Part::Segment(segment) => self.add_segment(segment),
            Part::MacroInput(tokens) => self.add_macro_input(tokens),
            _ => {}
        });
    }

    fn add_name(&mut self, name: &Ident) {
        self.is_recursive |= *name == self.input.ident || name == "Self";
        self.is_generic |= self.input.generics.const_params().any(|it| it.ident == *name);
        if self.is_parameter(name) {
            self.is_generic = true;
            self.needs_own_bound |= self.before_marker.is_some();
            self.parameters.push(name.clone());
        }
    }

    fn add_segment(&mut self, segment: &mut PathSegment) {
        if segment.ident == "PhantomData" {
            self.before_marker.get_or_insert(self.parameters.len());
            segment.arguments = PathArguments::None;
        } else if KEYED.iter().any(|name| segment.ident == name)
            && let PathArguments::AngleBracketed(arguments) = &segment.arguments
            && let Some(GenericArgument::Type(key)) = arguments.args.first()
        {
            self.needs_own_bound |= self.is_parameter_type(key);
        }
    }

    /// For a macro in the place of a type.
    fn add_macro_input(&mut self, tokens: &TokenStream) {
        if let Ok(inner) = syn::parse2::<Type>(tokens.clone())
            && !matches!(inner, Type::Verbatim(_))
        {
            return self.add_type(&inner);
        }
        for token in tokens.clone() {
            match token {
                TokenTree::Group(group) => self.add_macro_input(&group.stream()),
                TokenTree::Ident(name) => self.add_name(&name),
                _ => {}
            }
        }
    }
}

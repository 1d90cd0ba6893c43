//! The arguments of a property: how each is named, drawn, reported and passed on.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

use crate::error::{Error, Result};
use crate::root::{support, support_at};
use crate::scope;
use crate::syntax::{
    Assignment, Cursor, Function, Parameter, flatten, is_punct, is_word, span_ends,
    split_expressions, text,
};

/// A parameter that takes a generated value.
pub struct Argument<'a> {
    /// What attributes and the report call it: its variable, or else the text of its pattern.
    pub name: String,
    variable: Option<&'a Ident>,
    parameter: &'a Parameter,
    position: usize,
    generator: Option<&'a [TokenTree]>,
}

/// Whether a parameter's type is `&mut path::to::Case`.
pub fn is_case(parameter: &Parameter) -> bool {
    Reference::parse(&parameter.declared_type).is_some_and(|reference| {
        let path = Cursor::new(reference.target).until_punct('<');
        reference.mutability.is_some() && path.last().is_some_and(|last| is_word(last, "Case"))
    })
}

/// Pairs the parameters, other than the case, with the `name = generator` list of an attribute.
pub fn parse<'a>(
    parameters: &'a [Parameter],
    generators: &'a [TokenTree],
) -> Result<Vec<Argument<'a>>> {
    let mut arguments = Vec::new();
    for parameter in parameters.iter().filter(|parameter| !is_case(parameter)) {
        let variable = match &parameter.pattern[..] {
            [TokenTree::Ident(name)] if name != "_" => Some(name),
            [first, TokenTree::Ident(name)] if is_word(first, "mut") => Some(name),
            _ => None,
        };
        arguments.push(Argument {
            name: variable.map_or_else(|| text(&parameter.pattern), Ident::to_string),
            variable,
            parameter,
            position: arguments.len(),
            generator: None,
        });
    }
    let generators = assign(&arguments, generators, "generator")?;
    for (argument, generator) in arguments.iter_mut().zip(generators) {
        argument.generator = generator;
    }
    for (position, argument) in arguments.iter().enumerate() {
        argument.check_reads(&arguments[position + 1..])?;
    }
    Ok(arguments)
}

/// For each argument, its expression in a `name = expression` list. `kind` says what the expressions are.
pub fn assign<'a>(
    arguments: &[Argument],
    list: &'a [TokenTree],
    kind: &str,
) -> Result<Vec<Option<&'a [TokenTree]>>> {
    let mut expressions = vec![None; arguments.len()];
    for item in split_expressions(list) {
        let Some(Assignment { key, value }) = Assignment::parse(item) else {
            let name = arguments.first().map_or("argument", |first| &first.name);
            return Err(Error::new(
                item,
                format!("expected an argument's name and its {kind}, as in `{name} = <{kind}>`"),
            ));
        };
        let name = text(key);
        // Only `_` can name several arguments: they are taken in order.
        let named = || arguments.iter().filter(|argument| argument.name == name);
        match named().find(|argument| expressions[argument.position].is_none()) {
            Some(argument) => expressions[argument.position] = Some(value),
            None if named().next().is_some() => {
                return Err(Error::new(
                    key,
                    format!("`{name}` already has a {kind}: remove one of the two"),
                ));
            }
            None => return Err(Error::new(key, unknown_name(&name, arguments))),
        }
    }
    Ok(expressions)
}

fn unknown_name(name: &str, arguments: &[Argument]) -> String {
    let remedy = match arguments {
        _ if name == "cases" => "the number of cases goes in `#[settings(cases = ..)]`".to_owned(),
        [] => format!("add `{name}: Type` to the function's parameters"),
        _ => format!("use one of {}", names(arguments.iter())),
    };
    format!("no generated argument is named `{name}`: {remedy}")
}

pub fn names<'a>(arguments: impl Iterator<Item = &'a Argument<'a>>) -> String {
    let names: Vec<String> = arguments.map(|argument| format!("`{}`", argument.name)).collect();
    names.join(", ")
}

/// The function's definition, in which an argument that the attribute's `list` reads counts as used.
pub fn definition(function: &Function, list: &[TokenTree]) -> TokenStream {
    let expressions = split_expressions(list).into_iter().filter_map(Assignment::parse);
    let expressions: Vec<&[TokenTree]> = expressions.map(|item| item.value).collect();
    function.with_parameter_attribute(&quote!(#[allow(unused_variables)]), |parameter| {
        !parameter.declared_type.is_empty()
            && expressions.iter().any(|value| scope::may_read_pattern(value, &parameter.pattern))
    })
}

/// The statements that make one argument, and the expression that passes it to the function.
pub struct Binding {
    pub statements: TokenStream,
    pub value: TokenStream,
}

impl Argument<'_> {
    fn check_reads(&self, later: &[Argument]) -> Result<()> {
        for variable in later.iter().flat_map(|later| scope::variables(&later.parameter.pattern)) {
            if let Some(read) = scope::sure_read(self.generator.unwrap_or_default(), &variable) {
                let name = &self.name;
                let message = format!(
                    "`{variable}` is drawn after `{name}`: to read it here, move it before `{name}` in the function's parameters"
                );
                return Err(Error::new([read], message));
            }
        }
        Ok(())
    }

    /// Draws the argument from `case` and reports it. `examples` are match arms on the number of the
    /// explicit example, and `later` the arguments whose generators may read this one.
    pub fn bind(&self, case: &Ident, examples: &TokenStream, later: &[Argument]) -> Binding {
        let support = support();
        let Parameter { pattern, declared_type } = self.parameter;
        let hidden =
            |prefix: &str| format_ident!("{prefix}_{}", self.position, span = Span::mixed_site());
        let local = self.variable.cloned().unwrap_or_else(|| hidden("argument"));
        let (mut statements, mut value) = match Reference::parse(declared_type) {
            Some(reference) => self.draw_borrowed(case, &reference, &hidden("owner")),
            None => (quote!(), draw(case, &self.name, declared_type, self.generator)),
        };
        if !examples.is_empty() {
            value = quote!(match #support::explicit_example(#case) { #examples _ => #value });
        }
        let name = &self.name;
        statements.extend(quote! {
            let #local: #(#declared_type)* = #value;
            if #support::is_reporting(#case) {
                #support::shown(&#local).report(#case, #name);
            }
        });
        let mut value = quote!(#local);
        if self.variable.is_none() && self.is_read_by(later) {
            statements
                .extend(quote!(#[allow(unused_mut, unused_variables)] let #(#pattern)* = #local;));
            // A pattern that drops a part cannot be put together again, so its type has to be `Copy`.
            value = rebuild(pattern).unwrap_or(value);
        }
        Binding { statements, value }
    }

    fn is_read_by(&self, later: &[Argument]) -> bool {
        let mut generators = later.iter().filter_map(|argument| argument.generator);
        generators.any(|generator| scope::may_read_pattern(generator, &self.parameter.pattern))
    }

    /// Draws a value into `owner` and borrows it; deref coercion turns `&String` into `&str`.
    fn draw_borrowed(
        &self,
        case: &Ident,
        reference: &Reference,
        owner: &Ident,
    ) -> (TokenStream, TokenStream) {
        let mutability = reference.mutability.map(|_| quote!(mut));
        let (first, last) = match self.generator {
            Some(generator) => span_ends(quote!(#(#generator)*)),
            None => (Span::call_site(), Span::call_site()),
        };
        let drawn = match self.generator {
            Some(generator) => {
                let support = support_at(first);
                let name = &self.name;
                quote_spanned!(first=> #support::draw_argument(#case, #name, #(#generator)*))
            }
            None => draw(case, &self.name, &reference.owned_type(), None),
        };
        let mut borrowed = owner.clone();
        borrowed.set_span(owner.span().located_at(last));
        let borrow = quote_spanned!(Span::mixed_site().located_at(first)=> &#mutability #borrowed);
        (quote!(let #mutability #owner;), quote!({ #owner = #drawn; #borrow }))
    }
}

/// The call has the span of the generator or the type, so that errors at compile time and at run time point there.
fn draw(
    case: &Ident,
    name: &str,
    value_type: &[TokenTree],
    generator: Option<&[TokenTree]>,
) -> TokenStream {
    let span = generator.unwrap_or(value_type)[0].span();
    let support = support_at(span);
    match generator {
        Some(generator) => {
            quote_spanned!(span=> #support::draw::<#(#value_type)*, _>(#case, #name, #(#generator)*).declared())
        }
        None if value_type.last().is_some_and(is_namesake) => {
            quote_spanned!(span=> <#(#value_type)* as #support::Namesake>::draw(#case, #name))
        }
        None => quote_spanned!(span=> #support::draw_default::<#(#value_type)*>(#case, #name)),
    }
}

fn is_namesake(name: &TokenTree) -> bool {
    is_word(name, "Case") || is_word(name, "Source")
}

/// The expression that undoes a pattern, if the pattern only moves every part into a variable.
fn rebuild(pattern: &[TokenTree]) -> Option<TokenStream> {
    let mut expression = TokenStream::new();
    for token in pattern.iter().filter(|token| !is_word(token, "mut")) {
        expression.extend([match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), rebuild(&flatten(group.stream()))?).into()
            }
            TokenTree::Ident(word) if word == "_" || word == "ref" => return None,
            TokenTree::Punct(punct) if matches!(punct.as_char(), '.' | '@' | '&') => return None,
            token => token.clone(),
        }]);
    }
    Some(expression)
}

/// A type `&T` or `&mut T` that can borrow from a local.
struct Reference<'a> {
    mutability: Option<&'a TokenTree>,
    target: &'a [TokenTree],
}

impl<'a> Reference<'a> {
    fn parse(declared_type: &'a [TokenTree]) -> Option<Self> {
        let mut cursor = Cursor::new(declared_type);
        cursor.punct('&')?;
        if cursor.punct('\'').is_some() && cursor.ident()? == "static" {
            return None;
        }
        Some(Self { mutability: cursor.word("mut"), target: cursor.rest })
    }

    /// The type whose default generator makes the borrowed value.
    fn owned_type(&self) -> Vec<TokenTree> {
        let Some(last) = self.target.last() else {
            return Vec::new();
        };
        let span = last.span();
        flatten(match last {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                let element = flatten(group.stream());
                if element.iter().any(|token| is_punct(token, ';')) {
                    return self.target.to_vec();
                }
                quote_spanned!(span=> ::std::vec::Vec<#(#element)*>)
            }
            _ if is_word(last, "str") => quote_spanned!(span=> ::std::string::String),
            _ if is_word(last, "OsStr") => quote_spanned!(span=> ::std::ffi::OsString),
            _ if is_word(last, "CStr") => quote_spanned!(span=> ::std::ffi::CString),
            _ if is_word(last, "Path") => quote_spanned!(span=> ::std::path::PathBuf),
            _ => return self.target.to_vec(),
        })
    }
}

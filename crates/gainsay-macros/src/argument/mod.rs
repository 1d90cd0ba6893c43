//! The arguments of a property or a rule: what each is called, and which generator it has.

mod draw;
mod types;

use syn::ext::IdentExt;
use syn::{Error, Expr, Ident, Pat, Result, Type};

use crate::attribute::Entry;
use crate::function::Function;
use crate::{cfg, pattern, variables};

pub use draw::{Draw, ShownAs, case, scope};

pub struct Argument {
    /// What attributes and the report call it: its variable, or else the text of its pattern.
    pub name: String,
    pub pattern: Pat,
    /// Its type, in a form that can stand outside the function.
    pub declared_type: Type,
    pub generator: Option<Expr>,
    /// Whether it is a `&mut T` that is given no value. Only the compiler knows if `T` is `Case`.
    pub may_be_case: bool,
    /// Whether it is all that a property is given, and so might be read from a file.
    pub may_be_file: bool,
}

pub struct Arguments {
    pub present: Vec<Argument>,
    /// The names of those that `#[cfg]` leaves out, which attributes may still give values.
    absent: Vec<String>,
}

impl Arguments {
    /// The parameters of `function`, with no generators yet.
    pub fn of(function: &Function) -> Arguments {
        let mut arguments = Arguments { present: Vec::new(), absent: Vec::new() };
        for parameter in function.parameters() {
            let name = name_of(&parameter.pat);
            if cfg::is_absent(&parameter.attrs) {
                arguments.absent.push(name);
                continue;
            }
            let declared_type = types::outside(&function.signature, &parameter.ty);
            arguments.present.push(Argument {
                name,
                pattern: (*parameter.pat).clone(),
                may_be_case: types::may_be_case(&declared_type),
                declared_type,
                generator: None,
                may_be_file: false,
            });
        }
        arguments
    }

    pub fn has(&self, key: &Pat) -> bool {
        self.present.iter().any(|argument| is_name(key, &argument.name))
            || self.absent.iter().any(|name| is_name(key, name))
    }

    pub fn set_generators(&mut self, entries: &[Entry]) -> Result<()> {
        let generators = self.assign(entries, "generator")?;
        for (argument, generator) in self.present.iter_mut().zip(generators) {
            argument.may_be_case &= generator.is_none();
            argument.generator = generator;
        }
        (0..self.present.len()).try_for_each(|position| self.check_reads(position))
    }

    /// Call it once it is known which arguments may be the case.
    pub fn mark_only_argument(&mut self) {
        let mut generated = self.present.iter_mut().filter(|argument| !argument.may_be_case);
        if let (Some(only), None) = (generated.next(), generated.next()) {
            only.may_be_file = types::may_be_file(&only.declared_type);
        }
    }

    /// For each argument, its expression in a `name = expression` list. `kind` says what those are.
    pub fn assign(&self, entries: &[Entry], kind: &str) -> Result<Vec<Option<Expr>>> {
        let mut expressions = vec![None; self.present.len()];
        for entry in entries {
            let Some(key) = &entry.key else {
                let name = self.generated().next().map_or("argument", |first| &first.name);
                let message = format!(
                    "expected an argument's name and its {kind}, as in `{name} = <{kind}>`"
                );
                return Err(Error::new_spanned(entry, message));
            };
            if !self.has(key) {
                return Err(Error::new_spanned(key, self.unknown_name(&name_of(key))));
            }
            let named = self.positions_named(key, entries);
            match named.iter().find(|&&position| expressions[position].is_none()) {
                Some(&position) => expressions[position] = Some(entry.value.clone()),
                None if self.absent.iter().any(|name| is_name(key, name)) => {}
                None => {
                    let name = name_of(key);
                    let message = format!("`{name}` already has a {kind}: remove one of the two");
                    return Err(Error::new_spanned(key, message));
                }
            }
        }
        Ok(expressions)
    }

    /// Only `_` can name several arguments. They take their entries in order, and if there are too
    /// few for all, one that may be the case takes none.
    fn positions_named(&self, key: &Pat, entries: &[Entry]) -> Vec<usize> {
        let (mut named, mut last) = (Vec::new(), Vec::new());
        let has_key = |it: &&Entry| it.key.as_ref().is_some_and(|it| name_of(it) == name_of(key));
        let are_too_few = entries.iter().filter(has_key).count()
            < self.present.iter().filter(|argument| is_name(key, &argument.name)).count();
        for (position, argument) in self.present.iter().enumerate() {
            if is_name(key, &argument.name) {
                if are_too_few && argument.may_be_case { &mut last } else { &mut named }
                    .push(position);
            }
        }
        [named, last].concat()
    }

    pub fn generated(&self) -> impl Iterator<Item = &Argument> {
        self.present.iter().filter(|argument| !argument.may_be_case)
    }

    fn unknown_name(&self, name: &str) -> String {
        let remedy = match names(self.generated()).as_str() {
            _ if name == "cases" => {
                "the number of cases goes in `#[settings(cases = ..)]`".to_owned()
            }
            "" => format!("add `{name}: Type` to the function's parameters"),
            known => format!("use one of {known}"),
        };
        format!("no generated argument is named `{name}`: {remedy}")
    }

    /// Refuses a generator that reads a later argument, for which the compiler has no good message.
    fn check_reads(&self, position: usize) -> Result<()> {
        let Argument { name, generator: Some(generator), .. } = &self.present[position] else {
            return Ok(());
        };
        // In a macro, two arguments may have one name.
        let earlier = variables_of(&self.present[..position]);
        for variable in &variables_of(&self.present[position + 1..]) {
            if !earlier.contains(variable)
                && let Some(read) = variables::sure_read(generator, variable)
            {
                let message = format!(
                    "`{variable}` is drawn after `{name}`: to read it here, move it before `{name}` in the function's parameters"
                );
                return Err(Error::new(read, message));
            }
        }
        Ok(())
    }
}

impl Argument {
    pub fn variables(&self) -> Vec<Ident> {
        pattern::variables(&self.pattern)
    }
}

/// The generators that `arguments` are given.
pub fn generators(arguments: &[Argument]) -> Vec<&Expr> {
    arguments.iter().filter_map(|argument| argument.generator.as_ref()).collect()
}

fn variables_of(arguments: &[Argument]) -> Vec<Ident> {
    let mut variables = Vec::new();
    for argument in arguments {
        variables.append(&mut argument.variables());
    }
    variables
}

pub fn names<'a>(arguments: impl Iterator<Item = &'a Argument>) -> String {
    let mut names = Vec::new();
    for argument in arguments {
        names.push(format!("`{}`", argument.name));
    }
    names.join(", ")
}

fn name_of(pattern: &Pat) -> String {
    pattern::only_variable(pattern).map_or_else(|| pattern::text(pattern), Ident::to_string)
}

/// `r#text` and `text` are one name.
fn is_name(key: &Pat, name: &str) -> bool {
    match pattern::only_variable(key) {
        Some(variable) => variable.unraw() == name.trim_start_matches("r#"),
        None => pattern::text(key) == name,
    }
}

//! Tells this command's own options from those of cargo-mutants, so that users can mix them.

use std::ffi::OsString;

use clap::{Arg, Command};

use crate::exit::{CliError, Result};

/// Puts the arguments that `command` does not know behind a `--`.
pub fn own_options_first(command: &Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let (mut own, mut others) = (Vec::new(), vec![OsString::from("--")]);
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next().filter(|argument| argument != "--") {
        let text = argument.to_string_lossy().into_owned();
        let Some((option, rest)) = command.get_arguments().find_map(|it| match_of(it, &text))
        else {
            others.push(argument);
            // Its value is an option of Cargo's, which may look like one of ours.
            if matches!(&*text, "-C" | "--cargo-arg" | "--cargo-test-arg") {
                others.extend(arguments.next());
            }
            continue;
        };
        own.push(argument);
        if rest.is_empty() && option.get_action().takes_values() && !option.is_require_equals_set()
        {
            own.extend(arguments.next());
        }
    }
    own.into_iter().chain(others).chain(arguments).collect()
}

/// `option` and what follows its name in `argument`, if that names it.
fn match_of<'a, 'b>(option: &'a Arg, argument: &'b str) -> Option<(&'a Arg, &'b str)> {
    let long = || after_long(option.get_long()?, argument);
    let short = || argument.strip_prefix('-')?.strip_prefix(option.get_short()?);
    Some((option, long().or_else(short)?))
}

fn after_long<'a>(name: &str, argument: &'a str) -> Option<&'a str> {
    let rest = argument.strip_prefix("--")?.strip_prefix(name)?;
    (rest.is_empty() || rest.starts_with('=')).then_some(rest)
}

fn has_any(arguments: &[OsString], names: &[&str]) -> bool {
    let mut arguments = arguments.iter().filter_map(|argument| argument.to_str());
    arguments.any(|argument| names.iter().any(|name| after_long(name, argument).is_some()))
}

/// Whether cargo-mutants will only print something.
pub fn only_list(others: &[OsString]) -> bool {
    has_any(others, &["list", "list-files", "version"])
}

pub fn check(others: &[OsString]) -> Result<()> {
    let problem = if has_any(others, &["dir", "manifest-path"]) || others.contains(&"-d".into()) {
        "--dir and --manifest-path would part the tests from their database. Run this in the \
         workspace's folder."
    } else if has_any(others, &["check"]) {
        "cargo-mutants' --check would run no property. Leave it out: the exit code is 1 whenever a \
         mutant survives."
    } else {
        return Ok(());
    };
    Err(CliError::Usage(problem.to_owned()))
}

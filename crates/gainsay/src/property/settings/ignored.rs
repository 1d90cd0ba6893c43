//! Warnings of what looks like a setting and is not read, so that nobody counts on it.

use super::{profile, values};
use crate::property::identity::workspace_root;
use crate::property::platform::HAS_STDERR;
use crate::report::console::print_uncaptured;
use std::env;
use std::sync::Once;

const PREFIX: &str = "GAINSAY_";

const VARIABLES: &[&str] = &[
    "cases",
    "corpus_time",
    "database",
    "health",
    "isolate",
    "literals",
    "observe",
    "phases",
    "profile",
    "replay",
    "seed",
    "statistics",
    "threads",
    "time",
    "timeout",
    "verbosity",
];

const SETTINGS_WITHOUT_A_VARIABLE: &[&str] =
    &["annotations", "deadline", "explain", "max_failures", "shrink_calls", "shrink_time"];

/// A variable that is less like any setting than this is taken for the user's own.
const LEAST_LIKENESS: f64 = 0.85;

pub(super) fn warn_once() {
    // There the list of variables cannot even be asked for.
    if !HAS_STDERR {
        return;
    }
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        for (name, value) in env::vars_os() {
            let name = name.to_string_lossy();
            if !value.is_empty()
                && let Some(remedy) = remedy_for(&name)
            {
                print_uncaptured(format_args!("gainsay: warning: {name} is ignored. {remedy}"));
            }
        }
        if let Some(file) = profile::misplaced_file() {
            print_uncaptured(format_args!(
                "gainsay: warning: {} is ignored. Move its settings to the workspace root, {}.",
                file.display(),
                workspace_root().display()
            ));
        }
    });
}

/// What to do about the variable `name`, if it was meant as a setting and is none.
fn remedy_for(name: &str) -> Option<String> {
    let in_capitals = name.to_uppercase();
    let names = [VARIABLES, SETTINGS_WITHOUT_A_VARIABLE].concat();
    let setting = values::nearest(in_capitals.strip_prefix(PREFIX)?, &names, LEAST_LIKENESS)?;
    if !VARIABLES.contains(&setting) {
        return Some(format!("Set `{setting}` in gainsay.toml or in `#[settings]`."));
    }
    let variable = format!("{PREFIX}{}", setting.to_uppercase());
    // Windows finds a variable whatever its capitals.
    let is_read = variable == if cfg!(windows) { &in_capitals } else { name };
    (!is_read).then(|| format!("Did you mean {variable}?"))
}

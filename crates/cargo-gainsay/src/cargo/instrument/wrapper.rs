//! This program as the compiler's wrapper: it adds flags, by crate, and passes the call on.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{env, fs};

use serde::{Deserialize, Serialize};

use crate::output;

/// Holds a [`Wrapping`], and makes this program a wrapper.
pub(super) const VARIABLE: &str = "__GAINSAY_WRAPPING";

pub(super) const HOOKS_PACKAGE: &str = "gainsay-coverage";

/// Their edges would fill the corpus with cases that cover gainsay and not the code under test.
const UNINSTRUMENTED_PACKAGES: [&str; 4] =
    ["gainsay", "gainsay-engine", "gainsay-proptest", "gainsay-store"];

/// No flag may be added that calls for another hook, since the tests' gainsay may not have that.
const INSTRUMENTING_FLAGS: [&str; 9] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc-guard",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
    // Pruning would leave out each comparison that ends a loop, such as one over a keyword's letters.
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    // The optimiser would turn branches into arithmetic and tables, where no hook sees them,
    "-Cllvm-args=-force-attribute=optforfuzzing",
    "-Cllvm-args=-switch-to-lookup=false",
    // and would compare short slices without a call of `memcmp`.
    "-Cllvm-args=-max-loads-per-memcmp=0",
    "-Cllvm-args=-max-loads-per-memcmp-opt-size=0",
];

/// The hooks run on every edge, so they are optimised in any profile.
const HOOKS_FLAGS: [&str; 5] = [
    "--cfg=gainsay_hunt",
    "-Copt-level=3",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=off",
    "-Ccodegen-units=1",
];

/// Without optimisation the engine would take most of a hunt's time, so it gets some if the profile
/// gives it none.
const ENGINE_PACKAGE: &str = "gainsay-engine";
const ENGINE_FLAG: &str = "-Copt-level=2";

/// What the wrapper needs to know.
#[derive(Serialize, Deserialize)]
pub(super) struct Wrapping {
    /// The libraries of functions that do nothing.
    pub(super) idle_libraries: Vec<PathBuf>,
    /// The wrapper that this one has displaced, such as sccache.
    pub(super) users_wrapper: Option<PathBuf>,
}

/// All that decides what the wrapper builds.
pub(super) fn all_flags() -> String {
    [&INSTRUMENTING_FLAGS[..], &HOOKS_FLAGS, &[ENGINE_FLAG], &UNINSTRUMENTED_PACKAGES]
        .concat()
        .join("\n")
}

impl Wrapping {
    pub(super) fn flags_of_code_under_test(&self) -> Vec<OsString> {
        INSTRUMENTING_FLAGS.map(OsString::from).into_iter().chain(self.link_flags()).collect()
    }

    fn link_flags(&self) -> impl Iterator<Item = OsString> {
        let flag =
            |library: &PathBuf| OsString::from_iter(["-Clink-arg=".as_ref(), library.as_os_str()]);
        self.idle_libraries.iter().map(flag)
    }

    fn flags_for(&self, arguments: &[OsString]) -> Vec<OsString> {
        // Build scripts, macros and what they depend on are built with no target named.
        if !has(arguments, |it| it == "--target") || !has(arguments, |it| it == "--crate-name") {
            return Vec::new();
        }
        match env::var("CARGO_PKG_NAME").as_deref() {
            Ok(HOOKS_PACKAGE) => HOOKS_FLAGS.map(OsString::from).into(),
            Ok(ENGINE_PACKAGE) if !has(arguments, |it| it.contains("opt-level=")) => {
                self.link_flags().chain([ENGINE_FLAG.into()]).collect()
            }
            Ok(package) if UNINSTRUMENTED_PACKAGES.contains(&package) => {
                self.link_flags().collect()
            }
            // A build script may run the compiler too. Cargo names the crate only when it does itself.
            Ok(_) if env::var_os("CARGO_CRATE_NAME").is_some() => self.flags_of_code_under_test(),
            _ => Vec::new(),
        }
    }
}

/// Cargo puts the arguments of a very long command in a file, one to a line.
fn has(arguments: &[OsString], is_sought: fn(&str) -> bool) -> bool {
    arguments.iter().filter_map(|argument| argument.to_str()).any(|argument| {
        let file = argument.strip_prefix('@').and_then(|file| fs::read_to_string(file).ok());
        file.as_deref().unwrap_or(argument).lines().any(is_sought)
    })
}

/// Runs the compiler, if Cargo has started this program as its wrapper.
pub fn compile_if_asked() -> Option<ExitCode> {
    let wrapping: Wrapping = serde_json::from_str(&env::var(VARIABLE).ok()?).ok()?;
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let flags = wrapping.flags_for(&arguments);
    let mut words = wrapping.users_wrapper.map(OsString::from).into_iter().chain(arguments);
    let program = words.next()?;
    Some(match Command::new(&program).args(words).args(flags).status() {
        Ok(status) => {
            ExitCode::from(status.code().and_then(|it| it.try_into().ok()).unwrap_or(101))
        }
        Err(error) => {
            output::error(format!("cannot run {}: {error}", program.display()));
            ExitCode::FAILURE
        }
    })
}

//! Asks libtest, and nextest where that runs it, about this program's tests.

use super::target::{Kind, Target};
use super::workspace::package_manifest;
use super::{fingerprint, program};
use std::env;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// Whether this program has a test of this name.
pub(super) fn has_test(name: &str) -> bool {
    static LISTING: LazyLock<String> = LazyLock::new(|| list().unwrap_or_default());
    let is_listed = || LISTING.lines().any(|line| line.strip_suffix(": test") == Some(name));
    is_main() && (has_argument("--exact") && has_argument(name) || is_listed())
}

fn list() -> Option<String> {
    // A `main` that ignores `--list` must not go on to start itself for ever.
    if has_argument("--list") {
        return None;
    }
    let mut command = Command::new(program::path());
    let output = command.args(["--list", "--format", "terse"]).stdin(Stdio::null()).output();
    String::from_utf8(output.ok()?.stdout).ok()
}

/// Whether this program's `main` is libtest's. Any other may do anything when it is started.
pub(super) fn is_main() -> bool {
    let Some((crate_name, _)) = program::crate_and_hash() else { return false };
    let manifest = package_manifest();
    match fingerprint::of_this_program().map(|build| build.target.clone()).or_else(nextest_target) {
        Some(target) => manifest.uses_libtest(target.kind.name(), &target.name),
        None => (manifest.targets.iter())
            .all(|table| table.uses_libtest || table.target.name.replace('-', "_") != crate_name),
    }
}

pub(super) fn runs_ignored_tests() -> bool {
    has_argument("--ignored") || has_argument("--include-ignored")
}

fn has_argument(word: &str) -> bool {
    env::args_os().skip(1).any(|argument| argument == word)
}

/// A variable that nextest set for this very process. A program that a test starts inherits the
/// variables too, but not the test's name among its arguments.
pub(super) fn nextest_variable(name: &str) -> Option<String> {
    let is_inherited = env::var("NEXTEST_TEST_NAME").is_ok_and(|test| !has_argument(&test));
    env::var(name).ok().filter(|_| !is_inherited)
}

/// nextest names a target `PACKAGE`, `PACKAGE::TEST` or `PACKAGE::KIND/NAME`.
pub(super) fn nextest_target() -> Option<Target> {
    let id = nextest_variable("NEXTEST_BINARY_ID")?;
    let Some((_, target)) = id.split_once("::") else {
        return Some(Target { kind: Kind::Lib, name: id });
    };
    let (kind, name) = target.split_once('/').unwrap_or(("test", target));
    let kind = Kind::ALL.into_iter().find(|known| known.name() == kind)?;
    Some(Target { kind, name: name.to_owned() })
}

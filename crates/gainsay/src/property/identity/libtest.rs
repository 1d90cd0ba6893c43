//! Asks libtest, and nextest where that runs it, about this program's tests.

use super::target::{Kind, Target};
use super::workspace::package_manifest;
use super::{fingerprint, program};
use gainsay_engine::vecs::ToVec;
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
fn is_main() -> bool {
    let manifest = package_manifest();
    let uses_libtest = |target: &Target| manifest.uses_libtest(target.kind.name(), &target.name);
    match told_target() {
        Some(target) => uses_libtest(&target),
        None => {
            program::crate_and_hash().is_some() && namesake_targets().into_iter().all(uses_libtest)
        }
    }
}

/// This program's target, if Cargo or nextest has said which it is.
pub(super) fn told_target() -> Option<Target> {
    let recorded = fingerprint::of_this_program().map(|it| it.target.clone());
    recorded.or_else(|| program::crate_and_hash().and_then(|_| nextest_target()))
}

/// The targets in the manifest that would give a program this one's name.
pub(super) fn namesake_targets() -> Vec<&'static Target> {
    let crate_name = program::crate_and_hash().map(|(name, _)| name);
    let targets = package_manifest().targets.iter().map_to_vec(|table| &table.target);
    targets.filter_to_vec(|target| crate_name == Some(&target.name.replace('-', "_")))
}

pub(super) fn runs_ignored_tests() -> bool {
    has_argument("--ignored") || has_argument("--include-ignored")
}

/// How many tests libtest runs at once, if it has been told. By default it runs one for each core.
pub(crate) fn tests_at_once() -> Option<usize> {
    const OPTION: &str = "--test-threads";
    let words = env::args_os().map_to_vec(|word| word.to_string_lossy().into_owned()).join("=");
    let mut words = words.split('=');
    let given = words.find(|&word| word == OPTION).and_then(|_| words.next()).map(str::to_owned);
    let count = given.or_else(|| env::var("RUST_TEST_THREADS").ok());
    // With `--exact`, a filter names one test.
    let for_one_test = has_argument("--exact").then_some(1);
    count.and_then(|count| count.parse().ok()).filter(|&count| count > 0).or(for_one_test)
}

fn has_argument(word: &str) -> bool {
    env::args_os().skip(1).any(|argument| argument == word)
}

/// A variable that nextest set for this very process. A program that a test starts inherits the
/// variables too, but not the test's name among its arguments.
pub(super) fn nextest_variable(name: &str) -> Option<String> {
    let value = env::var(name).ok()?;
    // Older releases do not name the test.
    let test = env::var("NEXTEST_TEST_NAME").unwrap_or_else(|_| "--exact".to_owned());
    has_argument(&test).then_some(value)
}

/// nextest names a target `PACKAGE`, `PACKAGE::TEST` or `PACKAGE::KIND/NAME`.
fn nextest_target() -> Option<Target> {
    let id = nextest_variable("NEXTEST_BINARY_ID")?;
    let Some((_, target)) = id.split_once("::") else {
        return Some(Target { kind: Kind::Lib, name: id });
    };
    let (kind, name) = target.split_once('/').unwrap_or(("test", target));
    let kind = Kind::ALL.into_iter().find(|known| known.name() == kind)?;
    Some(Target { kind, name: name.to_owned() })
}

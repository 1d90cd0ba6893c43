//! How to run a property again with Cargo.

use super::fingerprint::{self, name_of};
use super::target::{Kind, Target};
use super::workspace::package_manifest;
use super::{Identity, ShellCommand, libtest, program};
use gainsay_coverage::HAS_HOOKS;
use gainsay_engine::vecs::ToVec;
use std::env;
use std::path::Path;

/// The variables that can give a case a time limit, without which it might pass, or hang.
const LIMITING_VARIABLES: [&str; 2] = ["GAINSAY_PROFILE", "GAINSAY_TIMEOUT"];

/// What holds a property.
#[derive(Debug)]
enum Host {
    /// A target that `cargo test` runs. The test is known only if libtest or nextest vouches for it.
    Tests {
        target: Option<Target>,
        test: Option<String>,
    },
    Doctest,
    /// What `cargo run` starts.
    Program(Target),
}

#[derive(Debug)]
pub(crate) struct Invocation {
    package: String,
    host: Host,
}

impl Identity {
    /// Call it on the property's own thread. It reads files, and may start a process.
    pub(crate) fn invocation(&self) -> Invocation {
        Invocation { package: self.package(), host: self.host() }
    }

    /// The command that runs the property again.
    pub(crate) fn command(&self) -> ShellCommand {
        let command = ShellCommand::new(self.invocation().words());
        LIMITING_VARIABLES.iter().fold(command, |command, name| match env::var(name) {
            Ok(value) if !value.is_empty() => command.with(name, value),
            _ => command,
        })
    }

    fn host(&self) -> Host {
        if program::is_doctest() {
            return Host::Doctest;
        }
        if let (None, None, Some(name)) =
            (self.compiled, program::crate_and_hash(), program::name())
        {
            let is_example = program::path().parent().is_some_and(|it| it.ends_with("examples"));
            let kind = if is_example { Kind::Example } else { Kind::Bin };
            return Host::Program(Target { kind, name: name.to_owned() });
        }
        let target = libtest::told_target()
            .or_else(|| Some(Target::presumed(self.compiled?, &self.file())))
            .or_else(|| match libtest::namesake_targets()[..] {
                [only] => Some(only.clone()),
                _ => None,
            });
        let test = (self.own_test())
            .or_else(|| libtest::nextest_variable("NEXTEST_TEST_NAME"))
            .or_else(|| self.calling_test());
        Host::Tests { target, test }
    }
}

impl Invocation {
    /// The test's name, as libtest lists it.
    pub(crate) fn test(&self) -> Option<&str> {
        match &self.host {
            Host::Tests { test, .. } => test.as_deref(),
            Host::Doctest | Host::Program(_) => None,
        }
    }

    /// The options that make Cargo build the target, with the features that it is known to have.
    pub(crate) fn target_options(&self) -> Vec<String> {
        let mut options = match &self.host {
            Host::Tests { target: None, .. } => return Vec::new(),
            Host::Doctest => return vec!["--doc".to_owned()],
            Host::Tests { target: Some(target), .. } | Host::Program(target) => target.options(),
        };
        let manifest = package_manifest();
        let defaults = manifest.default_features();
        let mut features = match (fingerprint::of_this_program(), &self.host) {
            (Some(fingerprint), _) => fingerprint.features.clone(),
            (None, Host::Program(target) | Host::Tests { target: Some(target), .. }) => {
                let table = manifest.targets.iter().find(|table| table.target == *target);
                let required = table.map_or(Vec::new(), |table| table.required_features.clone());
                [required, defaults.iter().map_to_vec(|&name| name.to_owned())].concat()
            }
            (None, _) => Vec::new(),
        };
        if defaults.is_empty() || features.iter().any(|name| name == "default") {
            features = features.filter_to_vec(|name| !defaults.contains(&name.as_str()));
        } else {
            options.push("--no-default-features".to_owned());
        }
        if !features.is_empty() {
            options.extend_from_slice(&["--features".to_owned(), features.join(",")]);
        }
        options
    }

    fn words(&self) -> Vec<String> {
        let is_program = matches!(self.host, Host::Program(_));
        let mut words = vec!["cargo", if is_program { "run" } else { "test" }];
        if !self.package.is_empty() {
            words.extend(["-p", &self.package]);
        }
        let options = self.target_options();
        words.append(&mut options.iter().map_to_vec(String::as_str));
        let fingerprint = fingerprint::of_this_program();
        if fingerprint.is_none() && !is_program && package_manifest().has_features_off_by_default()
        {
            // The test may be behind any of them, and Cargo calls a run of no test a success.
            words.push("--all-features");
        }
        words.append(&mut profile_folder().map(profile_options).unwrap_or_default());
        // A guided hunt names the platform that Cargo takes anyway. Naming it again would build
        // everything anew, and tie the command to this kind of machine.
        if !HAS_HOOKS && let Some(platform) = fingerprint.and_then(|it| it.platform.as_deref()) {
            words.extend(["--target", platform]);
        }
        if matches!(self.host, Host::Tests { target: None, .. }) {
            // Another target's failure must not keep Cargo from this one.
            words.push("--no-fail-fast");
        }
        words.extend(self.test());
        if !is_program && libtest::runs_ignored_tests() {
            words.extend(["--", "--include-ignored"]);
        }
        words.map_to_vec(str::to_owned)
    }
}

/// The folder that Cargo named after the profile, if the program is still in it.
fn profile_folder() -> Option<&'static Path> {
    if let Some(fingerprint) = fingerprint::of_this_program() {
        return Some(&fingerprint.profile_folder);
    }
    let folder = program::path().parent()?;
    match name_of(folder)? {
        "deps" | "examples" => folder.parent(),
        "out" => folder.ancestors().nth(3).filter(|it| it.ends_with("build"))?.parent(),
        _ => folder.join(".cargo-lock").is_file().then_some(folder),
    }
}

/// The profile matters: an overflow panics in one, and wraps in another.
fn profile_options(folder: &Path) -> Vec<&str> {
    match name_of(folder) {
        None | Some("debug") => Vec::new(),
        Some("release") => vec!["--release"],
        Some(name) => vec!["--profile", name],
    }
}

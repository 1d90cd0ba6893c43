//! A built test executable, and the tests in it.

use std::collections::HashSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Artifact, Package, Target, TargetKind};
use gainsay::__cli::Manifest;
use gainsay_store::Property;

use super::launch::Launch;
use crate::exit::{CliError, Result};

/// A target with `harness = false` counts as one test of this name. Its `main` may do anything,
/// so it is never started just to be asked for a list.
const OWN_MAIN: &str = "main";

pub struct TestBinary {
    pub package: String,
    /// As in a property's name: `lib`, `test:discount`, `bin:x` or `example:x`.
    pub target: String,
    pub uses_libtest: bool,
    /// Its tests, ignored ones included.
    pub tests: Vec<String>,
    pub ignored: HashSet<String>,
    /// The features of its package that it was built with.
    pub features: Vec<String>,
    root_file: PathBuf,
    launch: Launch,
}

/// The target's kind, as Cargo's options spell it.
pub(super) fn kind_of(target: &Target) -> String {
    use TargetKind::{Bench, Bin, Example, Test};
    match target.kind.first() {
        Some(kind @ (Test | Bin | Example | Bench)) => kind.to_string(),
        _ => "lib".to_owned(),
    }
}

impl TestBinary {
    pub(super) fn new(artifact: Artifact, package: &Package, launch: Launch) -> Result<Self> {
        let (kind, name) = (kind_of(&artifact.target), &artifact.target.name);
        // Cargo's own description of a target leaves `harness` out.
        let file = package.manifest_path.as_std_path();
        let manifest = file.parent().and_then(Manifest::read);
        let manifest = manifest.ok_or_else(|| CliError::cannot("read", file, "it is not TOML"))?;
        let mut binary = Self {
            package: package.name.to_string(),
            uses_libtest: manifest.uses_libtest(&kind, name),
            target: if kind == "lib" { kind } else { format!("{kind}:{name}") },
            tests: vec![OWN_MAIN.to_owned()],
            ignored: HashSet::new(),
            features: artifact.features,
            root_file: artifact.target.src_path.into(),
            launch,
        };
        if binary.uses_libtest {
            binary.tests = binary.list(&[])?;
            if !binary.tests.is_empty() {
                binary.ignored = binary.list(&["--ignored"])?.into_iter().collect();
            }
        }
        Ok(binary)
    }

    pub fn executable(&self) -> &Path {
        self.launch.executable()
    }

    /// The binaries of its package, which Cargo builds for an integration test to start.
    pub fn programs(&self, members: &[Package]) -> Vec<PathBuf> {
        let folder = self.executable().ancestors().nth(2);
        let Some(folder) = folder.filter(|_| self.target.starts_with("test:")) else {
            return Vec::new();
        };
        let package = members.iter().filter(|package| package.name == self.package);
        let targets = package.flat_map(|package| &package.targets).filter(|it| it.is_bin());
        let files = targets.map(|target| folder.join(format!("{}{EXE_SUFFIX}", target.name)));
        files.filter(|file| file.is_file()).collect()
    }

    /// The executable, as `cargo test` starts it.
    pub fn command(&self) -> Command {
        self.launch.command()
    }

    /// The executable, to run just this test and show its output.
    pub fn command_for(&self, test: &str) -> Command {
        let mut command = self.command();
        command.args(self.test_arguments(test)).args(self.uses_libtest.then_some("--nocapture"));
        command
    }

    /// The tests that libtest lists under these arguments. A listing that fails is an error, since
    /// an empty one would make every test look gone.
    fn list(&self, arguments: &[&str]) -> Result<Vec<String>> {
        let cannot = |why| CliError::cannot("list the tests of", self.launch.executable(), why);
        let output = self.command().args(["--list", "--format", "terse"]).args(arguments).output();
        let output = output.map_err(|error| cannot(error.to_string()))?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(cannot(format!("{}\n{}", output.status, said.trim())));
        }
        let text = String::from_utf8_lossy(&output.stdout);
        Ok(text.lines().filter_map(|line| line.strip_suffix(": test")).map(String::from).collect())
    }

    /// Whether libtest has listed this test.
    pub fn lists(&self, test: &str) -> bool {
        self.uses_libtest && self.tests.iter().any(|listed| listed == test)
    }

    /// The arguments that make it run just this test.
    pub fn test_arguments<'a>(&self, test: &'a str) -> Vec<&'a str> {
        match (self.uses_libtest, self.ignored.contains(test)) {
            (false, _) => Vec::new(),
            (true, false) => vec!["--exact", test],
            (true, true) => vec!["--exact", test, "--ignored"],
        }
    }

    /// The arguments that make Cargo pick this target of its package.
    pub fn target_arguments(&self) -> Vec<String> {
        match self.target.split_once(':') {
            Some((kind, name)) => vec![format!("--{kind}"), name.to_owned()],
            None => vec!["--lib".to_owned()],
        }
    }

    /// The same as one text, which is how a property stores them.
    pub fn cargo_target(&self) -> String {
        self.target_arguments().join(" ")
    }

    /// Whether a property's names point to this target. A crate's name has `_` for its target's `-`.
    pub fn holds(&self, property: &Property) -> bool {
        let same = |a: &str, b: &str| a.replace('-', "_") == b.replace('-', "_");
        let mut stored = property.cargo_target.as_deref().unwrap_or_default().split(' ');
        let file = property.target.strip_prefix("file:");
        same(&self.target, &property.target)
            || self
                .target_arguments()
                .iter()
                .all(|own| stored.next().is_some_and(|it| same(own, it)))
            || file.is_some_and(|file| self.root_file.ends_with(file))
    }

    /// A test's name in the form of a property's.
    pub fn full_name(&self, test: &str) -> String {
        format!("{}/{}/{test}", self.package, self.target)
    }
}

//! Building the workspace's tests with Cargo, and starting them as Cargo would.

pub mod instrument;
pub mod launch;
pub mod line_counters;
mod stored_target;
mod test_binary;

use std::env;
use std::ffi::OsString;
use std::io::BufReader;
use std::process::{Command, Stdio};

use cargo_metadata::{Message, Metadata, MetadataCommand, Package};
use clap::Args;

use self::launch::Recorder;
pub use self::stored_target::StoredTarget;
pub use self::test_binary::TestBinary;
use crate::catalog::{self, is_named};
use crate::exit::{CliError, Result};

/// How Cargo builds the tests.
#[derive(Args, Clone, PartialEq, Eq, Hash)]
#[command(next_help_heading = "Build options")]
pub struct Build {
    /// Build with optimisations
    #[arg(long, short)]
    release: bool,
    /// Build with this Cargo profile
    #[arg(long, value_name = "NAME", conflicts_with = "release")]
    cargo_profile: Option<String>,
    /// Features to turn on, separated by commas
    #[arg(long, short = 'F')]
    features: Vec<String>,
    /// Turn on all features
    #[arg(long)]
    all_features: bool,
    /// Turn off the default features
    #[arg(long)]
    no_default_features: bool,
}

impl Build {
    /// `cargo <subcommand>` with these options.
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(program());
        command.arg(subcommand);
        command.args(self.release.then_some("--release"));
        command.args(self.cargo_profile.iter().map(|name| format!("--profile={name}")));
        command.args(self.features.iter().map(|names| format!("--features={names}")));
        command.args(self.all_features.then_some("--all-features"));
        command.args(self.no_default_features.then_some("--no-default-features"));
        command
    }

    /// These options with the features that a property was stored with, unless the user chose any.
    pub fn with_features_of(&self, stored: &StoredTarget) -> Self {
        if self.all_features || self.no_default_features || !self.features.is_empty() {
            return self.clone();
        }
        let (features, no_default_features) = (stored.features.clone(), stored.no_default_features);
        Self { features, no_default_features, ..self.clone() }
    }

    /// Builds and lists the tests of `packages`, or of the whole workspace if there are none.
    pub fn test_binaries(&self, packages: &[String]) -> Result<Vec<TestBinary>> {
        test_binaries_of(self.test_command(packages))
    }

    /// The `cargo test` that [`Build::test_binaries`] runs.
    pub fn test_command(&self, packages: &[String]) -> Command {
        let mut command = self.command("test");
        command.arg("--tests").args(selection(packages));
        command
    }
}

/// The Cargo that has started this program, or else the one on the `PATH`.
pub fn program() -> OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

/// The options that choose `packages`, or the whole workspace if there are none.
pub fn selection(packages: &[String]) -> impl Iterator<Item = String> {
    let all = packages.is_empty().then(|| "--workspace".to_owned());
    packages.iter().map(|name| format!("--package={name}")).chain(all)
}

/// Builds and lists the tests that a `cargo test` command would run, and runs none.
pub fn test_binaries_of(mut command: Command) -> Result<Vec<TestBinary>> {
    let members = members()?;
    let mut recorder = Recorder::install(&mut command)?;
    command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = command.output().map_err(cannot_run_cargo)?;
    if !output.status.success() {
        return Err(CliError::Cargo("the tests did not build; Cargo's errors are above.".into()));
    }
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(BufReader::new(output.stdout.as_slice())) {
        match message.map_err(cannot_run_cargo)? {
            Message::CompilerArtifact(built) if built.profile.test => artifacts.push(built),
            Message::TextLine(line) => recorder.read(&line),
            _ => {}
        }
    }
    let mut binaries = Vec::new();
    for artifact in artifacts {
        let package = members.iter().find(|package| package.id == artifact.package_id);
        if let (Some(package), Some(executable)) = (package, &artifact.executable) {
            let launch = recorder.launch(executable.as_std_path())?;
            binaries.push(TestBinary::new(artifact, package, launch)?);
        }
    }
    binaries.sort_by(|a, b| (&a.package, &a.target).cmp(&(&b.package, &b.target)));
    Ok(binaries)
}

/// Each test, with its binary.
pub fn tests_of(binaries: &[TestBinary]) -> impl Iterator<Item = (&TestBinary, &str)> {
    binaries.iter().flat_map(|it| it.tests.iter().map(move |test| (it, test.as_str())))
}

/// The one test that has this name, and its binary.
pub fn test_named<'a>(binaries: &'a [TestBinary], name: &str) -> Result<(&'a TestBinary, &'a str)> {
    let tests: Vec<_> = tests_of(binaries)
        .filter(|(binary, test)| is_named(&binary.full_name(test), name))
        .collect();
    match tests[..] {
        [] => Err(CliError::Usage(format!(
            "no test is named `{name}`. `cargo test -- --list` shows the names."
        ))),
        [only] => Ok(only),
        _ => {
            Err(catalog::ambiguous(name, tests.iter().map(|(binary, test)| binary.full_name(test))))
        }
    }
}

/// The packages of the workspace.
pub fn members() -> Result<Vec<Package>> {
    Ok(metadata()?.packages)
}

pub fn metadata() -> Result<Metadata> {
    MetadataCommand::new().no_deps().exec().map_err(|error| {
        CliError::Cargo(format!("{}\nRun this inside a Cargo workspace.", error.to_string().trim()))
    })
}

pub fn cannot_run_cargo(error: std::io::Error) -> CliError {
    CliError::Cargo(format!("cannot run Cargo: {error}. Put it on the PATH, or set CARGO."))
}

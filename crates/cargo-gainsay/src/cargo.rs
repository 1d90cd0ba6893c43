//! Building the workspace's tests with Cargo, and starting them as Cargo would.

use std::collections::{HashMap, HashSet};
use std::env;
use std::ffi::OsString;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use cargo_metadata::{Artifact, BuildScript, Message, MetadataCommand, Package, TargetKind};
use clap::Args;
use gainsay_store::Property;

use crate::exit::{CliError, Result};

/// Where the system looks for shared libraries.
const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// How Cargo builds the tests.
#[derive(Args)]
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

/// A built test executable.
pub struct TestBinary {
    pub package: String,
    /// As in a property's name: `lib`, `test:discount`, `bin:x` or `example:x`.
    pub target: String,
    /// Its tests, ignored ones included.
    pub tests: Vec<String>,
    pub ignored: HashSet<String>,
    root_file: PathBuf,
    executable: PathBuf,
    folder: PathBuf,
    environment: Vec<(String, OsString)>,
}

impl Build {
    /// `cargo <subcommand>` with these options.
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(cargo());
        command.arg(subcommand);
        command.args(self.release.then_some("--release"));
        command.args(self.cargo_profile.iter().map(|name| format!("--profile={name}")));
        command.args(self.features.iter().map(|names| format!("--features={names}")));
        command.args(self.all_features.then_some("--all-features"));
        command.args(self.no_default_features.then_some("--no-default-features"));
        command
    }

    /// Builds and lists the tests of `packages`, or of the whole workspace if there are none.
    pub fn test_binaries(&self, packages: &[String]) -> Result<Vec<TestBinary>> {
        let members = members()?;
        let (artifacts, scripts) = self.compile(packages)?;
        let members: HashMap<_, _> = members.iter().map(|p| (&p.id, p)).collect();
        let libraries = library_folders(&scripts);
        let mut binaries = Vec::new();
        for artifact in &artifacts {
            if let Some(package) = members.get(&artifact.package_id) {
                binaries.extend(TestBinary::new(artifact, package, &scripts, &libraries));
            }
        }
        for binary in &mut binaries {
            binary.tests = binary.list(&[])?;
            if !binary.tests.is_empty() {
                binary.ignored = binary.list(&["--ignored"])?.into_iter().collect();
            }
        }
        binaries.sort_by(|a, b| (&a.package, &a.target).cmp(&(&b.package, &b.target)));
        Ok(binaries)
    }

    fn compile(&self, packages: &[String]) -> Result<(Vec<Artifact>, Vec<BuildScript>)> {
        let mut command = self.command("test");
        command.args(["--no-run", "--tests", "--message-format=json-render-diagnostics"]);
        command.args(packages.is_empty().then_some("--workspace"));
        command.args(packages.iter().map(|name| format!("--package={name}")));
        let output = command.stderr(Stdio::inherit()).output().map_err(cannot_run_cargo)?;
        if !output.status.success() {
            return Err(CliError::Cargo(
                "the tests did not build; Cargo's errors are above.".into(),
            ));
        }
        let (mut artifacts, mut scripts) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(BufReader::new(output.stdout.as_slice())) {
            match message.map_err(cannot_run_cargo)? {
                Message::CompilerArtifact(built) if built.profile.test => artifacts.push(built),
                Message::BuildScriptExecuted(script) => scripts.push(script),
                _ => {}
            }
        }
        Ok((artifacts, scripts))
    }
}

impl TestBinary {
    fn new(
        artifact: &Artifact,
        package: &Package,
        scripts: &[BuildScript],
        libraries: &[PathBuf],
    ) -> Option<Self> {
        let executable = PathBuf::from(artifact.executable.as_ref()?);
        let folder = PathBuf::from(package.manifest_path.parent()?);
        let beside = executable.ancestors().skip(1).take(2).map(PathBuf::from);
        let library_path = env::join_paths(beside.chain(libraries.iter().cloned())).ok()?;
        let mut environment = vec![
            ("CARGO".to_owned(), cargo()),
            ("CARGO_MANIFEST_DIR".to_owned(), folder.clone().into()),
            ("CARGO_MANIFEST_PATH".to_owned(), package.manifest_path.clone().into()),
            ("CARGO_PKG_NAME".to_owned(), package.name.as_str().into()),
            ("CARGO_PKG_VERSION".to_owned(), package.version.to_string().into()),
            (LIBRARY_PATH.to_owned(), library_path),
        ];
        for script in scripts.iter().filter(|script| script.package_id == package.id) {
            environment.push(("OUT_DIR".to_owned(), script.out_dir.clone().into()));
            environment.extend(script.env.iter().map(|(name, value)| (name.clone(), value.into())));
        }
        let target = match artifact.target.kind.first()? {
            kind @ (TargetKind::Test
            | TargetKind::Bin
            | TargetKind::Example
            | TargetKind::Bench) => {
                format!("{kind}:{}", artifact.target.name)
            }
            _ => "lib".to_owned(),
        };
        let package = package.name.to_string();
        Some(Self {
            package,
            target,
            tests: Vec::new(),
            ignored: HashSet::new(),
            root_file: artifact.target.src_path.clone().into(),
            executable,
            folder,
            environment,
        })
    }

    /// The executable, in the folder and with the variables that `cargo test` gives it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.current_dir(&self.folder).envs(self.environment.iter().cloned());
        command.stdin(Stdio::null());
        command
    }

    /// The tests that libtest lists under these arguments. Another harness may list none.
    fn list(&self, arguments: &[&str]) -> Result<Vec<String>> {
        let mut command = self.command();
        let output = command.args(["--list", "--format", "terse"]).args(arguments).output();
        let output = output.map_err(|error| CliError::cannot("run", &self.executable, error))?;
        let text = String::from_utf8_lossy(&output.stdout);
        Ok(text.lines().filter_map(|line| line.strip_suffix(": test")).map(String::from).collect())
    }

    /// The arguments that make libtest run just this test.
    pub fn test_arguments<'a>(&self, test: &'a str) -> impl Iterator<Item = &'a str> {
        ["--exact", test].into_iter().chain(self.ignored.contains(test).then_some("--ignored"))
    }

    /// The arguments that make Cargo pick this target of its package.
    pub fn target_arguments(&self) -> Vec<String> {
        match self.target.split_once(':') {
            Some((kind, name)) => vec![format!("--{kind}"), name.to_owned()],
            None => vec!["--lib".to_owned()],
        }
    }

    /// Whether a property's names point to this target. A crate's name has `_` for its target's `-`.
    pub fn holds(&self, property: &Property) -> bool {
        let same = |a: &str, b: &str| a.replace('-', "_") == b.replace('-', "_");
        let arguments = self.target_arguments().join(" ");
        same(&self.target, &property.target)
            || property.cargo_target.as_ref().is_some_and(|stored| same(stored, &arguments))
            || property
                .target
                .strip_prefix("file:")
                .is_some_and(|file| self.root_file.ends_with(file))
    }

    /// A test's name in the form of a property's.
    pub fn full_name(&self, test: &str) -> String {
        format!("{}/{}/{test}", self.package, self.target)
    }
}

/// The packages of the workspace.
pub fn members() -> Result<Vec<Package>> {
    let metadata = MetadataCommand::new().no_deps().exec().map_err(|error| {
        CliError::Cargo(format!("{}\nRun this inside a Cargo workspace.", error.to_string().trim()))
    })?;
    Ok(metadata.packages)
}

/// The folders of the libraries that build scripts made, of Rust's own, and those already set.
fn library_folders(scripts: &[BuildScript]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for script in scripts {
        for path in &script.linked_paths {
            let path = path.as_str().split_once('=').map_or(path.as_str(), |(_kind, path)| path);
            if path.starts_with(script.out_dir.as_str()) {
                folders.push(PathBuf::from(path));
            }
        }
    }
    // The tests of a procedural macro link the standard library dynamically.
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    if let Ok(output) = Command::new(rustc).args(["--print", "target-libdir"]).output() {
        folders.extend(String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from));
    }
    folders.extend(env::var_os(LIBRARY_PATH).iter().flat_map(env::split_paths));
    folders
}

fn cargo() -> OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

pub fn cannot_run_cargo(error: std::io::Error) -> CliError {
    CliError::Cargo(format!("cannot run Cargo: {error}. Put it on the PATH, or set CARGO."))
}

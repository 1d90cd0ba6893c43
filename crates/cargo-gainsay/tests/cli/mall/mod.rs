//! A real workspace with every kind of target. All its properties fail unless `FIXED` is set.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use support::Project;
use tempfile::TempDir;

use crate::shelf::Ran;
use crate::shop::with_command_line;

const MANIFEST: &str = "
[workspace]
members = ['desk', 'kiosk', '../annex']
resolver = '3'

[workspace.dependencies]
gainsay = { path = $GAINSAY }
";

/// A member that lies outside the root.
const ANNEX_MANIFEST: &str = "
package = { name = 'annex', edition = '2024', workspace = '../main' }
dependencies.gainsay.workspace = true
";

const ANNEX: &str = "
#[test]
fn outside() {
    gainsay::Property::new(\"in the annex\").check(|case| assert!(case.draw(0..1000) < 10));
}";

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let project = Project::new("mall/main", MANIFEST);
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/mall/files");
    Ran::of(Command::new("cp").arg("-r").arg(files.join(".")).arg(project.root())).exits(0);
    for member in ["desk", "kiosk"] {
        let folder = project.root().join(member);
        fs::rename(folder.join("manifest.toml"), folder.join("Cargo.toml")).unwrap();
    }
    project.write("../annex/Cargo.toml", ANNEX_MANIFEST);
    project.write("../annex/src/lib.rs", ANNEX);
    project
});

/// One test's use of the workspace, with a database of its own. It must not edit the sources.
pub struct Mall {
    scratch: TempDir,
}

impl Mall {
    pub fn new() -> Self {
        Self { scratch: tempfile::tempdir().unwrap() }
    }

    pub fn root(&self) -> &Path {
        PROJECT.root()
    }

    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn database(&self) -> PathBuf {
        self.scratch("examples.db")
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = with_command_line(PROJECT.cargo(arguments));
        command.env("GAINSAY_DATABASE", self.database()).env("SCRATCH", self.scratch.path());
        command
    }

    pub fn cargo(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Builds one target's tests, and gives their executable.
    pub fn executable(&self, arguments: &str) -> PathBuf {
        let built = self.cargo(&format!("test --no-run {arguments}")).exits(0);
        let (_, path) = built.err.trim_end().rsplit_once(" (").unwrap();
        self.root().join(path.trim_end_matches(')'))
    }

    /// Starts an executable as a debugger does, with none of Cargo's variables.
    pub fn directly(&self, executable: &Path, test: &str) -> Command {
        let mut command = Command::new(executable);
        command.arg(test).current_dir(self.root()).env_clear();
        command.env("GAINSAY_DATABASE", self.database());
        command
    }

    /// Asserts that the report's Replay line ends in `expected`, and that it runs the case.
    #[track_caller]
    pub fn assert_replays(&self, report: &Ran, expected: &str) {
        let line = report.replay_line();
        assert_eq!(line.split_once(' ').unwrap().1, expected);
        let cargo = self.command("--version");
        let mut shell = support::command("sh");
        shell.args(["-c", line]).current_dir(self.root());
        shell.envs(cargo.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Ran::of(&mut shell).exits(101).says("failed on the case in GAINSAY_REPLAY");
    }
}

impl Ran {
    #[track_caller]
    pub fn replay_line(&self) -> &str {
        let mut lines = self.out.lines().chain(self.err.lines());
        let line = lines.find_map(|line| line.trim_start().strip_prefix("Replay it: "));
        line.unwrap_or_else(|| panic!("no Replay line in {self:?}"))
    }
}

//! Running cargo-mutants, and reading its folder `mutants.out`.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use serde::Deserialize;

use super::detection::{self, Detection};
use super::stand_in::{self, Instructions};
use crate::exit::{CliError, Exit, Result};

/// Each property has a timeout of its own, so cargo-mutants is to wait for them all.
const NO_TIMEOUT: &str = "--timeout=1000000000";

/// A mutant that cargo-mutants has tried.
pub struct Tested {
    pub mutant: Mutant,
    pub diff: String,
    pub log: PathBuf,
    pub progress: Progress,
}

/// How far a mutant got.
pub enum Progress {
    DidNotBuild,
    BuildTimedOut,
    /// Something went wrong between the build and the properties.
    DidNotStart,
    /// The properties ran, and these did not pass.
    Ran(Vec<Detection>),
}

#[derive(Deserialize)]
pub struct Mutant {
    pub name: String,
    pub file: String,
    pub span: SourceRange,
}

#[derive(Deserialize)]
pub struct SourceRange {
    pub start: Position,
}

#[derive(Deserialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    column: usize,
}

#[derive(Deserialize)]
struct Outcomes {
    outcomes: Vec<Outcome>,
}

#[derive(Deserialize)]
struct Outcome {
    scenario: Scenario,
    summary: String,
    log_path: PathBuf,
    diff_path: Option<PathBuf>,
}

#[derive(Deserialize)]
enum Scenario {
    Baseline,
    Mutant(Mutant),
}

/// cargo-mutants is started directly, since Cargo would set the variable `CARGO` anew.
fn command() -> Command {
    let mut command = Command::new("cargo-mutants");
    command.arg("mutants");
    command
}

pub fn list(options: &[OsString], json: bool) -> Result {
    let status = command().args(json.then_some("--json")).args(options).status();
    check(status.map_err(cannot_run)?).map(|()| Exit::Clean)
}

pub fn run(instructions: &Instructions, output: &Path, options: &[OsString]) -> Result<()> {
    let mut command = command();
    command.args(["--test-tool=cargo", NO_TIMEOUT, "--output"]).arg(output).args(options);
    command.env("CARGO", env::current_exe()?).env(stand_in::VARIABLE, instructions.save()?);
    let mut child = command.stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
    let printed = BufReader::new(child.stdout.take().expect("it is piped"));
    for line in printed.split(b'\n').map_while(io::Result::ok) {
        let line = String::from_utf8_lossy(&line);
        // cargo-mutants counts a timeout as a kill, so its totals would contradict ours.
        let is_totals = matches!(
            line.split(' ').collect::<Vec<_>>()[..],
            [_, "mutant" | "mutants", "tested" | "tested:", ..]
        );
        if !is_totals {
            anstream::eprintln!("{line}");
        }
    }
    check(child.wait().map_err(cannot_run)?)
}

fn cannot_run(error: io::Error) -> CliError {
    CliError::File(match error.kind() {
        ErrorKind::NotFound => {
            "cargo-mutants is not installed, or not on the PATH. Install it:\n    \
                                cargo install --locked cargo-mutants"
                .to_owned()
        }
        _ => format!("cannot run cargo-mutants: {error}"),
    })
}

fn check(status: ExitStatus) -> Result<()> {
    match status.code() {
        // All were caught, some were missed, or some timed out.
        Some(0 | 2 | 3) => Ok(()),
        Some(1 | 5 | 6) => {
            Err(CliError::Usage("cargo-mutants could not go on; its error is above.".to_owned()))
        }
        Some(4) => Err(CliError::Cargo(
            "the tests did not build or start with no mutant; the errors are above. cargo-mutants \
             works in a copy of the workspace, so if they need a file from outside it, such as a \
             dev-dependency with a relative path, add --in-place."
                .to_owned(),
        )),
        _ => Err(CliError::File(format!("cargo-mutants ended early ({status})."))),
    }
}

/// In the order of the source.
pub fn tested_mutants(output: &Path) -> Result<Vec<Tested>> {
    let folder = output.join("mutants.out");
    let file = folder.join("outcomes.json");
    let Outcomes { outcomes } = serde_json::from_str(&read(&file)?).map_err(|error| {
        CliError::cannot("read", &file, format!("{error}. Use cargo-mutants 27.1 or later."))
    })?;
    let mut tested = Vec::new();
    for Outcome { scenario, summary, log_path, diff_path } in outcomes {
        let (Scenario::Mutant(mutant), Some(diff)) = (scenario, diff_path) else { continue };
        let log = folder.join(log_path);
        let progress = match &*summary {
            "Unviable" => Progress::DidNotBuild,
            "Timeout" => Progress::BuildTimedOut,
            _ => {
                detection::read_from_log(&read(&log)?).map_or(Progress::DidNotStart, Progress::Ran)
            }
        };
        tested.push(Tested { mutant, diff: read(&folder.join(diff))?, log, progress });
    }
    let place = |it: &Mutant| (it.file.clone(), it.span.start, it.name.clone());
    tested.sort_by_cached_key(|it| place(&it.mutant));
    Ok(tested)
}

fn read(file: &Path) -> Result<String> {
    let bytes = fs::read(file).map_err(|error| CliError::cannot("read", file, error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

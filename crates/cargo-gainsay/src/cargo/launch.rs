//! How Cargo starts a test executable: in which folder, with which variables, through which runner.
//!
//! Cargo prints none of that, but it hands each executable to the target's *runner*. So this
//! program names itself the runner for one `cargo test`, and in that role writes down what it was
//! given and runs nothing. The user's own runner, which it has displaced, is read from Cargo's
//! configuration.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_config2::{Config, PathAndArgs};
use serde::{Deserialize, Serialize};

use super::{instrument, line_counters};
use crate::exit::{CliError, Exit, Result};
use crate::output;

/// The first argument of this program as a runner. The target's triple and the executable follow.
const AS_RUNNER: &str = "__record-launch";

/// How to start one test executable.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    triple: String,
    executable: OsString,
    folder: OsString,
    variables: Vec<(OsString, OsString)>,
    #[serde(skip)]
    runner: Option<PathAndArgs>,
}

impl Launch {
    pub fn executable(&self) -> &Path {
        Path::new(&self.executable)
    }

    pub fn command(&self) -> Command {
        let mut command = match &self.runner {
            Some(runner) => {
                let mut command = Command::new(&runner.path);
                command.args(&runner.args).arg(&self.executable);
                command
            }
            None => Command::new(&self.executable),
        };
        command.current_dir(&self.folder).env_clear().envs(self.variables.iter().cloned());
        command.stdin(Stdio::null());
        command
    }
}

/// Prints this process's launch, if Cargo has started it as a runner.
pub fn record_if_asked() -> Option<Result> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == AS_RUNNER)?;
    let (triple, executable) = (arguments.next()?.into_string().ok()?, arguments.next()?);
    let record = || {
        let (folder, variables) = (env::current_dir()?.into(), env::vars_os().collect());
        output::print_json(&Launch { triple, executable, folder, variables, runner: None })?;
        Ok(Exit::Clean)
    };
    Some(record())
}

/// Gathers the launches of one `cargo test`.
pub struct Recorder {
    /// The user's runner for each triple.
    runners: HashMap<String, Option<PathAndArgs>>,
    /// The folder that was put on the `PATH`, if one had to be.
    added_to_path: Option<PathBuf>,
    launches: Vec<Launch>,
}

impl Recorder {
    pub fn install(cargo: &mut Command) -> Result<Self> {
        let runners = runners().map_err(|error| {
            CliError::Cargo(format!("cannot read Cargo's configuration: {error}"))
        })?;
        let mut program = env::current_exe()?;
        // Cargo splits a runner's variable at blanks. An option could hold them, but is refused
        // where the configuration has a runner that is written in another form.
        let added_to_path = (program.parent().map(Path::to_owned))
            .filter(|folder| folder.to_str().is_none_or(|it| it.contains(char::is_whitespace)));
        if let Some(folder) = &added_to_path {
            let path = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths([folder.clone()].into_iter().chain(env::split_paths(&path)));
            cargo.env("PATH", path.map_err(|error| CliError::cannot("use", folder, error))?);
            program = program.file_name().unwrap_or_default().into();
        }
        for triple in runners.keys() {
            let runner = format!("{} {AS_RUNNER} {triple}", program.display());
            cargo.env(runner_variable(triple), runner);
        }
        Ok(Self { runners, added_to_path, launches: Vec::new() })
    }

    /// Takes a line of Cargo's output, which may be a launch.
    pub fn read(&mut self, line: &str) {
        self.launches.extend(serde_json::from_str::<Launch>(line));
    }

    /// The executable's launch, as it would have been with no recorder.
    pub fn launch(&mut self, executable: &Path) -> Result<Launch> {
        let index = self.launches.iter().position(|launch| launch.executable() == executable);
        let mut launch = self.launches.swap_remove(index.ok_or_else(|| {
            CliError::Cargo(format!("Cargo did not say how it runs {}.", executable.display()))
        })?);
        launch.runner = self.runners.get(&launch.triple).cloned().flatten();
        let runners = self.runners.keys().map(|triple| runner_variable(triple));
        let wrapping = instrument::VARIABLES.into_iter().chain(line_counters::VARIABLES);
        for name in runners.chain(wrapping.map(String::from)).map(OsString::from) {
            launch.variables.retain(|(other, _)| *other != name);
            launch.variables.extend(env::var_os(&name).map(|value| (name, value)));
        }
        if let Some(added) = &self.added_to_path {
            let paths = launch.variables.iter_mut().filter(|it| it.0.eq_ignore_ascii_case("PATH"));
            paths.for_each(|(_, path)| remove_once(added, path));
        }
        Ok(launch)
    }
}

/// The user's runner for each triple that tests are built for. The host is always among those,
/// since the tests of a procedural macro run there.
fn runners() -> std::result::Result<HashMap<String, Option<PathAndArgs>>, cargo_config2::Error> {
    let config = Config::load()?;
    let mut targets = config.build_target_for_config(None::<&str>)?;
    targets.push(config.host_triple()?.to_owned().into());
    targets.iter().map(|target| Ok((target.triple().to_owned(), config.runner(target)?))).collect()
}

fn runner_variable(triple: &str) -> String {
    format!("CARGO_TARGET_{}_RUNNER", triple.to_uppercase().replace(['-', '.'], "_"))
}

fn remove_once(folder: &Path, path: &mut OsString) {
    let mut folders: Vec<_> = env::split_paths(path).collect();
    if let Some(index) = folders.iter().position(|other| other == folder) {
        folders.remove(index);
    }
    *path = env::join_paths(folders).expect("they were joined before");
}

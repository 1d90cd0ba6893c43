//! The command line of gainsay. This library exists for its tests and fuzz targets, and promises
//! nothing: run `cargo gainsay --help`.

mod audit;
mod cargo;
mod catalog;
mod cli;
mod commands;
mod exit;
mod github;
mod hunt;
mod hunt_log;
mod output;
mod report;
mod running_test;
mod storage;
mod text;
#[doc(hidden)]
pub mod text_form;

use std::process::ExitCode;

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn main() -> ExitCode {
    // Cargo and cargo-mutants may start this program as a test runner, as a compiler wrapper or as
    // Cargo itself. A runner inherits the wrapper's variable, so that role is checked first.
    let recorded = cargo::launch::record_if_asked();
    if recorded.is_none()
        && let Some(exit) = cargo::instrument::wrapper::compile_if_asked()
    {
        return exit;
    }
    let acted = recorded
        .or_else(cargo::line_counters::compile_if_asked)
        .or_else(commands::mutants::stand_in::act_if_asked);
    match acted.unwrap_or_else(|| cli::Cli::from_arguments().run()) {
        Ok(exit) => exit.into(),
        Err(error) => {
            output::error(&error);
            error.into()
        }
    }
}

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
mod job;
mod output;
mod report;
mod storage;
mod text;
#[doc(hidden)]
pub mod text_form;

use std::process::ExitCode;

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn main() -> ExitCode {
    // A runner has the wrapper's variable too, so that role is asked about first.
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

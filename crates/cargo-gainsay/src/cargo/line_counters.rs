//! Builds the tests with the compiler's line counters. This program adds them as the wrapper for the
//! members of the workspace, since `RUSTFLAGS` would slow gainsay and all other dependencies too.

use std::env;
use std::path::{self, Path};
use std::process::Command;

use crate::exit::{CliError, Exit, Result};

/// Makes this program that wrapper.
const VARIABLE: &str = "__GAINSAY_COUNTING_LINES";
const WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";

/// The variables that are set for Cargo alone.
pub(super) const VARIABLES: [&str; 2] = [WRAPPER, VARIABLE];

/// Makes `cargo` build in `folder`, through the wrapper.
pub fn install(cargo: &mut Command, folder: &Path, scratch: &Path) -> Result<()> {
    let folder = path::absolute(folder).map_err(|error| CliError::cannot("use", folder, error))?;
    cargo.arg("--target-dir").arg(&folder).env("CARGO_BUILD_BUILD_DIR", folder);
    cargo.env(WRAPPER, env::current_exe()?).env(VARIABLE, "1");
    // Build scripts, macros and the listing of tests would leave their counts among the sources.
    cargo.env("LLVM_PROFILE_FILE", scratch.join("build").join("%m.profraw"));
    Ok(())
}

/// Runs the compiler, if Cargo has started this program as its wrapper.
pub fn compile_if_asked() -> Option<Result> {
    env::var_os(VARIABLE)?;
    let mut arguments = env::args_os().skip(1);
    let rustc = arguments.next()?;
    let status = Command::new(&rustc).args(arguments).arg("-Cinstrument-coverage").status();
    let status = status.map_err(|error| CliError::cannot("run", rustc.as_ref(), error));
    Some(status.map(|status| Exit::found_if(!status.success())))
}

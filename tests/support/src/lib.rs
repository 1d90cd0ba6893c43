//! Runs properties as users do, in child processes.
//!
//! A [`Sandbox`] runs an `#[ignore]`d test of the calling test binary, and so builds nothing. A
//! [`Project`] is a crate of its own under the real Cargo, for what only that can show.

pub mod golden;
mod printed;
mod project;
mod room;
mod round_trip;
mod sandbox;

pub use printed::{Printed, Run};
pub use project::Project;
pub use room::Room;
pub use round_trip::{assert_round_trip, assert_round_trip_by};
pub use sandbox::Sandbox;

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// The root of gainsay's checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is tests/support")
}

/// A command that inherits no setting of gainsay's, of nextest's or of a CI service's.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    let prefixes = ["GAINSAY_", "NEXTEST", "GITHUB_", "RUST_TEST_"];
    for (name, _) in std::env::vars_os() {
        if name == "CI" || prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command.env("RUST_BACKTRACE", "0");
    command
}

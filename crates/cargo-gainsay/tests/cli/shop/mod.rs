//! A real project with known bugs, for commands that need Cargo.

use std::path::Path;
use std::process::Command;
use std::{env, iter};

use support::Project;

use crate::shelf::Ran;

pub const PROPS: &str = include_str!("props.rs");

pub struct Shop(pub Project);

impl Shop {
    /// Projects share a target folder, so those in use at one time need names of their own.
    pub fn new(package: &str) -> Self {
        Self::in_folder(package, package)
    }

    pub fn in_folder(package: &str, folder: &str) -> Self {
        let manifest = format!(
            "[package]\nname = \"{package}\"\nedition = \"2024\"\n\n\
             [dev-dependencies]\ngainsay = {{ path = $GAINSAY }}\n"
        );
        let project = Project::new(folder, &manifest);
        project.write("tests/props.rs", PROPS);
        Self(project)
    }

    pub fn command(&self, arguments: &str) -> Command {
        with_command_line(self.0.cargo(arguments))
    }

    pub fn cargo(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn fix(&self) {
        self.0.write("fixed", "");
    }
}

/// Lets a Cargo command find the `cargo-gainsay` under test.
pub fn with_command_line(mut cargo: Command) -> Command {
    let built = Path::new(env!("CARGO_BIN_EXE_cargo-gainsay")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(built).chain(env::split_paths(&path))).unwrap();
    cargo.env("PATH", path).env_remove("CLICOLOR_FORCE");
    cargo
}

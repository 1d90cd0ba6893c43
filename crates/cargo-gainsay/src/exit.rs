//! How a command ends, and the exit code for each way.

use std::path::Path;
use std::process::ExitCode;
use std::{fmt, io};

pub const EXIT_CODES: &str = "\
Exit codes:
  0  done
  1  a property failed, a mutant survived, or --check found something
  2  wrong arguments, or a name that matches nothing or too much
  3  a file is missing, damaged, too new or cannot be written
  4  Cargo could not build the tests, or they fail with no mutant";

/// What a command that ran to its end found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Clean,
    Found,
}

impl Exit {
    pub fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Clean }
    }
}

/// Why a command could not do its work. Each text gives the cause and the remedy.
#[derive(Debug)]
pub enum CliError {
    Usage(String),
    File(String),
    Cargo(String),
}

pub type Result<T = Exit> = std::result::Result<T, CliError>;

impl CliError {
    pub fn cannot(verb: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::File(format!("cannot {verb} {}: {error}", path.display()))
    }
}

impl fmt::Display for CliError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Usage(text) | Self::File(text) | Self::Cargo(text)) = self;
        f.write_str(text)
    }
}

impl From<gainsay_store::Error> for CliError {
    fn from(error: gainsay_store::Error) -> Self {
        Self::File(error.to_string())
    }
}

/// For errors of the standard output; those of named files go through [`CliError::cannot`].
impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        Self::File(format!("cannot write the output: {error}"))
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(u8::from(exit == Exit::Found))
    }
}

impl From<CliError> for ExitCode {
    fn from(error: CliError) -> Self {
        Self::from(match error {
            CliError::Usage(_) => 2,
            CliError::File(_) => 3,
            CliError::Cargo(_) => 4,
        })
    }
}

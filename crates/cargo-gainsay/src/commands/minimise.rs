//! `cargo gainsay minimise`.
//!
//! The test does the work: the library's `run/files.rs` reads one file and writes the other.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use clap::Args;

use crate::cargo::{Build, test_named};
use crate::exit::{CliError, Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count;

/// How libtest exits when a test has failed.
const TEST_FAILED: i32 = 101;

/// Shrink a file on which a property fails
///
/// The property is a #[given] test of one argument, which is text or bytes. The result is reported
/// and stored like any failure, and written to a new file.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay minimise parses_without_panic request.json
  cargo gainsay minimise decodes crash.bin --output small.bin --release")]
pub struct Minimise {
    /// The name of the test
    name: String,
    /// The file that holds the argument
    file: PathBuf,
    /// Where to write the result [default: FILE with `.min` before its extension]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
}

impl Minimise {
    pub fn run(self, storage: &Storage) -> Result {
        let cannot_read = |error| CliError::cannot("read", &self.file, error);
        let before =
            File::open(&self.file).and_then(|file| file.metadata()).map_err(cannot_read)?;
        if !before.is_file() {
            return Err(CliError::cannot("minimise", &self.file, "it is not a file"));
        }
        let input = path::absolute(&self.file).map_err(cannot_read)?;
        let binaries = self.build.test_binaries(&[])?;
        let (binary, test) = test_named(&binaries, &self.name)?;
        let cannot_run = |error| CliError::File(format!("cannot run the test {test}: {error}"));
        let folder = tempfile::tempdir().map_err(cannot_run)?;
        let result = folder.path().join("result");

        let mut command = binary.command_for(test);
        command.env("GAINSAY_MINIMISE", input).env("GAINSAY_MINIMISE_TO", &result);
        command.env("GAINSAY_DATABASE", &storage.path).env_remove("GAINSAY_PHASES");
        // The report is on the standard error, and libtest's own lines would only bury it.
        command.stdout(Stdio::null());
        if has_crashed(command.status().map_err(cannot_run)?) && !result.exists() {
            output::warn("the test crashed, so it runs again with each case in a child process.");
            command.env("GAINSAY_ISOLATE", "1").status().map_err(cannot_run)?;
        }

        let Ok(contents) = fs::read(&result) else {
            return Err(CliError::Usage(format!(
                "`{test}` did not minimise {}. It must be a #[given] test of one text or byte \
                 argument, and fail on that file.",
                self.file.display()
            )));
        };
        let output = self.output.unwrap_or_else(|| beside(&self.file));
        fs::write(&output, &contents).map_err(|error| CliError::cannot("write", &output, error))?;
        output::print_line(format!(
            "Wrote {} to {}, down from {}.",
            count(contents.len(), "byte"),
            output.display(),
            before.len()
        ))?;
        Ok(Exit::Clean)
    }
}

fn has_crashed(status: ExitStatus) -> bool {
    !status.success() && status.code() != Some(TEST_FAILED)
}

/// `request.min.json` for `request.json`.
fn beside(file: &Path) -> PathBuf {
    let mut extension = std::ffi::OsString::from("min");
    if let Some(own) = file.extension() {
        extension.extend([".".as_ref(), own]);
    }
    file.with_extension(extension)
}

//! One test in a process of its own, with a log of the properties that it runs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::TempDir;

use crate::cargo::TestBinary;
use crate::exit::CliError;
use crate::hunt_log::{HuntLog, Logged};

/// How much of the end of a test's output is kept.
const OUTPUT_KEPT: u64 = 64 << 10;

/// A running test. It is killed when this is dropped.
pub struct RunningTest {
    child: Child,
    folder: TempDir,
    log: HuntLog,
}

impl RunningTest {
    pub fn start(
        binary: &TestBinary,
        test: &str,
        prepare: impl FnOnce(&mut Command),
    ) -> Result<Self, CliError> {
        let start = || {
            let folder = tempfile::tempdir()?;
            let mut command = binary.command_for(test);
            // Files, since nobody reads a pipe while the test runs.
            command.stdout(Stdio::null()).stderr(File::create(folder.path().join("stderr"))?);
            let log = HuntLog::of(&mut command)?;
            command.env_remove("GAINSAY_REPLAY");
            prepare(&mut command);
            Ok(Self { child: command.spawn()?, folder, log })
        };
        start().map_err(|error: io::Error| {
            CliError::File(format!("cannot start the test {test}: {error}"))
        })
    }

    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>, CliError> {
        self.child
            .try_wait()
            .map_err(|error| CliError::File(format!("cannot wait for a test: {error}")))
    }

    pub fn log(&self) -> Logged {
        self.log.read()
    }

    /// The end of what the test wrote to its standard error.
    pub fn output(&self) -> String {
        let read = || {
            let mut file = File::open(self.folder.path().join("stderr"))?;
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(OUTPUT_KEPT)))?;
            let mut bytes = Vec::new();
            file.take(OUTPUT_KEPT).read_to_end(&mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        read().unwrap_or_else(|error: io::Error| format!("(its output cannot be read: {error})"))
    }
}

impl Drop for RunningTest {
    fn drop(&mut self) {
        // Both fail only if the process has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

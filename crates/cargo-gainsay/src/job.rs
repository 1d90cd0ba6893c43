//! One test in a process of its own, with a log of the properties that it runs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command, ExitStatus, Stdio};

use gainsay_store::Property;
use tempfile::TempDir;

use crate::cargo::TestBinary;
use crate::exit::CliError;

/// Names a file to which the runner adds an entry as each property begins (`begin`, package,
/// target, path) and ends (`end`, cases, `more` or `done`). A later release may add fields.
const LOG_VARIABLE: &str = "GAINSAY_HUNT_LOG";
const BETWEEN_FIELDS: u8 = 0xfe;
const END_OF_ENTRY: u8 = 0xff;

/// How much of the end of a test's output is kept.
const OUTPUT_KEPT: u64 = 64 << 10;

/// A running test. It is killed when this is dropped.
pub struct Job {
    child: Child,
    folder: TempDir,
}

/// What a test has logged.
#[derive(Default)]
pub struct Log {
    /// The properties that began.
    pub properties: Vec<Property>,
    /// The valid cases of those that ended.
    pub cases: u64,
    /// Whether one of them has cases left to try.
    pub has_more: bool,
}

impl Job {
    pub fn start(
        binary: &TestBinary,
        test: &str,
        prepare: impl FnOnce(&mut Command),
    ) -> Result<Self, CliError> {
        let start = || {
            let folder = tempfile::tempdir()?;
            let mut command = binary.command();
            command.args(binary.test_arguments(test)).arg("--nocapture");
            // Files, since nobody reads a pipe while the test runs.
            command.stdout(Stdio::null()).stderr(File::create(folder.path().join("stderr"))?);
            command.env(LOG_VARIABLE, folder.path().join("log")).env_remove("GAINSAY_REPLAY");
            prepare(&mut command);
            Ok(Self { child: command.spawn()?, folder })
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

    pub fn log(&self) -> Log {
        let mut log = Log::default();
        // A test with no property leaves no file.
        let bytes = fs::read(self.folder.path().join("log")).unwrap_or_default();
        let entries = bytes.split_inclusive(|&byte| byte == END_OF_ENTRY);
        for entry in entries.filter_map(|entry| entry.strip_suffix(&[END_OF_ENTRY])) {
            let fields = entry.split(|&byte| byte == BETWEEN_FIELDS).flat_map(str::from_utf8);
            match fields.collect::<Vec<_>>()[..] {
                ["begin", package, target, path, ..] => {
                    log.properties.push(Property::new(package, target, path));
                }
                ["end", cases, rest, ..] => {
                    log.cases += cases.parse().unwrap_or(0);
                    log.has_more |= rest == "more";
                }
                _ => {}
            }
        }
        log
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

impl Drop for Job {
    fn drop(&mut self) {
        // Both fail only if the process has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

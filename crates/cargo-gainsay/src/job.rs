//! One test in a process of its own, with a log of the properties that it runs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command, ExitStatus, Stdio};

use gainsay_store::Property;
use tempfile::TempDir;

use crate::cargo::TestBinary;
use crate::exit::Stop;

/// Names a file to which the runner adds a line, with tabs between its fields, as each property
/// begins (`begin`, key, package, target, path) and ends (`end`, cases, `more` or `done`). A later
/// release may add fields.
const LOG_VARIABLE: &str = "GAINSAY_HUNT_LOG";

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
    ) -> Result<Self, Stop> {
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
            Stop::File(format!("cannot start the test {test}: {error}"))
        })
    }

    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>, Stop> {
        self.child
            .try_wait()
            .map_err(|error| Stop::File(format!("cannot wait for a test: {error}")))
    }

    pub fn log(&self) -> Log {
        let mut log = Log::default();
        // A test with no property leaves no file.
        let text = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["begin", key, package, target, path, ..] => {
                    let key = hex::FromHex::from_hex(key).ok();
                    log.properties.extend(key.map(|key| Property::new(key, package, target, path)));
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

//! `cargo gainsay import --crash`: a fuzzer's input as a failure that is yet to be shrunk.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use gainsay_engine::Record;
use gainsay_store::{Failure, Property, Store};

use crate::cargo::{Build, TestBinary, test_named};
use crate::catalog::{self, full_name};
use crate::exit::{CliError, Exit, Result};
use crate::output::{self, heed};
use crate::running_test::RunningTest;
use crate::storage::Storage;
use crate::text::{count, quoted};

/// The largest input: sixteen times the most that libFuzzer makes unless told otherwise.
const MAX_INPUT_BYTES: u64 = 16 << 20;

/// How often a test's log is read, until it names a property.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub fn import(
    name: &str,
    files: &[PathBuf],
    isolate: bool,
    build: &Build,
    storage: &Storage,
) -> Result {
    let inputs = files.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?;
    let entries = catalog::load(&storage.existing_or_new()?)?;
    let property = if catalog::has_property(&entries, name) {
        catalog::find(&entries, name)?.entry.property
    } else {
        property_of_test(name, build)?
    };

    for (path, input) in files.iter().zip(inputs) {
        let message = format!("imported from {}", path.display());
        let failure = Failure {
            choices: Record::of_fuzzer_input(&input).encode(),
            message,
            crash: isolate,
            ..Failure::default()
        };
        heed(Store::new(&storage.path).save(&property, &failure, None)?);
    }
    output::print_line(format!(
        "Stored {} for {}. The next `cargo test` shrinks what fails, as does `cargo gainsay replay {}`.",
        count(files.len(), "input"),
        full_name(&property),
        quoted(name)
    ))?;
    Ok(Exit::Clean)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut input))
        .map_err(|error| CliError::cannot("read", path, error))?;
    if input.len() as u64 > MAX_INPUT_BYTES {
        let limit = format!(
            "the limit is {} MiB. `cargo fuzz tmin` makes an input smaller.",
            MAX_INPUT_BYTES >> 20
        );
        return Err(CliError::cannot("import", path, limit));
    }
    Ok(input)
}

/// Finds a property that has never been stored, by starting the test of that name.
pub fn property_of_test(name: &str, build: &Build) -> Result<Property> {
    let binaries = build.test_binaries(&[])?;
    let (binary, test) = test_named(&binaries, name)?;
    first_property(binary, test)
}

fn first_property(binary: &TestBinary, test: &str) -> Result<Property> {
    let mut running = RunningTest::start(binary, test, |command| {
        command.env("GAINSAY_DATABASE", "off");
    })?;
    loop {
        let has_ended = running.try_wait()?.is_some();
        if let Some(property) = running.log().begun.into_iter().next() {
            let test = binary.uses_libtest.then(|| test.to_owned());
            let cargo_target = Some(binary.cargo_target());
            return Ok(Property { test, cargo_target, ..property });
        } else if has_ended {
            return Err(CliError::Usage(format!(
                "the test `{test}` runs no property. Name a #[given] test."
            )));
        }
        thread::sleep(POLL_INTERVAL);
    }
}

//! Which `check` of which test a child is to run, and how it is told.

use crate::property::identity::Identity;
use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, io, thread};

/// It starts an argument that libtest takes for a filter which matches nothing. Unlike a variable,
/// an argument does not pass on to the processes that the test starts.
const MARKER: &str = "gainsay-child";

/// Cargo ends the name of a test's program with this many hexadecimal digits.
const HASH_DIGITS: usize = 16;

/// An outermost `check` in a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Address {
    /// As libtest lists it, and names its thread.
    pub(super) test: String,
    /// How many came before it in the test.
    pub(super) number: u64,
    line: u32,
}

impl Address {
    /// Call it once for each outermost `check`. `None` if this is not a test's own thread.
    pub(super) fn of_next_check(identity: &Identity) -> Option<Address> {
        thread_local!(static CHECKS: Cell<u64> = const { Cell::new(0) });
        let number = CHECKS.replace(CHECKS.get() + 1);
        let test = thread::current().name().filter(|name| *name != "main")?.to_owned();
        let is_test = identity.compiled.is_some() || *IS_TEST_PROGRAM;
        is_test.then(|| Address { test, number, line: identity.site.line() })
    }

    /// The command that runs the test again, as a child that finds its files at `stem`.
    pub(super) fn command(&self, stem: OsString) -> io::Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        // On one thread, libtest does not print that a test has been running for long.
        command.args(["--exact", "--include-ignored", "--nocapture", "--test-threads=1"]);
        command.args([&self.test, MARKER]);
        command.args([self.number.to_string().into(), self.line.to_string().into(), stem]);
        // The test began here, and may have moved since.
        if let Some(folder) = env::var_os("CARGO_MANIFEST_DIR").filter(|it| Path::new(it).is_dir())
        {
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// What [`Address::command`] told this process, if it is a child.
    pub(super) fn of_this_child() -> Option<(Address, PathBuf)> {
        let arguments: Vec<OsString> = env::args_os().collect();
        let [.., test, marker, number, line, stem] = &arguments[..] else { return None };
        let address = Address {
            test: test.to_str().filter(|_| marker == MARKER)?.to_owned(),
            number: number.to_str()?.parse().ok()?,
            line: line.to_str()?.parse().ok()?,
        };
        Some((address, stem.into()))
    }
}

/// Any program may name a thread, and only a test's may be run again unasked.
static IS_TEST_PROGRAM: LazyLock<bool> = LazyLock::new(|| {
    let program = env::current_exe().unwrap_or_default();
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    name.rsplit_once('-').is_some_and(|(_, hash)| {
        hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
});

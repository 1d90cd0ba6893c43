//! Which `check` of which test a child is to run, and how it is told.

use crate::property::identity::{Identity, workspace};
use gainsay_engine::vecs::ToVec;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

/// The argument that marks a child. libtest takes it for a filter which matches nothing. Unlike a
/// variable, an argument does not pass on to the processes that the test starts.
const MARKER: &str = "gainsay-child";

/// An outermost `check` within its test. The checks may come in another order in the child, so
/// only those of the same property are told apart by their order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Address {
    /// The property's name, its keys and where it is written.
    pub(super) property: String,
    /// How many checks of that same property came before it.
    pub(super) repeat: usize,
}

/// Each earlier `check` of the test that was isolated, and its panic if it had one.
pub(super) type IsolatedChecks = Vec<(Address, Option<String>)>;

#[derive(Default)]
struct EarlierChecks {
    counts: HashMap<String, usize>,
    history: IsolatedChecks,
}

// Each test has a thread of its own.
thread_local!(static EARLIER_CHECKS: RefCell<EarlierChecks> = RefCell::default());

impl Address {
    /// Call it once for each outermost `check`.
    pub(super) fn of_next_check(identity: &Identity) -> Address {
        let property = format!("{} at {}", identity.title(), identity.site);
        let repeat = EARLIER_CHECKS.with_borrow_mut(|earlier| {
            let count = earlier.counts.entry(property.clone()).or_default();
            std::mem::replace(count, *count + 1)
        });
        Address { property, repeat }
    }

    /// Remembers how this check ended in its child, for the children of the test's later ones.
    pub(super) fn remember(self, panic: Option<String>) {
        EARLIER_CHECKS.with_borrow_mut(|earlier| earlier.history.push((self, panic)));
    }
}

pub(super) fn history() -> IsolatedChecks {
    EARLIER_CHECKS.with_borrow(|earlier| earlier.history.clone())
}

/// The command that runs `test` again, as a child that finds its files at `stem`.
pub(super) fn child_command(test: &str, stem: OsString) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    // On one thread, libtest does not print that a test has been running for long.
    command.args(["--exact", "--include-ignored", "--nocapture", "--test-threads=1"]);
    command.args([test, MARKER]).arg(stem);
    // The test began here, and may have moved since.
    if let Some(folder) = workspace::package_folder().filter(|folder| folder.is_dir()) {
        command.current_dir(folder);
    }
    Ok(command)
}

/// The test and the stem that [`child_command`] gave this process, if it is a child.
pub(super) fn arguments_of_this_child() -> Option<(String, PathBuf)> {
    let arguments = env::args_os().collect_vec();
    let [.., test, marker, stem] = &arguments[..] else { return None };
    Some((test.to_str().filter(|_| marker == MARKER)?.to_owned(), stem.into()))
}

//! The example database under real processes: what it keeps, and what a fault does to a test.
//!
//! The ignored tests are the subjects, which the others run as child processes.

mod bad_files;
mod borrowing;
mod crowds;
mod format_1;
mod format_2;
mod keeping;
mod migration;
#[cfg(unix)]
mod unwritable;

use gainsay_store::{Database, State};
use std::collections::BTreeMap;
use std::path::Path;
use support::Printed;

/// Two failing properties and a passing one, whose verdicts no fault may change.
mod suite {
    use gainsay::prelude::*;

    #[given(x = 0..=1_000_000)]
    #[ignore = "a subject"]
    fn first(x: u32) {
        assert!(x < 1_000);
    }

    #[given(y = 0..=1_000_000)]
    #[ignore = "a subject"]
    fn second(y: u32) {
        assert!(y < 2_000);
    }

    #[given]
    #[ignore = "a subject"]
    fn third(z: u32) {
        assert_eq!(z.swap_bytes().swap_bytes(), z);
    }
}

/// Asserts that a run of the suite gave its usual verdicts and one warning, which has `cause`.
#[track_caller]
fn warned_once(run: Printed, cause: &str) -> Printed {
    let run = run.failed().says("1 passed; 2 failed").says("x = 1000 ").says("y = 2000 ");
    let run = run.says_once("gainsay: warning:");
    let warning = run.after("gainsay: warning:");
    assert!(warning.contains("examples.db") && warning.contains(cause), "{warning}");
    run
}

/// The state and value of each property's examples, by its path.
fn stored(file: &Path) -> BTreeMap<String, Vec<(State, String)>> {
    let database = Database::open(file).unwrap();
    let properties = database.properties().unwrap().value.into_iter();
    let paths: BTreeMap<_, _> = properties.map(|property| (property.key, property.path)).collect();
    let mut stored: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for example in database.examples().unwrap().value {
        if example.state.is_live() {
            let examples = stored.entry(paths[&example.key].clone()).or_default();
            examples.push((example.state, example.failure.value));
        }
    }
    stored
}

fn failing(value: &str) -> (State, String) {
    (State::Failing, value.to_owned())
}

/// Runs `statements`, and gives the connection, which keeps any lock that they took.
fn sql(file: &Path, statements: &str) -> rusqlite::Connection {
    let connection = rusqlite::Connection::open(file).unwrap();
    connection.execute_batch(statements).unwrap();
    connection
}

fn integrity(file: &Path) -> String {
    sql(file, "").query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap()
}

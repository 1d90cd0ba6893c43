//! A database that is locked, damaged, or not this release's to write.

use crate::{failing, sql, stored, warned_once};
use gainsay::prelude::*;
use gainsay_store::{Database, Failure, Store};
use std::fs;
use std::time::{Duration, Instant};
use support::{Run, Sandbox};

/// A sandbox where `suite::first` has failed before.
fn used() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.test("suite::first").run().failed().says("Saved in");
    sandbox
}

#[test]
fn a_damaged_file_is_moved_aside_whole_and_a_new_one_takes_the_failures() {
    let sandbox = used();
    let good = fs::read(sandbox.database()).unwrap();
    let scrambled = [&good[..4096], &vec![0x5a; good.len() - 4096]].concat();
    let damages: [(&[u8], &str); 4] = [
        (&good[..good.len() / 2], "examples.db.damaged"),
        (&good[..50], "examples.db.damaged-2"),
        (b"<html>404: a download that went wrong</html>", "examples.db.damaged-3"),
        (&scrambled, "examples.db.damaged-4"),
    ];
    for (contents, aside) in damages {
        fs::write(sandbox.database(), contents).unwrap();
        warned_once(sandbox.test("suite::").run(), &format!("{aside}. A new one"));
        assert!(fs::read(sandbox.database().with_file_name(aside)).unwrap() == contents);
        assert_eq!(stored(&sandbox.database()).len(), 2);
    }
    sandbox.test("suite::").run().says("replayed from").never_says("warning");
}

#[test]
fn an_empty_file_is_a_new_database() {
    let sandbox = used();
    fs::write(sandbox.database(), "").unwrap();
    sandbox.test("suite::").run().says("1 passed; 2 failed").never_says("warning");
    assert_eq!(stored(&sandbox.database()).len(), 2);
}

#[test]
fn a_newer_or_foreign_file_is_left_untouched() {
    for (change, cause) in [
        ("PRAGMA user_version = 3", "newer gainsay"),
        ("PRAGMA application_id = 7", "another program's"),
    ] {
        let sandbox = used();
        sql(&sandbox.database(), change);
        let before = fs::read(sandbox.database()).unwrap();
        warned_once(sandbox.test("suite::").run(), cause).never_says("Saved in");
        assert!(fs::read(sandbox.database()).unwrap() == before);
    }
}

#[test]
fn a_folder_in_the_place_of_the_file_is_one_warning() {
    let sandbox = Sandbox::default();
    fs::create_dir_all(sandbox.database()).unwrap();
    warned_once(sandbox.test("suite::").run(), "it is not a file").never_says("Saved in");
}

/// Stores `choices` beside the failure of `suite::first`.
fn add_example(sandbox: &Sandbox, choices: &[u8]) {
    let properties = Database::open(sandbox.database()).unwrap().properties().unwrap().value;
    let failure = Failure { choices: choices.to_vec(), value: "odd".into(), ..Failure::default() };
    Store::new(sandbox.database()).save(&properties[0], &failure, None).unwrap();
}

#[test]
fn one_bad_record_does_not_stop_the_good_ones() {
    let sandbox = used();
    add_example(&sandbox, &[1, 1, 1, 0, 7, 0, 0]);
    sql(&sandbox.database(), "UPDATE examples SET choices = x'0101' WHERE value = 'odd'");
    warned_once(sandbox.test("suite::").run(), "1 damaged record").says_once("replayed from");
    assert_eq!(stored(&sandbox.database())["suite::second"], [failing("y = 2000")]);
}

#[test]
fn a_record_of_a_newer_format_is_skipped_named_and_kept() {
    let sandbox = used();
    add_example(&sandbox, &[3, 9, 9]);
    let run = warned_once(sandbox.test("suite::").run(), "needs a newer gainsay");
    let examples = Database::open(sandbox.database()).unwrap().examples().unwrap().value;
    let kept = examples.iter().find(|example| example.failure.value == "odd").unwrap();
    run.says("replayed from").says(&format!("`cargo gainsay forget {}`", kept.short_id()));
}

const MANY: u32 = 40;

#[test]
#[ignore = "a subject"]
fn many_in_turn() {
    for number in 0..MANY {
        Property::new("holds").key(number).cases(1).check(|case| drop(case.draw(strings())));
    }
}

#[test]
fn a_lock_that_is_never_released_is_waited_for_once() {
    let sandbox = used();
    let holder = sql(&sandbox.database(), "BEGIN EXCLUSIVE");
    let start = Instant::now();
    let run = sandbox.test("suite::").args(["many_in_turn", "--test-threads=1"]).run();
    // Three seconds for each property would be three times this.
    assert!(start.elapsed() < Duration::from_secs(MANY.into()));
    let run = run.says("2 passed; 2 failed").says("x = 1000 ").says("y = 2000 ");
    run.says_once("gainsay: warning:").says("is locked by another process").never_says("Saved in");
    drop(holder);
    sandbox.test("suite::").run().says_once("replayed from").never_says("warning");
}

#[test]
fn a_lock_for_writing_still_lets_stored_failures_be_replayed() {
    let sandbox = used();
    let _holder = sql(&sandbox.database(), "BEGIN IMMEDIATE");
    warned_once(sandbox.test("suite::").run(), "is locked").says_once("replayed from");
}

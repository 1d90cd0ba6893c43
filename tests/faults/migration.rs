//! A process that is killed while it migrates a database of format 1.

use crate::crowds::start;
use crate::{format_1, integrity, sql};
use gainsay_store::{Database, Failure, Property, Store};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;
use std::{fs, thread};
use support::Sandbox;

/// More than a subject gets through before it is killed.
const FILES: usize = 40;

/// So many kills have to come in the middle of a migration.
const INTERRUPTIONS: usize = 10;

/// The property whose failure makes a file migrate.
fn news() -> Property {
    Property::new("shop", "lib", "news")
}

#[test]
#[ignore = "a subject"]
fn migrates_one_file_after_another() {
    eprintln!("ready");
    for number in 0..FILES {
        Store::new(format!("{number}.db")).save(&news(), &Failure::default(), None).unwrap();
    }
}

#[test]
fn a_kill_leaves_the_file_whole_in_one_format_or_the_other() {
    let original = format_1::restored();
    let expected = Database::open(original.database()).unwrap().examples().unwrap().value;
    let mut interruptions = (0..50 * INTERRUPTIONS).filter(|_| {
        let sandbox = Sandbox::default();
        (0..FILES).for_each(|number| sandbox.write(&format!("{number}.db"), format_1::DATABASE));
        let mut child = start(&sandbox, "migrates_one_file_after_another");
        thread::sleep(Duration::from_micros(RandomState::new().hash_one(()) % 20_000));
        child.kill().unwrap();
        child.wait().unwrap();

        let file = |number| sandbox.root().join(format!("{number}.db"));
        let has_journal = |number: &usize| file(*number).with_extension("db-journal").exists();
        let was_interrupted = (0..FILES).any(|number| has_journal(&number));
        let is_touched =
            |it: &usize| has_journal(it) || fs::read(file(*it)).unwrap() != format_1::DATABASE;
        for file in (0..FILES).filter(is_touched).map(file) {
            let mut examples = Database::open(&file).unwrap().examples().unwrap().value;
            let format = sql(&file, "").query_row("PRAGMA user_version", [], |row| row.get(0));
            assert_eq!(format, Ok(if examples.len() > expected.len() { 2 } else { 1 }));
            examples.retain(|example| example.key != news().key);
            assert_eq!((examples, integrity(&file)), (expected.clone(), "ok".to_owned()));
            Store::new(&file).save(&news(), &Failure::default(), None).unwrap();
        }
        was_interrupted
    });
    assert!(interruptions.nth(INTERRUPTIONS - 1).is_some(), "the kills missed the migration");
}

use std::sync::Barrier;
use std::{fs, thread};

use gainsay_store::State::Failing;
use gainsay_store::{Cause, Database};

use crate::{Scratch, failure, property};

#[test]
fn threads_that_create_the_file_together_lose_nothing() {
    let (scratch, start) = (Scratch::new(), Barrier::new(16));
    thread::scope(|scope| {
        for n in 0..16 {
            let (scratch, start) = (&scratch, &start);
            scope.spawn(move || {
                start.wait();
                scratch.save(n);
            });
        }
    });
    assert_eq!(scratch.loaded().len(), 16);
}

#[test]
fn threads_that_meet_a_damaged_file_together_move_it_once_and_lose_nothing() {
    let scratch = Scratch::with(&[0]);
    fs::write(scratch.store.path(), "not a database at all").unwrap();
    let store = &scratch.store;
    let warnings: Vec<_> = thread::scope(|scope| {
        let save = |n| scope.spawn(move || store.save(&property(), &failure(n), None).unwrap());
        let threads: Vec<_> = (0..16).map(save).collect();
        threads.into_iter().filter_map(|thread| thread.join().unwrap().warning).collect()
    });
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    let Cause::MovedAside { to, .. } = &warning.cause else { panic!("{warning}") };
    assert_eq!(fs::read_to_string(to).unwrap(), "not a database at all");
    assert_eq!(scratch.loaded().len(), 16);
}

#[test]
fn the_command_line_leaves_a_damaged_file_alone() {
    let scratch = Scratch::with(&[1]);
    let half = &scratch.bytes()[..10_000];
    fs::write(scratch.store.path(), half).unwrap();
    let error = Database::open(scratch.store.path()).unwrap_err();
    assert!(matches!(error.cause, Cause::Damaged(_)), "{error}");
    assert!(scratch.bytes() == half);
}

#[test]
fn newer_and_foreign_files_are_left_untouched() {
    for (sql, cause) in [
        ("PRAGMA user_version = 3", Cause::Newer(3)),
        ("PRAGMA user_version = 0; PRAGMA application_id = 0", Cause::Foreign),
    ] {
        let scratch = Scratch::with(&[1]);
        scratch.sql(sql);
        let before = scratch.bytes();
        assert_eq!(scratch.store.load(&property().key).unwrap_err().cause, cause);
        assert_eq!(scratch.store.save(&property(), &failure(2), None).unwrap_err().cause, cause);
        assert!(scratch.bytes() == before);
    }
}

#[test]
fn bad_records_are_skipped_until_they_are_repaired_or_pruned() {
    let scratch = Scratch::with(&[1, 2, 3]);
    scratch.sql(
        "UPDATE examples SET choices = x'ff' WHERE choices = x'01';
         UPDATE examples SET since = 'noon' WHERE choices = x'02'",
    );
    let cause = || scratch.store.load(&property().key).unwrap().warning.map(|error| error.cause);
    assert_eq!((cause(), scratch.loaded()), (Some(Cause::BadRecords(2)), vec![(3, Failing)]));
    scratch.save(1);
    assert_eq!(scratch.database().compact().unwrap(), 1);
    assert_eq!((cause(), scratch.loaded().len()), (None, 2));
}

#[test]
fn a_held_lock_is_given_up_on() {
    let scratch = Scratch::with(&[1]);
    let holder = scratch.sql("BEGIN EXCLUSIVE");
    assert_eq!(scratch.store.load(&property().key).unwrap_err().cause, Cause::Locked);
    drop(holder);
    scratch.save(2);
    assert_eq!(scratch.loaded().len(), 2);
}

#[test]
fn an_export_that_is_named_as_the_database_is_not_moved_aside() {
    let scratch = Scratch::with(&[1]);
    let export = b"{\"gainsay_export\":1}\n";
    fs::write(scratch.store.path(), export).unwrap();
    assert_eq!(scratch.store.load(&property().key).unwrap_err().cause, Cause::Json);
    assert_eq!(scratch.store.save(&property(), &failure(2), None).unwrap_err().cause, Cause::Json);
    assert_eq!(scratch.bytes(), export);
}

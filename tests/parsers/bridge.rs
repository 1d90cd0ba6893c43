//! From a fuzzer's crash to a stored, minimal example, and back to an input.

#[path = "../../examples/fuzzing/frames.rs"]
mod frames;

use gainsay::prelude::*;
use gainsay_engine::Record;
use gainsay_store::{Failure, Store};
use std::panic::catch_unwind;
use support::{Run, Sandbox};

/// A frame that asks for no chunks.
const CRASH: &[u8] = b"1MRF8ko\0SPLT\x03hi\0etc";

#[test]
#[ignore = "run by the tests beside it"]
fn subject_fuzz_target() {
    gainsay::fuzz(CRASH, frames::any_frame_is_handled);
}

#[test]
fn a_failing_input_is_printed_once_and_stores_nothing() {
    let sandbox = Sandbox::default();
    let printed = sandbox.test("subject_fuzz_target").run().failed();
    printed
        .says_once("payload: [104, 105, 0]")
        .says_once("attempt to divide by zero\n  at ")
        .says("cargo gainsay import --crash")
        .says_once("panicked");
    assert!(!sandbox.database().exists());
}

#[test]
fn discards_and_caught_panics_pass() {
    let mut calls = 0;
    for input in [[0], [1], [2]] {
        gainsay::fuzz(&input, |case| {
            calls += 1;
            let n = case.draw(any::<u8>());
            assume(n != 0);
            case.draw(just(n).filter(|&n| n != 1));
            assert!(catch_unwind(|| panic!("expected")).is_err());
            assert_eq!(n, 2);
        });
    }
    assert_eq!(calls, 3);
}

#[test]
fn a_failure_that_does_not_repeat_is_still_raised() {
    let mut is_first = true;
    let target = move || gainsay::fuzz(&[], |_| assert!(!std::mem::take(&mut is_first), "once"));
    assert!(catch_unwind(target).unwrap_err().downcast::<String>().unwrap().contains("once"));
}

#[test]
#[should_panic(expected = "usage error")]
fn a_usage_error_is_raised() {
    gainsay::fuzz(&[], |case| _ = case.draw(5..5));
}

#[test]
fn random_search_misses_the_bug() {
    crate::seeded("frames").check(frames::any_frame_is_handled);
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_frames() {
    Property::new("frames").check(frames::any_frame_is_handled);
}

#[test]
fn an_imported_crash_is_shrunk_and_exports_as_an_input() {
    let sandbox = Sandbox::default();
    let store = Store::new(sandbox.database());
    let (package, target) = (env!("CARGO_PKG_NAME"), concat!("file:", file!()));
    let property = gainsay_store::Property::new(package, target, "frames");
    let crash = Failure { choices: Record::of_fuzzer_input(CRASH).encode(), ..Failure::default() };
    _ = store.save(&property, &crash, None).unwrap();

    let minimal =
        "Frame { magic: 1179798833, channel: 7301944, command: 1414287443, payload: [0] }";
    sandbox.test("subject_frames").run().failed().says("replayed from").says(minimal);

    let examples = store.load(&property.key).unwrap().value.examples;
    let inputs = examples
        .iter()
        .map(|example| Record::decode(&example.failure.choices).unwrap().fuzzer_input);
    assert_eq!(inputs.collect::<Vec<_>>(), [b"1MRF8ko\0SPLT\x01\0"]);
}

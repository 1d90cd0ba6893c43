//! Panics that are caught, doubled, nested, or on other threads.

use crate::{drawn, is_set, panic_of, property};
use gainsay::prelude::*;
use std::panic::catch_unwind;
use std::sync::{Barrier, Mutex};
use std::thread;
use support::{Run, Sandbox};

/// Catches a panic of its own, and then fails from `limit` on.
fn catches_then_fails(case: &mut Case, limit: u32) {
    let n = case.draw(0..1_000);
    assert!(catch_unwind(|| panic!("caught on purpose")).is_err());
    assert!(n < limit, "{n} is too large");
}

const LATER_LINE: u32 = line!() - 3;

fn later_place() -> String {
    format!("{}:{LATER_LINE}:5", file!())
}

#[test]
fn the_place_is_that_of_the_panic_that_was_not_caught() {
    let outcome = property().run(|case| catches_then_fails(case, 10));
    assert_eq!(outcome.failures()[0].location(), Some(later_place()));
    assert!(property().run(|case| catches_then_fails(case, 1_000)).failures().is_empty());
}

#[test]
fn a_rejection_stands_even_if_the_body_catches_it() {
    let outcome = property().run(|case| {
        let n: u32 = case.draw(0..1_000);
        let _ = catch_unwind(|| assume(n < 500));
        assert!(n < 500);
    });
    assert!(outcome.failures().is_empty() && outcome.statistics().discarded_cases() > 0);
}

fn poisons(case: &mut Case, shared: &Mutex<()>) {
    let n: u32 = case.draw(0..1_000);
    let _guard = shared.lock().unwrap();
    assert!(n < 10, "the real bug, at {n}");
}

#[test]
fn a_poisoned_mutex_does_not_replace_the_failure() {
    let shared = Mutex::new(());
    let outcome = property().run(|case| poisons(case, &shared));
    let [failure] = outcome.failures() else { panic!("{outcome}") };
    assert_eq!(failure.message(), format!("the real bug, at {}", drawn(&outcome)[0]));
    assert!(outcome.to_string().contains("PoisonError"), "it says why it could not shrink");
}

/// A mock that verifies on drop, and does not ask whether its thread is panicking already.
struct Unverified;

impl Drop for Unverified {
    fn drop(&mut self) {
        panic!("the mock was never called");
    }
}

fn aborts(case: &mut Case) {
    let n: u32 = case.draw(0..1_000_000);
    let mock = Unverified;
    assert!(n < 100, "{n} came first");
    std::mem::forget(mock);
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_aborts() {
    Property::new("aborts").explain(false).check(|case| match is_set("NESTED") {
        true => {
            if case.draw(0..1_000_000) >= 100 {
                Property::new("inner").check(aborts);
            }
        }
        false => aborts(case),
    });
}

#[test]
fn a_panic_in_a_destructor_prints_the_token_before_the_abort() {
    let sandbox = Sandbox::default();
    let first = sandbox.test("subject_aborts").run().failed().never_says("test result");
    let first = first.says("about to abort").says(" came first").says("never called").says("Saved");
    let message = first.text.lines().find(|line| line.ends_with(" came first")).unwrap();
    let replay =
        Sandbox::default().test("subject_aborts").env("GAINSAY_REPLAY", first.token()).run();
    replay.failed().says(message);

    let next = sandbox.test("subject_aborts").run().failed().says("test result: FAILED");
    next.says("replayed from").says(") = 100\n").says("100 came first").says("never called");
}

#[given(n = 0..1_000_000)]
#[ignore = "run by the tests beside it"]
fn subject_exits(n: u32) {
    if n >= 100 {
        std::process::exit(0);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_case_that_exits_with_success_fails_and_the_next_run_shrinks_it() {
    let sandbox = Sandbox::default();
    let first = sandbox.test("subject_exits").run().failed().says("made its process exit");
    Sandbox::default().test("subject_exits").env("GAINSAY_REPLAY", first.token()).run().failed();
    let next = sandbox.test("subject_exits").run().failed().says("test result: FAILED");
    next.says("replayed from").says("n = 100 ").says("exit status: 0");
}

#[test]
fn an_abort_in_an_inner_property_gives_the_case_of_the_outer() {
    let run = |token| {
        let variables = [("NESTED", "1"), ("GAINSAY_REPLAY", token)];
        Sandbox::default().test("subject_aborts").envs(variables).run().failed()
    };
    let first = run("").says("Property `aborts` failed, and the process is about to abort");
    assert_eq!(run(first.token()).token(), first.token());
}

#[test]
fn an_inner_check_fails_the_outer_case_with_its_place_and_values() {
    let outcome = property().explain(false).run(|outer| {
        let limit = 1_000 - outer.draw(0..1_000u32).min(1) * 900;
        Property::new("inner").check(|inner| catches_then_fails(inner, limit));
    });
    let [failure] = outcome.failures() else { panic!("{outcome}") };
    assert_eq!((failure.message(), failure.location()), ("100 is too large", Some(later_place())));
    assert_eq!(drawn(&outcome)[0], "1");
    assert!(drawn(&outcome)[1].starts_with("100") && !failure.is_flaky(), "{outcome}");
}

#[test]
fn an_inner_run_leaves_the_outer_case_as_it_was() {
    let outcome = property().explain(false).cases(30).run(|outer| {
        let n: u32 = outer.draw(0..1_000);
        let shared = Mutex::new(());
        let inner = Property::new("inner").run(|case| {
            note("an inner note");
            assume(case.draw(any::<bool>()));
            poisons(case, &shared);
        });
        assert!(inner.failures()[0].message().starts_with("the real bug"));
        note("an outer note");
        assert!(n < 10, "outer");
    });
    assert_eq!(outcome.failures()[0].message(), "outer");
    assert_eq!(outcome.failures()[0].values()[1..], ["an outer note"]);
    assert_eq!((drawn(&outcome), outcome.statistics().discarded_cases()), (vec!["10".into()], 0));
    assert_eq!(panic_of(|| panic!("{}", "as usual".len())), "8");
}

/// The failing properties and one plain test, which all wait for each other in mid-run.
static CROWD: Barrier = Barrier::new(51);

fn in_a_crowd(number: u32) {
    let (shared, mut has_waited) = (Mutex::new(()), false);
    Property::new("crowd").key(number).explain(false).check(|case| {
        if !std::mem::replace(&mut has_waited, true) {
            CROWD.wait();
            CROWD.wait();
        }
        match number % 5 {
            0 => poisons(case, &shared),
            1 => Property::new("inner").check(|inner| catches_then_fails(inner, number)),
            _ => catches_then_fails(case, number),
        }
    });
}

macro_rules! crowd {
    ($($group:ident $tens:literal)*) => {$(
        mod $group {
            crowd!(@ $tens: a 0 b 1 c 2 d 3 e 4 f 5 g 6 h 7 i 8 j 9);
        }
    )*};
    (@ $tens:literal: $($test:ident $ones:literal)*) => {$(
        #[test]
        #[ignore = "run by the tests beside it"]
        fn $test() {
            super::in_a_crowd($tens + $ones);
        }
    )*};
}

crowd!(subject_crowd_1 10 subject_crowd_2 20 subject_crowd_3 30 subject_crowd_4 40 subject_crowd_5 50);

#[test]
#[ignore = "run by the tests beside it"]
fn subject_crowd_bystander() {
    CROWD.wait();
    let _ = thread::spawn(|| panic!("a plain panic on a new thread")).join();
    let _ = catch_unwind(|| panic!("a plain panic in a test"));
    CROWD.wait();
    panic!("the bystander fails");
}

#[test]
fn fifty_failing_properties_on_parallel_threads_keep_their_panics_apart() {
    let sandbox = Sandbox::default();
    let printed = sandbox.test("subject_crowd_").arg("--test-threads=51").run().failed();
    let printed = printed.says("51 failed").never_says("caught on purpose").never_says("warning");
    let printed = printed.says_once("a plain panic on a new thread").says_once("panic in a test");
    assert_eq!(printed.text.matches("panicked at").count(), 3, "{}", printed.text);
    for number in 10..60 {
        let mut reports = printed.text.split("\n---- ");
        let report = reports.find(|it| it.contains(&format!("`crowd[{number}]` failed"))).unwrap();
        let expected = match number % 5 {
            0 => "\nthe real bug, at ".to_owned(),
            _ => format!("\n{number} is too large\n  at {}\n", later_place()),
        };
        assert!(report.contains(&expected) && report.contains("Saved in"), "{report}");
    }
}

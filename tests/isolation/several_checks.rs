//! A child runs the very check that its parent is at, in whatever order the test comes to them.

use crate::{sign, signatures};
use gainsay::prelude::*;
use support::{Run, Sandbox};

/// The implementations in one order for the parent, and in the other for its children.
fn implementations() -> [(&'static str, u8); 2] {
    let mut limits = [("good", 100), ("broken", 5)];
    let is_child = std::env::args().any(|argument| argument == "--exact");
    if is_child != std::env::var_os("BROKEN_FIRST").is_some() {
        limits.reverse();
    }
    limits
}

fn check(property: Property, limit: u8) {
    property.no_database().isolate(true).check(|case| {
        if case.draw(0..10u8) >= limit {
            std::process::exit(3);
        }
    });
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_named_in_a_loop() {
    implementations().into_iter().for_each(|(name, limit)| check(Property::new(name), limit));
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_keyed_in_a_loop() {
    for (name, limit) in implementations() {
        check(Property::new("limit").key(name), limit);
    }
}

#[test]
fn the_broken_one_is_blamed_in_any_order() {
    for (subject, title) in
        [("subject_named_in", "`broken`"), ("subject_keyed_in", "`limit[broken]`")]
    {
        for variables in [&[][..], &[("BROKEN_FIRST", "1")]] {
            let printed = Sandbox::default().test(subject).envs(variables.to_vec()).run();
            printed
                .failed()
                .says(&format!("Property {title} failed"))
                .says("= 5")
                .never_says("good` failed")
                .never_says("good]` failed");
        }
    }
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_namesakes() {
    sign("started");
    for limit in [100, 50, 10] {
        check(Property::new("limit").timeout("1m"), limit);
    }
    check(Property::new("another"), 10);
}

#[test]
fn checks_that_only_their_order_tells_apart_get_a_warning() {
    let sandbox = Sandbox::default();
    let printed = sandbox.test("subject_namesakes").run().passed();
    printed.says_once("only by their order").says(".key(..)");
    assert_eq!(signatures(&sandbox, "started").len(), 3, "the test, and a child for each name");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_unnamed_in_a_loop() {
    sign("started");
    // The broken one comes last in the first child, and first in every other process.
    let is_first_child = std::fs::read_to_string("started").unwrap().lines().count() == 2;
    let limits = if is_first_child { [100, 100, 5] } else { [5, 100, 100] };
    limits.into_iter().for_each(|limit| check(Property::new("limit"), limit));
}

#[test]
fn none_of_them_is_left_out_if_their_order_varies() {
    Sandbox::default()
        .test("subject_unnamed_in")
        .run()
        .failed()
        .says("= 5")
        .says("its process exit");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_named_by_process() {
    check(Property::new(std::process::id().to_string()), 100);
}

#[test]
fn a_child_that_has_no_such_check_says_so() {
    let printed = Sandbox::default().test("subject_named_by_process").run().failed();
    printed.says("usage error").says("with the same name in each process");
}

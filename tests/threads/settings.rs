//! Where `threads` is set, and what `auto` comes to.

use crate::{Room, property, run};
use gainsay::prelude::*;
use std::{env, thread};
use support::{Printed, Run, Sandbox};

static ROOM: Room = Room::new();

fn cores() -> usize {
    thread::available_parallelism().unwrap().get()
}

fn visit() {
    ROOM.visit(env::var("HOPED_FOR").unwrap().parse().unwrap());
    println!("\nmost: {}", ROOM.most());
}

macro_rules! subjects {
    ($($name:ident)*) => {$(
        #[given]
        #[settings(cases = 60)]
        #[ignore = "run by the tests beside it"]
        fn $name(_n: u64) {
            visit();
        }
    )*};
}

subjects!(subject_visits_first subject_visits_second subject_visits_third subject_visits_fourth);

/// The most cases that ran at once.
fn most(printed: Printed) -> usize {
    let counts = printed.passed().text;
    counts.lines().filter_map(|line| line.strip_prefix("most: ")?.parse().ok()).max().unwrap()
}

fn most_with(sandbox: &Sandbox, hoped_for: usize, variables: &[(&str, &str)]) -> usize {
    let mut command = sandbox.test("subject_visits_first");
    command.arg("--show-output").env("HOPED_FOR", hoped_for.to_string());
    most(command.envs(variables.to_vec()).run())
}

#[test]
fn the_default_a_profile_and_the_variable() {
    let sandbox = Sandbox::default();
    assert_eq!(most_with(&sandbox, 2, &[]), 1);
    sandbox.write("gainsay.toml", "[profile.default]\nthreads = 3\n[profile.ci]\nthreads = 'auto'");
    assert_eq!(most_with(&sandbox, 3, &[]), 3);
    assert_eq!(most_with(&sandbox, 4, &[("GAINSAY_THREADS", "4")]), 4);
    let most = most_with(&sandbox, cores(), &[("GAINSAY_PROFILE", "ci")]);
    assert!((cores().min(2)..=cores()).contains(&most), "{most}");
}

#[test]
fn auto_leaves_their_cores_to_other_tests() {
    let sandbox = Sandbox::default();
    let mut command = sandbox.test("subject_visits");
    command.arg("--show-output").env("HOPED_FOR", "0").env("GAINSAY_THREADS", "auto");
    assert!(most(command.run()) <= cores());

    let under_nextest = [("GAINSAY_THREADS", "auto"), ("NEXTEST", "1")];
    assert_eq!(most_with(&sandbox, 2, &under_nextest), 1);
}

#[test]
fn a_bad_value_is_refused() {
    for value in ["0", "many", "-1", "5000"] {
        let printed = run("subject_visits_first", &[("GAINSAY_THREADS", value)]).failed();
        printed.says("GAINSAY_THREADS cannot be").says("from 1 to 1024, or \"auto\"");
    }
}

#[test]
#[should_panic(expected = "`threads` cannot be \"0\"")]
fn no_threads_are_refused() {
    let _ = Property::new("idle").threads(0);
}

#[test]
fn a_closure_that_cannot_be_shared_stays_on_its_thread() {
    let mut calls = std::rc::Rc::new(0);
    let outcome = property(4, 0).run(|case| {
        case.draw(any::<u64>());
        calls = (*calls + 1).into();
    });
    assert_eq!(*calls, 256);
    assert!(outcome.warnings()[0].to_string().contains("`run_shared`"));
}

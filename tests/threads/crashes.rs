//! A crash is laid to the case that caused it, among all that were running.

use crate::{Room, nap, run};
use gainsay::prelude::*;
use std::{env, process};
use support::{Run, Sandbox};

struct Bomb;

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("in a destructor");
    }
}

#[given]
#[settings(threads = 4, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_dies(n: u32) {
    static ROOM: Room = Room::new();
    let how = env::var("HOW").unwrap();
    if ROOM.visit(2) && how == "crowded" {
        process::abort();
    }
    match how.as_str() {
        _ if n < 5 => {}
        "abort" => process::abort(),
        "exit" => process::exit(0),
        "hang" => nap(60_000_000),
        "panic" => panic!("an ordinary panic"),
        "destructor" => {
            let _bomb = Bomb;
            panic!("the first panic");
        }
        _ => {}
    }
}

#[test]
fn an_isolated_crash_is_shrunk() {
    for (how, message) in [("abort", "The case"), ("exit", "exit ("), ("panic", "ordinary")] {
        let variables = [("HOW", how), ("GAINSAY_ISOLATE", "1"), ("GAINSAY_SEED", "3")];
        let [first, second] = [(); 2].map(|()| run("subject_dies", &variables).failed());
        assert_eq!(first.after("` failed after "), second.after("` failed after "));
        first.says_once("    n = 5\n").says(message).never_says("flaky").says("result: FAILED");
    }
}

#[test]
fn a_hang_is_laid_to_a_case_that_hangs() {
    let variables = [("HOW", "hang"), ("GAINSAY_TIMEOUT", "1s"), ("GAINSAY_PHASES", "search")];
    let printed = run("subject_dies", &variables).failed().says("timed out").never_says("flaky");
    assert!(printed.after("    n = ").parse::<u32>().unwrap() >= 5);
}

#[test]
fn an_isolated_property_passes() {
    let variables = [("HOW", "live"), ("GAINSAY_ISOLATE", "1"), ("GAINSAY_VERBOSITY", "verbose")];
    run("subject_dies", &variables).passed().says("passed 256 cases");
}

#[test]
fn a_crash_that_needs_other_cases() {
    let printed = run("subject_dies", &[("HOW", "crowded"), ("GAINSAY_ISOLATE", "1")]).failed();
    printed.says("none of which fails alone").says("with other cases running beside it");
}

#[test]
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
fn without_isolation_the_case_that_ends_the_process_is_saved() {
    for how in ["exit", "destructor"] {
        let sandbox = Sandbox::default();
        let run = || sandbox.test("subject_dies").env("HOW", how).run().failed();
        run().says("about to abort").says("Saved in");
        run().says("replayed from").says("    n = 5\n");
    }
}

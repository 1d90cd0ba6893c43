//! How fast a passing property runs in a child process, beside proptest's `fork`.

#![cfg(target_os = "linux")]

use gainsay::prelude::{self as ours, IntoGenerator, Property};
use gainsay_benches::table::{self, median, row};
use proptest::prelude::{self as theirs, ProptestConfig, Strategy};
use proptest::test_runner::TestRunner;
use std::hint::black_box;
use std::process::Command;
use std::{env, fs};

const ROUNDS: usize = 3;

/// Each shape, and enough cases of it to make a clock of 10 ms steps fine.
const SHAPES: [(&str, u32); 3] = [("integer", 200_000), ("list", 50_000), ("text", 50_000)];

const LIST_LEN: usize = 20;

/// Linux counts CPU time in these for every program, whatever the kernel's own rate.
const TICKS_PER_SECOND: f64 = 100.0;

#[test]
fn table() {
    let mut rows = Vec::new();
    for (label, timeout) in [("", ""), (", with a timeout", "10000")] {
        for (shape, cases) in SHAPES {
            let rate = |subject| {
                let rounds = (0..ROUNDS).map(|_| cpu_seconds(subject, shape, cases, timeout));
                f64::from(cases) / median(rounds.collect())
            };
            let (ours, theirs) = (rate("gainsay_isolated"), rate("proptest_forked"));
            let cells =
                [format!("{ours:.0}"), format!("{theirs:.0}"), format!("{:.1}", ours / theirs)];
            rows.push(row(&format!("{shape}{label}"), cells));
        }
    }
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let caption = format!(
        "Passing cases per CPU second of parent and child, {profile} profile: medians of {ROUNDS} rounds."
    );
    table::print(&caption, &["Shape", "gainsay", "proptest", "Ratio"], rows);
}

/// Of a whole run of the test `subject`, from the start of its process.
fn cpu_seconds(subject: &str, shape: &str, cases: u32, timeout: &str) -> f64 {
    let before = cpu_seconds_of_children();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--ignored", "--exact", subject]);
    let variables = [("SHAPE", shape), ("CASES", &cases.to_string()), ("TIMEOUT_MS", timeout)];
    let output = command.envs(variables).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    cpu_seconds_of_children() - before
}

/// User and system time, of all descendants that have been waited for.
fn cpu_seconds_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
        / TICKS_PER_SECOND
}

fn number(variable: &str) -> Option<u32> {
    env::var(variable).ok()?.parse().ok()
}

#[test]
#[ignore = "run by `table`"]
fn gainsay_isolated() {
    fn check(generator: impl IntoGenerator) {
        let generator = generator.into_generator();
        let property = Property::new("isolated").literals(false).no_database().isolate(true);
        let property = match number("TIMEOUT_MS") {
            Some(millis) => property.timeout(std::time::Duration::from_millis(millis.into())),
            None => property,
        };
        let property = property.cases(number("CASES").unwrap().into());
        property.check(|case| _ = black_box(case.source().draw(&generator)));
    }
    match env::var("SHAPE").unwrap().as_str() {
        "integer" => check(ours::any::<u64>()),
        "list" => check(ours::vecs(ours::any::<i32>()).len(LIST_LEN)),
        _ => check(ours::strings().len(LIST_LEN)),
    }
}

#[test]
#[ignore = "run by `table`"]
fn proptest_forked() {
    fn check(strategy: impl Strategy) {
        let config = ProptestConfig {
            cases: number("CASES").unwrap(),
            fork: true,
            timeout: number("TIMEOUT_MS").unwrap_or(0),
            test_name: Some("isolation::proptest_forked"),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let body = |value| {
            black_box(value);
            Ok(())
        };
        TestRunner::new(config).run(&strategy, body).unwrap();
    }
    let characters = proptest::collection::vec(theirs::any::<char>(), LIST_LEN);
    match env::var("SHAPE").unwrap().as_str() {
        "integer" => check(theirs::any::<u64>()),
        "list" => check(proptest::collection::vec(theirs::any::<i32>(), LIST_LEN)),
        _ => check(characters.prop_map(String::from_iter)),
    }
}

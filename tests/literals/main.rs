//! The literals of the package's source. Each test writes a source into a sandbox, and runs there a
//! `subject_` of this program, which takes that for its own.

mod finding;
mod reading;
mod real_crates;

use gainsay::prelude::*;
use support::{Run, Sandbox};

const SEEDS: u64 = 20;

fn package_with(source: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("src/lib.rs", source);
    sandbox
}

/// For a subject: prints on how many seeds `body` fails within 2,000 cases, and the most that it took.
fn count_failing_seeds(name: &str, body: impl Fn(&mut Case)) {
    let cases_to_failure = |seed| {
        let property = Property::new(name).seed(seed).cases(2_000).no_database();
        let outcome = property.phases([gainsay::Phase::Search]).run(&body);
        (!outcome.failures().is_empty()).then(|| outcome.statistics().valid_cases())
    };
    let cases: Vec<u64> = (0..SEEDS).filter_map(cases_to_failure).collect();
    println!("{name}: {} of {SEEDS}, within {}", cases.len(), cases.iter().max().unwrap_or(&0));
}

/// Asserts that `subject` fails on nine seeds of ten, for each of `names`.
#[track_caller]
fn assert_found(sandbox: &Sandbox, subject: &str, names: &[&str]) {
    let printed = sandbox.test(subject).arg("--nocapture").run().passed();
    for name in names {
        let count = printed.after(&format!("{name}: ")).split(' ').next().map(str::parse::<u64>);
        assert!(count.unwrap().unwrap() * 10 >= SEEDS * 9, "{name}:\n{}", printed.text);
    }
}

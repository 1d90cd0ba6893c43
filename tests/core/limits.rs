//! Huge cases work, and endless ones are refused, each with its memory and CPU time capped.

#![cfg(target_os = "linux")]

use crate::property;
use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

fn recurses(source: &mut Source) {
    source.draw(compose(recurses));
}

fn recurses_with_large_frames(source: &mut Source) {
    std::hint::black_box([0u8; 16 << 10]);
    source.draw(compose(recurses_with_large_frames));
}

struct Direct;

impl Generate for Direct {
    #[allow(unconditional_recursion, reason = "that is the mistake")]
    fn generate(source: &mut Source) -> Direct {
        source.draw(0..10);
        std::hint::black_box(Direct::generate(source))
    }
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_endless() {
    let how = std::env::var("HOW").unwrap();
    property().check(|case| match how.as_str() {
        "recursion" => recurses(case.source()),
        "large frames" => recurses_with_large_frames(case.source()),
        "direct recursion" => _ = case.source().draw(any::<Direct>()),
        "draws" => loop {
            case.draw(any::<u64>());
        },
        "draws of nothing" => loop {
            case.draw(just(1));
        },
        _ => _ = case.draw(bytes().len(usize::MAX)),
    });
}

/// Runs a subject with 2 GB of address space and a minute of CPU time.
fn capped(sandbox: &Sandbox, test: &str, variables: &[(&str, &str)]) -> Printed {
    let test = sandbox.test(test);
    let mut shell = support::command("sh");
    shell.args(["-c", r#"ulimit -v 2000000 && ulimit -t 60 && exec "$0" "$@""#]);
    shell.arg(test.get_program()).args(test.get_args()).envs(variables.to_vec());
    let printed = shell.current_dir(sandbox.root()).env("CARGO_MANIFEST_DIR", sandbox.root()).run();
    printed.failed().says("test result: FAILED")
}

#[track_caller]
fn is_reported(how: &str) {
    let printed = capped(&Sandbox::default(), "subject_endless", &[("HOW", how)]);
    printed.says("went past the limits").says("Bound the generator").says(file!());
}

#[test]
fn endless_recursion_is_reported_before_the_stack_ends() {
    ["recursion", "large frames", "direct recursion"].into_iter().for_each(is_reported);
}

#[test]
fn the_stack_is_guarded_whatever_its_size() {
    for size in ["262144", "1048576"] {
        let variables = [("HOW", "large frames"), ("RUST_MIN_STACK", size)];
        capped(&Sandbox::default(), "subject_endless", &variables).says("went past the limits");
    }
}

#[test]
fn a_larger_stack_takes_a_deeper_value() {
    fn nest(source: &mut Source, levels: u32) {
        std::hint::black_box([0u8; 16 << 10]);
        if levels > 0 {
            source.draw(compose(|source| nest(source, levels - 1)));
        }
    }
    let valid_cases = || property().run(|case| nest(case.source(), 200)).statistics().valid_cases();
    let on_stack = |size| std::thread::Builder::new().stack_size(size).spawn(valid_cases).unwrap();
    assert_eq!([2 << 20, 32 << 20].map(|size| on_stack(size).join().unwrap()), [0, 1]);
}

#[test]
fn endless_drawing_is_reported() {
    is_reported("draws");
}

#[test]
fn endless_drawing_that_makes_no_choice_is_reported() {
    is_reported("draws of nothing");
}

#[test]
fn a_length_past_the_limit_is_a_usage_error() {
    let printed = capped(&Sandbox::default(), "subject_endless", &[("HOW", "length")]);
    printed.says("usage error").says("past the limit of 4194304 choices");
}

#[given(xs = vecs(any::<u32>()).len(1_000_000))]
#[settings(shrink_calls = 1, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_million(xs: Vec<u32>) {
    let sum: u64 = xs.iter().map(|&x| u64::from(x)).sum();
    assert!(sum < 1_000_000, "the sum of {} is {sum}", xs.len());
}

#[test]
fn a_million_elements_are_generated_shrunk_within_budget_stored_and_replayed() {
    let sandbox = Sandbox::default();
    let first = capped(&sandbox, "subject_million", &[]).says("cut short after 1 call");
    let first = first.says("Saved in").says("GAINSAY_REPLAY=@").says("the sum of 1000000 is");
    assert!(first.text.len() < 10_000);
    let second = capped(&sandbox, "subject_million", &[("GAINSAY_PHASES", "stored")]);
    assert_eq!(second.says("replayed from").after("the sum of"), first.after("the sum of"));
}

//! Each way to take a process down is shrunk and reported like a panic.

use crate::{is_set, run, survived};
use gainsay::prelude::*;
use std::hint::black_box;
use std::process;

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box([recurse(depth + 1); 16])[0] + 1 }
}

#[given]
#[settings(isolate = true, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_dies(xs: Vec<u32>) {
    println!("looking at {xs:?}");
    if xs.iter().any(|&x| x >= 1_000) {
        match std::env::var("HOW").unwrap().as_str() {
            "abort" => process::abort(),
            "exit" => process::exit(xs.len() as i32 + 2),
            "success" => process::exit(0),
            "overflow" => _ = recurse(0),
            "kill" => {
                let kill = format!("kill -KILL {}", process::id());
                process::Command::new("sh").args(["-c", &kill]).status().unwrap();
            }
            _ => panic!("an ordinary panic"),
        }
    }
}

#[track_caller]
fn dies_by(how: &str, message: &str) {
    let printed = survived(run("subject_dies", &[("HOW", how)])).says_once("    xs = [1000]\n");
    let printed = printed.says_once(message).says("Saved in").says("#[example(xs = vec![1000])]");
    printed.says("It printed:\n    looking at [1000]").says_once("looking at");
}

#[test]
fn an_abort() {
    dies_by("abort", if cfg!(unix) { "The case crashed (signal: 6 (SIGABRT)" } else { "The case" });
}

#[test]
fn an_exit_with_any_status() {
    dies_by("exit", "The case made its process exit (");
    dies_by("success", "The case made its process exit (");
}

#[test]
fn a_stack_overflow() {
    dies_by("overflow", "The case crashed with a stack overflow");
}

#[test]
#[cfg(unix)]
fn a_signal() {
    dies_by("kill", "The case crashed (signal: 9 (SIGKILL))");
}

#[test]
fn a_panic_keeps_its_place_and_backtrace() {
    dies_by("panic", &format!("an ordinary panic\n  at {}:", file!()));
    survived(run("subject_dies", &[("HOW", "panic"), ("RUST_BACKTRACE", "1")]))
        .says("subject_dies::subject_dies");
}

#[given(n = 0..1_000)]
#[settings(isolate = true)]
#[should_panic(expected = "10 is large")]
fn should_panic_sees_the_message(n: u32) {
    assert!(n < 10, "{n} is large");
}

#[given(n = 0..8)]
#[settings(timeout = "500ms")]
#[ignore = "run by the tests beside it"]
fn subject_hangs(flag: bool, n: u8) {
    while black_box(n >= 1 && !flag) {
        std::thread::park();
    }
}

#[test]
fn a_hang() {
    let printed = survived(run("subject_hangs", &[])).says("    flag = false\n    n = 1\n");
    printed.says("The case timed out: it was still running after 500ms.").says("Saved in");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_takes_its_time() {
    let nap = |millis| std::thread::sleep(std::time::Duration::from_millis(millis));
    nap(1_100);
    Property::new("unhurried").timeout("1s").cases(12).check(|case| {
        case.draw(any::<u64>());
        nap(100);
    });
}

#[test]
fn the_timeout_is_for_each_case_and_not_for_the_set_up_or_the_search() {
    run("subject_takes_its_time", &[]).passed();
}

#[given(limit = 0..1_000)]
#[settings(isolate = true)]
#[ignore = "run by the tests beside it"]
fn subject_draws(limit: u32, case: &mut Case) {
    let text = case.draw(strings());
    note(format_args!("{} chars", text.chars().count()));
    let x = case.draw(floats::<f64>(0.0..1e6).filter(|&x| x != 101.0));
    if limit >= 7 && text.chars().count() >= 2 && x >= 101.0 {
        process::abort();
    }
    case.draw(any::<bool>());
}

#[test]
fn draws_and_notes_before_the_crash_count() {
    let printed = survived(run("subject_draws", &[("GAINSAY_CASES", "5000")]));
    let printed = printed.says("    limit = 7").says("passes at 6").says(") = \"aa\"");
    printed.says("    2 chars\n").says(") = 102.0").never_says("draw 3");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_generator() {
    let fragile = vecs(any::<u32>()).map(|xs| match xs[..] {
        [_, .., last] if last >= 500 => process::abort(),
        _ => xs,
    });
    Property::new("generator").isolate(true).check(|case| _ = case.draw(&fragile));
}

#[test]
fn a_crash_inside_a_generator_is_shrunk_too() {
    let printed = survived(run("subject_generator", &[])).says("The case ");
    let token = gainsay_engine::token::Token::decode(printed.token()).unwrap();
    assert_eq!(token.record.choices.unwrap().main, support::choices![2, 0, 500]);
}

#[given]
#[settings(isolate = true, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_double(case: &mut Case) {
    let reading = case.answers("sensor", 0..1_000u32);
    let watch = move || {
        (0..3).for_each(|_| {
            if reading.next() >= 900 {
                process::abort()
            }
        })
    };
    std::thread::spawn(watch).join().unwrap();
}

#[test]
fn what_another_thread_draws_before_the_crash_counts() {
    survived(run("subject_double", &[])).says("sensor").says("900").says("The case ");
}

#[derive(Default)]
struct Stack(Vec<u8>);

#[gainsay::state_machine]
impl Stack {
    #[rule]
    fn push(&mut self, item: u8) {
        self.0.push(item);
    }

    #[rule]
    fn pop(&mut self) {
        if self.0.pop().is_some_and(|item| item >= 10) {
            process::abort();
        }
    }
}

#[given]
#[settings(isolate = true)]
#[ignore = "run by the tests beside it"]
fn subject_machine(case: &mut Case) {
    case.run_machine(Stack::default());
}

#[test]
fn a_state_machine_shrinks_to_the_steps_that_crash() {
    survived(run("subject_machine", &[])).says_once("push(").says("push(10)").says_once("pop()");
}

#[given(n = 1_000..1_000_000_000)]
#[settings(isolate = true)]
#[ignore = "run by the tests beside it"]
fn subject_once(n: u64, case: &mut Case) {
    let xs = case.draw(vecs(any::<i32>()));
    static CALLS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(1);
    let call = CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    if call.to_string() == std::env::var("CALL").unwrap() {
        std::fs::write("case", format!("n = {n}\n{xs:?}")).unwrap();
        process::abort();
    }
}

#[test]
fn a_crash_that_does_not_come_again_is_flaky_with_the_very_case() {
    use support::{Run, Sandbox};
    // Enough for every kind of plan: plain, traced and mutated.
    for call in 100..125 {
        let sandbox = Sandbox::default();
        let variables = [("CALL", call.to_string()), ("GAINSAY_DATABASE", "off".into())];
        let mut command = sandbox.test("subject_once");
        let printed = command.envs(variables).env("GAINSAY_VERBOSITY", "verbose").run().failed();
        let case = std::fs::read_to_string(sandbox.root().join("case")).unwrap();
        let printed =
            case.lines().fold(printed, |printed, line| printed.says(&format!("{line}\n")));
        printed.says("is flaky").says(&format!("failed after {call} cases"));
    }
}

#[given(n = 0..1_000)]
#[example(n = if is_set("BAD_EXAMPLE") { 777 } else { 0 })]
#[settings(isolate = true, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_mixed(n: u32) {
    if n >= 100 {
        process::abort();
    }
    assert!(!(90..100).contains(&n), "a panic on the way");
}

#[test]
fn a_panic_and_a_crash_are_two_failures() {
    let printed = survived(run("subject_mixed", &[("GAINSAY_SEED", "1")]));
    printed.says("    n = 100\n").says("    n = 90\n").says("a panic on the way");
}

#[test]
fn an_explicit_example_runs_in_the_child_too() {
    let printed = survived(run("subject_mixed", &[("BAD_EXAMPLE", "1")]));
    printed.says("failed on the example at").says("    n = 777\n").never_says("It printed");
}

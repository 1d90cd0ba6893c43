//! What a test tells GitHub Actions.

use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

#[given(n = 0..100)]
#[ignore = "run by the tests beside it"]
fn subject_fails(n: u8) {
    note("::error::from a note");
    assert!(n < 5, "100% wrong\r\n::add-mask::x ##[error]y");
}

#[given(n = 0..100)]
#[ignore = "run by the tests beside it"]
fn subject_warns(n: u8) {
    assume(n < 5);
}

#[given(n = 0..100)]
#[should_panic]
#[ignore = "run by the tests beside it"]
fn subject_expected(n: u8) {
    assert!(n < 5);
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_in_std() {
    Property::new("a, b::c").check(|case| _ = case.draw(200..=255u8).next_power_of_two());
}

#[given(n = 0..100)]
#[ignore = "run by the tests beside it"]
fn subject_aborts(n: u8) {
    struct Verifies;
    impl Drop for Verifies {
        fn drop(&mut self) {
            assert!(!std::thread::panicking());
        }
    }
    let _mock = Verifies;
    assert!(n < 5);
}

fn on_github(test: &str, arguments: &[&str]) -> Printed {
    let sandbox = Sandbox::default();
    let mut command = sandbox.test(&format!("annotations::subject_{test}"));
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", sandbox.root());
    command.args(arguments).run()
}

/// The lines that the runner would obey.
fn commands(printed: &Printed) -> Vec<&str> {
    let (mut commands, mut resume) = (Vec::new(), None);
    for line in printed.text.split(['\r', '\n']).map(str::trim_start) {
        if let Some(word) = resume {
            resume = (line != format!("::{word}::")).then_some(word);
        } else if let Some(word) = line.strip_prefix("::stop-commands::") {
            resume = Some(word);
        } else if line.starts_with("::") || line.contains("##[") {
            commands.push(line);
        }
    }
    assert_eq!(resume, None, "commands were left off");
    commands
}

#[test]
fn a_failure_marks_its_line_and_users_text_stays_text() {
    for arguments in [&[][..], &["--nocapture", "--test-threads=1"]] {
        assert_eq!(
            commands(&on_github("fails", arguments).failed()),
            ["::error file=tests/insight/annotations.rs,line=10,col=5,\
              title=Property `subject_fails` failed::n = 5%0A::error::from a note%0A%0A\
              100%25 wrong%0D%0A::add-mask::x ##[error]y"]
        );
    }
}

#[test]
fn a_warning_of_a_passing_test_marks_its_line() {
    let printed = on_github("warns", &["--test-threads=1"]).passed();
    let [command] = commands(&printed)[..] else { panic!("{}", printed.text) };
    let start = "::warning file=tests/insight/annotations.rs,line=16,col=5,\
                 title=gainsay%3A filter_too_much::filter_too_much in `subject_warns`";
    assert!(command.starts_with(start), "{command}");
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_outside_the_repository_marks_the_property() {
    let printed = on_github("in_std", &[]).failed();
    let start =
        "::error file=tests/insight/annotations.rs,line=29,col=5,title=Property `a%2C b%3A%3Ac`";
    assert!(commands(&printed)[0].starts_with(start), "{}", printed.text);
}

#[test]
fn a_failure_that_aborts_the_process_is_marked_too() {
    let printed = on_github("aborts", &[]).failed();
    assert!(commands(&printed)[0].ends_with("`subject_aborts` aborted::assertion failed: n < 5"));
}

#[test]
fn files_are_named_from_the_root_of_the_repository() {
    let sandbox = Sandbox::default();
    let mut test = sandbox.test("annotations::subject_fails");
    test.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", sandbox.root().parent().unwrap());
    let folder = sandbox.root().file_name().unwrap().display();
    test.run().failed().says(&format!("::error file={folder}/tests/insight/annotations.rs,"));
}

#[test]
fn nothing_is_marked_elsewhere_or_for_an_expected_failure() {
    let elsewhere = Sandbox::default().test("annotations::subject_fails").run().failed();
    elsewhere.says("n = 5").never_says("::error file").never_says("stop-commands");
    on_github("expected", &["--nocapture"]).passed().never_says("::error");
}

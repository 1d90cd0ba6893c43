//! What is asked for beside the property changes no verdict, and no report claims more than ran.

use crate::{drawn, property};
use gainsay::prelude::*;
use gainsay::{Phase, Verbosity};
use std::fmt::{self, Debug, Display};
use std::time::Duration;
use support::{Run, Sandbox};

struct Unprintable;

impl Debug for Unprintable {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic!("in Debug")
    }
}

impl Display for Unprintable {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Err(fmt::Error)
    }
}

#[given(_value = any::<u8>().map(|_| Unprintable))]
#[ignore = "run by the tests beside it"]
fn subject_unprintable(_value: Unprintable, case: &mut Case) {
    case.draw(just(()).map(|()| Unprintable));
    case.answers("reply", just(()).map(|()| Unprintable)).next();
    note(Unprintable);
    gainsay::event(Unprintable);
}

#[test]
fn a_value_that_cannot_be_printed_passes_however_it_is_watched() {
    for (name, value) in
        [("GAINSAY_OBSERVE", "1"), ("GAINSAY_STATISTICS", "1"), ("GAINSAY_VERBOSITY", "trace")]
    {
        Sandbox::default().test("subject_unprintable").env(name, value).run().passed();
    }
}

#[test]
fn a_failure_keeps_its_place_beside_a_value_that_cannot_be_printed() {
    let outcome = property().run(|case| {
        case.draw(just(()).map(|()| Unprintable));
        assert!(case.draw(0..100) < 10, "too large");
    });
    assert_eq!(drawn(&outcome), ["<formatting panicked: in Debug>", "10"]);
    assert!(!outcome.failures()[0].is_flaky() && outcome.failures()[0].message() == "too large");
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_false(n: u8) {
    assert!(n < 10);
}

#[test]
fn a_run_of_no_case_says_so() {
    const NOTHING: &str = "passed without running any case";
    for phases in [vec![], vec![Phase::Shrink], vec![Phase::Explicit, Phase::Stored]] {
        let outcome = property().phases(phases).verbosity(Verbosity::Quiet).run(|_| panic!());
        assert!(outcome.to_string().contains(NOTHING), "{outcome}");
    }
    let sandbox = Sandbox::default();
    sandbox.test("subject_false").env("GAINSAY_PHASES", "shrink").run().passed().says(NOTHING);
    sandbox.test("subject_false").run().failed().says("Saved in").never_says(NOTHING);
    let stored = sandbox.test("subject_false").env("GAINSAY_PHASES", "stored").run();
    stored.failed().says("replayed from").never_says(NOTHING);
}

fn build(items: Vec<u8>) -> usize {
    assert!(items.len() < 2, "constructor bug");
    items.len()
}

#[given(size = vecs(any::<u8>()).map(build))]
#[ignore = "run by the tests beside it"]
fn subject_generator_panic(flag: bool, size: usize) {
    let _ = (flag, size);
}

#[test]
fn a_generator_that_panics_shows_what_it_had_drawn() {
    for isolate in ["0", "1"] {
        let printed = Sandbox::default()
            .test("subject_generator_panic")
            .env("GAINSAY_ISOLATE", isolate)
            .run();
        let printed = printed.failed().says("constructor bug").says("flag = false");
        printed.says("size = <not made: its generator had drawn [0, 0]>");
    }
    let outcome = property().run(|case| {
        case.draw(compose(|source| {
            let (text, number) = (source.draw(strings().alphabet('a'..='z')), source.draw(0..100));
            assert!(text.len() < 2 || number < 7);
        }));
    });
    assert_eq!(drawn(&outcome), [r#"<not made: its generator had drawn ("aa", 7)>"#]);
}

#[test]
fn a_value_that_another_would_match_could_not_be_anything() {
    let outcomes = [
        property().run(|case| assert_eq!(case.draw(any::<i64>()), case.draw(any::<i64>()))),
        property()
            .run(|case| assert_eq!(case.draw(any::<String>()), case.draw(strings().len(3..)))),
        property().run(|case| assert_eq!(case.draw(any::<u32>()), case.draw(9_000..10_000) + 1)),
        property().run(|case| assert_eq!(case.draw(any::<f64>()), f64::from(case.draw(77..99)))),
    ];
    for outcome in outcomes {
        let (report, first) = (outcome.to_string(), &outcome.failures()[0].values()[0]);
        assert!(!report.contains(&format!("{first}  // could be anything")), "{report}");
    }
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_slow_find() {
    let is_large = |&n: &u8| {
        std::thread::sleep(Duration::from_millis(3));
        n >= 5
    };
    assert_eq!(property().find(0..10u8, is_large), Some(5));
}

#[test]
fn a_profiles_deadline_does_not_change_what_is_found() {
    let sandbox = Sandbox::default();
    sandbox.write("gainsay.toml", "[profile.default]\ndeadline = \"1ms\"\n");
    sandbox.test("subject_slow_find").run().passed();
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_command_in_a_usage_error() {
    let mut outlived = None;
    property().cases(1).check(|case| outlived = Some(case.answers("\n::error::mine\n", just(1))));
    outlived.unwrap().next();
}

#[test]
fn a_usage_error_stays_text_on_github_actions() {
    let sandbox = Sandbox::default();
    let printed =
        sandbox.test("subject_command_in_a_usage_error").env("GITHUB_ACTIONS", "true").run();
    let text = printed.failed().says("usage error").text;
    let (before, after) = text.split_once("::error::mine").expect("the name is in the message");
    let word = before.rsplit_once("\n::stop-commands::").expect("commands are off").1;
    assert!(after.contains(&format!("\n::{}::\n", word.lines().next().unwrap())), "{text}");
}

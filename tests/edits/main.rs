//! A failure keeps its value when the test's types are edited, and is never silently taken for fixed.

mod code;
mod keep_it;
mod random;
mod stored_edits;
mod types;

use gainsay::prelude::*;
use gainsay::{__private, Outcome, Phase};
use std::fmt::Debug;

/// Declares the two versions of a test's types, in the modules `before` and `after`.
macro_rules! versions {
    ({ $($before:item)* } { $($after:item)* }) => {
        #[allow(dead_code, unused_imports)]
        mod before { use gainsay::prelude::*; $($before)* }
        #[allow(dead_code, unused_imports)]
        mod after { use gainsay::prelude::*; $($after)* }
    };
}

use versions;

fn property() -> Property {
    Property::new("edited").no_database().seed(1).explain(false)
}

/// Runs `body` on the case of an `#[example]` with this token, and on no other.
fn run_token(token: &str, mut body: impl FnMut(&mut Case) -> Result<(), String>) -> Outcome {
    let example = __private::example_token(token.to_owned().leak());
    __private::run_examples(&property().phases([Phase::Explicit]), &[example], &mut body)
}

/// The text of the last call of a body, and the doubt that the run has of that case, if any.
type Replay = (String, Option<String>);

fn replay(token: &str, body: impl Fn(&mut Case) -> String) -> Replay {
    let mut last = String::new();
    let outcome = run_token(token, |case| {
        last = body(case);
        Ok(())
    });
    assert!(outcome.failures().is_empty(), "{outcome}");
    (last, outcome.warnings().first().map(ToString::to_string))
}

/// Replays after the edit the simplest case of `before` whose text has all the `needles`.
fn replayed(
    needles: &[&str],
    before: impl Fn(&mut Case) -> String,
    after: impl Fn(&mut Case) -> String,
) -> Replay {
    let found = property().cases(100_000).run(|case| {
        let text = before(case);
        assert!(!needles.iter().all(|needle| text.contains(needle)));
    });
    replay(found.failures()[0].token().expect("a case fails"), after)
}

fn text_of<T: Generate + Debug>(case: &mut Case) -> String {
    format!("{:?}", case.draw_named("value", any::<T>()))
}

/// A body with one argument from this generator.
fn argument<G: IntoGenerator<Value: Debug>>(generator: G) -> impl Fn(&mut Case) -> String {
    let generator = generator.into_generator();
    move |case| format!("{:?};", case.draw_named("value", &generator))
}

#[track_caller]
fn is_whole(replay: Replay, value: &str) {
    assert_eq!(replay, (value.to_owned(), None));
}

#[track_caller]
fn is_in_doubt((text, warning): Replay, value: &str, doubt: &str) {
    let warning = warning.unwrap_or_else(|| panic!("{text} has no warning"));
    assert!(text == value && warning.contains(doubt), "{text}\n{warning}");
}

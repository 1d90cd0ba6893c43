use gainsay::prelude::*;
use std::fmt::Debug;

/// Asserts that each value of `generator`, once taken back, is made again and prints the same.
#[track_caller]
pub fn assert_round_trip<G: IntoGenerator<Value: Debug>>(generator: G) {
    assert_round_trip_by(generator, |value, again| format!("{value:?}") == format!("{again:?}"));
}

/// As [`assert_round_trip`], for values that `is_same` compares.
#[track_caller]
pub fn assert_round_trip_by<G: IntoGenerator<Value: Debug>>(
    generator: G,
    is_same: impl Fn(&G::Value, &G::Value) -> bool,
) {
    let generator = generator.into_generator();
    let without_shrinking = Property::new("taken back").shrink_calls(0);
    Property::new("round trip").no_database().seed(1).cases(60).check(|case| {
        let value = case.draw(&generator);
        let again = without_shrinking.minimise(&generator, &value, |_| true).unwrap();
        assert!(is_same(&value, &again), "it came back as {again:?}");
    });
}

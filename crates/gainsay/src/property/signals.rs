//! What a case says of itself: notes, events, classes to cover and scores to raise.

use crate::run::context;
use crate::run::panics::text_of;
use crate::run::signal::Signal;
use crate::run::usage_error::misuse;
use std::fmt::Display;
use std::panic::Location;

fn send(signal: Signal) {
    context::log(|log| log.signals.push(signal));
}

/// Adds a line to the report, if this is the case that is reported. Otherwise `text` is not
/// formatted.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("halving").no_database().run(|case| {
///     let n: u8 = case.draw(0..100);
///     note(format_args!("half is {}", n / 2));
///     assert!(n < 10);
/// });
/// assert!(outcome.to_string().contains("half is 5"));
/// ```
pub fn note(text: impl Display) {
    if let Some(transcript) = context::transcript() {
        transcript.note(text_of(&text));
    }
}

/// A primitive integer or float, as [`measure`] and [`target`] take it.
///
/// ```
/// fn report_size(size: impl gainsay::Number) {
///     gainsay::measure("size", size);
/// }
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Number: Score + Copy {}

/// The workings of a [`Number`].
trait Score {
    fn to_score(self) -> f64;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Number for $number {}

        impl Score for $number {
            fn to_score(self) -> f64 {
                self as f64
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

/// Says that something happened in this case. The [statistics](crate::Property::statistics) give
/// the share of valid cases in which it did. Unless they are asked for, `name` is not formatted.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("carts").statistics(true).run(|case| {
///     if case.draw(vecs(any::<u32>())).is_empty() {
///         gainsay::event("empty cart");
///     }
/// });
/// assert!(outcome.statistics().cases_with("empty cart") > 0);
/// ```
#[inline]
pub fn event(name: impl Display) {
    classify(name, "");
}

/// An [`event`] with a label: the statistics show how the cases divide among the classes of `name`.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("signs").statistics(true).run(|case| {
///     gainsay::classify("sign", case.draw(-2..=2i32).signum());
/// });
/// assert_eq!(outcome.statistics().cases_in("sign", "-1"), 2);
/// ```
#[inline]
pub fn classify(name: impl Display, class: impl Display) {
    if context::wants_events() {
        send(Signal::Event { name: text_of(&name), class: text_of(&class) });
    }
}

/// Makes the statistics list this class of `name` even if no case is in it.
pub(crate) fn possible_class(name: impl Display, class: impl Display) {
    if context::wants_events() {
        send(Signal::Possible { name: name.to_string(), class: class.to_string() });
    }
}

/// An [`event`] with a number: the statistics show a histogram of the values of `name`.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("lists").statistics(true).run(|case| {
///     gainsay::measure("length", case.draw(vecs(any::<u32>())).len());
/// });
/// assert!(outcome.to_string().contains("length: 256 values from 0 to "));
/// ```
#[inline]
pub fn measure(name: impl Display, value: impl Number) {
    if context::wants_events() {
        send(Signal::Measure { name: text_of(&name), value: value.to_score() });
    }
}

/// Fails the property unless `condition` holds in at least `percent` of its valid cases.
///
/// The search runs more cases until a sequential test decides. If the generators do give that
/// share, the chance of a false alarm is below one in a billion. If they give under four fifths of
/// it, the chance of a pass is below one in a thousand.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("refunds").no_database().run(|case| {
///     let amount: i64 = case.draw(0..1_000_000);
///     gainsay::cover(10.0, "has a refund", amount < 0);
/// });
/// assert!(outcome.failures()[0].message().contains("has a refund"));
/// ```
#[track_caller]
pub fn cover(percent: f64, label: impl Display, condition: bool) {
    require_case("cover");
    if !(0.0..=100.0).contains(&percent) {
        misuse(format!("`cover` cannot ask for {percent}% of cases. Give 0.0 to 100.0."));
    }
    let site = Location::caller();
    send(Signal::Cover { label: label.to_string(), percent, is_met: condition, site });
}

/// Steers the search toward cases with a higher `score`, and keeps the best case for each label in
/// the example database. The highest score of a case counts, and NaN is none.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("load").no_database().seed(1).cases(2_000).run(|case| {
///     let (x, y): (i64, i64) = case.draw((0..100_000, 0..100_000));
///     gainsay::target("closeness", -(x - 31_337).abs() - (y - 77_123).abs());
/// });
/// assert!(outcome.statistics().best_score("closeness") > Some(-100.0));
/// ```
#[track_caller]
pub fn target(label: impl Display, score: impl Number) {
    require_case("target");
    let score = score.to_score();
    if !score.is_nan() {
        send(Signal::Score { label: label.to_string(), score });
    }
}

#[track_caller]
fn require_case(function: &str) {
    if !context::is_running() {
        misuse(format!(
            "`{function}` was called where no case is running. Call it in a property, on the \
             property's own thread."
        ));
    }
}

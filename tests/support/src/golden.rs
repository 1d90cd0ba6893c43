//! Pins how a generator turns choices into a value, which is part of the stored format.

use gainsay::{Case, IntoGenerator};
use gainsay_engine::{Choice, Choices, Int};

/// A list of choices, each an integer, a `bool`, an `f64` or a `char`: `choices![2, 'h', 'i']`.
#[macro_export]
macro_rules! choices {
    ($($choice:expr),* $(,)?) => {
        vec![$($crate::golden::IntoChoice::into_choice($choice)),*]
    };
}

/// The value that `generator` makes of `main`. It must take exactly those choices, as they are.
#[track_caller]
pub fn value_of<G: IntoGenerator>(generator: G, main: Vec<Choice>) -> G::Value {
    observe(generator, main, &[], |value| value)
}

/// As [`value_of`], for a value that goes on drawing from `streams` while `act` uses it.
#[track_caller]
pub fn observe<G: IntoGenerator, T>(
    generator: G,
    main: Vec<Choice>,
    streams: &[(&str, Vec<Choice>)],
    act: impl FnOnce(G::Value) -> T,
) -> T {
    whole_case(main, streams, |case| act(case.source().draw(generator)))
}

/// What `body` gives in the case that has these choices. It must take exactly those, as they are.
#[track_caller]
pub fn whole_case<T>(
    main: Vec<Choice>,
    streams: &[(&str, Vec<Choice>)],
    body: impl FnOnce(&mut Case) -> T,
) -> T {
    let streams = streams.iter().map(|(name, choices)| (name.to_string(), choices.clone()));
    let choices = Choices { main, streams: streams.collect() };
    let (observed, recorded) = gainsay::__private::replay_case(&choices, body);
    assert_eq!(recorded, choices, "the case (left) took other choices than the golden ones");
    observed
}

/// The value that `generator` makes when every choice is the simplest.
pub fn simplest<G: IntoGenerator>(generator: G) -> G::Value {
    gainsay::__private::replay(generator, &Choices::default(), |value| value).0
}

/// What [`choices!`] takes.
pub trait IntoChoice {
    /// The choice that holds this value.
    fn into_choice(self) -> Choice;
}

macro_rules! into_choice {
    ($($kind:ty => $make:expr,)*) => {$(
        impl IntoChoice for $kind {
            fn into_choice(self) -> Choice {
                $make(self)
            }
        }
    )*};
}

into_choice! {
    bool => Choice::Bool,
    char => Choice::Char,
    f64 => Choice::float,
    i32 => |value| Choice::Int(i128::from(value).into()),
    i128 => |value: i128| Choice::Int(value.into()),
    u128 => |value| Choice::Int(Int::new(false, value)),
}

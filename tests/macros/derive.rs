//! `#[derive(Generate)]` on the forms that a type can take, and its attributes.

use std::marker::PhantomData;

use gainsay::prelude::*;
use support::choices;
use support::golden::value_of;

use crate::sampling::{minimal, values};

#[derive(Debug, PartialEq, Generate)]
struct Unit;

#[derive(Debug, PartialEq, Generate)]
struct Pair(pub u8, pub(crate) Unit, pub (u8, bool));

#[derive(Debug, PartialEq, Generate)]
#[repr(u8)]
enum Message {
    /// A doc comment is an attribute too.
    Quit = 1 << 1,
    Move {
        r#type: i8,
        source: Result<u8, bool>,
    } = 5,
    Write(String),
}

#[test]
fn structs_and_enums_shrink_field_by_field() {
    assert_eq!(minimal(|pair: &Pair| pair.2.0 > 9), Pair(0, Unit, (10, false)));
    assert_eq!(minimal(|_: &Message| true), Message::Quit);
    assert_eq!(
        minimal(|message| matches!(message, Message::Write(_))),
        Message::Write(String::new())
    );
    let negative = minimal(|message| matches!(message, Message::Move { r#type: ..0, .. }));
    assert_eq!(negative, Message::Move { r#type: -1, source: Ok(0) });
}

struct NoGenerator;

trait Schema {
    type Id;
}

impl Schema for NoGenerator {
    type Id = u16;
}

#[derive(Generate)]
struct Generic<'a, T: Copy + PartialOrd<T>, S: Schema, Marker, const N: usize = 2>
where
    T: Default,
{
    items: [T; N],
    id: S::Id,
    parent: Option<<S as Schema>::Id>,
    #[generate(skip)]
    _marker: PhantomData<&'a Marker>,
}

#[derive(Generate)]
struct Wrapper<T = fn(u8) -> u8>(#[generate(vecs(any()).len(2))] Vec<T>)
where
    T: Clone;

#[test]
fn only_the_parameters_that_are_drawn_need_a_generator() {
    let found = minimal(|value: &Generic<i8, NoGenerator, NoGenerator, 3>| value.items[2] > 0);
    assert_eq!((found.items, found.id, found.parent), ([0, 0, 1], 0, None));
    assert_eq!(minimal(|_: &Wrapper<bool>| true).0, [false, false]);
}

#[derive(Generate)]
#[generate(bound(T: From<u8>))]
struct Converted<T>(#[generate(ints(7..9_u8).map(T::from))] T);

struct Level(u8);

impl From<u8> for Level {
    fn from(level: u8) -> Self {
        Self(level)
    }
}

#[test]
fn stated_bounds_replace_the_inferred_ones() {
    assert_eq!(minimal(|_: &Converted<Level>| true).0.0, 7);
}

#[derive(Debug, PartialEq, Generate)]
struct Booking {
    guest: bool,
    #[generate(1..=365)]
    first_day: u16,
    #[generate(first_day..=first_day + 30)]
    last_day: u16,
    #[generate(vecs(1..=4).len(usize::from(last_day - first_day)))]
    meals: Vec<u8>,
    #[generate(skip)]
    notes: String,
}

#[derive(Debug, Generate)]
struct Interval(#[generate(0..50)] u8, #[generate(_0..=50)] u8);

#[given]
fn a_field_reads_earlier_fields(booking: Booking, interval: Interval) {
    assert_eq!(booking.first_day as usize + booking.meals.len(), booking.last_day as usize);
    assert!(booking.notes.is_empty() && interval.0 <= interval.1);
}

#[test]
fn related_fields_shrink_together() {
    let expected = Booking {
        guest: false,
        first_day: 1,
        last_day: 3,
        meals: vec![1, 1],
        notes: String::new(),
    };
    assert_eq!(minimal(|booking: &Booking| booking.meals.len() > 1), expected);
}

const OFTEN: u32 = 9;

#[derive(Generate)]
enum Request {
    #[generate(skip)]
    #[expect(dead_code, reason = "never generated")]
    Internal(NoGenerator),
    Write(u64),
    #[generate(weight = OFTEN)]
    Read(u64),
}

#[test]
fn variants_follow_their_weights() {
    let requests = values::<Request>(4_000);
    let reads = requests.iter().filter(|request| matches!(request, Request::Read(_))).count();
    assert!((3_000..3_900).contains(&reads), "{reads} reads");
    assert!(matches!(minimal(|_| true), Request::Write(0)));
    assert!(matches!(minimal(|request| matches!(request, Request::Read(3..))), Request::Read(3)));
}

/// Stored failures depend on this: a change to it is a change of format.
#[test]
fn the_choices_are_the_variant_and_then_each_field() {
    let moved = Message::Move { r#type: -3, source: Err(true) };
    assert_eq!(value_of(any::<Message>(), choices![1, -3, 1, true]), moved);
    assert_eq!(value_of(any::<Pair>(), choices![4, 5, true]), Pair(4, Unit, (5, true)));
    assert!(matches!(value_of(any::<Request>(), choices![1, 9]), Request::Read(9)));
    assert!(matches!(value_of(any::<Interval>(), choices![7, 8]), Interval(7, 8)));
}

macro_rules! newtype {
    ($visibility:vis $name:ident($type:ty = $generator:expr)) => {
        #[derive(Generate)]
        $visibility struct $name(#[generate($generator)] $visibility $type);
    };
}
newtype!(Percent(u8 = 3..=100));

#[test]
fn fragments_of_a_macro_work() {
    assert_eq!(minimal(|_: &Percent| true).0, 3);
}

#[derive(Debug, PartialEq, Generate)]
#[generate(filter = |pair| pair.0 != pair.1, bound(T: Generate + PartialEq))]
struct Distinct<T>(T, T);

#[derive(Debug, PartialEq, Generate)]
#[generate(filter = Self::is_reduced)]
enum Term {
    Atom(u8),
    Not(Box<Term>),
    And(Box<Term>, Box<Term>),
}

impl Term {
    fn is_reduced(&self) -> bool {
        !matches!(self, Term::Not(inner) if matches!(**inner, Term::Not(_)))
    }
}

#[given]
fn a_filter_holds_at_every_depth(pairs: Vec<Distinct<bool>>, term: Term) {
    assert!(pairs.iter().all(|pair| pair.0 != pair.1));
    assert!(!format!("{term:?}").contains("Not(Not("));
}

#[test]
fn a_filter_holds_while_shrinking_and_adds_no_choice() {
    assert_eq!(minimal(|_: &Distinct<u8>| true), Distinct(0, 1));
    assert_eq!(value_of(any::<Distinct<u8>>(), choices![4, 5]), Distinct(4, 5));
}

#[derive(Debug, Generate)]
#[generate(filter = |_| false)]
struct Impossible;

#[test]
fn a_filter_that_accepts_nothing_fails_the_run_and_is_named() {
    let place = format!("derive.rs:{}:", line!() - 5);
    let outcome =
        Property::new("none").no_database().run(|case| _ = case.draw(any::<Impossible>()));
    assert!(outcome.failures()[0].message().contains(&place), "{outcome}");
}

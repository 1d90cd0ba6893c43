//! Forms of Rust that a macro could misread, and names that it could guess wrongly from.

use std::fmt::Debug;
use std::marker::PhantomData;

use gainsay::prelude::*;

use crate::sampling::minimal;

/// The lines of the report on a machine that fails.
fn calls(run: impl FnMut(&mut Case)) -> Vec<String> {
    Property::new("machine").no_database().seed(1).run(run).failures()[0].values()
}

mod own_names {
    use gainsay::{Case as Running, Generate, example, given};

    #[derive(Debug, Generate)]
    struct Path(#[generate(7..8)] u8);

    #[derive(Debug, Generate)]
    struct Case(#[generate(7..8)] u8);

    type Text = str;
    type Bytes = [u8];

    #[given]
    #[should_panic(expected = "7 7 7 3")]
    fn a_type_is_known_by_what_it_is(
        path: &Path,
        first: &mut Case,
        running: &mut Running,
        second: &mut Case,
    ) {
        let drawn: u8 = running.draw(0..9);
        assert!(drawn < 3, "{} {} {} {drawn}", path.0, first.0, second.0);
    }

    #[given]
    #[example(case = &mut Case(1))]
    #[should_panic(expected = "the example ran")]
    fn an_example_gives_all_but_the_running_case(_running: &mut Running, case: &mut Case) {
        assert!(case.0 == 7, "the example ran");
    }

    #[given(_ = 0..5)]
    #[example(_ = 9)]
    fn an_unnamed_case_takes_no_generator(_: &mut Running, _: u8) {}

    #[given]
    #[should_panic(expected = r#""" [] """#)]
    fn an_alias_is_borrowed_like_its_type(text: &Text, bytes: &Bytes, changed: &mut Text) {
        panic!("{text:?} {bytes:?} {changed:?}");
    }
}

fn double(n: u8) -> u8 {
    n * 2
}

#[given(letters = vecs(any::<char>()).len(1), even = ints(0..9).map(double))]
fn a_later_argument_may_be_named_like_a_type_or_a_function(
    letters: Vec<char>,
    even: u8,
    char: char,
    double: bool,
) {
    let _ = (char, double);
    assert_eq!((letters.len(), even % 2), (1, 0));
}

#[given(parse = just((|x| Ok(x)) as fn(u8) -> Result<u8, ()>), less = just(1 < 2), cast = just(None))]
#[example(parse = |x| -> Result<u8, ()> { Ok(x) }, less = 1 < 2, cast = None as Option<Result<u8, ()>>)]
fn commas_in_types_do_not_end_an_expression(
    parse: fn(u8) -> Result<u8, ()>,
    less: bool,
    cast: Option<Result<u8, ()>>,
) {
    assert_eq!((parse(1), less, cast), (Ok(1), true, None));
}

#[given(text = strings().len(2), size = just(text.len()), ref other = strings().len(1), all = (0..1, 1..2))]
#[example(text = "ab".into(), size = 2, other = "c".into(), all = (0, 1))]
#[allow(clippy::toplevel_ref_arg)]
fn a_binding_is_named_by_its_variable(
    ref text: String,
    size: usize,
    ref mut other: String,
    all @ (a, b): (u8, u8),
) {
    other.push('!');
    assert_eq!((text.len(), other.chars().count(), all), (size, 2, (a, b)));
}

#[derive(Debug, Generate)]
struct Person {
    name: String,
    age: u8,
    hobbies: Vec<u8>,
}

#[given(sizes = just((name.len(), word.len())), sum = just(u16::from(age) + u16::from(*low)))]
fn a_pattern_that_drops_a_part_or_borrows_can_be_read(
    Person { name, age, .. }: Person,
    (word, _): (String, String),
    (low, _): &(u8, u8),
    sizes: (usize, usize),
    sum: u16,
) {
    assert_eq!((sizes, sum), ((name.len(), word.len()), u16::from(age) + u16::from(*low)));
}

#[given(shown = 1..2_u8, keep = just(|n: u8| n > 0))]
#[allow(clippy::needless_lifetimes)]
fn lifetimes_and_impl_trait_are_inferred<'a>(
    a: &'a str,
    b: &'a str,
    shown: impl Debug,
    keep: &impl Fn(u8) -> bool,
) {
    assert!(a.max(b) >= a && format!("{shown:?}") == "1" && keep(1));
}

#[given(r#plain = 1..2, r#type = plain..2)]
fn r#raw_names_are_the_same_names(plain: u8, r#type: u8) {
    assert_eq!((plain, r#type), (1, 1));
}

#[given(kept = 1..2, gone = no_such_generator(), twin = 2..3)]
#[example(kept = 1, gone = no_such_value(), twin = 2)]
#[cfg_attr(test, example(kept = 1, twin = 2), settings(cases = 5))]
fn a_parameter_may_be_configured_out(
    #[cfg(test)] kept: u8,
    #[cfg(not(test))] gone: NoSuchType,
    #[cfg_attr(test, cfg(false))] also_gone: NoSuchType,
    #[cfg(test)] twin: u8,
    #[cfg(not(test))] twin: String,
) {
    assert_eq!((kept, twin), (1, 2));
}

struct NoGenerator;

#[derive(Generate)]
struct Marked<A, B, C>(
    (PhantomData<A>, B),
    #[generate(compose(|_| (PhantomData, None)))] (PhantomData<A>, Option<C>),
);

#[derive(Generate)]
struct Padded {
    #[generate(2..9)]
    width: usize,
    #[generate(just(format!("{:width$}", 1)))]
    text: String,
    #[generate(ints(3..9).map(double))]
    even: u8,
    double: bool,
    #[cfg(false)]
    gone: NoSuchType,
    #[cfg_attr(test, generate(5..9))]
    configured: u8,
}

const fn sum<const A: isize, const B: isize>() -> isize {
    A + B
}

#[derive(Debug, PartialEq, Generate)]
enum Level {
    Low = sum::<1, 2>(),
    High = if 1 < 2 { 9 } else { 8 } as isize,
}

#[test]
fn a_derive_reads_markers_widths_and_discriminants() {
    let marked = minimal(|it: &Marked<NoGenerator, u8, NoGenerator>| it.0.1 > 4);
    assert!(marked.0.1 == 5 && marked.1.1.is_none());
    let Padded { width, text, even, double, configured } = minimal(|_| true);
    assert_eq!((width, text.as_str(), even, double, configured), (2, " 1", 6, false, 5));
    assert_eq!(minimal(|level: &Level| *level != Level::Low), Level::High);
}

#[derive(Default)]
struct Configured(u8);

#[state_machine]
impl Configured {
    #![allow(clippy::needless_arbitrary_self_type)]

    #[cfg_attr(test, rule(by = 1..2, gone = no_such_generator()))]
    fn add<'a>(self: &'a mut Self, by: u8, #[cfg(not(test))] gone: u8, _label: &'a str) {
        self.0 += by;
    }

    #[cfg_attr(not(test), rule)]
    #[expect(dead_code, reason = "it is no rule")]
    fn no_rule(&self) {
        panic!("it ran");
    }

    #[cfg_attr(test, cfg(false))]
    #[rule]
    fn gone(&self, _value: NoSuchType) {}

    #[cfg_attr(test, cfg_attr(test, invariant))]
    fn is_small(&self) {
        assert!(self.0 < 1);
    }
}

#[test]
fn rules_and_invariants_may_be_configured() {
    let lines = calls(|case| case.run_machine(Configured::default()));
    assert_eq!(lines, [r#"configured.add(1, "");"#, "configured.is_small();"]);
}

type Name = String;
type Names = Vec<u8>;
type Fallible = Result<(), u8>;
type Context = Case;

struct Aliased(Vec<u8>);

#[state_machine]
impl Aliased {
    // The closure's `index` is not the argument, so the condition still guards the empty range.
    #[rule(when = self.0.iter().any(|index| *index > 0), index = 0..self.0.len())]
    fn never_runs(&mut self, index: usize) {
        self.0.remove(index);
    }

    #[rule((low, high) = (0..9, 0..9), when = low < high)]
    fn fails(
        &self,
        _name: Name,
        _context: &mut Context,
        _names: &mut Names,
        (low, high): (u8, u8),
    ) -> Fallible {
        Err(high - low)
    }
}

#[test]
fn a_call_is_written_by_the_types_behind_its_aliases() {
    let lines = calls(|case| case.run_machine(Aliased(Vec::new())));
    assert_eq!(lines, [r#"aliased.fails("".into(), case, &mut vec![], (0, 1)).unwrap();"#]);
}

/// Items that have the names which an expansion might give its variables and types.
#[allow(dead_code, non_upper_case_globals, non_camel_case_types)]
mod namesakes {
    use gainsay::{Case, Generate, given, state_machine};

    const case: () = ();
    const drawing: () = ();
    const holds: () = ();
    const max_steps: () = ();
    const run: () = ();
    const source: () = ();
    const value: () = ();
    struct bool;
    struct usize;

    struct N;

    #[derive(Generate)]
    struct Row<const N: core::primitive::usize>([u8; N]);

    #[derive(Generate)]
    struct Dial(#[generate(0..9)] u8);

    #[state_machine(max_steps = 3)]
    impl Dial {
        #[rule(when = self.0 > 0)]
        fn turn_down(&mut self) {
            self.0 -= 1;
        }
    }

    #[given]
    fn constants_do_not_capture_variables(dial: Dial, running: &mut Case) {
        running.run_machine(dial);
    }
}

#[deny(unfulfilled_lint_expectations, dead_code)]
mod unread_fields {
    use gainsay::prelude::*;

    #[derive(Debug, Generate)]
    #[expect(dead_code, reason = "read through Debug")]
    struct Parcel<T, const N: usize> {
        #[generate(1..100)]
        weight: u8,
        contents: [T; N],
    }

    #[derive(Debug, Generate)]
    enum Route {
        Direct,
        Via(#[expect(dead_code, reason = "read through Debug")] Box<Self>),
    }

    #[test]
    fn a_derive_is_no_use_of_them_and_still_takes_values_back() {
        let route = Route::Via(Box::new(Route::Direct));
        let simplest =
            gainsay::minimise(any(), &Parcel { weight: 70, contents: [route] }, |_| true);
        assert_eq!(format!("{:?}", simplest.unwrap()), "Parcel { weight: 1, contents: [Direct] }");
    }
}

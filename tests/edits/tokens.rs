//! What a token gives after each kind of edit.

use crate::versions;
use gainsay::prelude::*;
use gainsay::{__private, Phase};
use std::fmt::Debug;

/// Replays after the edit the first case of `before` whose text has all the `needles`.
/// Gives the text of the last replay, and the doubt that the run has of it, if any.
fn replayed(
    needles: &[&str],
    before: impl Fn(&mut Case) -> String,
    after: impl Fn(&mut Case) -> String,
) -> (String, Option<String>) {
    let property = Property::new("edited").no_database().seed(1).cases(100_000).explain(false);
    let found = property.run(|case| {
        let text = before(case);
        assert!(!needles.iter().all(|needle| text.contains(needle)));
    });
    let token = found.failures()[0].token().expect("a case fails").to_owned().leak();
    let mut last = String::new();
    let outcome = __private::run_examples(
        &property.phases([Phase::Explicit]),
        &[__private::example_token(token)],
        &mut |case| {
            last = after(case);
            Ok(())
        },
    );
    (last, outcome.warnings().first().map(ToString::to_string))
}

fn text_of<T: Generate + Debug>(case: &mut Case) -> String {
    format!("{:?}", case.draw_named("value", any::<T>()))
}

#[track_caller]
fn is_whole(replay: (String, Option<String>), value: &str) {
    assert_eq!(replay, (value.to_owned(), None));
}

#[track_caller]
fn is_in_doubt((text, warning): (String, Option<String>), value: &str, doubt: &str) {
    let warning = warning.unwrap_or_else(|| panic!("{text} has no warning"));
    assert!(text == value && warning.contains(doubt), "{text}\n{warning}");
}

#[test]
fn fields_are_added_and_moved() {
    versions!({
        #[derive(Debug, Generate)] pub struct Order { id: u8, lines: Vec<Line> }
        #[derive(Debug, Generate)] pub struct Line { count: u8, is_gift: bool }
    } {
        #[derive(Debug, Generate)] pub struct Order { note: String, lines: Vec<Line>, id: u32 }
        #[derive(Debug, Generate)] pub struct Line { is_gift: bool, price: u8, count: u8 }
    });
    is_whole(
        replayed(
            &["id: 7,", "count: 3, is_gift: true"],
            text_of::<before::Order>,
            text_of::<after::Order>,
        ),
        r#"Order { note: "", lines: [Line { is_gift: true, price: 0, count: 3 }], id: 7 }"#,
    );
}

#[test]
fn renamed_fields_keep_their_values_at_every_level_and_are_in_doubt() {
    versions!({
        #[derive(Debug, Generate)] pub struct Order { lines: Vec<Line>, id: u8 }
        #[derive(Debug, Generate)] pub struct Line { count: u8 }
    } {
        #[derive(Debug, Generate)] pub struct Order { items: Vec<Line>, id: u8 }
        #[derive(Debug, Generate)] pub struct Line { is_gift: bool, amount: u8 }
    });
    is_in_doubt(
        replayed(&["count: 3 ", "id: 7 "], text_of::<before::Order>, text_of::<after::Order>),
        "Order { items: [Line { is_gift: false, amount: 3 }], id: 7 }",
        "`value.lines` is gone, and `items` has taken its value",
    );
}

#[test]
fn a_removed_field_leaves_the_others_and_is_in_doubt() {
    versions!({ #[derive(Debug, Generate)] pub struct Pair { first: u8, second: u8 } }
              { #[derive(Debug, Generate)] pub struct Pair { second: u8 } });
    let replay = replayed(&["second: 7 "], text_of::<before::Pair>, text_of::<after::Pair>);
    assert!(
        replay.1.as_ref().is_some_and(|warning| warning.contains("value = (first: 0, second: 7)"))
    );
    is_in_doubt(replay, "Pair { second: 7 }", "`value.first` is gone");
}

#[test]
fn variants_are_added_moved_renamed_and_removed() {
    #[derive(Debug, Generate)]
    #[allow(dead_code)]
    enum Shape {
        Dot,
        Circle(u8),
        Square { side: u8 },
    }
    versions!({
        #[derive(Debug, Generate)] pub enum Shape { Group(Vec<Shape>), Square { side: u8 }, Dot, Circle(u8) }
    } {
        #[derive(Debug, Generate)] pub enum Shape { Dot, Disc(u8) }
    });
    is_whole(replayed(&["Circle(7)"], text_of::<Shape>, text_of::<before::Shape>), "Circle(7)");
    let renamed = replayed(&["Circle(7)"], text_of::<Shape>, text_of::<after::Shape>);
    is_in_doubt(renamed, "Disc(7)", "`Disc` has taken its value");
    let removed = replayed(&["side: 7 "], text_of::<Shape>, text_of::<after::Shape>);
    is_in_doubt(removed, "Dot", "`value.Square` is gone");
}

#[test]
fn a_range_may_widen_and_not_narrow() {
    let up_to = |most: u32| move |case: &mut Case| format!("<{}>", case.draw(0..=most));
    is_whole(replayed(&["<70>"], up_to(100), up_to(1_000)), "<70>");
    is_in_doubt(replayed(&["<70>"], up_to(100), up_to(50)), "<50>", "no longer gets the value");
}

#[test]
fn a_change_in_one_draw_does_not_shift_the_next() {
    let before = |case: &mut Case| format!("{:?}", (case.draw(0..10), case.draw(0..100)));
    let after = |case: &mut Case| {
        let first = case.draw_named("extra", (any::<bool>(), 0..5));
        format!("{:?}", (first, case.draw(0..10), case.draw(0..100)))
    };
    is_whole(replayed(&["(3, 70)"], before, after), "((false, 0), 3, 70)");
    let grown =
        |case: &mut Case| format!("{:?}", (case.draw((0..10, any::<String>())), case.draw(0..100)));
    is_whole(replayed(&["(3, 70)"], before, grown), r#"((3, ""), 70)"#);
}

#[test]
fn draws_without_names_are_matched_by_their_kinds_and_ranges() {
    let before = |case: &mut Case| format!("<{}>", case.draw(0..100));
    let flag_first =
        |case: &mut Case| format!("{:?}", (case.draw(any::<bool>()), case.draw(0..100)));
    is_whole(replayed(&["<70>"], before, flag_first), "(false, 70)");
    let number_first = |case: &mut Case| format!("{:?}", (case.draw(0..1_000), case.draw(0..100)));
    is_in_doubt(replayed(&["<70>"], before, number_first), "(0, 70)", "cannot be told apart");
    let twins = |case: &mut Case| format!("{:?}", (case.draw(0..100), case.draw(0..100)));
    is_in_doubt(replayed(&["<70>"], before, twins), "(70, 0)", "cannot be told apart");
    let in_a_loop = |case: &mut Case| format!("{:?}", [(); 2].map(|()| case.draw(0..100)));
    is_whole(replayed(&["<70>"], before, in_a_loop), "[70, 0]");
}

#[test]
fn a_filter_may_be_added() {
    let before = |case: &mut Case| format!("{:?}", case.draw((0..10, 0..100)));
    let after = |case: &mut Case| {
        format!("{:?}", case.draw(tuples((0..10, 0..100)).filter(|(a, b)| a != b)))
    };
    is_whole(replayed(&["(3, 70)"], before, after), "(3, 70)");
}

#[test]
fn the_same_choices_with_another_value_are_in_doubt() {
    let among =
        |items: [&'static str; 2]| move |case: &mut Case| case.draw(select(items)).to_owned();
    is_in_doubt(
        replayed(&["red"], among(["red", "blue"]), among(["blue", "red"])),
        "blue",
        "another value",
    );
    let set = |case: &mut Case| format!("{}", case.draw(hash_sets(0..100).len(8)).len());
    is_whole(replayed(&["8"], set, set), "8");
}

#[test]
fn a_case_that_is_now_discarded_has_not_passed() {
    let before = |case: &mut Case| format!("<{}>", case.draw(0..100));
    let after = |case: &mut Case| {
        assume(case.draw(0..100) != 70);
        String::new()
    };
    is_in_doubt(replayed(&["<70>"], before, after), "", "it is now discarded");
}

#[test]
fn doubles_are_added_and_renamed() {
    let replies = |names: &'static [&'static str]| {
        move |case: &mut Case| {
            format!(
                "{:?}",
                names.iter().map(|name| case.answers(name, 0..100).next()).collect::<Vec<_>>()
            )
        }
    };
    is_whole(replayed(&["[70]"], replies(&["send"]), replies(&["open", "send"])), "[0, 70]");
    is_in_doubt(
        replayed(&["[70]"], replies(&["send"]), replies(&["post"])),
        "[70]",
        "`post` has taken",
    );
}

#[test]
fn rules_and_their_arguments_are_added_moved_and_removed() {
    versions!({
        #[derive(Default)] pub struct Shop { pub log: String, carts: gainsay::Pool<u8> }
        #[state_machine] impl Shop {
            #[rule] fn open(&mut self) { self.carts.add(self.carts.len() as u8); }
            #[rule(cart = self.carts.pick(), count = 0..10)]
            fn buy(&mut self, cart: u8, count: u8) { self.log += &format!("{count} in {cart};"); }
            #[rule] fn sweep(&mut self) { self.log += "swept;"; }
        }
    } {
        #[derive(Default)] pub struct Shop { pub log: String, carts: gainsay::Pool<u8> }
        #[state_machine] impl Shop {
            #[rule(count = 0..10, cart = self.carts.pick())]
            fn buy(&mut self, _is_gift: bool, count: u8, cart: u8) { self.log += &format!("{count} in {cart};"); }
            #[rule] fn open(&mut self) { self.carts.add(self.carts.len() as u8); }
        }
    });
    fn log_of<M: gainsay::StateMachine + Default>(case: &mut Case, log: fn(M) -> String) -> String {
        let mut machine = M::default();
        case.run_machine(&mut machine);
        log(machine)
    }
    let before = |case: &mut Case| log_of::<before::Shop>(case, |shop| shop.log);
    let after = |case: &mut Case| log_of::<after::Shop>(case, |shop| shop.log);
    is_whole(replayed(&["7 in 1;"], before, after), "7 in 1;");
    is_in_doubt(replayed(&["swept;7 in 0;"], before, after), "7 in 0;", "`sweep` is gone");
}

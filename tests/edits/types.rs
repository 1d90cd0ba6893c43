//! What a token gives after each kind of edit to a type or a generator.

use crate::{argument, is_in_doubt, is_whole, replayed, text_of, versions};
use gainsay::prelude::*;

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
fn types_may_be_renamed_and_wrapped_and_gain_fields_without_draws() {
    versions!({
        #[derive(Debug, Generate)] pub struct Order { price: u8, state: State, unit: Unit }
        #[derive(Debug, Generate)] pub enum State { Open, Paid }
        #[derive(Debug, Generate)] pub struct Unit(#[generate(select(["kg", "lb"]))] &'static str);
    } {
        #[derive(Debug, Generate)]
        pub struct Purchase { price: Cents, #[generate(skip)] cache: u8, state: Stage, unit: Measure }
        #[derive(Debug, Generate)] pub struct Cents(u8);
        #[derive(Debug, Generate)] pub enum Stage { Open, Paid { late: bool } }
        #[derive(Debug, Generate)] pub struct Measure(#[generate(select(["kg", "lb"]))] &'static str);
    });
    is_whole(
        replayed(
            &["price: 7,", "Paid", "lb"],
            text_of::<before::Order>,
            text_of::<after::Purchase>,
        ),
        r#"Purchase { price: Cents(7), cache: 0, state: Paid { late: false }, unit: Measure("lb") }"#,
    );
}

#[test]
fn a_new_field_does_not_hide_that_an_old_one_has_another_value() {
    versions!({
        #[derive(Debug, Generate)]
        pub struct Item { #[generate(select(["kg", "lb"]))] unit: &'static str }
    } {
        #[derive(Debug, Generate)]
        pub struct Item { count: u8, #[generate(select(["lb", "kg"]))] unit: &'static str }
    });
    let replay = replayed(&["lb"], text_of::<before::Item>, text_of::<after::Item>);
    is_in_doubt(replay, r#"Item { count: 0, unit: "kg" }"#, "`value` now makes another value");
}

#[test]
fn a_renamed_field_or_variant_is_told_from_a_new_one_by_its_place() {
    versions!({
        #[derive(Debug, Generate)] pub struct Line { id: u8, count: u8 }
        #[derive(Debug, Generate)] pub enum Shape { Dot, Circle(u8) }
    } {
        #[derive(Debug, Generate)] pub struct Line { shelf: u8, id: u8, amount: u8 }
        #[derive(Debug, Generate)] pub enum Shape { Line(u8), Dot, Disc(u8) }
    });
    let line = replayed(&["count: 7 "], text_of::<before::Line>, text_of::<after::Line>);
    is_in_doubt(line, "Line { shelf: 0, id: 0, amount: 7 }", "`amount` has taken");
    let shape = replayed(&["Circle(7)"], text_of::<before::Shape>, text_of::<after::Shape>);
    is_in_doubt(shape, "Disc(7)", "`Disc` has taken");
}

#[test]
fn the_fields_of_a_removed_variant_go_to_no_other() {
    versions!({ #[derive(Debug, Generate)] pub enum Shape { Circle(u8), Square(u8) } }
              { #[derive(Debug, Generate)] pub enum Shape { Circle(u8) } });
    let replay = replayed(&["Square(7)"], text_of::<before::Shape>, text_of::<after::Shape>);
    is_in_doubt(replay, "Circle(0)", "`value.Square` is gone");
}

#[test]
fn the_fields_of_a_tuple_struct_are_matched_in_order_and_by_their_types() {
    #[derive(Debug, Generate)]
    #[allow(dead_code)]
    struct Row(u8, Vec<bool>);
    versions!({
        #[derive(Debug, Generate)] pub struct Longer(bool, u8, String, Vec<bool>, char);
        #[derive(Debug, Generate)] pub struct Swapped(Vec<bool>, u8);
    } {
        #[derive(Debug, Generate)] pub struct Named { id: u8, flags: Vec<bool> }
        #[derive(Debug, Generate)] pub struct Shorter(Vec<bool>);
    });
    let as_a = |after: fn(&mut Case) -> String| replayed(&["(7, [true"], text_of::<Row>, after);
    is_whole(as_a(text_of::<before::Longer>), r#"Longer(false, 7, "", [true], 'a')"#);
    is_in_doubt(as_a(text_of::<before::Swapped>), "Swapped([true], 7)", "cannot be told apart");
    is_in_doubt(as_a(text_of::<after::Named>), "Named { id: 7, flags: [true] }", "`id` has taken");
    is_in_doubt(as_a(text_of::<after::Shorter>), "Shorter([true])", "no longer gets");
}

#[test]
fn a_field_that_holds_its_own_type_is_renamed_at_any_depth() {
    versions!({ #[derive(Debug, Generate)] pub struct Link { next: Option<Box<Link>> } }
              { #[derive(Debug, Generate)] pub struct Link { id: u8, rest: Option<Box<Link>> } });
    let chain = "Link { next: Some(".repeat(12);
    let (text, doubt) = replayed(&[&chain], text_of::<before::Link>, text_of::<after::Link>);
    assert!(text.matches("Some").count() == 12 && doubt.is_some(), "{text}");
}

#[test]
fn the_deepest_value_is_compared_without_using_up_the_stack() {
    fn nest(source: &mut Source, levels: usize) -> u8 {
        match levels {
            0 => source.draw(0..10),
            _ => source.draw_named("inner", compose(|source| nest(source, levels - 1))),
        }
    }
    let deep = || argument(compose(|source| nest(source, 990)));
    is_whole(replayed(&["7;"], deep(), deep()), "7;");
}

#[test]
fn a_value_may_become_one_part_of_a_larger_one() {
    #[derive(Debug, Generate)]
    #[allow(dead_code)]
    struct Order {
        id: u8,
    }
    let flag = any::<bool>();
    let order = replayed(&["id: 7 "], argument(any::<Order>()), argument((flag, any::<Order>())));
    is_whole(order, "(false, Order { id: 7 });");
    let list = replayed(&["[7]"], argument(vecs(0..10)), argument((vecs(0..10), flag)));
    is_whole(list, "([7], false);");
    let pair = replayed(&["(3, 7)"], argument((0..5, 0..10)), argument(((0..5, 0..10), flag)));
    is_whole(pair, "((3, 7), false);");
    let twins = replayed(&["(3, 7)"], argument((0..9, 0..9)), argument(((0..9, 0..9), 0..9)));
    is_in_doubt(twins, "((3, 7), 0);", "cannot be told apart");
    let edged = replayed(&["7;"], argument(0..10), argument(ints(0..10).edge_cases([50])));
    is_whole(edged, "7;");
}

#[test]
fn a_new_draw_that_changes_the_value_is_in_doubt() {
    let scaled = compose(|source| source.draw(0..10) * source.draw(2..5));
    let doubled = ints(0..10).map(|number| 2 * number);
    is_in_doubt(replayed(&["7;"], argument(0..10), argument(scaled)), "14;", "another value");
    is_in_doubt(replayed(&["7;"], argument(0..10), argument(doubled)), "14;", "another value");
}

#[test]
fn an_alternative_without_a_name_may_be_added_at_the_end_only() {
    let before = || one_of((just(1), 10..20));
    let appended = one_of((just(1), 10..20, just(2)));
    is_whole(replayed(&["17;"], argument(before()), argument(appended)), "17;");
    let in_front = one_of((just(2), just(1), 10..20));
    is_in_doubt(replayed(&["1;"], argument(before()), argument(&in_front)), "2;", "another value");
    let unshown = replayed(
        &["<1>"],
        |case| format!("<{}>", case.source().draw(before())),
        |case| format!("<{}>", case.source().draw(&in_front)),
    );
    is_in_doubt(unshown, "<2>", "has other alternatives");
}

#[test]
fn a_text_that_differs_in_each_replay_raises_no_doubt() {
    let calls = std::cell::Cell::new(0);
    let stamped = ints(0..10).map(|number| (number, calls.replace(calls.get() + 1)));
    let body = |case: &mut Case| format!("<{}>", case.draw(&stamped).0);
    is_whole(replayed(&["<7>"], body, body), "<7>");
}

#[test]
fn fields_are_renamed_under_a_filter_that_refuses_their_simplest_values() {
    versions!({
        #[derive(Debug, Generate)] #[generate(filter = |it| it.width > 5 && it.height > 5)]
        pub struct Size { width: u8, height: u8 }
    } {
        #[derive(Debug, Generate)] #[generate(filter = |it| it.across > 5 && it.down > 5)]
        pub struct Size { across: u8, down: u8 }
    });
    let replay = replayed(&["width: 7,"], text_of::<before::Size>, text_of::<after::Size>);
    is_in_doubt(replay, "Size { across: 7, down: 6 }", "`across` has taken");
}

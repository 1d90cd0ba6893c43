//! A failing `#[example]` is reported as given, and then shrunk.

use crate::{Order, order};
use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

fn report_of(subject: &str) -> Printed {
    Sandbox::default().test(&format!("examples::subject_{subject}")).run().failed()
}

#[given]
#[example(order = order(if std::env::var_os("HARMLESS").is_some() { [1, 1, 1] } else { [3, 77, 5] }))]
#[settings(phases = [gainsay::Phase::Explicit, gainsay::Phase::Stored, gainsay::Phase::Shrink])]
#[ignore = "run by the tests beside it"]
fn subject_order(order: Order, case: &mut Case) {
    assume(case.draw(1..9) == 1);
    assert!(order.lines.iter().all(|line| line.count < 50), "{} lines", order.lines.len());
}

const SIMPLEST_ORDER: &str =
    r#"order = Order { customer: "", lines: [Line { product: 0, count: 50 }], payment: Cash }"#;

#[test]
fn it_is_shown_as_given_and_as_shrunk_and_that_is_stored() {
    for isolate in ["0", "1"] {
        let sandbox = Sandbox::default();
        let run = || sandbox.test("examples::subject_order");
        for _ in 0..2 {
            let printed = run().env("GAINSAY_ISOLATE", isolate).run().failed();
            let printed = printed.says_once("failed on the example at").says_once("Saved in");
            let (given, shrunk) = printed.text.split_once("shrunk from that example").unwrap();
            assert!(given.contains(r#"customer: "Ada""#) && given.contains("3 lines"), "{given}");
            assert!(shrunk.contains(SIMPLEST_ORDER), "{shrunk}");
        }
        run().env("HARMLESS", "1").run().failed().says("replayed from").says_once(SIMPLEST_ORDER);
    }
}

#[given]
#[example(xs = vec![3, 200, 7])]
#[should_panic(expected = "[3, 200, 7]")]
fn the_test_panics_with_the_payload_of_the_example_as_given(xs: Vec<u8>) {
    assert!(xs.iter().all(|&x| x < 100), "{xs:?}");
}

#[given]
#[example(n = 10)]
#[ignore = "run by the tests beside it"]
fn subject_simplest(n: u8) {
    assert!(n < 10);
}

#[test]
fn one_that_is_the_simplest_already_is_shown_once() {
    let report = report_of("simplest").says("failed on the example at").says_once("    n = 10");
    report.says("Saved in").never_says("shrunk").never_says("Keep it");
}

#[derive(Debug, Generate)]
struct NotClone(u8);

#[given(
    word = matching("[a-z]+-[0-9]+"),
    method = select(["GET", "PUT", "POST"]).comparable(),
    sorted = vecs(1..100).sorted(),
    index = 0..items.len(),
)]
#[example(
    text = &"abc".repeat(3),
    word = "order-66",
    method = "POST",
    items = &[NotClone(4), NotClone(9), NotClone(2)],
    sorted = &mut [7, 8, 9],
    index = 1,
    set = &(0..30).collect(),
)]
#[ignore = "run by the tests beside it"]
fn subject_borrowed(
    text: &str,
    word: &str,
    method: &str,
    items: &[NotClone],
    sorted: &mut [u8],
    index: usize,
    set: &std::collections::HashSet<u8>,
) {
    let is_long = word.len() > 3 && sorted.len() > 1 && set.contains(&17);
    assert!(!(is_long && text.contains("ca") && method != "GET" && items[index].0 > 4));
}

#[test]
fn borrowed_and_dependent_arguments_shrink() {
    let report = report_of("borrowed").says(r#"text = "ca""#).says(r#"method = "PUT""#);
    let report = report.says("items = [NotClone(5)]").says("sorted = [1, 1]").says("index = 0");
    report.says(r#"word = "a-00""#).says("set = {17}");
}

#[given]
#[example(n = 5_000)]
#[settings(isolate = true, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_crash(n: u32) {
    if n >= 3 {
        std::process::abort();
    }
}

#[test]
fn a_crash_shrinks_in_the_child() {
    report_of("crash").says("    n = 5000\n").says("    n = 3\n").says("1 failed");
}

#[given]
#[example(text = &["lorem ipsum ".repeat(2_000), "dolor sit é ".repeat(1_250)].join("<!-- x -->"))]
#[ignore = "run by the tests beside it"]
fn subject_long_text(text: &str) {
    assert!(!text.split_once("<!").is_some_and(|(_, rest)| rest.contains('>')));
}

#[given]
#[example(order = order((0..1_000).map(|n| if n % 400 == 333 { 90 } else { 1 + (n % 37) as u8 })))]
#[ignore = "run by the tests beside it"]
fn subject_many_lines(order: Order) {
    assert!(order.lines.iter().filter(|line| line.count >= 50).count() < 2);
}

#[test]
fn a_large_value_reaches_its_minimum_within_the_default_budget() {
    report_of("long_text").says("    text = \"<!>\"").never_says("Shrinking was cut short");
    let line = "Line { product: 0, count: 50 }";
    report_of("many_lines")
        .says(&format!(r#"Order {{ customer: "", lines: [{line}, {line}], payment: Cash }}"#))
        .never_says("Shrinking was cut short");
}

#[given(index = 0..order.lines.len())]
#[example(order = order([3, 100]), index = 0)]
#[ignore = "run by the tests beside it"]
fn subject_out_of_range(order: Order, index: usize) {
    assert!(order.lines[index].count < 3);
}

#[given(even = ints(0..50).map(|n| 2 * n).with_inverse(|even| Some(even / 2)))]
#[example(even = 33)]
#[ignore = "run by the tests beside it"]
fn subject_lossy_inverse(even: u8) {
    assert!(even < 10);
}

#[test]
fn one_that_cannot_be_made_fails_as_given_and_the_part_at_fault_is_named() {
    for (subject, cause) in [
        ("out_of_range", "`order.lines[1].count`: 100 is not in 1..=99."),
        ("lossy_inverse", "`even`: it makes another value"),
    ] {
        let report = report_of(subject).says("failed on the example at").says("was not shrunk");
        report.says(cause).never_says("Saved in").never_says("usage error");
    }
}

#[given(limit = 1..9, n = 0..limit, shown = just(7), check = just(|n: u8| n < 200))]
#[example(limit = 0, n = 100, shown = &"seven", check = &|n| n == 100)]
fn one_that_cannot_be_made_and_passes_changes_nothing(
    limit: u8,
    n: u8,
    shown: &dyn std::fmt::Debug,
    check: &dyn Fn(u8) -> bool,
) {
    assert!(check(n), "{limit} {shown:?}");
}

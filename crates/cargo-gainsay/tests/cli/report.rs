//! `report`, as HTML and as JSON Lines.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};

use gainsay::prelude::*;
use gainsay_store::{
    CaseStatus, EventValue, Failure, HealthWarning, ObservedCase, ObservedRun, RunTotals, Timestamp,
};
use serde_json::{Value, json};
use support::{Run as _, Sandbox};

use crate::shelf::{Ran, Shelf, property};

const ATTACK: &str =
    "</pre></table><script>document.title='owned'</script><img src=x onerror=\"alert(1)\">";

fn case(size: u64, feature: EventValue) -> ObservedCase {
    let (value, how_generated) = (format!("xs = [\n    {size},\n]\nn = 2"), "random".to_owned());
    ObservedCase {
        value,
        how_generated,
        size,
        features: vec![("total".to_owned(), feature)],
        ..ObservedCase::default()
    }
}

fn observe(shelf: &Shelf, path: &str, cases: Vec<ObservedCase>) {
    let statistics = RunTotals { valid: 75, discarded: 25, ..RunTotals::default() };
    let run = ObservedRun {
        started: Timestamp(1_500),
        seed: u64::MAX,
        statistics,
        cases,
        ..ObservedRun::default()
    };
    shelf.store.save_run(&property(path), &run).unwrap();
}

fn page(shelf: &Shelf) -> String {
    shelf.run("report").exits(0).says("report.html");
    String::from_utf8(shelf.read(".gainsay/report.html")).unwrap()
}

#[test]
fn the_page_puts_failures_first_and_counts_every_case() {
    let shelf = Shelf::stocked();
    let numbers = (0..72).map(f64::from).chain([f64::MAX, f64::MIN, f64::NAN]);
    observe(&shelf, "a_passing_one", numbers.map(|n| case(3, EventValue::Number(n))).collect());
    let page = page(&shelf);
    assert!(page.find("cart::split") < page.find("a_passing_one"));
    for part in [
        "25 (25.0%)",
        "<th>0 to 71</th>",
        "<td>72</td><td>96.0%",
        "<th>NaN</th>",
        "Failure history",
        "percent = 101",
    ] {
        assert!(page.contains(part), "no {part:?} in {page}");
    }
    assert!(!["src=", "href=", "url(", "@import"].iter().any(|link| page.contains(link)));
}

#[test]
fn markup_in_any_stored_text_stays_text() {
    let shelf = Shelf::new();
    let attack = || ATTACK.to_owned();
    shelf.save(ATTACK, ATTACK);
    let warning = HealthWarning { check: attack(), location: attack(), text: attack() };
    shelf.store.set_warnings(&property(ATTACK), &[warning]).unwrap();
    let features = vec![(attack(), EventValue::Label(attack()))];
    let passed = ObservedCase {
        value: attack(),
        reason: attack(),
        how_generated: attack(),
        features,
        ..ObservedCase::default()
    };
    observe(
        &shelf,
        ATTACK,
        vec![ObservedCase { status: CaseStatus::Discarded, ..passed.clone() }, passed],
    );
    let page = page(&shelf);
    assert!(!page.contains("<script") && !page.contains("<img"));
    assert!(page.matches("&lt;script&gt;").count() >= 10);
}

#[test]
fn observations_have_the_fields_that_tyche_requires() {
    let shelf = Shelf::new();
    let discarded =
        ObservedCase { status: CaseStatus::Discarded, ..case(1, EventValue::Number(f64::NAN)) };
    observe(&shelf, "sums", vec![case(7, EventValue::Number(0.5)), discarded]);
    let out = shelf.run("report --format jsonl -o -").exits(0).out;
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines[0],
        json!({
            "type": "test_case",
            "run_start": 1.5,
            "property": "shop/test:props/sums",
            "status": "passed",
            "status_reason": "",
            "representation": "xs = [\n    7,\n]\nn = 2",
            "arguments": { "xs": "[\n    7,\n]", "n": "2" },
            "how_generated": "random",
            "features": { "choices": 7, "total": 0.5 },
            "coverage": null,
            "timing": { "generate:arguments": 0.0, "execute:test": 0.0 },
            "metadata": { "seed": "18446744073709551615" },
        })
    );
    assert_eq!(
        (&lines[1]["status"], &lines[1]["features"]["total"]),
        (&json!("gave_up"), &json!("NaN"))
    );
    assert_eq!(lines[2]["type"], "info");
}

#[test]
fn a_report_with_no_observed_run_says_how_to_get_one() {
    let shelf = Shelf::new();
    observe(&shelf, "sums", vec![case(1, EventValue::Number(1.0))]);
    shelf.run("prune --observations").exits(0);
    shelf.run("report").exits(0).says("GAINSAY_OBSERVE=1");
    shelf.run("report -o cases.jsonl").exits(2).says("GAINSAY_OBSERVE=1");
    assert!(!shelf.path("cases.jsonl").exists());
}

#[test]
fn an_example_that_no_run_has_printed_says_so() {
    let shelf = Shelf::new();
    let unprinted = Failure { choices: vec![1], ..Failure::default() };
    shelf.store.save(&property("sums"), &unprinted, None).unwrap();
    assert!(page(&shelf).contains("<pre>(not printed yet)</pre>"));
}

/// The page of what a test stored in `sandbox`.
fn page_of(sandbox: &Sandbox) -> String {
    Ran::of(Shelf::new().command("report -o - --database").arg(sandbox.database())).exits(0).out
}

struct Till;

#[state_machine(max_steps = 3)]
impl Till {
    #[rule(cents = just(7))]
    fn pay(&mut self, cents: u8) {
        assert_eq!(cents, 7);
    }

    #[rule(when = false)]
    fn refund(&mut self) {}
}

#[given]
#[settings(observe = true)]
#[ignore = "run by the test beside it"]
fn subject_machine(case: &mut Case) {
    case.run_machine(Till);
}

#[test]
fn a_machines_sample_cases_are_its_calls() {
    let sandbox = Sandbox::default();
    sandbox.test("report::subject_machine").run().passed();
    let page = page_of(&sandbox);
    assert!(page.contains("<pre>till.pay(7);\ntill.pay(7);\ntill.pay(7);</pre>"), "{page}");
    assert!(!page.contains("cents = "), "{page}");
}

/// Its shrinking never gets past the first case that passes.
#[given(price = 0..1_000_000)]
#[ignore = "run by the test beside it"]
fn subject_stalls(price: u32) {
    static FAILURES: AtomicU32 = AtomicU32::new(0);
    if price >= 1_000 {
        FAILURES.fetch_add(1, Ordering::Relaxed);
        panic!("{price} is too much");
    } else if FAILURES.load(Ordering::Relaxed) > 0 {
        eprintln!("stalled");
        loop {
            std::thread::park();
        }
    }
}

#[test]
fn an_example_whose_shrinking_was_cut_off_has_its_value() {
    let sandbox = Sandbox::default();
    let mut test = sandbox.test("report::subject_stalls");
    let test = test.arg("--nocapture").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = test.spawn().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(line.unwrap().unwrap(), "stalled");

    let page = page_of(&sandbox);
    let (_, value) = page.split_once("<pre>price = ").expect("the page has a value");
    let (price, _) = value.split_once('<').unwrap();
    assert!(page.contains(&format!("{price} is too much")), "{page}");
    assert!(page.contains("(not fully shrunk)"), "{page}");
}

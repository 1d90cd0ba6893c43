//! The run that `GAINSAY_OBSERVE` stores for `cargo gainsay report`.

use gainsay::prelude::*;
use gainsay_store::{CaseStatus, Database, EventValue, RunOutcome};
use support::{Run, Sandbox};

fn stored_run(sandbox: &Sandbox) -> gainsay_store::ObservedRun {
    let database = Database::open(sandbox.database()).unwrap();
    database.runs(|_, run| run).unwrap().value.remove(0).1
}

#[given]
#[settings(cases = 50)]
#[ignore = "run by the tests beside it"]
fn subject_observed(n: u32, case: &mut Case) {
    let word = case.draw(just("<script>"));
    assume(n % 4 != 1);
    gainsay::event("reached");
    gainsay::classify("word", word);
    gainsay::measure("n", n);
    assert!(n < 1_000 || std::env::var_os("BROKEN").is_none(), "too large");
}

#[test]
fn it_is_off_by_default() {
    let sandbox = Sandbox::default();
    sandbox.test("subject_observed").run().passed();
    sandbox.test("subject_observed").env("GAINSAY_OBSERVE", "0").run().passed();
    let mut without_database = sandbox.test("subject_observed");
    without_database.env("GAINSAY_OBSERVE", "1").env("GAINSAY_DATABASE", "off").run().passed();
    assert!(!sandbox.root().join(".gainsay").exists());
}

#[test]
fn every_case_is_stored_with_its_value_and_events() {
    let sandbox = Sandbox::default();
    let mut test = sandbox.test("subject_observed");
    test.env("GAINSAY_OBSERVE", "1")
        .env("GAINSAY_SEED", "9")
        .run()
        .passed()
        .never_says("Statistics");
    let run = stored_run(&sandbox);
    assert_eq!((run.seed, run.outcome, run.statistics.valid), (9, RunOutcome::Passed, 50));
    assert_eq!(run.cases.len() as u64, 50 + run.statistics.discarded);
    assert!(run.statistics.discarded > 0);
    for case in run.cases {
        let (first, second) = case.value.split_once('\n').unwrap();
        let n: u32 = first.strip_prefix("n = ").unwrap().parse().unwrap();
        assert_eq!(second, "draw 1 = \"<script>\"");
        assert!(!case.how_generated.is_empty() && case.size == 1);
        if n % 4 == 1 {
            assert_eq!(case.status, CaseStatus::Discarded);
            assert!(case.reason.starts_with("assume at tests/insight/observation.rs:"));
        } else {
            let features = [
                ("reached".to_owned(), EventValue::Label(String::new())),
                ("word".to_owned(), EventValue::Label("<script>".to_owned())),
                ("n".to_owned(), EventValue::Number(n.into())),
            ];
            assert_eq!((case.status, case.features), (CaseStatus::Passed, features.to_vec()));
        }
    }
}

#[test]
fn a_failing_run_ends_with_its_minimal_case() {
    let sandbox = Sandbox::default();
    for origin in ["shrunk", "stored"] {
        let mut test = sandbox.test("subject_observed");
        test.env("GAINSAY_OBSERVE", "1").env("BROKEN", "1").run().failed();
        let run = stored_run(&sandbox);
        let last = run.cases.last().unwrap();
        assert_eq!((run.outcome, last.status), (RunOutcome::Failed, CaseStatus::Failed));
        assert_eq!((&*last.reason, &*last.how_generated), ("too large", origin));
        assert!(last.value.starts_with("n = 1000\n"));
    }
}

#[test]
fn time_in_generators_is_told_from_time_in_the_body() {
    let sandbox = Sandbox::default();
    let pause = std::time::Duration::from_micros(200);
    let _ = crate::seeded(1).cases(30).database(sandbox.database()).observe(true).run(|case| {
        case.draw(any::<u64>().map(|_| std::thread::sleep(pause)));
        std::thread::sleep(2 * pause);
    });
    let run = stored_run(&sandbox);
    assert_eq!(run.cases.len(), 30);
    assert!(run.cases.iter().all(|case| case.generation >= pause && case.body >= 2 * pause));
    assert_eq!(run.statistics.body, run.cases.iter().map(|case| case.body).sum());
}

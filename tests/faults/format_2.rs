//! Every release opens the database and reads the tokens of format 2. Once that format has been
//! released, the files in `tests/fixtures/format-2` must never be written again.

use gainsay::prelude::*;
use gainsay_engine::Record;
use gainsay_store::{Change, CorpusCursor, Database, State, Store};
use std::fs;
use support::{Run, Sandbox};

const DATABASE: &[u8] = include_bytes!("../fixtures/format-2/examples.db");

/// Each line has a subject and a token, with a tab between them.
const TOKENS: &str = include_str!("../fixtures/format-2/tokens.tsv");

/// The files were made before the edits that are marked here, so only names can give their values.
#[allow(dead_code)]
mod subjects {
    use super::*;

    #[derive(Debug, Generate)]
    enum Payment {
        Voucher(String), // added
        Cash,
        Card { number: u64 },
    }

    #[derive(Debug, Generate)]
    struct Order {
        is_gift: bool, // added
        payments: Vec<Payment>,
    }

    // The arguments have changed places.
    #[given]
    #[ignore = "a subject"]
    fn derived(percent: i32, order: Order) {
        let is_large = |it: &Payment| matches!(it, Payment::Card { number: 70_000.. });
        assert!(percent > -300 || !order.payments.iter().any(is_large));
    }

    struct Till(gainsay::Answers<u32>, bool);

    #[state_machine]
    impl Till {
        #[rule] // added
        fn idle(&mut self) {}

        #[rule]
        fn open(&mut self) {
            self.1 = true;
        }

        #[rule]
        fn ring(&mut self, amount: u32) {
            assert!(!self.1 || amount < 500 || self.0.next() < 9_000);
        }
    }

    #[given]
    #[ignore = "a subject"]
    fn machine(case: &mut Case) {
        let mut till = Till(case.answers("rate", any()), false);
        case.run_machine(&mut till);
    }
}

const VALUES: [&str; 4] =
    ["percent = -300", "[Card { number: 70000 }]", "till.ring(500);", "rate reply 1 = 9000"];

fn restored() -> Sandbox {
    let sandbox = Sandbox::default();
    fs::create_dir(sandbox.root().join(".gainsay")).unwrap();
    sandbox.write(".gainsay/examples.db", DATABASE);
    sandbox
}

#[test]
fn its_failures_are_replayed_by_name() {
    let sandbox = restored();
    let run = sandbox.test("format_2::subjects::").env("GAINSAY_PHASES", "stored").run();
    let run = VALUES.iter().fold(run.says("0 passed; 2 failed"), |run, value| run.says(value));
    run.never_says("warning").never_says("have changed");
}

#[test]
fn its_tokens_are_replayed_by_name() {
    assert_eq!(TOKENS.lines().count(), 2);
    for (line, values) in TOKENS.lines().zip(VALUES.chunks(2)) {
        let (subject, token) = line.split_once('\t').unwrap();
        let sandbox = Sandbox::default();
        let mut command = sandbox.test(subject);
        let run = command.env("GAINSAY_REPLAY", token).run().says("the case in GAINSAY_REPLAY");
        run.says(values[0]).says(values[1]).never_says("have changed");
    }
}

#[test]
fn all_that_it_adds_is_read() {
    let sandbox = restored();
    let database = Database::open(sandbox.database()).unwrap();
    let examples = database.examples().unwrap().value;
    assert!(examples.iter().any(|it| it.state == State::Moved));
    assert!(examples.iter().any(|it| it.first_key.is_some() && it.state == State::Failing));
    assert!(examples.iter().any(|it| it.kills == "replace < with <= in total"));
    assert!(database.history().unwrap().value.iter().any(|it| it.change == Change::Accepted));
    let properties = database.properties().unwrap().value;
    assert!(properties.iter().any(|it| it.arguments.as_deref() == Some("order\npercent")));

    let (_, replay) = &database.inconclusive().unwrap().value[0];
    assert_eq!((&*replay.reason, &*replay.value), ("`gone` is gone", "n = 7"));
    let (key, sample) = database.coverage().unwrap().value[0];
    assert_eq!((sample.elapsed.as_secs(), sample.cases, sample.edges), (2, 30_000, 400));
    let corpus = Store::new(sandbox.database()).corpus(&key, CorpusCursor::default(), 9);
    let entry = &corpus.unwrap().value.entries[0];
    assert!(entry.score == 5 && Record::decode_with_layout(&entry.choices, &entry.layout).is_ok());
}

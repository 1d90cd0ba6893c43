//! With the real cargo-mutants: the manual's example, and a project with every kind of outcome.

use std::fs;

use serde_json::{Value, json};
use support::Project;

use crate::coverage::{items, move_examples_to_the_corpus};
use crate::shelf::{DATABASE, Ran};
use crate::shop::with_command_line;

const BILL: &str = "
package = { name = 'bill', edition = '2024' }
dev-dependencies.gainsay.path = $GAINSAY
";

const GATE: &str = "
package = { name = 'gate', edition = '2024' }
dev-dependencies.gainsay.path = $GAINSAY
[workspace]
members = ['client']
dependencies.gainsay.path = $GAINSAY
";

const CLIENT: &str = "
package = { name = 'client', edition = '2024' }
dev-dependencies = { gainsay.workspace = true, gate.path = '..' }
";

const LIB: &str = include_str!("lib.rs");

const DIFF: &str = "\
--- a/src/lib.rs
+++ b/src/lib.rs
@@ -22,1 +22,1 @@
-    false
+    true
";

fn cargo(project: &Project, arguments: &str) -> Ran {
    Ran::of(&mut with_command_line(project.cargo(arguments)))
}

fn findings(project: &Project, options: &str, code: i32) -> Value {
    let ran = cargo(project, &format!("gainsay mutants {options} --json")).exits(code);
    serde_json::from_str(&ran.out).unwrap()
}

fn named<'a>(list: &'a Value, part: &str) -> &'a Value {
    items(list).find(|item| item["name"].as_str().unwrap().contains(part)).unwrap()
}

/// One test, since runs that share a target folder would only wait for each other.
#[test]
#[ignore = "it needs cargo-mutants, and takes minutes: run .ci/mutants"]
fn mutants_judge_properties() {
    the_strong_property_of_the_manual_kills_what_the_weak_one_misses();

    let gate = Project::new("gate", GATE);
    gate.write("src/lib.rs", LIB);
    gate.write("tests/props.rs", include_str!("props.rs"));
    gate.write("client/Cargo.toml", CLIENT);
    gate.write("client/tests/use.rs", "#[gainsay::given] fn far() { assert!(gate::is_shared()) }");
    gate.write("change.diff", DIFF);
    every_property_meets_every_mutant(&gate);
    keeps_the_case_that_killed_a_hard_mutant(&gate);
    runs_examples_and_the_corpus_first(&gate);
    refuses_what_it_cannot_judge(&gate);
}

fn the_strong_property_of_the_manual_kills_what_the_weak_one_misses() {
    let bill = Project::new("bill", BILL);
    for file in ["src/lib.rs", "tests/split.rs"] {
        bill.write(file, fs::read(support::repository().join("examples/bill").join(file)).unwrap());
    }
    let weak = cargo(&bill, "gainsay mutants --only everyone").exits(1);
    weak.says("SURVIVED src/lib.rs:4:40: replace < with <= in split").says("person <= /*");
    let page = cargo(&bill, "gainsay report -o -").exits(0);
    page.says("survived</span><h2>src/lib.rs:4:40: replace &lt; with &lt;= in split");

    let both = cargo(&bill, "gainsay mutants -j 2").exits(0).says("12 killed, 0 survived");
    both.says("kills none that another does not:\n    bill/test:split/everyone_has_a_share\n\n");
}

fn every_property_meets_every_mutant(gate: &Project) {
    let found = findings(gate, "--minimum-test-timeout 5", 1);
    let totals = json!({"killed": 4, "survived": 1, "timed_out": 1, "unviable": 1, "untested": 0});
    assert_eq!(found["totals"], totals, "{found:#}");
    let (first, second) = ("gate/file:tests/props.rs/first", "gate/file:tests/props.rs/second");
    let expected: [(_, _, &[&str]); 7] = [
        ("ticket", "unviable", &[]),
        ("is_ready", "killed", &[first, second]),
        ("is_open", "timed_out", &[]),
        ("is_safe", "killed", &[first, "gate/test:props/aborts"]),
        ("is_lucky", "killed", &["gate/test:props/needs_luck"]),
        ("is_shared", "killed", &["client/test:use/far"]),
        ("is_unused", "survived", &[]),
    ];
    for (function, fate, killers) in expected {
        let mutant = named(&found["mutants"], function);
        assert_eq!((&mutant["fate"], &mutant["killed_by"]), (&json!(fate), &json!(killers)));
    }
    assert!(named(&found["mutants"], "is_unused")["diff"].as_str().unwrap().contains("+    false"));

    let properties = &found["properties"];
    assert_eq!(named(properties, "aborts")["kills"][0]["cases"], 1);
    assert_eq!(items(&named(properties, "waits")["timeouts"]).count(), 2);
    let needed = items(properties).filter(|it| it["redundant"] == false).map(|it| &it["name"]);
    assert_eq!(needed.collect::<Vec<_>>(), ["client/test:use/far", "gate/test:props/needs_luck"]);
    assert!(!gate.root().join(DATABASE).exists());
}

fn keeps_the_case_that_killed_a_hard_mutant(gate: &Project) {
    let found = findings(gate, "--re is_lucky|is_shared --cases 5000 --keep=1", 0);
    assert_eq!(named(&found["mutants"], "is_shared")["kept"], Value::Null);
    cargo(gate, "gainsay prune --fixed").exits(0);
    let listed = cargo(gate, "gainsay list --json").json();
    let [kept] = items(&listed[0]["examples"]).collect::<Vec<_>>()[..] else { panic!("{listed}") };
    let mutant = named(&found["mutants"], "is_lucky");
    assert_eq!((&kept["id"], &kept["kills"]), (&mutant["kept"], &mutant["name"]));
    assert_eq!((&kept["state"], &kept["shrunk"]), (&json!("fixed"), &json!(false)));

    // No mutant's build may be taken for the user's.
    cargo(gate, "test --test props").exits(0);
    gate.write("src/lib.rs", LIB.replace("lucky() -> bool {\n    true", "lucky() -> bool { false"));
    cargo(gate, "test --test props needs_luck").exits(101).says("on an example replayed from");
    gate.write("src/lib.rs", LIB);
    cargo(gate, "test --test props needs_luck").exits(0);
}

fn runs_examples_and_the_corpus_first(gate: &Project) {
    let is_killed_right_after_the_example = |options: &str| {
        let before = fs::read(gate.root().join(DATABASE)).unwrap();
        let found = findings(gate, options, 0);
        assert_eq!(items(&found["mutants"]).count(), 1);
        assert_eq!(named(&found["properties"], "needs_luck")["kills"][0]["cases"], 2);
        assert_eq!(fs::read(gate.root().join(DATABASE)).unwrap(), before);
    };
    is_killed_right_after_the_example("--in-diff change.diff --cases 1 --baseline skip");
    move_examples_to_the_corpus(gate);
    is_killed_right_after_the_example("--shard 4/7 --cases 1 --in-place");
}

fn refuses_what_it_cannot_judge(gate: &Project) {
    let mut broken = with_command_line(gate.cargo("gainsay mutants"));
    Ran::of(broken.env("BROKEN", "1")).exits(4).says("tests_nothing").says("it is broken");
    cargo(gate, "gainsay mutants --re matches_none").exits(0).says("No mutant was made");
    cargo(gate, "gainsay mutants --no-such-option").exits(2).says("--no-such-option");
    cargo(gate, "gainsay mutants --list").exits(0).says("replace is_open -> bool with false");
}

//! The commands that build and run a project's tests.

use std::fs;

use serde_json::{Value, json};

use crate::shelf::Ran;
use crate::shop::{PROPS, Shop};

const EXAMPLE: &str = r#"fn main() {
    let is_fixed = std::path::Path::new("fixed").exists();
    let property = gainsay::Property::new("tour");
    println!("{}", property.run(|case| assert!(case.draw(0..=1000) < 500 || is_fixed)));
}"#;

#[test]
fn a_failure_is_replayed_until_it_is_fixed_and_pruned_with_its_test() {
    let shop = Shop::new("replayed-shop");
    shop.0.write("examples/tour.rs", EXAMPLE);
    shop.cargo("run --example tour").exits(0).says("Saved in");
    shop.cargo("test --test props -- discount split").exits(101);
    shop.cargo("gainsay list").says("failing  price = 1, percent = 101").says("3 failing");
    shop.cargo("gainsay replay").exits(1).says("cents = 1").says("3 failing, 0 passing");

    let shown = shop.cargo("gainsay show discount --json").json();
    let id = shown["examples"][0]["id"].as_str().unwrap();
    let replayed = shop.cargo(&format!("gainsay replay {id}")).exits(1).says("percent = 101");
    replayed.says(&format!("GAINSAY_REPLAY={} ", shown["examples"][0]["token"].as_str().unwrap()));
    let tour = shop.cargo("gainsay show tour --json").json();
    let id = tour["examples"][0]["id"].as_str().unwrap();
    shop.cargo(&format!("gainsay replay {id}")).exits(1).says("1 failing, 0 passing");

    shop.fix();
    shop.cargo("gainsay replay discount tour").exits(0).says("0 failing, 2 passing");
    shop.cargo("gainsay list").says("1 failing, 2 fixed");

    shop.0.write("tests/props.rs", PROPS.replace("fn split", "#[cfg(any())] fn split"));
    shop.cargo("gainsay prune --gone").exits(0).says("still has the name").says("Removed 0");
    shop.0.write("tests/props.rs", PROPS.replace("fn split", "fn shares"));
    shop.cargo("gainsay replay").exits(2).says("prune --gone");
    shop.0.write(
        "tests/props.rs",
        PROPS.replace("#[given(cents", "#[cfg(any())] #[given(cents").replace("split", "shares"),
    );
    shop.cargo("gainsay prune --gone").exits(0).says("cents = 1").says("Removed 1 example");
    shop.cargo("gainsay list").says("0 failing, 2 fixed");

    shop.0.write("tests/props.rs", "not Rust");
    shop.cargo("gainsay prune --gone").exits(4).says("did not build");
    shop.cargo("gainsay list").says("0 failing, 2 fixed");
}

#[test]
fn a_fuzzers_crash_is_imported_shrunk_and_exported_again() {
    let shop = Shop::new("fuzzed-shop");
    shop.0.write("crash-1", b"GAINSAY!\x03abc");
    shop.cargo("gainsay import --crash ordinary crash-1").exits(2).says("runs no property");
    shop.cargo("gainsay import --crash parse crash-1").exits(2).says("no test is named");
    shop.cargo("gainsay import --crash parses crash-1").exits(0).says("Stored 1 input");
    shop.cargo("test parses").exits(101).says("replayed from").says("rest = [0]\n");
    shop.cargo("gainsay list").says("1 property, 1 example");

    shop.cargo("gainsay corpus parses seeds").exits(0);
    let seeds = fs::read_dir(shop.0.root().join("seeds")).unwrap();
    let seeds: Vec<_> = seeds.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    assert_eq!(seeds, [b"GAINSAY!\x01\x00"]);
}

#[test]
fn a_hunt_finds_what_a_tests_own_budget_misses() {
    let shop = Shop::new("hunted-shop");
    shop.cargo("test deep").exits(0);
    // Both end early: one at its failure, and one when it has tried every case.
    let hunt = shop.cargo("gainsay hunt --time 10m -j 3 deep").exits(1);
    hunt.says("FAILED hunted-shop/test:props/deep").says("new example");
    shop.cargo("gainsay hunt --time 10m small").exits(0).says("Tried 2 cases of 1 property");
    shop.cargo("test deep").exits(101).says("replayed from");

    shop.fix();
    let hunt = Ran::of(&mut shop.command("gainsay hunt --time 1s -j 2 deep")).exits(0);
    assert!(!hunt.says("0 failed").err.contains("Hunting"), "no bar without a terminal");
    shop.cargo("gainsay list --check").exits(0).says("1 fixed");
    shop.cargo("gainsay hunt ordinary").exits(2).says("no test that was run holds a property");
    shop.cargo("gainsay hunt shelved").exits(2);
    let mut on_github = shop.command("gainsay hunt shelved --include-ignored");
    let hunt = Ran::of(on_github.env("GITHUB_ACTIONS", "true")).exits(1).says("x = 9");
    assert_eq!(hunt.out.matches("::error").count(), 1, "{}", hunt.out);
    hunt.says("\n::error file=tests/props.rs,line=");
    shop.cargo("gainsay replay").exits(1).says("x = 9");

    let hunt = shop.cargo("gainsay hunt aborts --include-ignored").exits(1);
    let hunt = hunt.says("The process died").says("failing  x = 5 (crash)").says(": 1 failed.");
    assert!(!hunt.out.contains("Tried 0 cases"), "{}", hunt.out);
}

#[test]
fn an_observed_run_is_reported() {
    let shop = Shop::new("observed-shop");
    Ran::of(shop.command("test -- discount rare").env("GAINSAY_OBSERVE", "1")).exits(101);
    let page = shop.cargo("gainsay report -o -").exits(0);
    page.says("percent = 101").says("filter_too_much").says("Why cases were discarded");

    let lines = shop.cargo("gainsay report --format jsonl -o -").exits(0).out;
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases: Vec<_> = lines.filter(|line| line["type"] == "test_case").collect();
    assert!(
        cases.iter().all(|case| case["how_generated"].as_str().is_some_and(|how| !how.is_empty()))
    );
    assert!(cases.iter().any(|case| case["status"] == "gave_up"));
    let minimal = json!({ "price": "1", "percent": "101" });
    assert!(cases.iter().any(|case| case["status"] == "failed" && case["arguments"] == minimal));
}

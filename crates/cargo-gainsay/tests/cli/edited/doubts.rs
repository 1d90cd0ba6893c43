//! Edits of types, arguments, rules and doubles.

use std::fs;

use super::{PROPS, edited, examples, fails_on_all_that_was_stored, ids, with_failures};
use crate::shelf::DATABASE;

/// Each of these moves the choices of a stored value.
const ADDITIONS: [(&str, &str); 7] = [
    ("    Cash,", "    Voucher(String),\n    Cash,"),
    ("struct Order {", "struct Order {\n    note: Vec<u8>,"),
    ("splits(cents: u64, people: u8)", "splits(people: u16, _tip: i32, cents: u64)"),
    ("impl Till {", "impl Till {\n    #[rule]\n    fn idle(&mut self) {}"),
    ("self, amount: u64", "self, _till: u8, amount: u64"),
    ("    let rates", "    case.answers(\"fee\", 0..9).next();\n    let rates"),
    ("survives(size", "survives(_depth: u8, size"),
];

#[test]
fn examples_gain_names_as_they_pass_and_then_outlast_edits() {
    let shop = with_failures("named-shop");
    let before = ids(&shop);
    let database = rusqlite::Connection::open(shop.0.root().join(DATABASE)).unwrap();
    let nameless = "SELECT count(*) FROM examples WHERE state = 'fixed' AND layout = x''";
    database.execute_batch("UPDATE examples SET layout = x''").unwrap();
    shop.fix();
    shop.cargo("test").exits(0).never_says("gainsay: warning");
    assert_eq!(database.query_row(nameless, [], |row| row.get(0)), Ok(0));
    shop.cargo("gainsay list").says("0 failing, 6 fixed");
    assert_eq!(ids(&shop), before);

    fs::remove_file(shop.0.root().join("fixed")).unwrap();
    shop.0.write("tests/props.rs", edited(PROPS, &ADDITIONS));
    fails_on_all_that_was_stored(&shop).never_says("have changed");

    // From the records as they were first stored, a fix and those edits at once are a fix.
    fs::copy(shop.0.root().join("old.db"), shop.0.root().join(DATABASE)).unwrap();
    shop.fix();
    shop.cargo("test").exits(0).never_says("gainsay: warning");
    shop.cargo("gainsay list").says("0 failing, 6 fixed");
}

#[test]
fn a_failure_that_lost_a_part_is_in_doubt_until_it_is_accepted_or_forgotten() {
    let shop = with_failures("doubted-shop");
    let before = examples(&shop);
    let losses = [
        ("    is_gift: bool,\n", ""),
        ("order.is_gift && ", "false && "),
        ("#[given]\nfn splits", "#[given(cents = 0..1_000)]\nfn splits"),
        ("fn ring(&mut self, amount: u64) {", "fn ring(&mut self) {\n        let amount = 0;"),
        ("case.answers(\"rate\", any::<u64>())", "case.answers(\"rate\", 0..9_u64)"),
        ("#[given]\n#[settings(isolate", "#[given(size = 0..9)]\n#[settings(isolate"),
        ("case.draw(any::<u64>()), 15)", "case.draw(0..9), 15)"),
    ];
    shop.0.write("tests/props.rs", edited(PROPS, &losses));
    let warnings = || shop.cargo("test").exits(0).err.matches("is not known to be fixed").count();
    let first = shop.cargo("test splits").exits(0).says("cents = 1977326743").says("cents = 999");
    let id = first.err.split_once("cargo gainsay accept ").unwrap().1[..12].to_owned();
    assert_eq!(warnings(), 6);
    for (mut now, before) in examples(&shop).into_iter().zip(before) {
        assert!(now["doubt"].take()["reason"].is_string());
        assert_eq!(now, before);
    }
    shop.cargo("gainsay list").says("(in doubt)").says("6 failing, 0 fixed");
    shop.cargo("gainsay show pays").says("`order.is_gift` is gone").says("gainsay accept");
    shop.cargo("gainsay health --check").exits(1).says("in_doubt").says("6 health warnings");
    shop.cargo("gainsay report -o -").says("in doubt").says("cents = 999");
    shop.cargo("gainsay replay splits").exits(0).says("0 failing, 0 passing, 1 in doubt");

    shop.cargo(&format!("gainsay accept {id}")).exits(0).says("Accepted 1 example");
    shop.cargo("gainsay accept splits").exits(2).says("is not in doubt");
    shop.cargo("gainsay forget pays").exits(0);
    shop.cargo("gainsay accept --all --dry-run").exits(0).says("Would accept 4 examples");
    assert_eq!(warnings(), 4);
    shop.cargo("gainsay accept --all").exits(0);
    shop.cargo("gainsay merge old.db").exits(0).says("0 examples added, 0 updated");
    assert_eq!(warnings(), 0);
    shop.cargo("gainsay health --check").exits(0);
    shop.cargo("gainsay list --check").exits(0).says("fixed    cents = 999").says("5 fixed");

    shop.0.write("crash-1", b"harmless");
    shop.cargo("gainsay import --crash adds crash-1").exits(0);
    shop.cargo("test adds").exits(0).says("does not reproduce").says("imported from crash-1");
    shop.cargo("gainsay list adds").says("in doubt").says("1 failing, 0 fixed");
    shop.cargo("gainsay accept adds").exits(0);
    shop.cargo("test adds").exits(0).never_says("gainsay: warning");
}

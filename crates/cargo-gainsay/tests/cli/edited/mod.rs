//! A real project whose types and names are edited while its failures are stored.

mod doubts;
mod renames;

use std::fs;

use serde_json::Value;

use crate::shelf::{DATABASE, Ran};
use crate::shop::Shop;

const PROPS: &str = include_str!("props.rs");

/// What each failing test prints of its one bad number.
const NEEDLES: [&str; 6] = [
    "number: 282475249 ",
    "cents = 1977326743",
    "13841287201",
    "96889010407",
    "size = 678223072849",
    "= 4747561509943",
];

/// A project with its six failures stored, and a copy of that database in `old.db`.
fn with_failures(package: &str) -> Shop {
    let shop = Shop::new(package);
    shop.0.write("tests/props.rs", PROPS);
    shop.0.write("wide", "");
    shop.cargo("test").exits(101).says("1 passed; 6 failed");
    fs::remove_file(shop.0.root().join("wide")).unwrap();
    fs::copy(shop.0.root().join(DATABASE), shop.0.root().join("old.db")).unwrap();
    shop
}

/// `text` with each replacement, all of which must apply.
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

#[track_caller]
fn fails_on_all_that_was_stored(shop: &Shop) -> Ran {
    let ran = NEEDLES.iter().fold(shop.cargo("test").exits(101), |ran, needle| ran.says(needle));
    assert_eq!(ran.out.matches("on an example replayed from").count(), 6, "{}", ran.out);
    ran.says("1 passed; 6 failed").never_says("gainsay: warning")
}

fn examples(shop: &Shop) -> Vec<Value> {
    let listed = shop.cargo("gainsay list --json").json();
    let properties = listed.as_array().unwrap().iter();
    properties.flat_map(|it| it["examples"].as_array().unwrap().clone()).collect()
}

fn ids(shop: &Shop) -> Vec<String> {
    let mut ids: Vec<_> = examples(shop).iter().map(|it| it["id"].to_string()).collect();
    ids.sort();
    ids
}

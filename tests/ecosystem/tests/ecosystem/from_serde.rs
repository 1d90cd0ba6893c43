//! `from_serde`.

use crate::{minimal, property, usage_error, values};
use chrono::{DateTime, Datelike, Utc};
use gainsay::prelude::*;
use gainsay::{from_serde, uuids};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, HashSet};
use std::net::SocketAddr;
use std::time::Duration;
use uuid::Uuid;

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Config {
    #[serde(alias = "title", alias = "label")]
    display_name: String,
    #[serde(skip)]
    cache: Vec<u8>,
    limits: BTreeMap<u8, Limit>,
    peer: Option<SocketAddr>,
    timeout: Duration,
    modes: Vec<Mode>,
    marker: Marker,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Limit(i64);

#[derive(Debug, Default, Deserialize, PartialEq)]
struct Marker;

#[derive(Debug, Deserialize, PartialEq)]
enum Mode {
    #[serde(alias = "none")]
    Off,
    Fixed(char),
    Between(f32, u128),
    #[serde(rename = "auto")]
    Automatic {
        eager: bool,
    },
}

#[test]
fn each_part_of_the_data_model_is_drawn_and_shrunk() {
    let find = |is_wanted: fn(&Config) -> bool| minimal(from_serde(), is_wanted);
    assert_eq!(find(|_| true), Config::default());
    let limits = BTreeMap::from([(0, Limit(-5))]);
    let found = find(|config| config.limits.values().any(|limit| limit.0 < -4));
    assert_eq!(found, Config { limits, ..Config::default() });
    let modes = vec![Mode::Automatic { eager: true }];
    let found = find(|config| config.modes.contains(&Mode::Automatic { eager: true }));
    assert_eq!(found, Config { modes, ..Config::default() });
    assert_eq!(find(|config| config.peer.is_some()).peer, "0.0.0.0:0".parse().ok());
    let modes: HashSet<_> =
        values(from_serde::<Mode>(), 200).iter().map(std::mem::discriminant).collect();
    assert_eq!(modes.len(), 4);
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(try_from = "(u8, u8)")]
struct Ordered(u8, u8);

impl TryFrom<(u8, u8)> for Ordered {
    type Error = &'static str;

    fn try_from((low, high): (u8, u8)) -> Result<Ordered, &'static str> {
        if low < high { Ok(Ordered(low, high)) } else { Err("not in order") }
    }
}

#[test]
fn validation_holds_while_shrinking() {
    assert_eq!(minimal(from_serde::<Ordered>(), |_| true), Ordered(0, 1));
    assert_eq!(minimal(from_serde::<Ordered>(), |pair| pair.0 > 4), Ordered(5, 6));
}

#[derive(Debug, Deserialize, PartialEq)]
enum Expr {
    Add(Box<Expr>, Box<Expr>),
    Choose(Box<[Expr; 3]>),
    Run(Box<Statement>),
    Call(Vec<Expr>),
    Number(i32),
}

#[derive(Debug, Deserialize, PartialEq)]
enum Statement {
    Both(Box<Statement>, Box<Statement>),
    Print(Expr),
}

#[derive(Debug, Deserialize)]
#[expect(dead_code, reason = "read through Debug")]
struct Folder {
    children: Vec<Folder>,
    links: BTreeMap<u8, Folder>,
    archive: Option<Box<Folder>>,
}

#[test]
fn recursive_types_end() {
    fn check<T: DeserializeOwned + std::fmt::Debug>(word: &str) {
        let size = |tree: &T| format!("{tree:?}").matches(word).count();
        let mut sizes: Vec<usize> = values(from_serde(), 200).iter().map(size).collect();
        sizes.sort_unstable();
        assert!(sizes.len() == 200 && sizes[100] < 200 && sizes[199] > 20, "{sizes:?}");
    }
    check::<Statement>("(");
    check::<Folder>("Folder");
}

#[test]
fn a_fault_in_a_deep_subtree_shrinks_to_that_subtree() {
    let has_fault = |tree: &Expr| format!("{tree:?}").contains("Number(-");
    assert_eq!(minimal(from_serde(), has_fault), Expr::Number(-1));
    assert_eq!(minimal(from_serde::<Statement>(), |_| true), Statement::Print(Expr::Call(vec![])));
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(untagged)]
enum Id {
    Number(u64),
    Name(String),
}

#[test]
fn a_type_that_asks_for_anything_gets_what_json_can_hold() {
    assert_eq!(minimal(from_serde(), |id| matches!(id, Id::Number(3..))), Id::Number(3));
    assert_eq!(minimal(from_serde(), |id| matches!(id, Id::Name(_))), Id::Name(String::new()));
    let has_member =
        |value: &serde_json::Value| value.as_object().is_some_and(|map| !map.is_empty());
    assert_eq!(minimal(from_serde(), has_member), serde_json::json!({ "": null }));
}

#[derive(Debug, Deserialize)]
struct Session {
    id: Uuid,
    opened: DateTime<Utc>,
    closed: Option<DateTime<Utc>>,
    user: String,
}

#[test]
fn parts_that_parse_text_take_it_from_a_generator() {
    let instants = any::<DateTime<Utc>>().map(|instant| format!("{instant:?}"));
    let sessions = from_serde::<Session>()
        .text_for::<Uuid>(uuids().version(4))
        .text_for::<DateTime<Utc>>(instants);
    let found = minimal(sessions, |session| session.closed.is_some_and(|at| at.month() > 5));
    assert_eq!((found.id.get_version_num(), found.opened.year(), &*found.user), (4, 2000, ""));
    assert_eq!(format!("{:?}", found.closed), "Some(2000-06-01T00:00:00Z)");
}

#[test]
fn a_type_that_refuses_everything_is_a_usage_error_with_its_reason() {
    let (generator, line) = (from_serde::<(u8, DateTime<Utc>)>(), line!());
    let message = usage_error(|| property().check(|case| _ = case.draw(&generator)));
    for expected in ["refused every value", "input", "text_for", &format!("from_serde.rs:{line}:")]
    {
        assert!(message.contains(expected), "{message}");
    }
}

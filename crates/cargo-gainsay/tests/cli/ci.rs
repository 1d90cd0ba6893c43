//! The recipes of docs/ci.md, played through. A copy of a folder stands for a cache or an artifact.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::shelf::{Ran, Shelf};
use crate::shop::Shop;

const PAGE: &str = include_str!("../../../../docs/ci.md");

/// Runs in a shell the first command of the page that has `words`.
fn step(shop: &Shop, words: &str, variables: &[(&str, &str)]) -> Ran {
    let mut commands = PAGE.lines().filter_map(|line| Some(line.split_once("run: ")?.1));
    let script = commands.find(|command| command.contains(words)).unwrap();
    let cargo = shop.command("--version");
    let mut shell = support::command("sh");
    shell.args(["-ec", script]).current_dir(shop.0.root());
    shell.envs(cargo.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ran::of(shell.env("CI", "true").envs(variables.iter().copied()))
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    Ran::of(Command::new("cp").arg("-r").args([from, to])).exits(0);
}

#[test]
fn a_failing_job_saves_a_fresh_checkout_restores_and_the_failure_runs_first() {
    let cache = tempfile::tempdir().unwrap();
    let cache = cache.path().join(".gainsay");
    let first = Shop::in_folder("cached-shop", "cached-shop-1");
    let job = step(&first, "cargo test", &[]).exits(101).says("Saved in .gainsay/examples.db");
    assert!(!job.out.contains("replayed from"));
    copy(&first.0.root().join(".gainsay"), &cache);
    fs::remove_dir_all(first.0.root()).unwrap();

    // The new checkout is elsewhere, and a line has been added above the tests.
    let second = Shop::in_folder("cached-shop", "another runner/cached-shop-2");
    second.0.write("tests/props.rs", format!("\n{}", crate::shop::PROPS));
    copy(&cache, &second.0.root().join(".gainsay"));
    let job = step(&second, "cargo test", &[]).exits(101);
    assert_eq!(job.out.matches("replayed from .gainsay/examples.db").count(), 2, "{}", job.out);
    let tried = job.out.lines().find(|line| line.starts_with("discount tried"));
    assert_eq!(tried, Some("discount tried 1 and 101"));
}

#[test]
fn a_branch_with_a_database_of_its_own_gets_the_nights_finds() {
    let branch = Shop::new("night-shop");
    step(&branch, "merge gainsay-night", &[]).exits(0);
    let (own, night) = (Shelf::stocked(), Shelf::new());
    night.save("cart::deep", "found at night");
    copy(&own.path(".gainsay"), &branch.0.root().join(".gainsay"));
    copy(&night.path(".gainsay"), &branch.0.root().join("gainsay-night"));
    step(&branch, "merge gainsay-night", &[]).exits(0);
    branch.cargo("gainsay list").says("found at night").says("4 examples");
}

#[test]
fn the_shards_of_a_nextest_archive_are_merged_and_start_from_each_others_failures() {
    let build = Shop::new("sharded-shop");
    let nextest = build.cargo("nextest --version");
    assert_eq!(nextest.code, Some(0), "run `cargo install --locked cargo-nextest` first");
    step(&build, "nextest archive", &[]).exits(0);
    let merger = Shop::in_folder("sharded-shop", "sharded-shop-merge");
    let all = merger.0.root().join("gainsay-all");
    let shard = |number: &str, of: &str| {
        let shop = Shop::in_folder("sharded-shop", &format!("sharded-shop-{number}-of-{of}"));
        let root = shop.0.root();
        copy(&build.0.root().join("tests.tar.zst"), &root.join("tests.tar.zst"));
        if all.exists() {
            copy(&all, &root.join("gainsay-all"));
        }
        step(&shop, "merge gainsay-all", &[]).exits(0);
        let ran = step(&shop, "nextest run", &[("SHARD", number), ("SHARDS", of)]);
        if root.join(".gainsay").exists() {
            let artifact = merger.0.root().join(format!("shards/shard-{number}-{of}"));
            copy(&root.join(".gainsay"), &artifact);
        }
        ran.out + &ran.err
    };

    let printed = ["1", "2", "3"].map(|number| shard(number, "3")).concat();
    assert_eq!(printed.matches("Saved in").count(), 2, "{printed}");
    assert!(!printed.contains("replayed from") && !printed.contains("filter_too_much"));
    assert!(fs::read_dir(merger.0.root().join("shards")).unwrap().count() > 1);

    let database = [("GAINSAY_DATABASE", "gainsay-all/examples.db")];
    step(&merger, "find shards", &database).exits(0).says("2 examples added");
    let summary = step(&merger, "list --failing", &database).exits(0);
    summary.says("price = 1, percent = 101").says("cents = 1, people = 2").says("filter_too_much");

    let printed = ["1", "2"].map(|number| shard(number, "2")).concat();
    assert_eq!(printed.matches("replayed from").count(), 2, "{printed}");
    step(&merger, "find shards", &database).exits(0).says("0 examples added, 0 updated");

    let retried = build.cargo("nextest run --retries 1 discount").exits(100).says("TRY 2 FAIL");
    assert_eq!(retried.err.matches("replayed from").count(), 1, "{}", retried.err);
}

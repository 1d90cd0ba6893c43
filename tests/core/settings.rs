//! Each variable, and which source of settings wins.

use crate::is_set;
use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

/// Prints how many cases `property` runs, and a digest of them.
fn count(label: &str, property: Property, is_check: bool) {
    let (mut calls, mut digest) = (0, 0u64);
    let body = |case: &mut Case| {
        calls += 1;
        digest = digest.rotate_left(1) ^ case.draw(any::<u64>());
    };
    if is_check {
        property.check(body)
    } else {
        drop(property.run(body))
    }
    println!("{label} ran {calls}\n{label} drew {digest}");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_counted() {
    let own = || Property::new("own").cases(10).seed(3);
    count("plain check", Property::new("plain"), true);
    count("own check", own(), true);
    count("plain run", Property::new("plain"), false);
    count("own run", own(), false);
    Property::new("outer").check(|_| count("nested check", own(), true));
}

fn counted(variables: &[(&str, &str)]) -> Printed {
    let sandbox = Sandbox::default();
    sandbox.test("subject_counted").arg("--nocapture").envs(variables.to_vec()).run().passed()
}

fn counts(printed: &Printed) -> [u64; 5] {
    ["plain check", "own check", "plain run", "own run", "nested check"]
        .map(|label| printed.after(&format!("{label} ran")).parse().unwrap())
}

#[test]
fn the_environment_overrides_a_test_but_not_a_call_or_a_nested_property() {
    assert_eq!(counts(&counted(&[])), [256, 10, 256, 10, 10]);
    assert_eq!(counts(&counted(&[("GAINSAY_CASES", "1_000")])), [1_000, 1_000, 1_000, 10, 10]);
}

#[test]
fn an_empty_variable_is_not_set() {
    let names = ["CASES", "TIME", "SEED", "REPLAY", "DATABASE", "HEALTH", "ISOLATE", "PROFILE"];
    let names = names.map(|name| format!("GAINSAY_{name}"));
    let variables = names.each_ref().map(|name| (name.as_str(), ""));
    assert_eq!(counts(&counted(&variables)), [256, 10, 256, 10, 10]);
}

#[test]
fn the_seed_follows_the_same_order() {
    let printed = counted(&[("GAINSAY_SEED", "4"), ("GAINSAY_CASES", "10")]);
    let drew = |label: &str| printed.after(&format!("{label} drew"));
    assert_eq!([drew("own check"), drew("plain run")], [drew("plain check"); 2]);
    assert_eq!(drew("nested check"), drew("own run"));
    assert_ne!(drew("own run"), drew("own check"));
}

#[test]
fn the_search_ends_at_the_time_or_the_count() {
    assert_eq!(counts(&counted(&[("GAINSAY_TIME", "1ns")])), [1, 1, 1, 10, 10]);
    let both = counted(&[("GAINSAY_TIME", "1h"), ("GAINSAY_CASES", "20")]);
    assert_eq!(counts(&both), [20, 20, 20, 10, 10]);
}

#[test]
fn a_time_alone_lifts_the_default_count() {
    let mut calls = 0;
    let outcome = crate::property().time("1h").phases([gainsay::Phase::Search]).run(|case| {
        case.draw(any::<u64>());
        calls += 1;
        assert!(calls < 1_000);
    });
    assert_eq!(outcome.statistics().valid_cases(), 1_000);
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_stores() {
    let property = Property::new("stores").explain(false);
    let property = if is_set("OWN_FILE") { property.database("own.db") } else { property };
    let property = if is_set("NAMED_OFF") { property.database("Off") } else { property };
    let property = if is_set("NO_DATABASE") { property.no_database() } else { property };
    property.check(|case| assert!(case.draw(0..1_000_000) < 10));
}

fn names_in(sandbox: &Sandbox) -> Vec<std::fs::DirEntry> {
    sandbox.root().read_dir().unwrap().map(Result::unwrap).collect()
}

/// The databases that a failing test makes.
fn databases(variables: &[(&str, &str)]) -> Vec<&'static str> {
    let sandbox = Sandbox::default();
    let printed = sandbox.test("subject_stores").envs(variables.to_vec()).run().failed();
    let mut files = vec![".gainsay/examples.db", "own.db", "new/other.db", "./off"];
    files.retain(|file| sandbox.root().join(file).exists());
    assert_eq!(names_in(&sandbox).len(), names_in(&Sandbox::default()).len() + files.len());
    match files.first() {
        Some(file) => printed.says(&format!("Saved in {}:", file.trim_start_matches("./"))),
        None => printed.says("Replay it:").never_says("Saved in"),
    };
    files
}

#[test]
fn the_database_can_be_moved_or_turned_off_but_never_turned_on() {
    let (other, none) = (("GAINSAY_DATABASE", "new/other.db"), Vec::<&str>::new());
    assert_eq!(databases(&[]), [".gainsay/examples.db"]);
    assert_eq!(databases(&[("OWN_FILE", "1")]), ["own.db"]);
    assert_eq!(databases(&[("OWN_FILE", "1"), other]), ["new/other.db"]);
    assert_eq!(databases(&[("GAINSAY_DATABASE", "off")]), none);
    assert_eq!(databases(&[("NAMED_OFF", "1")]), none);
    assert_eq!(databases(&[("NO_DATABASE", "1"), other]), none);
}

#[test]
fn no_way_to_say_off_is_taken_for_a_files_name() {
    for off in ["OFF", "off ", "\"off\"", "0", "false", "No", "none", ":memory:"] {
        assert!(databases(&[("GAINSAY_DATABASE", off)]).is_empty(), "{off}");
    }
    assert_eq!(databases(&[("GAINSAY_DATABASE", "./off")]), ["./off"]);
    assert_eq!(databases(&[("GAINSAY_DATABASE", "\"own.db\" ")]), ["own.db"]);
}

#[test]
fn values_are_read_as_people_type_them() {
    for thousand in ["1,000", "1 000", "\"1000\"", " 1000\r"] {
        assert_eq!(counts(&counted(&[("GAINSAY_CASES", thousand)]))[0], 1_000, "{thousand}");
    }
    let loud = [
        ("GAINSAY_STATISTICS", "TRUE"),
        ("GAINSAY_OBSERVE", "no"),
        ("GAINSAY_VERBOSITY", "Verbose"),
        ("GAINSAY_PHASES", "Stored, SEARCH,"),
        ("GAINSAY_HEALTH", "too-slow = Allow"),
        ("GAINSAY_TIME", "1.5 H"),
        ("GAINSAY_CASES", "20"),
    ];
    counted(&loud).says("Statistics").says("passed 20 cases").never_says("warning");
}

#[test]
fn a_random_seed_takes_back_a_tests_own() {
    let printed = counted(&[("GAINSAY_SEED", "Random"), ("GAINSAY_CASES", "10")]);
    assert_ne!(printed.after("own check drew"), printed.after("own run drew"));
}

#[given]
#[settings(timeout = "1ms", cases = 1)]
#[ignore = "run by the tests beside it"]
fn subject_hurried(_n: u8) {
    std::thread::sleep(std::time::Duration::from_millis(100));
    println!("ended in process {}", std::process::id());
}

#[test]
fn a_timeout_of_off_takes_back_a_tests_own_and_the_isolation_that_it_implies() {
    let sandbox = Sandbox::default();
    let mut test = sandbox.test("subject_hurried");
    test.arg("--nocapture").env("GAINSAY_TIMEOUT", "OFF").stdout(std::process::Stdio::piped());
    let child = test.spawn().unwrap();
    let (id, output) = (child.id(), child.wait_with_output().unwrap());
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains(&format!("process {id}\n")), "{printed}");
}

#[test]
fn a_variable_that_is_nearly_a_setting_is_not_ignored_in_silence() {
    let variables = [
        ("GAINSAY_CASE", "1000"),
        ("GAINSAY_VERBOSE", "1"),
        ("GAINSAY_DEADLINE", "1s"),
        ("GAINSAY_RELEASE_TO_INSTALL", "0.1"),
    ];
    counted(&variables)
        .says_once("GAINSAY_CASE is ignored. Did you mean GAINSAY_CASES?")
        .says_once("GAINSAY_VERBOSE is ignored. Did you mean GAINSAY_VERBOSITY?")
        .says_once("GAINSAY_DEADLINE is ignored. Set `deadline` in gainsay.toml")
        .never_says("GAINSAY_RELEASE");
}

#[test]
fn a_token_may_be_quoted_or_broken_over_lines() {
    let sandbox = Sandbox::default();
    let test = || {
        let mut test = sandbox.test("subject_stores");
        test.env("GAINSAY_DATABASE", "off");
        test
    };
    let first = test().run().failed();
    let (head, tail) = first.token().split_at(9);
    sandbox.write("a token", format!("\u{feff}\"{head}\r\n{tail}\"\r\n"));
    let typed = [
        format!("'{head}{tail}'"),
        format!("`{head}\n    {tail}`"),
        format!("{head}\\\n{tail}"),
        "\"@a token\"".to_owned(),
        "@'a token'".to_owned(),
    ];
    for token in typed {
        test().env("GAINSAY_REPLAY", token).run().failed().says("GAINSAY_REPLAY.").says("= 10");
    }
}

#[test]
fn phases_leave_out_the_search() {
    let sandbox = Sandbox::default();
    let stored_only = || sandbox.test("subject_stores").env("GAINSAY_PHASES", "stored").run();
    stored_only().passed();
    sandbox.test("subject_stores").run().failed();
    stored_only().failed().says("replayed from");
}

#[test]
#[ignore = "run by the tests beside it"]
fn subject_finding() {
    assert_eq!(Property::new("large").find(0..1_000, |&n| n >= 10), Some(10));
}

#[test]
fn find_searches_and_shrinks_whatever_phases_the_environment_names() {
    Sandbox::default().test("subject_finding").env("GAINSAY_PHASES", "stored").run().passed();
}

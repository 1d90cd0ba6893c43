//! What a hunt leaves for the runs after it, however it ends.

use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use super::{EDITED, PROPS, Vault};
use crate::shelf::Ran;

const CI: &str = include_str!("../../../../../docs/ci.md");

/// Runs the first command of docs/ci.md that has `words`, with a shorter hunt.
fn step(vault: &Vault, words: &str, variables: &[(&str, &str)]) -> Ran {
    let mut commands = CI.lines().filter_map(|line| Some(line.split_once("run: ")?.1));
    let script = commands.find(|command| command.contains(words)).unwrap();
    let mut shell = support::command("sh");
    shell.args(["-ec", &script.replace("--time 30m --release", "--time 1s opens")]);
    let cargo = vault.command("--version");
    shell.envs(cargo.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ran::of(shell.current_dir(vault.project.root()).envs(variables.iter().copied()))
}

pub fn a_pull_request_tests_what_the_night_has_reached(vault: &Vault) {
    let (root, opened) = (vault.project.root(), vault.scratch.path().join("opened"));
    fs::remove_dir_all(root.join(".gainsay")).unwrap();
    fs::remove_file(&opened).unwrap();
    let job = |part: &str| {
        let database = format!("parts/{part}/examples.db");
        step(
            vault,
            "gainsay hunt",
            &[("PART", part), ("PARTS", "2"), ("GAINSAY_DATABASE", &database)],
        )
    };
    job("2").exits(0).says("Partition 2/2 has no property to hunt.");
    let opens = |_: &u32| {
        job("1").exits(0).says("cases    edges  last new edge  property").says("props/opens");
        fs::remove_file(&opened).is_ok()
    };
    // Twice, since the time of the first may have run out just before it could keep the case.
    assert_eq!((0..60).filter(opens).take(2).count(), 2);
    let night = [("GAINSAY_DATABASE", "gainsay-night/examples.db")];
    step(vault, "find parts", &night).exits(0);
    step(vault, "gainsay report", &night).exits(0).says("1 property");
    let page = fs::read_to_string(root.join("report.html")).unwrap();
    assert!(page.contains("Coverage over time") && page.contains("<polyline"), "{page}");

    step(vault, "merge gainsay-night", &[]).exits(0);
    vault.project.write("tests/props.rs", EDITED);
    let test = vault.cargo("test --test props opens").exits(101);
    test.says("of its corpus in .gainsay/examples.db").says(r#"renamed = "OPEN SESAME""#);
    vault.project.write("tests/props.rs", PROPS);
}

/// A hunt has no handler for Ctrl-C, so that ends it in the same way.
pub fn a_kill_loses_no_failure(vault: &Vault) {
    let mut hunt = vault.command("gainsay hunt --time 10m -j 1 lingers");
    let hunt = hunt.process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    let mut hunt = hunt.spawn().unwrap();
    while !vault.scratch.path().join("shrinking").exists() {
        assert!(hunt.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    Ran::of(support::command("sh").args(["-c", &format!("kill -KILL -{}", hunt.id())])).exits(0);
    hunt.wait().unwrap();
    vault.cargo("gainsay list --check lingers").exits(1).says("1 failing");
}

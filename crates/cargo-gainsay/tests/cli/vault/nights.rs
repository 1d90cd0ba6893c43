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
    let has_opened = (0..60).any(|_| {
        job("1").exits(0).says("cases    edges  last new edge  property").says("props/opens");
        opened.exists()
    });
    assert!(has_opened);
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

pub fn no_signal_loses_a_failure(vault: &Vault) {
    for signal in ["-INT", "-KILL"] {
        let shrinking = vault.scratch.path().join("shrinking");
        let mut hunt = vault.command("gainsay hunt --time 10m -j 1 lingers");
        let mut hunt =
            hunt.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !shrinking.exists() {
            assert!(hunt.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(10));
        }
        let kill = format!("kill {signal} -{}", hunt.id());
        Ran::of(support::command("sh").args(["-c", &kill])).exits(0);
        hunt.wait().unwrap();
        vault.cargo("gainsay list --check lingers").exits(1).says("1 failing");
        vault.cargo("gainsay forget lingers").exits(0);
        fs::remove_file(shrinking).unwrap();
    }
}

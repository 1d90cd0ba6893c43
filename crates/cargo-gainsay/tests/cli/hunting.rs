//! What a hunt gives its tests, and what it claims as its own.

use std::time::Duration;
use std::{fs, thread};

use crate::mall::Mall;
use crate::shelf::Ran;

#[test]
fn a_hunt_gives_a_test_all_that_cargo_test_does() {
    let mall = Mall::new();
    mall.cargo("test -p desk --test props -- --ignored surroundings").exits(0).says("1 passed");
    let hunt = "gainsay hunt --include-ignored surroundings";
    mall.cargo(hunt).exits(0).says("2 cases of 1 property");

    let folder = mall.scratch("a folder with blanks");
    fs::create_dir(&folder).unwrap();
    Ran::of(support::command("cp").arg(env!("CARGO_BIN_EXE_cargo-gainsay")).arg(&folder)).exits(0);
    let cargo = mall.command(hunt);
    let mut moved = support::command(folder.join("cargo-gainsay"));
    moved.envs(cargo.get_envs().filter_map(|(name, value)| Some((name, value?))));
    moved.args(cargo.get_args()).current_dir(mall.root());
    Ran::of(&mut moved).exits(0).says("2 cases of 1 property");
}

#[test]
fn a_hunt_lists_only_the_failures_that_it_found() {
    let mall = Mall::new();
    let hunt = thread::scope(|scope| {
        let hunt = scope.spawn(|| mall.cargo("gainsay hunt --time 10m --include-ignored waiting"));
        while !mall.scratch("waiting").exists() && !hunt.is_finished() {
            thread::sleep(Duration::from_millis(10));
        }
        let other = mall.cargo("test -p desk --test props built");
        fs::write(mall.scratch("go"), "").unwrap();
        other.says("Saved in");
        hunt.join().unwrap()
    });
    let hunt = hunt.exits(1).says("1 new example");
    assert!(!hunt.out.contains("with the builder"), "{}", hunt.out);
}

//! `cargo gainsay mutants`. What needs the real cargo-mutants is ignored here, and run by `.ci/mutants`.

mod real;

use crate::shelf::{Ran, Shelf};

#[test]
fn says_how_to_install_the_tool() {
    let shelf = Shelf::new();
    shelf
        .write("Cargo.toml", "package = { name = 'empty', edition = '2024' }\nlib.path = 'lib.rs'");
    shelf.write("lib.rs", "");
    for arguments in ["mutants", "mutants --list", "mutants -j2 --json --shard 0/2 -t 5 --keep"] {
        let ran = Ran::of(shelf.command(arguments).env("CARGO", env!("CARGO")).env("PATH", ""));
        ran.exits(3).says("cargo install --locked cargo-mutants");
    }
}

#[test]
fn reads_its_own_options_among_those_of_the_tool() {
    let shelf = Shelf::new();
    shelf.run("mutants --in-diff x --cases none").exits(2).says("for '--cases <N>'");
    shelf.run("--database mutants mutants -j 2 -t0").exits(2).says("more than zero");
    shelf.run("mutants --shard 0/2 --help").exits(0).says("--keep[=<N>]");
    shelf.run("mutants --json --dir elsewhere").exits(2).says("Run this in the workspace's");
    shelf.run("mutants -- --check").exits(2).says("would run no property");
}

#[test]
fn a_report_leaves_out_findings_that_it_cannot_read() {
    let shelf = Shelf::stocked();
    shelf.write(".gainsay/examples.mutants.json", "{");
    shelf.run("report").exits(0).says("Run `cargo gainsay mutants` again");
}

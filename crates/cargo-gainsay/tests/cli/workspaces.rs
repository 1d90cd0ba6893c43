//! Finding the workspace's root, and with it the database.

use std::fs;
use std::path::Path;

use crate::shelf::{DATABASE, Ran, Shelf};

#[test]
fn the_root_is_the_one_that_cargo_finds() {
    let top = tempfile::tempdir().unwrap();
    let top = top.path().canonicalize().unwrap();
    let workspace =
        "[workspace]\nmembers = ['crates/*', 'apart/kept', '../beside']\nexclude = ['apart']";
    let manifests = [
        ("main", workspace),
        ("main/crates/member", ""),
        ("main/apart/excluded", ""),
        ("main/apart/kept", ""),
        ("main/fuzz", "[workspace]"),
        ("main/target/package/copy", ""),
        ("beside", "workspace = '../main'"),
        ("alone", "[package.metadata.workspace]"),
        ("alone/inner", ""),
    ];
    for (number, (folder, rest)) in manifests.iter().enumerate() {
        let folder = top.join(folder);
        fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!("\u{feff}[package]\r\nname = 'p{number}'\r\n{rest}");
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("src/lib.rs"), "").unwrap();
        fs::write(folder.join("Cargo.lock"), "").unwrap();
    }
    for (folder, _) in manifests {
        let start = top.join(folder).join("src");
        let mut cargo = support::command(env!("CARGO"));
        cargo.args(["locate-project", "--workspace", "--message-format=plain"]).current_dir(&start);
        let told = Ran::of(&mut cargo).exits(0).out;
        let found = gainsay::__cli::root_around(&start);
        assert_eq!(found.as_deref(), Path::new(told.trim()).parent(), "from {folder}");
    }
}

#[test]
fn the_database_is_the_one_that_cargos_configuration_gives_the_tests() {
    let shelf = Shelf::stocked();
    fs::rename(shelf.path(DATABASE), shelf.path("kept.db")).unwrap();
    fs::create_dir(shelf.path(".cargo")).unwrap();
    shelf.write(".cargo/config.toml", "[env]\nGAINSAY_DATABASE = 'kept.db'");
    shelf.run("list --check").exits(1);
    Ran::of(shelf.command("list").env("GAINSAY_DATABASE", "other.db")).exits(3).says("other.db");
}

#[test]
fn off_is_read_as_the_tests_read_it() {
    let shelf = Shelf::new();
    Ran::of(shelf.command("list").env("GAINSAY_DATABASE", "OFF ")).exits(2).says("is `off`");
    shelf.run("list --database ~/x.db").exits(2).says("in full");
    shelf.write("gainsay.toml", "[profile.default]\ndatabase = false");
    shelf.run("list").exits(2).says("gainsay.toml is `off`");
}

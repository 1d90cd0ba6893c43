//! A folder with a database that the test fills itself, for commands that need no Cargo.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use gainsay_engine::Record;
use gainsay_store::{ExampleId, Failure, Property, Store};
use serde_json::Value;
use tempfile::TempDir;

pub const DATABASE: &str = ".gainsay/examples.db";

pub struct Shelf {
    folder: TempDir,
    pub store: Store,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let has_it = self.out.contains(text) || self.err.contains(text);
        assert!(!has_it, "{text:?} in\n{}\n{}", self.out, self.err);
        self
    }

    pub fn json(self) -> Value {
        serde_json::from_str(&self.exits(0).out).unwrap()
    }
}

pub fn property(path: &str) -> Property {
    Property::new("shop", "test:props", path)
}

impl Shelf {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Cargo.lock"), "").unwrap();
        Self { store: Store::new(folder.path().join(DATABASE)), folder }
    }

    /// Two properties: `discount` with a failing and a fixed example, `split` with a failing one.
    pub fn stocked() -> Self {
        let shelf = Self::new();
        shelf.save("cart::discount", "price = 1\npercent = 101");
        let fixed = shelf.save("cart::discount", "price = 0");
        shelf.store.mark_passing(&property("cart::discount"), &[fixed]).unwrap();
        shelf.save("cart::split", "price = 0");
        shelf
    }

    pub fn save(&self, path: &str, value: &str) -> ExampleId {
        let failure = Failure {
            choices: Record::of_fuzzer_input(value.as_bytes()).encode(),
            value: value.to_owned(),
            message: format!("failed on {value}"),
            origin: "tests/props.rs:9:5".to_owned(),
            shrunk: true,
            ..Failure::default()
        };
        self.store.save(&property(path), &failure, None).unwrap().value
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn sql(&self, sql: &str) {
        rusqlite::Connection::open(self.store.path()).unwrap().execute_batch(sql).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = support::command(env!("CARGO_BIN_EXE_cargo-gainsay"));
        command.arg("gainsay").args(arguments.split(' ')).current_dir(&self.folder);
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The printed value of each example, in the order of `list`.
    pub fn values(&self) -> Vec<String> {
        let listed = self.run("list --json").json();
        let examples =
            listed.as_array().unwrap().iter().flat_map(|p| p["examples"].as_array().unwrap());
        examples.map(|example| example["value"].as_str().unwrap().to_owned()).collect()
    }

    pub fn id(&self, property: usize, example: usize) -> String {
        self.run("list --json").json()[property]["examples"][example]["id"]
            .as_str()
            .unwrap()
            .to_owned()
    }
}

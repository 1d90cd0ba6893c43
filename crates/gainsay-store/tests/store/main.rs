//! The store on real files.

mod accepting;
mod corpus;
mod examples;
mod faults;
mod merging;
mod migration;
mod moving;
mod notes;

use std::fs;

use gainsay_store::{Database, Example, ExampleId, Failure, Property, Selection, State, Store};
use tempfile::TempDir;

/// A store in a folder of its own, which goes when this is dropped.
struct Scratch {
    store: Store,
    folder: TempDir,
}

impl Scratch {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { store: Store::new(folder.path().join(".gainsay/examples.db")), folder }
    }

    fn with(choices: &[u8]) -> Self {
        let scratch = Self::new();
        for choice in choices {
            scratch.save(*choice);
        }
        scratch
    }

    fn copy(&self) -> Self {
        let copy = Self::new();
        copy.merge(self);
        copy
    }

    fn save(&self, choice: u8) -> ExampleId {
        self.store.save(&property(), &failure(choice), None).unwrap().value
    }

    fn pass(&self, choice: u8) {
        self.store.mark_passing(&property(), &[id(choice)]).unwrap();
    }

    fn forget(&self, choice: u8) {
        let examples = vec![(property().key, id(choice))];
        self.database().forget(&Selection { examples, ..Selection::default() }).unwrap();
    }

    fn merge(&self, other: &Self) {
        self.database().merge(&[other.database()]).unwrap();
    }

    fn database(&self) -> Database {
        Database::open_or_new(self.store.path()).unwrap()
    }

    /// The one choice and the state of each example, in the order of replay.
    fn loaded(&self) -> Vec<(u8, State)> {
        self.loaded_for(&property())
    }

    fn loaded_for(&self, property: &Property) -> Vec<(u8, State)> {
        let examples = self.examples_of(property);
        examples.iter().map(|example| (example.failure.choices[0], example.state)).collect()
    }

    fn examples_of(&self, property: &Property) -> Vec<Example> {
        self.store.load(&property.key).unwrap().value.examples
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.store.path()).unwrap()
    }

    fn sql(&self, sql: &str) -> rusqlite::Connection {
        let connection = rusqlite::Connection::open(self.store.path()).unwrap();
        connection.execute_batch(sql).unwrap();
        connection
    }
}

fn property() -> Property {
    Property::new("shop", "test:discount", "is_never_negative")
}

fn failure(choice: u8) -> Failure {
    Failure {
        choices: vec![choice],
        value: format!("x = {choice}"),
        origin: "tests/discount.rs:9:5".to_owned(),
        message: "'); DROP TABLE examples; --\0".to_owned(),
        ..Failure::default()
    }
}

fn id(choice: u8) -> ExampleId {
    ExampleId::of(&[choice])
}

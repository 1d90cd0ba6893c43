//! `cargo gainsay forget`.

use std::collections::{HashMap, HashSet};

use clap::Args;
use gainsay_store::{Key, Selection};

use super::list::rows;
use crate::catalog::{self, Match, StoredProperty};
use crate::exit::{Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count_stored;

/// Remove examples for good: no merge or import brings them back
///
/// A failure that the search finds again is stored again.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay forget 3fa9c1
  cargo gainsay forget a_discount_is_never_negative
  cargo gainsay forget --all --dry-run")]
pub struct Forget {
    /// A property's name, or the start of an example's id
    #[arg(value_name = "NAME|ID", required_unless_present = "all")]
    what: Vec<String>,
    /// Forget everything
    #[arg(long, conflicts_with = "what")]
    all: bool,
    /// Show what would go, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Forget {
    pub fn run(self, storage: &Storage) -> Result {
        let database = storage.existing()?;
        let entries = catalog::load(&database)?;
        let matches = if self.all {
            entries.into_iter().map(|entry| Match { entry, by_id: false }).collect()
        } else {
            self.what
                .iter()
                .map(|what| catalog::find(&entries, what))
                .collect::<Result<Vec<_>>>()?
        };

        let mut removal = Removal::default();
        for Match { entry, by_id } in matches {
            if by_id { removal.examples_of(entry) } else { removal.all_of(entry) }
        }
        if !self.dry_run {
            database.forget(&removal.selection)?;
        }
        let verb = if self.dry_run { "Would forget" } else { "Forgot" };
        output::print_line(format!("{}{verb} {}.", removal.rows(), removal.count()))?;
        Ok(Exit::Clean)
    }
}

/// What is to be forgotten, and how to show it.
#[derive(Default)]
pub struct Removal {
    pub selection: Selection,
    entries: Vec<StoredProperty>,
    corpus_sizes: HashMap<Key, usize>,
}

impl Removal {
    pub fn examples_of(&mut self, entry: StoredProperty) {
        self.selection
            .examples
            .extend(entry.examples.iter().map(|example| (example.key, example.id)));
        self.entries.push(entry);
    }

    /// The examples, and with them the property's warnings, best cases, corpus and observed run.
    pub fn all_of(&mut self, entry: StoredProperty) {
        self.selection.notes.push(entry.property.key);
        self.selection.runs.push(entry.property.key);
        self.selection.corpora.push(entry.property.key);
        self.corpus_sizes.insert(entry.property.key, entry.corpus_size);
        self.examples_of(entry);
    }

    pub fn rows(&self) -> String {
        rows(&self.entries)
    }

    pub fn count(&self) -> String {
        let distinct: HashSet<_> = self.selection.examples.iter().collect();
        count_stored(distinct.len(), self.corpus_sizes.values().sum())
    }
}

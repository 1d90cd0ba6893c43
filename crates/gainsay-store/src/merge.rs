//! Joining databases. Each record has a total order on its versions and the greatest wins, so
//! neither the order of the files nor their repetition matters.

use rusqlite::Connection;

use crate::corpus::{Corpus, CorpusRow};
use crate::error::Cause;
use crate::example::{Example, Examples, State};
use crate::history::{History, HistoryEntry};
use crate::note::{Note, Notes};
use crate::property::{Properties, PropertyRow};
use crate::table::{self, scan};

/// What a merge or an import did to the examples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Merged {
    /// Examples that were not there before.
    pub added: usize,
    /// Examples of which a later version arrived.
    pub updated: usize,
    /// Examples that had been forgotten, moved or replaced elsewhere.
    pub removed: usize,
}

pub(crate) struct Merger<'c> {
    connection: &'c Connection,
    properties: Properties<'c>,
    examples: Examples<'c>,
    notes: Notes<'c>,
    history: History<'c>,
    corpus: Corpus<'c>,
    merged: Merged,
}

impl<'c> Merger<'c> {
    pub fn new(into: &'c Connection) -> Result<Self, Cause> {
        Ok(Self {
            connection: into,
            properties: Properties::new(into)?,
            examples: Examples::new(into)?,
            notes: Notes::new(into)?,
            history: History::new(into)?,
            corpus: Corpus::new(into)?,
            merged: Merged::default(),
        })
    }

    /// Merges all of `source`, and counts the damaged records that it skipped.
    pub fn database(&mut self, source: &Connection) -> Result<usize, Cause> {
        // In key order, the pages of the receiving indexes are visited once each.
        const IN_ORDER: &str = "ORDER BY key";
        let mut bad_notes = 0;
        let bad_records = scan(source, IN_ORDER, [], |row| self.property(&row))?
            + scan(source, IN_ORDER, [], |example| self.example(&example))?
            + scan(source, IN_ORDER, [], |note: Note| {
                if note.is_sound() {
                    return self.note(&note);
                }
                bad_notes += 1;
                Ok(())
            })?
            + scan(source, IN_ORDER, [], |entry: HistoryEntry| {
                self.history.add(&entry.key, entry.at, entry.change, &entry.origin)
            })?
            + scan(source, IN_ORDER, [], |row: CorpusRow| self.corpus.merge(&row))?;
        Ok(bad_records + bad_notes)
    }

    /// Applies the rules that go beyond one record, and gives the counts.
    pub fn finish(mut self) -> Result<Merged, Cause> {
        // One copy may have moved an example that another has forgotten.
        let (moved, _) =
            table::collect::<Example>(self.connection, "WHERE first_key NOT NULL", [])?;
        for example in moved {
            let first_key = example.first_key.unwrap_or(example.key);
            let first = self.examples.get(&first_key, example.id)?;
            if let Some(mark) = first.filter(|first| first.state == State::Forgotten) {
                self.example(&Example { key: example.key, ..mark })?;
            }
        }
        self.corpus.trim_all()?;
        Ok(self.merged)
    }

    pub fn property(&mut self, new: &PropertyRow) -> Result<(), Cause> {
        match self.properties.get(&new.property.key)? {
            Some(old) if old >= *new => Ok(()),
            _ => self.properties.put(new),
        }
    }

    pub fn example(&mut self, new: &Example) -> Result<(), Cause> {
        let old = self.examples.get(&new.key, new.id)?;
        if old.as_ref().is_some_and(|old| old.version() >= new.version()) {
            return Ok(());
        }
        match (old.is_some_and(|old| old.state.is_live()), new.state.is_live()) {
            (false, true) => self.merged.added += 1,
            (true, true) => self.merged.updated += 1,
            (true, false) => self.merged.removed += 1,
            (false, false) => {}
        }
        self.examples.put(new)
    }

    fn note(&mut self, new: &Note) -> Result<(), Cause> {
        match self.notes.get(&new.key, &new.kind)? {
            Some(old) if old >= *new && old.is_sound() => Ok(()),
            _ => self.notes.put(new),
        }
    }
}

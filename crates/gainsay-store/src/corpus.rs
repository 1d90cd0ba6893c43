//! A property's corpus: the passing cases that reach code which others do not.
//!
//! A hunt removes the entries that it has outdone, and a merge with the copy that it started from
//! should not bring them back. So the latest removals leave a short mark.

use std::collections::HashSet;

use rusqlite::{Connection, Row, Statement, params};

use crate::error::Cause;
use crate::example::ExampleId;
use crate::limits::{
    MAX_CORPUS_BYTES, MAX_CORPUS_ENTRIES, MAX_CORPUS_ENTRY_BYTES, MAX_COVERAGE_SAMPLES,
};
use crate::note::{self, CoverageSample, Item, Note, Notes};
use crate::property::Key;
use crate::table::{self, TableRow, Update};
use crate::time::Timestamp;

/// The kind of an empty note whose time says when the corpus was last forgotten.
const FORGOTTEN: &str = "corpus_forgotten";

/// The kind of a note that holds the [marks](mark_of) of removed entries, from the earliest.
const REMOVED: &str = "corpus_removed";
const MARK_BYTES: usize = 8;
const MOST_MARKS: usize = 4_096;

/// One case of a corpus.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CorpusEntry {
    /// The encoded choices.
    pub choices: Vec<u8>,
    /// Their encoded layout; empty if it is not known.
    pub layout: Vec<u8>,
    /// How much it is worth. Entries are read from the highest score and evicted from the lowest.
    /// Of two with one score, the shorter is worth more.
    pub score: u32,
}

impl CorpusEntry {
    /// What identifies it within its corpus.
    pub fn id(&self) -> ExampleId {
        ExampleId::of(&self.choices)
    }
}

/// How much of a corpus a process has read. The default is none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CorpusCursor(i64);

/// What one read of a corpus gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CorpusEntries {
    /// The entries, from the one that is worth most.
    pub entries: Vec<CorpusEntry>,
    /// Where the next read goes on. Entries that were past the limit of this one are behind it too.
    pub cursor: CorpusCursor,
}

/// An entry as stored. The greater of two versions wins a merge.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CorpusRow {
    key: Key,
    added: Timestamp,
    pub entry: CorpusEntry,
}

impl TableRow for CorpusRow {
    const SELECT: &str = "SELECT key, id, added, score, choices, layout FROM corpus";

    fn parse(row: &Row<'_>) -> Option<Self> {
        let entry = CorpusEntry {
            score: row.get(3).ok()?,
            choices: row.get(4).ok()?,
            layout: row.get(5).ok()?,
        };
        let (key, added) = (row.get(0).ok()?, Timestamp(row.get(2).ok()?));
        (entry.id() == ExampleId(row.get(1).ok()?)).then_some(Self { key, added, entry })
    }
}

/// It holds the time too, so that the same case is another entry if a hunt finds it anew.
fn mark_of(id: &Key, added: i64) -> [u8; MARK_BYTES] {
    std::array::from_fn(|at| id[at] ^ added.to_le_bytes()[at])
}

const BY_WORTH: &str = "ORDER BY score DESC, length(choices), id";

pub(crate) fn read(
    connection: &Connection,
    key: &Key,
    after: CorpusCursor,
    limit: usize,
) -> Result<(CorpusEntries, usize), Cause> {
    let limit = limit.min(MAX_CORPUS_ENTRIES);
    let clause = format!("WHERE key = ? AND serial > ? {BY_WORTH} LIMIT {limit}");
    let (rows, bad_records) = table::collect(connection, &clause, params![key, after.0])?;
    let last = "SELECT coalesce(max(serial), 0) FROM corpus";
    let cursor = CorpusCursor(connection.query_row(last, [], |row| row.get(0))?);
    let entries = rows.into_iter().map(|row: CorpusRow| row.entry).collect();
    Ok((CorpusEntries { entries, cursor }, bad_records))
}

pub(crate) fn has_any(connection: &Connection) -> Result<bool, Cause> {
    Ok(connection.query_row("SELECT EXISTS (SELECT 1 FROM corpus)", [], |row| row.get(0))?)
}

pub(crate) fn sizes(connection: &Connection) -> Result<Vec<(Key, usize)>, Cause> {
    let mut statement = connection.prepare("SELECT key, count(*) FROM corpus GROUP BY key")?;
    let mut rows = statement.query([])?;
    let mut sizes = Vec::new();
    while let Some(row) = rows.next()? {
        sizes.extend(row.get(0).ok().zip(row.get::<_, u32>(1).ok().map(|size| size as usize)));
    }
    Ok(sizes)
}

/// Past the bound, every second sample goes, so that the rest still span the whole time.
pub(crate) fn add_samples(
    connection: &Connection,
    key: &Key,
    new: &[CoverageSample],
) -> Result<(), Cause> {
    let mut notes = Notes::new(connection)?;
    let mut samples: Vec<CoverageSample> = notes.items(key)?.unwrap_or_default();
    samples.extend(new);
    samples.sort_by_key(|sample| (sample.started, sample.elapsed));
    while samples.len() > MAX_COVERAGE_SAMPLES {
        let last = samples.pop();
        samples = samples.into_iter().step_by(2).chain(last).collect();
    }
    notes.set(key, CoverageSample::KIND, &note::encode(&samples)).map(drop)
}

pub(crate) struct Corpus<'c> {
    connection: &'c Connection,
    notes: Notes<'c>,
    get: Statement<'c>,
    put: Update<'c>,
    remove: Update<'c>,
}

impl<'c> Corpus<'c> {
    pub fn new(connection: &'c Connection) -> Result<Self, Cause> {
        // An entry that is there keeps its serial, so no worker takes it for a new one.
        let put = "REPLACE INTO corpus VALUES (
                       (SELECT serial FROM corpus WHERE key = ?1 AND id = ?2), ?1, ?2, ?3, ?4, ?5, ?6)";
        Ok(Self {
            connection,
            notes: Notes::new(connection)?,
            get: table::prepare::<CorpusRow>(connection, "WHERE key = ? AND id = ?")?,
            put: Update::new(connection, put),
            remove: Update::new(connection, "DELETE FROM corpus WHERE key = ? AND id = ?"),
        })
    }

    fn put(&mut self, key: &Key, added: Timestamp, entry: &CorpusEntry) -> Result<(), Cause> {
        let CorpusEntry { choices, layout, score } = entry;
        if choices.len() + layout.len() <= MAX_CORPUS_ENTRY_BYTES {
            self.put.execute(params![key, entry.id().0, added.0, score, choices, layout])?;
        }
        Ok(())
    }

    pub fn update(
        &mut self,
        key: &Key,
        added: &[CorpusEntry],
        removed: &[ExampleId],
    ) -> Result<(), Cause> {
        let mut marks = self.marks(key)?;
        for id in removed {
            let old: Option<CorpusRow> = table::first(&mut self.get, params![key, &id.0])?;
            if let Some(old) = old {
                marks.extend_from_slice(&mark_of(&id.0, old.added.0));
            }
            self.remove.execute(params![key, &id.0])?;
        }
        let latest = marks.len().saturating_sub(MOST_MARKS * MARK_BYTES);
        self.notes.set(key, REMOVED, &marks[latest..])?;
        let now = self.forgotten_at(key)?.next();
        added.iter().try_for_each(|entry| self.put(key, now, entry))?;
        self.trim(key)
    }

    /// Takes an entry of another file, unless a later version is here. [`Corpus::trim_all`] has
    /// to follow.
    pub fn merge(&mut self, new: &CorpusRow) -> Result<(), Cause> {
        let old: Option<CorpusRow> =
            table::first(&mut self.get, params![&new.key, &new.entry.id().0])?;
        if old.is_none_or(|old| old < *new) && new.added > self.forgotten_at(&new.key)? {
            self.put(&new.key, new.added, &new.entry)?;
        }
        Ok(())
    }

    /// Removes a corpus and its samples, so that no merge brings back what it has now.
    pub fn forget(&mut self, key: &Key) -> Result<(), Cause> {
        self.notes.set(key, CoverageSample::KIND, &[])?;
        let latest = "SELECT max(added) FROM corpus WHERE key = ? AND typeof(added) = 'integer'";
        if let Some(latest) = self.connection.query_row(latest, [key], |row| row.get(0))? {
            let (kind, updated) = (FORGOTTEN.to_owned(), Timestamp(latest).next());
            self.notes.put(&Note { key: *key, kind, updated, body: Vec::new() })?;
            self.trim(key)?;
        }
        Ok(())
    }

    pub fn trim_all(&mut self) -> Result<(), Cause> {
        for (key, _) in sizes(self.connection)? {
            let marks = self.marks(&key)?;
            let marks: HashSet<_> = marks.as_chunks().0.iter().collect();
            let (rows, _) =
                table::collect::<CorpusRow>(self.connection, "WHERE key = ?", params![key])?;
            for (id, added) in rows.iter().map(|row| (row.entry.id().0, row.added.0)) {
                if marks.contains(&mark_of(&id, added)) {
                    self.remove.execute(params![key, id])?;
                }
            }
            self.trim(&key)?;
        }
        Ok(())
    }

    fn marks(&mut self, key: &Key) -> Result<Vec<u8>, Cause> {
        Ok(self.notes.get(key, REMOVED)?.map(|note| note.body).unwrap_or_default())
    }

    /// Removes the entries that were forgotten, and those past the bounds.
    fn trim(&mut self, key: &Key) -> Result<(), Cause> {
        let forgotten = params![key, self.forgotten_at(key)?.0];
        self.connection.execute("DELETE FROM corpus WHERE key = ? AND added <= ?", forgotten)?;
        let by_worth = format!(
            "SELECT serial, length(choices) + length(layout) FROM corpus WHERE key = ? {BY_WORTH}"
        );
        let mut by_worth = self.connection.prepare(&by_worth)?;
        let mut rows = by_worth.query(params![key])?;
        let (mut count, mut bytes, mut evicted) = (0, 0, Vec::<i64>::new());
        while let Some(row) = rows.next()? {
            (count, bytes) = (count + 1, bytes + row.get::<_, u32>(1)? as usize);
            if count > MAX_CORPUS_ENTRIES || bytes > MAX_CORPUS_BYTES {
                evicted.push(row.get(0)?);
            }
        }
        let mut evict = Update::new(self.connection, "DELETE FROM corpus WHERE serial = ?");
        evicted.iter().try_for_each(|serial| evict.execute(params![serial]).map(drop))
    }

    fn forgotten_at(&mut self, key: &Key) -> Result<Timestamp, Cause> {
        Ok(self.notes.get(key, FORGOTTEN)?.map(|note| note.updated).unwrap_or_default())
    }
}

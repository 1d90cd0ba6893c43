//! The database as the command line uses it: whole, and never moved aside.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params_from_iter};

use crate::corpus::{self, Corpus, CorpusRow};
use crate::error::{Cause, Done, Error};
use crate::example::{Example, ExampleId, Examples, State};
use crate::file::{self, PATIENCE};
use crate::history::{Change, History, HistoryEntry};
use crate::merge::{Merged, Merger};
use crate::note::{BestCase, CoverageSample, HealthWarning, InconclusiveReplay, Item, Note, Notes};
use crate::observed::ObservedRun;
use crate::property::{Key, Property, PropertyRow};
use crate::table::{self, TableRow};
use crate::time::Timestamp;
use crate::{lifecycle, moving};

/// A database file that has been checked. A call that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Database {
    path: PathBuf,
}

/// What to forget.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Examples, each with its property.
    pub examples: Vec<(Key, ExampleId)>,
    /// Properties whose warnings and best cases go.
    pub notes: Vec<Key>,
    /// Properties whose observed run goes.
    pub runs: Vec<Key>,
    /// Properties whose corpus and samples of coverage go.
    pub corpora: Vec<Key>,
}

impl Database {
    /// Opens a file that exists, is ours and passes SQLite's check of its pages.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let database = Self::open_or_new(path)?;
        if !database.path.exists() {
            return Err(Cause::Missing.at(&database.path));
        }
        Ok(database)
    }

    /// Like [`Database::open`], but a missing file is created at the first write.
    pub fn open_or_new(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let database = Self { path: path.into() };
        database.read(|connection| {
            let verdict: String =
                connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(Cause::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
            }
            // Preparing its statements shows that every table and column is there.
            Merger::new(connection).map(|_| ((), 0))
        })?;
        Ok(database)
    }

    /// The database file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Creates its folder as the first write does, for a file that is to lie beside it.
    pub fn create_folder(&self) -> Result<(), Error> {
        file::create_folder(&self.path).map_err(|cause| cause.at(&self.path))
    }

    /// Every property, in the order of their names.
    pub fn properties(&self) -> Result<Done<Vec<Property>>, Error> {
        self.read(|connection| {
            let (rows, bad_records) = table::collect::<PropertyRow>(connection, "", [])?;
            let mut properties: Vec<_> = rows.into_iter().map(|row| row.property).collect();
            properties.sort();
            Ok((properties, bad_records))
        })
    }

    /// Every example and mark of removal, by key and then in the order of replay.
    pub fn examples(&self) -> Result<Done<Vec<Example>>, Error> {
        let mut done = self.read(|connection| table::collect::<Example>(connection, "", []))?;
        done.value.sort_by_cached_key(|example| (example.key, example.rank()));
        Ok(done)
    }

    /// The failure history of every property, by key and then from the oldest entry.
    pub fn history(&self) -> Result<Done<Vec<HistoryEntry>>, Error> {
        self.read(|connection| table::collect(connection, "ORDER BY key, at, change, origin", []))
    }

    /// The warnings of each property's last run.
    pub fn warnings(&self) -> Result<Done<Vec<(Key, HealthWarning)>>, Error> {
        self.map_notes(|_, warning| warning)
    }

    /// Each property's best cases.
    pub fn best_cases(&self) -> Result<Done<Vec<(Key, BestCase)>>, Error> {
        self.map_notes(|_, case| case)
    }

    /// The replays that left a failure open. One may be of an example that has gone since.
    pub fn inconclusive(&self) -> Result<Done<Vec<(Key, InconclusiveReplay)>>, Error> {
        self.map_notes(|_, replay| replay)
    }

    /// Each property's samples of coverage, from the earliest.
    pub fn coverage(&self) -> Result<Done<Vec<(Key, CoverageSample)>>, Error> {
        self.map_notes(|_, sample| sample)
    }

    /// The number of entries in each corpus.
    pub fn corpus_sizes(&self) -> Result<Done<Vec<(Key, usize)>>, Error> {
        self.read(|connection| Ok((corpus::sizes(connection)?, 0)))
    }

    /// What `digest` makes of each observed run. Only one run is in memory at a time.
    pub fn runs<T>(
        &self,
        digest: impl FnMut(&Key, ObservedRun) -> T,
    ) -> Result<Done<Vec<(Key, T)>>, Error> {
        self.map_notes(digest)
    }

    /// Forgets for good: no merge brings back what was selected, unless it fails anew.
    pub fn forget(&self, selection: &Selection) -> Result<(), Error> {
        self.write(|connection| {
            let mut examples = Examples::new(connection)?;
            let mut history = History::new(connection)?;
            for (key, id) in &selection.examples {
                if let Some(old) = examples.get(key, *id)?.filter(|old| old.state.is_live()) {
                    let now = old.updated.next();
                    examples.put(&old.removed(State::Forgotten, now))?;
                    history.add(key, now, Change::Forgotten, &old.failure.origin)?;
                }
            }
            let mut notes = Notes::new(connection)?;
            for key in &selection.notes {
                notes.set(key, HealthWarning::KIND, &[])?;
                notes.set(key, BestCase::KIND, &[])?;
            }
            for key in &selection.runs {
                notes.set(key, ObservedRun::KIND, &[])?;
            }
            let mut corpus = Corpus::new(connection)?;
            selection.corpora.iter().try_for_each(|key| corpus.forget(key))
        })
    }

    /// Puts the value of each replay, as a regression example, in the place of its failing example.
    /// One whose replay was discarded is only removed. No merge brings the failure back.
    pub fn accept(&self, replays: &[(Key, InconclusiveReplay)]) -> Result<(), Error> {
        self.write(|connection| {
            replays.iter().try_for_each(|(key, replay)| lifecycle::accept(connection, key, replay))
        })
    }

    /// For each pair, gives all that is stored under the key to the property. Examples keep their
    /// ids, and no merge brings them back under the old key.
    pub fn move_properties(&self, moves: &[(Key, Property)]) -> Result<(), Error> {
        self.write(|connection| {
            moves.iter().try_for_each(|(from, to)| moving::move_property(connection, from, to))
        })
    }

    /// Deletes the records that cannot be read, counts them, and gives free space back.
    pub fn compact(&self) -> Result<usize, Error> {
        let deleted = self.write(|c| {
            Ok(delete_damaged::<PropertyRow>(c, "properties", &["key"], |_| true)?
                + delete_damaged::<Example>(c, "examples", &["key", "id"], |_| true)?
                + delete_damaged(c, "notes", &["key", "kind"], Note::is_sound)?
                + delete_damaged::<CorpusRow>(c, "corpus", &["key", "id"], |_| true)?
                + delete_damaged::<HistoryEntry>(
                    c,
                    "history",
                    &["key", "at", "change", "origin"],
                    |_| true,
                )?)
        })?;
        file::open(&self.path, OpenFlags::empty(), PATIENCE)
            .and_then(|connection| Ok(connection.execute_batch("VACUUM")?))
            .map_err(|cause| cause.at(&self.path))?;
        Ok(deleted)
    }

    /// Merges `sources` into this file in one transaction. The errors beside the counts are for
    /// sources with damaged records, which were skipped.
    pub fn merge(&self, sources: &[Database]) -> Result<(Merged, Vec<Error>), Error> {
        let own = fs::canonicalize(&self.path).ok();
        let mut culprit = &self.path;
        let result = file::write(&self.path, &mut |connection| {
            let mut merger = Merger::new(connection)?;
            let mut warnings = Vec::new();
            for Database { path } in sources {
                // A file adds nothing to itself, and reading it here would wait on our own lock.
                if own.is_some() && fs::canonicalize(path).ok() == own {
                    continue;
                }
                culprit = path;
                let source = file::begin_read(path, PATIENCE)?;
                culprit = &self.path;
                let bad_records = source.map_or(Ok(0), |source| merger.database(&source))?;
                warnings.extend(Done::skipping((), bad_records, path).warning);
            }
            Ok((merger.finish()?, warnings))
        });
        result.map_err(|cause| cause.at(culprit))
    }

    /// Merges records that were exported. Names that a test run has stored are kept.
    pub fn import(&self, properties: &[Property], examples: &[Example]) -> Result<Merged, Error> {
        let examples = examples
            .iter()
            .map(|example| {
                Ok(Example { failure: example.failure.within_limits()?, ..example.clone() })
            })
            .collect::<Result<Vec<_>, Cause>>()
            .map_err(|cause| cause.at(&self.path))?;
        self.write(|connection| {
            let mut merger = Merger::new(connection)?;
            for property in properties {
                let updated = Timestamp::default();
                merger.property(&PropertyRow { updated, property: property.clone() })?;
            }
            examples.iter().try_for_each(|example| merger.example(example))?;
            merger.finish()
        })
    }

    fn map_notes<I: Item, T>(
        &self,
        mut map: impl FnMut(&Key, I) -> T,
    ) -> Result<Done<Vec<(Key, T)>>, Error> {
        self.read(|connection| {
            let (mut mapped, mut bad_notes) = (Vec::new(), 0);
            let clause = "WHERE kind = ? ORDER BY key";
            let bad_records = table::scan(connection, clause, [I::KIND], |note: Note| {
                let items = note.items();
                bad_notes += usize::from(items.is_none());
                let items = items.into_iter().flatten();
                mapped.extend(items.map(|item| (note.key, map(&note.key, item))));
                Ok(())
            })?;
            Ok((mapped, bad_records + bad_notes))
        })
    }

    /// Runs a query that also counts the damaged records that it skipped.
    fn read<T: Default>(
        &self,
        mut query: impl FnMut(&Connection) -> Result<(T, usize), Cause>,
    ) -> Result<Done<T>, Error> {
        let found = file::read(&self.path, &mut query)
            .map_err(|cause| file::diagnose(&self.path, cause).at(&self.path))?;
        let (value, bad_records) = found.unwrap_or_default();
        Ok(Done::skipping(value, bad_records, &self.path))
    }

    fn write<T>(
        &self,
        mut change: impl FnMut(&Connection) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        file::write(&self.path, &mut change).map_err(|cause| cause.at(&self.path))
    }
}

/// Deletes the rows of `table` that do not parse or are not sound, by their primary key.
fn delete_damaged<R: TableRow>(
    connection: &Connection,
    table: &str,
    primary_key: &[&str],
    is_sound: impl Fn(&R) -> bool,
) -> Result<usize, Cause> {
    let mut damaged = Vec::new();
    let mut statement = table::prepare::<R>(connection, "")?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        if !R::parse(row).is_some_and(|record| is_sound(&record)) {
            let values = primary_key.iter().map(|column| row.get::<_, Value>(*column));
            damaged.push(values.collect::<Result<Vec<_>, _>>()?);
        }
    }
    let delete = format!("DELETE FROM {table} WHERE {} = ?", primary_key.join(" = ? AND "));
    for values in &damaged {
        connection.execute(&delete, params_from_iter(values))?;
    }
    Ok(damaged.len())
}

//! The database as a test run uses it.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::corpus::{self, Corpus, CorpusCursor, CorpusEntries, CorpusEntry};
use crate::error::{Cause, Done, Error};
use crate::example::{self, Example, ExampleId, Failure};
use crate::limits::{MAX_CHOICES_BYTES, MAX_TEXT_BYTES, cut};
use crate::note::{self, BestCase, HealthWarning, InconclusiveReplay, Item, Notes};
use crate::observed::ObservedRun;
use crate::property::{Key, Properties, Property};
use crate::recovery::recovering;
use crate::relatives::{self, Relative};
use crate::{file, lifecycle};

/// A handle on the database file. It holds only the path: each call is one transaction on a
/// connection of its own, and a call that has nothing to change creates and writes nothing.
///
/// Every call moves a damaged file aside, carries on with a new one, and says so in
/// [`Done::warning`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    path: PathBuf,
}

/// What a property starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stored {
    /// Its examples in the order to replay them: all that fail, then the regression examples.
    pub examples: Vec<Example>,
    /// Its best case for each label of `target`.
    pub best_cases: Vec<BestCase>,
    /// The warnings of its last run.
    pub warnings: Vec<HealthWarning>,
    /// The replays of its last run that left a failure open.
    pub inconclusive: Vec<InconclusiveReplay>,
    /// Whether any property has a corpus. If none has, there is no need to look for its own.
    pub has_corpora: bool,
}

impl Store {
    /// A handle on the file at `path`, which need not exist.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// The database file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads what is stored for a property. Damaged records are skipped, with a warning.
    pub fn load(&self, key: &Key) -> Result<Done<Stored>, Error> {
        self.read(|connection| load(connection, key))
    }

    /// As [`Store::load`], with the properties that this one may have been before a rename.
    pub fn load_with_relatives(
        &self,
        property: &Property,
    ) -> Result<Done<(Stored, Vec<Relative>)>, Error> {
        self.read(|connection| {
            let (stored, bad_records) = load(connection, &property.key)?;
            Ok(((stored, relatives::with_examples(connection, property)?), bad_records))
        })
    }

    /// The examples of `lender`, in the order of replay, that `borrower` neither has nor has removed.
    pub fn examples_to_borrow(
        &self,
        lender: &Key,
        borrower: &Key,
    ) -> Result<Done<Vec<Example>>, Error> {
        self.read(|connection| {
            Ok((relatives::examples_to_borrow(connection, lender, borrower)?, 0))
        })
    }

    /// Stores a failure, and in the same transaction removes the example that it was shrunk from.
    ///
    /// Saving a stored failure again keeps its printed value and its layout if this one has none,
    /// and keeps it marked as shrunk if it still fails in the same place.
    pub fn save(
        &self,
        property: &Property,
        failure: &Failure,
        replaces: Option<ExampleId>,
    ) -> Result<Done<ExampleId>, Error> {
        let failure = failure.within_limits().map_err(|cause| cause.at(&self.path))?;
        let id = ExampleId::of(&failure.choices);
        let replaces = replaces.filter(|replaced| *replaced != id);
        let Done { warning, .. } = self.change(IfBlank::Create, &mut |connection| {
            Properties::new(connection)?.register(property)?;
            lifecycle::save(connection, &property.key, id, failure.clone(), replaces)
        })?;
        Ok(Done { value: id, warning })
    }

    /// Records that these examples passed. They stay as regression examples, of which a property
    /// keeps the [`MAX_REGRESSION_EXAMPLES`](crate::MAX_REGRESSION_EXAMPLES) that failed last.
    pub fn mark_passing(&self, property: &Property, ids: &[ExampleId]) -> Result<Done<()>, Error> {
        if ids.is_empty() {
            return Ok(Done::default());
        }
        self.change(IfBlank::Skip, &mut |connection| {
            lifecycle::mark_passing(connection, &property.key, ids)
        })
    }

    /// Gives each of these examples a layout. Its id and its times stay as they are.
    pub fn set_layouts(
        &self,
        property: &Property,
        layouts: &[(ExampleId, Vec<u8>)],
    ) -> Result<Done<()>, Error> {
        if layouts.is_empty() {
            return Ok(Done::default());
        }
        self.change(IfBlank::Skip, &mut |connection| {
            lifecycle::set_layouts(connection, property, layouts)
        })
    }

    /// Replaces a property's inconclusive replays; none clears them.
    pub fn set_inconclusive(
        &self,
        property: &Property,
        replays: &[InconclusiveReplay],
    ) -> Result<Done<()>, Error> {
        let within_limits = |replay: &InconclusiveReplay| InconclusiveReplay {
            value: cut(&replay.value, MAX_TEXT_BYTES),
            ..replay.clone()
        };
        self.set_note(property, &replays.iter().map(within_limits).collect::<Vec<_>>())
    }

    /// Stores a case that passes, and that fails on `mutant`. It runs as a regression example does,
    /// but is not evicted or pruned with those. `case` is how it failed on the mutant.
    #[cfg(feature = "whole-file")]
    pub fn keep_mutant_killer(
        &self,
        property: &Property,
        case: &Failure,
        mutant: &str,
    ) -> Result<Done<()>, Error> {
        let case = case.within_limits().map_err(|cause| cause.at(&self.path))?;
        self.change(IfBlank::Create, &mut |connection| {
            Properties::new(connection)?.register(property)?;
            lifecycle::keep_mutant_killer(connection, &property.key, &case, mutant)
        })
    }

    /// The entries that a property's corpus has gained since `after`, by any process: at most
    /// `limit`, those of the highest score first.
    pub fn corpus(
        &self,
        key: &Key,
        after: CorpusCursor,
        limit: usize,
    ) -> Result<Done<CorpusEntries>, Error> {
        self.read(|connection| corpus::read(connection, key, after, limit))
    }

    /// The other properties with a corpus that this one may have been before a rename.
    pub fn relatives_with_corpus(&self, property: &Property) -> Result<Done<Vec<Relative>>, Error> {
        self.read(|connection| Ok((relatives::with_corpus(connection, property)?, 0)))
    }

    /// Removes entries from a property's corpus and adds others, in one transaction. An entry that
    /// is there already takes the new score and layout, and one that is too large is left out.
    pub fn update_corpus(
        &self,
        property: &Property,
        added: &[CorpusEntry],
        removed: &[ExampleId],
    ) -> Result<Done<()>, Error> {
        let if_blank = if added.is_empty() { IfBlank::Skip } else { IfBlank::Create };
        self.change(if_blank, &mut |connection| {
            Properties::new(connection)?.register(property)?;
            Corpus::new(connection)?.update(&property.key, added, removed)
        })
    }

    /// Adds to a property's samples of coverage over time.
    #[cfg(feature = "whole-file")]
    pub fn add_coverage(
        &self,
        property: &Property,
        samples: &[note::CoverageSample],
    ) -> Result<Done<()>, Error> {
        self.change(IfBlank::Create, &mut |connection| {
            Properties::new(connection)?.register(property)?;
            corpus::add_samples(connection, &property.key, samples)
        })
    }

    /// Replaces a property's best cases.
    pub fn set_best_cases(
        &self,
        property: &Property,
        cases: &[BestCase],
    ) -> Result<Done<()>, Error> {
        match cases.iter().find(|case| case.choices.len() > MAX_CHOICES_BYTES) {
            Some(case) => Err(Cause::TooLarge(case.choices.len()).at(&self.path)),
            None => self.set_note(property, cases),
        }
    }

    /// Replaces the warnings of a property's last run; none clears them.
    pub fn set_warnings(
        &self,
        property: &Property,
        warnings: &[HealthWarning],
    ) -> Result<Done<()>, Error> {
        self.set_note(property, warnings)
    }

    /// Replaces a property's observed run.
    pub fn save_run(&self, property: &Property, run: &ObservedRun) -> Result<Done<()>, Error> {
        self.set_note(property, &[run.within_limits()])
    }

    fn set_note<T: Item>(&self, property: &Property, items: &[T]) -> Result<Done<()>, Error> {
        let body = note::encode(items);
        let if_blank = if items.is_empty() { IfBlank::Skip } else { IfBlank::Create };
        self.change(if_blank, &mut |connection| {
            if Notes::new(connection)?.set(&property.key, T::KIND, &body)? {
                Properties::new(connection)?.register(property)?;
            }
            Ok(())
        })
    }

    /// Runs a query that also counts the damaged records that it skipped.
    fn read<T: Default>(
        &self,
        query: impl Fn(&Connection) -> Result<(T, usize), Cause>,
    ) -> Result<Done<T>, Error> {
        let mut answer = None;
        let found = recovering(&self.path, &mut || {
            answer = None;
            file::read(&self.path, &mut |it| query(it).map(|it| answer = Some(it))).map(drop)
        })?;
        let (value, bad_records) = answer.unwrap_or_default();
        let done = Done::skipping(value, bad_records, &self.path);
        Ok(Done { warning: found.warning.or(done.warning), ..done })
    }

    /// Tries `change` where it cannot write, and takes the write lock only if it tried to. So a
    /// run with no news neither queues behind writers nor minds a read-only file.
    fn change(
        &self,
        if_blank: IfBlank,
        change: &mut dyn FnMut(&Connection) -> Result<(), Cause>,
    ) -> Result<Done<()>, Error> {
        recovering(&self.path, &mut || match (file::read(&self.path, change), if_blank) {
            (Ok(None), IfBlank::Create) | (Err(Cause::ReadOnly), _) => {
                file::write(&self.path, change)
            }
            (result, _) => result.map(drop),
        })
    }
}

/// What a change does when nothing is stored yet.
#[derive(Clone, Copy)]
enum IfBlank {
    Create,
    Skip,
}

fn load(connection: &Connection, key: &Key) -> Result<(Stored, usize), Cause> {
    fn items<T: Item>(notes: &mut Notes, key: &Key, bad: &mut usize) -> Result<Vec<T>, Cause> {
        let items = notes.items(key)?;
        *bad += usize::from(items.is_none());
        Ok(items.unwrap_or_default())
    }
    let (examples, mut bad_records) = example::live(connection, key)?;
    let mut notes = Notes::new(connection)?;
    let stored = Stored {
        // A merge can leave more examples than the bounds allow, until the next fix trims them.
        examples: lifecycle::split_at_bounds(examples).0,
        best_cases: items(&mut notes, key, &mut bad_records)?,
        warnings: items(&mut notes, key, &mut bad_records)?,
        inconclusive: items(&mut notes, key, &mut bad_records)?,
        has_corpora: corpus::has_any(connection)?,
    };
    Ok((stored, bad_records))
}

//! The example database of gainsay: one SQLite file of failures, regression examples, corpora and
//! notes on the last run. It sees only keys and records; choices and layouts are opaque bytes.
//!
//! There are two ways in. A test run uses [`Store`], which never waits long, writes only what
//! changed and moves a damaged file aside. The command line uses [`Database`], which works on the
//! whole file and leaves a damaged one alone.
//!
//! ```
//! use gainsay_store::{Failure, Property, State, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! let store = Store::new(folder.path().join(".gainsay/examples.db"));
//! let property = Property::new("shop", "test:discount", "is_never_negative");
//! let first = Failure { choices: vec![90, 180], ..Failure::default() };
//! let shrunk = Failure { choices: vec![1, 101], shrunk: true, ..Failure::default() };
//!
//! let id = store.save(&property, &first, None)?.value;
//! let id = store.save(&property, &shrunk, Some(id))?.value;
//! store.mark_passing(&property, &[id])?;
//!
//! let examples = store.load(&property.key)?.value.examples;
//! assert_eq!(examples.len(), 1);
//! assert_eq!((examples[0].state, &examples[0].failure), (State::Fixed, &shrunk));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "whole-file"), allow(dead_code, rustdoc::broken_intra_doc_links))]

mod codec;
mod corpus;
#[cfg(feature = "whole-file")]
mod database;
mod error;
mod example;
mod file;
mod history;
mod lifecycle;
mod limits;
#[cfg(feature = "whole-file")]
mod merge;
#[cfg(feature = "whole-file")]
mod moving;
mod note;
mod observed;
mod property;
mod recovery;
mod relatives;
mod schema;
mod store;
mod table;
mod time;

pub use corpus::{CorpusCursor, CorpusEntries, CorpusEntry};
#[cfg(feature = "whole-file")]
pub use database::{Database, Selection};
pub use error::{Cause, Done, Error};
pub use example::{Example, ExampleId, Failure, State};
pub use history::{Change, HistoryEntry};
pub use limits::{
    FORMAT, MAX_CHOICES_BYTES, MAX_CORPUS_BYTES, MAX_CORPUS_ENTRIES, MAX_CORPUS_ENTRY_BYTES,
    MAX_COVERAGE_SAMPLES, MAX_MUTANT_KILLERS, MAX_OBSERVED_CASES, MAX_REGRESSION_EXAMPLES,
};
#[cfg(feature = "whole-file")]
pub use merge::Merged;
pub use note::{BestCase, CoverageSample, HealthWarning, InconclusiveReplay};
pub use observed::{CaseStatus, EventValue, ObservedCase, ObservedRun, RunOutcome, RunTotals};
pub use property::{Key, Property};
pub use relatives::Relative;
pub use store::{Store, Stored};
pub use time::Timestamp;

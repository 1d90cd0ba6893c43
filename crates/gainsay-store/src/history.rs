//! When a property failed, and when it was fixed.

use rusqlite::{Connection, Row, Statement, params};

use crate::error::Cause;
use crate::limits::MAX_HISTORY;
use crate::property::Key;
use crate::table::TableRow;
use crate::time::Timestamp;

/// What happened to one of a property's examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A new failure was stored.
    Found,
    /// A failure passed.
    Fixed,
    /// A regression example failed again.
    Regressed,
    /// The user removed it.
    Forgotten,
    /// The user took the value that it has become for a fix.
    Accepted,
}

impl Change {
    /// The word that is stored and shown.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Fixed => "fixed",
            Self::Regressed => "regressed",
            Self::Forgotten => "forgotten",
            Self::Accepted => "accepted",
        }
    }
}

/// One line of a property's failure history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryEntry {
    /// The property.
    pub key: Key,
    /// When it happened.
    pub at: Timestamp,
    /// What happened.
    pub change: Change,
    /// Where the example failed.
    pub origin: String,
}

impl TableRow for HistoryEntry {
    const SELECT: &str = "SELECT key, at, change, origin FROM history";

    fn parse(row: &Row<'_>) -> Option<Self> {
        let name = row.get_ref(2).ok()?.as_str().ok()?;
        let changes =
            [Change::Found, Change::Fixed, Change::Regressed, Change::Forgotten, Change::Accepted];
        Some(Self {
            key: row.get(0).ok()?,
            at: Timestamp(row.get(1).ok()?),
            change: changes.into_iter().find(|change| change.name() == name)?,
            origin: row.get(3).ok()?,
        })
    }
}

pub(crate) struct History<'c> {
    insert: Statement<'c>,
    trim: Statement<'c>,
}

impl<'c> History<'c> {
    pub fn new(connection: &'c Connection) -> Result<Self, Cause> {
        Ok(Self {
            insert: connection.prepare("INSERT OR IGNORE INTO history VALUES (?, ?, ?, ?)")?,
            trim: connection.prepare(
                "DELETE FROM history WHERE key = ?1 AND (at, change, origin) <= (
                     SELECT at, change, origin FROM history WHERE key = ?1
                     ORDER BY at DESC, change DESC, origin DESC LIMIT 1 OFFSET ?2)",
            )?,
        })
    }

    /// Adds an entry and keeps the newest. Those are the same in whatever order entries arrive.
    pub fn add(
        &mut self,
        key: &Key,
        at: Timestamp,
        change: Change,
        origin: &str,
    ) -> Result<(), Cause> {
        if self.insert.execute(params![key, at.0, change.name(), origin])? > 0 {
            self.trim.execute(params![key, MAX_HISTORY])?;
        }
        Ok(())
    }
}

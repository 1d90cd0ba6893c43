//! What the last run of a property left: each kind of note is a list that the next run replaces.

use std::time::Duration;

use rusqlite::{Connection, Row, Statement, params};

use crate::codec::{Codec, struct_codec};
use crate::error::Cause;
use crate::example::ExampleId;
use crate::observed::ObservedRun;
use crate::property::Key;
use crate::table::{self, TableRow, Update};
use crate::time::Timestamp;

/// A health check's warning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HealthWarning {
    /// The check's name, such as `filter_too_much`.
    pub check: String,
    /// The `file:line` at fault; empty if there is none.
    pub location: String,
    /// The warning as it was printed.
    pub text: String,
}

/// The case that scored highest for one label of `target`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BestCase {
    /// The label.
    pub label: String,
    /// Its score.
    pub score: f64,
    /// The encoded choices.
    pub choices: Vec<u8>,
}

/// The last replay of a failing example, which neither failed nor showed it to be fixed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InconclusiveReplay {
    /// The example.
    pub id: ExampleId,
    /// Why it shows nothing, as a clause.
    pub reason: String,
    /// The printed value that ran.
    pub value: String,
    /// The encoded choices of that value; empty if it was discarded.
    pub choices: Vec<u8>,
    /// Their encoded layout.
    pub layout: Vec<u8>,
}

/// How far a hunt had come with a property at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CoverageSample {
    /// When the hunt began. The samples of one hunt share it.
    pub started: Timestamp,
    /// How long it had run.
    pub elapsed: Duration,
    /// The cases that it had tried.
    pub cases: u64,
    /// The edges that they had reached.
    pub edges: u64,
}

struct_codec!(InconclusiveReplay { id, reason, value, choices, layout });
struct_codec!(CoverageSample { started, elapsed, cases, edges });
struct_codec!(HealthWarning { check, location, text });
struct_codec!(BestCase { label, score, choices });

impl Codec for ExampleId {
    fn encode(&self, out: &mut Vec<u8>) {
        out.extend(self.0);
    }

    fn decode(input: &mut &[u8]) -> Option<Self> {
        Some(Self(input.split_off(..size_of::<Self>())?.try_into().ok()?))
    }
}

/// An item of one kind of note.
pub(crate) trait Item: Codec {
    const KIND: &str;
}

impl Item for HealthWarning {
    const KIND: &str = "health";
}

impl Item for BestCase {
    const KIND: &str = "best";
}

impl Item for ObservedRun {
    const KIND: &str = "run";
}

impl Item for InconclusiveReplay {
    const KIND: &str = "inconclusive";
}

impl Item for CoverageSample {
    const KIND: &str = "coverage";
}

/// A note as stored. The greater of two versions wins a merge; an empty body marks a cleared note.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Note {
    pub key: Key,
    pub kind: String,
    pub updated: Timestamp,
    pub body: Vec<u8>,
}

pub(crate) fn encode<T: Item>(items: &[T]) -> Vec<u8> {
    let mut body = Vec::new();
    items.iter().for_each(|item| item.encode(&mut body));
    body
}

impl Note {
    /// `None` if the body is damaged.
    pub fn items<T: Item>(&self) -> Option<Vec<T>> {
        let mut input = self.body.as_slice();
        let mut items = Vec::new();
        while !input.is_empty() {
            items.push(T::decode(&mut input)?);
        }
        Some(items)
    }

    /// Whether the body can be read. A kind that a later release added is carried along unread.
    pub fn is_sound(&self) -> bool {
        match self.kind.as_str() {
            HealthWarning::KIND => self.items::<HealthWarning>().is_some(),
            BestCase::KIND => self.items::<BestCase>().is_some(),
            ObservedRun::KIND => self.items::<ObservedRun>().is_some(),
            InconclusiveReplay::KIND => self.items::<InconclusiveReplay>().is_some(),
            CoverageSample::KIND => self.items::<CoverageSample>().is_some(),
            _ => true,
        }
    }
}

impl TableRow for Note {
    const SELECT: &str = "SELECT key, kind, updated, body FROM notes";

    fn parse(row: &Row<'_>) -> Option<Self> {
        Some(Self {
            key: row.get(0).ok()?,
            kind: row.get(1).ok()?,
            updated: Timestamp(row.get(2).ok()?),
            body: row.get(3).ok()?,
        })
    }
}

pub(crate) struct Notes<'c> {
    get: Statement<'c>,
    put: Update<'c>,
}

impl<'c> Notes<'c> {
    pub fn new(connection: &'c Connection) -> Result<Self, Cause> {
        Ok(Self {
            get: table::prepare::<Note>(connection, "WHERE key = ? AND kind = ?")?,
            put: Update::new(connection, "REPLACE INTO notes VALUES (?, ?, ?, ?)"),
        })
    }

    pub fn get(&mut self, key: &Key, kind: &str) -> Result<Option<Note>, Cause> {
        table::first(&mut self.get, params![key, kind])
    }

    /// A property's items of one kind; `None` if they are damaged.
    pub fn items<T: Item>(&mut self, key: &Key) -> Result<Option<Vec<T>>, Cause> {
        Ok(self.get(key, T::KIND)?.map_or(Some(Vec::new()), |note| note.items()))
    }

    pub fn put(&mut self, note: &Note) -> Result<(), Cause> {
        self.put.execute(params![note.key, note.kind, note.updated.0, note.body])?;
        Ok(())
    }

    /// Replaces a note, and tells whether that changed it.
    pub fn set(&mut self, key: &Key, kind: &str, body: &[u8]) -> Result<bool, Cause> {
        let old = self.get(key, kind)?;
        if old.as_ref().map_or(&[][..], |old| &old.body) == body {
            return Ok(false);
        }
        let updated = old.map_or_else(Timestamp::now, |old| old.updated.next());
        self.put(&Note { key: *key, kind: kind.to_owned(), updated, body: body.to_vec() })?;
        Ok(true)
    }
}

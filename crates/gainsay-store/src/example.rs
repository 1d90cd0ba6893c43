//! Stored examples, and the order that decides between two versions of one.

use std::cmp::Reverse;
use std::fmt;

use rusqlite::{Connection, Row, Statement, params};

use crate::error::Cause;
use crate::limits::{MAX_CHOICES_BYTES, MAX_TEXT_BYTES, cut};
use crate::property::Key;
use crate::table::{self, TableRow, Update};
use crate::time::Timestamp;

/// What identifies an example within its property: the BLAKE3 hash of its choices. Its layout is
/// no part of it, so it stays the same when the example gains names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExampleId(pub [u8; 32]);

impl ExampleId {
    /// The identity of these encoded choices.
    pub fn of(choices: &[u8]) -> Self {
        Self(blake3::hash(choices).into())
    }
}

/// Hexadecimal; a precision, as in `{:.10}`, shortens it.
impl fmt::Display for ExampleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

/// A failing case.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Failure {
    /// Whether shrinking ran to its end.
    pub shrunk: bool,
    /// Whether it takes the process down, so that it must be replayed in isolation.
    pub crash: bool,
    /// Whether it has also been seen to pass with no change to the code.
    pub flaky: bool,
    /// Where it failed, as `file:line:column`.
    pub origin: String,
    /// The panic's message.
    pub message: String,
    /// The printed value; empty if it has not been printed yet.
    pub value: String,
    /// The encoded choices.
    pub choices: Vec<u8>,
    /// The encoded names and nesting of the choices; empty if they are not known.
    pub layout: Vec<u8>,
}

impl Failure {
    pub(crate) fn within_limits(&self) -> Result<Self, Cause> {
        if self.choices.len() > MAX_CHOICES_BYTES {
            return Err(Cause::TooLarge(self.choices.len()));
        }
        Ok(Self {
            origin: cut(&self.origin, MAX_TEXT_BYTES),
            message: cut(&self.message, MAX_TEXT_BYTES),
            value: cut(&self.value, MAX_TEXT_BYTES),
            choices: self.choices.clone(),
            layout: self.layout.clone(),
            ..*self
        })
    }
}

/// Where an example stands. The last three are marks with no contents, kept so that a merge with an
/// older copy does not bring the example back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    /// It failed when last run.
    Failing,
    /// It passes now, and stays as a regression example.
    Fixed,
    /// It gave way to a smaller failure, or to newer regression examples.
    Replaced,
    /// It went to another property.
    Moved,
    /// The user removed it, or accepted another value in its place.
    Forgotten,
}

impl State {
    /// Whether an example in this state has contents and is replayed.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Failing | Self::Fixed)
    }

    /// The word that is stored and shown.
    pub fn name(self) -> &'static str {
        match self {
            Self::Failing => "failing",
            Self::Fixed => "fixed",
            Self::Replaced => "replaced",
            Self::Moved => "moved",
            Self::Forgotten => "forgotten",
        }
    }

    /// The state with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Failing, Self::Fixed, Self::Replaced, Self::Moved, Self::Forgotten]
            .into_iter()
            .find(|state| state.name() == name)
    }
}

/// A stored example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Its property.
    pub key: Key,
    /// Its identity.
    pub id: ExampleId,
    /// Where it stands.
    pub state: State,
    /// When it, or the failure that it was shrunk from, was first found.
    pub first_seen: Timestamp,
    /// When it last began to fail, or was removed.
    pub since: Timestamp,
    /// When anything about it last changed.
    pub updated: Timestamp,
    /// How it last failed.
    pub failure: Failure,
    /// The property that it was first stored for, if it has been moved from there.
    pub first_key: Option<Key>,
    /// The mutant that it is kept for; empty if there is none. Such an example is not evicted or
    /// pruned with the regression examples.
    pub kills: String,
}

impl Example {
    /// An example that came to be at `time`, and has not changed since.
    pub fn new(key: Key, id: ExampleId, state: State, time: Timestamp, failure: Failure) -> Self {
        let (first_seen, since, updated) = (time, time, time);
        let (first_key, kills) = (None, String::new());
        Self { key, id, state, first_seen, since, updated, failure, first_key, kills }
    }

    /// The id that users see. The first key is mixed in because two properties often fail on the
    /// same choices.
    pub fn short_id(&self) -> String {
        /// Among 100,000 examples, two agree once in 50,000 databases.
        const DIGITS: usize = 12;
        let key = self.first_key.unwrap_or(self.key);
        format!("{:.DIGITS$}", ExampleId(std::array::from_fn(|i| key[i] ^ self.id.0[i])))
    }

    /// Of two versions of an example, a merge keeps the greater, whole. The order is total, which
    /// makes merging commutative, associative and idempotent. `since` leads, so only failing anew
    /// outranks a removal: passing in some other copy does not.
    pub fn version(&self) -> impl Ord + '_ {
        let removed = !self.state.is_live();
        let contents = (&self.failure, self.first_key, &self.kills);
        (self.since, removed, self.updated, self.state, Reverse(self.first_seen), contents)
    }

    /// The order of replay, and from the far end of eviction: failing ones, shrunk and short
    /// first, then regression examples from the one that failed last.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        let simplicity = (!self.failure.shrunk, self.failure.choices.len());
        let simplicity = (self.state == State::Failing).then_some(simplicity);
        (self.state, simplicity, Reverse(self.since), self.id)
    }

    /// The mark that takes this example's place, and outranks every version up to `since`.
    pub(crate) fn removed(&self, state: State, since: Timestamp) -> Self {
        Self::new(self.key, self.id, state, since, Failure::default())
    }
}

impl TableRow for Example {
    const SELECT: &str = "SELECT key, id, state, first_seen, since, updated, crash, shrunk, flaky, \
                          origin, message, value, choices, layout, first_key, kills FROM examples";

    fn parse(row: &Row<'_>) -> Option<Self> {
        let example = Self {
            key: row.get(0).ok()?,
            id: ExampleId(row.get(1).ok()?),
            state: State::named(row.get_ref(2).ok()?.as_str().ok()?)?,
            first_seen: Timestamp(row.get(3).ok()?),
            since: Timestamp(row.get(4).ok()?),
            updated: Timestamp(row.get(5).ok()?),
            failure: Failure {
                crash: row.get(6).ok()?,
                shrunk: row.get(7).ok()?,
                flaky: row.get(8).ok()?,
                origin: row.get(9).ok()?,
                message: row.get(10).ok()?,
                value: row.get(11).ok()?,
                choices: row.get(12).ok()?,
                layout: row.get(13).ok()?,
            },
            first_key: row.get(14).ok()?,
            kills: row.get(15).ok()?,
        };
        let is_sound =
            !example.state.is_live() || example.id == ExampleId::of(&example.failure.choices);
        is_sound.then_some(example)
    }
}

/// [`State::is_live`] in SQL. It holds for a damaged state too, so that the damage is reported.
pub(crate) const IS_LIVE: &str = "state NOT IN ('replaced', 'moved', 'forgotten')";

/// A property's live examples by [`Example::rank`], and the number of damaged ones.
pub(crate) fn live(connection: &Connection, key: &Key) -> Result<(Vec<Example>, usize), Cause> {
    let clause = format!("WHERE key = ? AND {IS_LIVE}");
    let (mut examples, bad_records) = table::collect(connection, &clause, [key])?;
    examples.sort_by_key(Example::rank);
    Ok((examples, bad_records))
}

pub(crate) struct Examples<'c> {
    get: Statement<'c>,
    put: Update<'c>,
}

impl<'c> Examples<'c> {
    pub fn new(connection: &'c Connection) -> Result<Self, Cause> {
        Ok(Self {
            get: table::prepare::<Example>(connection, "WHERE key = ? AND id = ?")?,
            put: Update::new(
                connection,
                "REPLACE INTO examples VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ),
        })
    }

    pub fn get(&mut self, key: &Key, id: ExampleId) -> Result<Option<Example>, Cause> {
        table::first(&mut self.get, [key, &id.0])
    }

    pub fn put(&mut self, example: &Example) -> Result<(), Cause> {
        let Example { key, id, state, first_seen, since, updated, failure, first_key, kills } =
            example;
        self.put.execute(params![
            key,
            id.0,
            state.name(),
            first_seen.0,
            since.0,
            updated.0,
            failure.crash,
            failure.shrunk,
            failure.flaky,
            failure.origin,
            failure.message,
            failure.value,
            failure.choices,
            failure.layout,
            first_key,
            kills,
        ])?;
        Ok(())
    }
}

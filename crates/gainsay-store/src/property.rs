//! A property's key, and the names stored beside it.

use rusqlite::{Connection, Row, Statement, params};

use crate::error::Cause;
use crate::table::{self, TableRow, Update};
use crate::time::Timestamp;

/// What identifies a property: the BLAKE3 hash of its package, target and path.
pub type Key = [u8; 32];

/// A property's key, its names, and what is known of how to run it again.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Property {
    /// The package's name.
    pub package: String,
    /// `lib`, `test:NAME`, `bin:NAME`, `example:NAME`, or `file:PATH` where only that is known.
    pub target: String,
    /// The property's path or name within the target.
    pub path: String,
    /// The key that its records are stored under.
    pub key: Key,
    /// The test's name, as libtest lists it.
    pub test: Option<String>,
    /// The arguments that make Cargo build its target, such as `--test discount` or `--lib`.
    pub cargo_target: Option<String>,
    /// Where it is written, as `file:line`.
    pub location: Option<String>,
    /// The names of its arguments, in alphabetical order and one to a line. Format 1 has none.
    pub arguments: Option<String>,
}

impl Property {
    /// A property of which only the names are known.
    pub fn new(package: &str, target: &str, path: &str) -> Self {
        let mut names = Vec::new();
        for name in [package, target, path] {
            // The length keeps two triples with the same concatenation apart.
            names.extend_from_slice(&(name.len() as u64).to_le_bytes());
            names.extend_from_slice(name.as_bytes());
        }
        let (package, target, path) = (package.to_owned(), target.to_owned(), path.to_owned());
        Self { key: blake3::hash(&names).into(), package, target, path, ..Self::default() }
    }

    /// Enough of the key, in hexadecimal, to tell the properties of one workspace apart.
    pub fn short_key(&self) -> String {
        format!("{:.12}", blake3::Hash::from(self.key).to_hex())
    }
}

/// A property as stored. The greater of two versions wins a merge.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PropertyRow {
    pub updated: Timestamp,
    pub property: Property,
}

impl TableRow for PropertyRow {
    const SELECT: &str = "SELECT key, updated, package, target, path, test, cargo_target, location, \
                          arguments FROM properties";

    fn parse(row: &Row<'_>) -> Option<Self> {
        let property = Property {
            key: row.get(0).ok()?,
            package: row.get(2).ok()?,
            target: row.get(3).ok()?,
            path: row.get(4).ok()?,
            test: row.get(5).ok()?,
            cargo_target: row.get(6).ok()?,
            location: row.get(7).ok()?,
            arguments: row.get(8).ok()?,
        };
        Some(Self { updated: Timestamp(row.get(1).ok()?), property })
    }
}

pub(crate) struct Properties<'c> {
    get: Statement<'c>,
    put: Update<'c>,
}

impl<'c> Properties<'c> {
    pub fn new(connection: &'c Connection) -> Result<Self, Cause> {
        Ok(Self {
            get: table::prepare::<PropertyRow>(connection, "WHERE key = ?")?,
            put: Update::new(
                connection,
                "REPLACE INTO properties VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ),
        })
    }

    pub fn get(&mut self, key: &Key) -> Result<Option<PropertyRow>, Cause> {
        table::first(&mut self.get, [key])
    }

    pub fn put(&mut self, PropertyRow { updated, property }: &PropertyRow) -> Result<(), Cause> {
        let Property { key, package, target, path, test, cargo_target, location, arguments } =
            property;
        self.put.execute(params![
            key,
            updated.0,
            package,
            target,
            path,
            test,
            cargo_target,
            location,
            arguments
        ])?;
        Ok(())
    }

    /// Stores the names if they are news, keeping what only an earlier run knew.
    pub fn register(&mut self, property: &Property) -> Result<(), Cause> {
        let mut property = property.clone();
        let Some(old) = self.get(&property.key)? else {
            return self.put(&PropertyRow { updated: Timestamp::now(), property });
        };
        // A run that knows its target would know its test too, so the stored one was a wrong guess.
        if property.cargo_target.is_none() {
            property.test = property.test.or_else(|| old.property.test.clone());
        }
        property.cargo_target = property.cargo_target.or_else(|| old.property.cargo_target.clone());
        property.location = property.location.or_else(|| old.property.location.clone());
        property.arguments = property.arguments.or_else(|| old.property.arguments.clone());
        if property == old.property {
            return Ok(());
        }
        self.put(&PropertyRow { updated: old.updated.next(), property })
    }
}

//! The tables, and the marks that tell our files from others.

use rusqlite::Connection;

use crate::error::Cause;
use crate::limits::FORMAT;

/// "GSAY" in ASCII.
const APPLICATION_ID: i64 = 0x4753_4159;

// Choices and notes can be large, so their tables keep a rowid and the key goes in an index.
const TABLES: &str = "
CREATE TABLE properties (
    key BLOB NOT NULL PRIMARY KEY, updated INTEGER NOT NULL,
    package TEXT NOT NULL, target TEXT NOT NULL, path TEXT NOT NULL,
    test TEXT, cargo_target TEXT, location TEXT
) WITHOUT ROWID;
CREATE TABLE examples (
    key BLOB NOT NULL, id BLOB NOT NULL, state TEXT NOT NULL,
    first_seen INTEGER NOT NULL, since INTEGER NOT NULL, updated INTEGER NOT NULL,
    crash INTEGER NOT NULL, shrunk INTEGER NOT NULL, flaky INTEGER NOT NULL,
    origin TEXT NOT NULL, message TEXT NOT NULL, value TEXT NOT NULL, choices BLOB NOT NULL,
    PRIMARY KEY (key, id)
);
CREATE TABLE notes (
    key BLOB NOT NULL, kind TEXT NOT NULL, updated INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (key, kind)
);
CREATE TABLE history (
    key BLOB NOT NULL, at INTEGER NOT NULL, change TEXT NOT NULL, origin TEXT NOT NULL,
    PRIMARY KEY (key, at, change, origin)
) WITHOUT ROWID;";

/// Whether the file has our tables. It is `false` for a blank file, which another process may
/// have just created; anything else is an error.
pub(crate) fn is_present(connection: &Connection) -> Result<bool, Cause> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT) => Ok(true),
        (APPLICATION_ID, format) if format > FORMAT => Err(Cause::Newer(format)),
        (APPLICATION_ID, format) => Err(Cause::Damaged(format!("there is no format {format}"))),
        (0, 0) if number("SELECT count(*) FROM sqlite_master")? == 0 => Ok(false),
        _ => Err(Cause::Foreign),
    }
}

pub(crate) fn create(connection: &Connection) -> Result<(), Cause> {
    Ok(connection.execute_batch(&format!(
        "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {TABLES}"
    ))?)
}

//! The tables, the migration from format 1, and the marks that tell our files from others.
//!
//! A file is migrated by the first transaction that writes to it, so a process that is killed leaves
//! it wholly in one format. Reading never migrates.

use rusqlite::Connection;

use crate::error::Cause;
use crate::limits::FORMAT;

/// "GSAY" in ASCII.
const APPLICATION_ID: i64 = 0x4753_4159;

// Choices and notes can be large, so their tables keep a rowid and the key goes in an index.
const FORMAT_1_TABLES: &str = "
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

/// The columns that format 2 adds: the table, the name and the definition of each, and its value in
/// a row of format 1.
const NEW_COLUMNS: [(&str, &str, &str, &str); 4] = [
    ("properties", "arguments", "TEXT", "NULL"),
    ("examples", "layout", "BLOB NOT NULL", "x''"),
    ("examples", "first_key", "BLOB", "NULL"),
    ("examples", "kills", "TEXT NOT NULL", "''"),
];

// A serial is never used twice, so a worker can ask for the entries that it has not seen.
const CORPUS_TABLE: &str = "corpus (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    key BLOB NOT NULL, id BLOB NOT NULL, added INTEGER NOT NULL, score INTEGER NOT NULL,
    choices BLOB NOT NULL, layout BLOB NOT NULL,
    UNIQUE (key, id)
)";

/// The SQL for what follows the last `:` of `path`: a test's name without its modules.
pub(crate) fn last_name_of(path: &str) -> String {
    format!("substr({path}, length(rtrim({path}, replace({path}, ':', ''))) + 1)")
}

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contents {
    /// Nothing yet. Another process may have just created it.
    Blank,
    Format1,
    Current,
}

fn contents(connection: &Connection) -> Result<Contents, Cause> {
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, i64>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT) => Ok(Contents::Current),
        (APPLICATION_ID, 1) => Ok(Contents::Format1),
        (APPLICATION_ID, format) if format > FORMAT => Err(Cause::Newer(format)),
        (APPLICATION_ID, format) => Err(Cause::Damaged(format!("there is no format {format}"))),
        (0, 0) if number("SELECT count(*) FROM sqlite_master")? == 0 => Ok(Contents::Blank),
        _ => Err(Cause::Foreign),
    }
}

/// Lets `connection` read the tables of today, with no change to the file. Gives `false` if the
/// file is blank.
pub(crate) fn prepare_to_read(connection: &Connection) -> Result<bool, Cause> {
    let contents = contents(connection)?;
    if contents == Contents::Format1 {
        // SQLite looks for a name among the temporary views first.
        let mut sql = "PRAGMA temp_store = MEMORY;
            CREATE TEMP VIEW corpus (serial, key, id, added, score, choices, layout)
                AS SELECT 0, 0, 0, 0, 0, 0, 0 WHERE 0;"
            .to_owned();
        for columns in NEW_COLUMNS.chunk_by(|one, next| one.0 == next.0) {
            let table = columns[0].0;
            let added = columns.iter().map(|(_, name, _, value)| format!(", {value} AS {name}"));
            let added: String = added.collect();
            sql += &format!("CREATE TEMP VIEW {table} AS SELECT *{added} FROM main.{table};");
        }
        connection.execute_batch(&sql)?;
    }
    Ok(contents != Contents::Blank)
}

/// Creates or migrates the tables, within the caller's transaction.
pub(crate) fn prepare_to_write(connection: &Connection) -> Result<(), Cause> {
    let mut sql = match contents(connection)? {
        Contents::Current => return Ok(()),
        Contents::Format1 => String::new(),
        Contents::Blank => format!("PRAGMA application_id = {APPLICATION_ID}; {FORMAT_1_TABLES}"),
    };
    for (table, name, definition, value) in NEW_COLUMNS {
        sql += &format!("ALTER TABLE {table} ADD COLUMN {name} {definition} DEFAULT {value};");
    }
    // By these indexes a renamed test finds what it used to be.
    sql += &format!(
        "CREATE TABLE {CORPUS_TABLE};
         CREATE INDEX properties_by_name ON properties ({});
         CREATE INDEX properties_by_arguments ON properties (arguments, updated DESC);
         CREATE INDEX properties_by_location ON properties (location);
         PRAGMA user_version = {FORMAT};",
        last_name_of("path")
    );
    Ok(connection.execute_batch(&sql)?)
}

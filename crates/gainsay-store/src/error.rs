//! What can go wrong with the file, and what to do about it.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

use crate::limits::{FORMAT, MAX_CHOICES_BYTES};

/// A fault of the database. Its `Display` is one line with the file, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The database file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: Cause,
}

/// The kinds of [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// There is no such file.
    Missing,
    /// The file or its folder may not be written.
    ReadOnly,
    /// The disk has no room.
    Full,
    /// Another process holds a lock and does not let go.
    Locked,
    /// The file is cut short, corrupt or not SQLite, as the text says.
    Damaged(String),
    /// The file was damaged, and now has another name.
    MovedAside {
        /// How it was damaged.
        damage: String,
        /// Where it is now.
        to: PathBuf,
    },
    /// The file has this format, which is newer than [`FORMAT`].
    Newer(i64),
    /// The file is the SQLite database of another program.
    Foreign,
    /// The file is JSON, as an export is.
    Json,
    /// This many records could not be read, and were skipped.
    BadRecords(usize),
    /// A case's choices take this many bytes, more than [`MAX_CHOICES_BYTES`].
    TooLarge(usize),
    /// Any other failure to open, read or write, as the text says.
    Io(String),
}

/// The result of an operation that succeeded, perhaps in spite of a fault.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Done<T> {
    /// The result.
    pub value: T,
    /// What the user should hear of: [`Cause::MovedAside`] or [`Cause::BadRecords`].
    pub warning: Option<Error>,
}

impl<T> Done<T> {
    pub(crate) fn skipping(value: T, bad_records: usize, path: &Path) -> Self {
        let warning = (bad_records > 0).then(|| Cause::BadRecords(bad_records).at(path));
        Self { value, warning }
    }
}

impl Cause {
    pub(crate) fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), cause: self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ELSEWHERE: &str = "set GAINSAY_DATABASE to another file or to `off`";
        write!(f, "the example database {} ", self.path.display())?;
        match &self.cause {
            Cause::Missing => write!(
                f,
                "does not exist. Check the path; a test run creates the file when it first has \
                 a failure, a warning or an observation to store."
            ),
            Cause::ReadOnly => {
                write!(f, "is read-only. Make it and its folder writable, or {ELSEWHERE}.")
            }
            Cause::Full => {
                write!(f, "cannot grow: the disk is full. Free some space, or {ELSEWHERE}.")
            }
            Cause::Locked => write!(
                f,
                "is locked by another process. Close the program that holds it, or {ELSEWHERE}."
            ),
            Cause::Damaged(damage) => write!(
                f,
                "is damaged ({damage}). Restore it from a copy, or move it away to start a new one."
            ),
            Cause::MovedAside { damage, to } => write!(
                f,
                "was damaged ({damage}) and has been moved to {}. A new one takes its place; \
                 `cargo gainsay merge` brings back the examples of a good copy.",
                to.display()
            ),
            Cause::Newer(format) => write!(
                f,
                "was written by a newer gainsay (format {format}; this release reads up to \
                 format {FORMAT}) and is left untouched. Update gainsay, or {ELSEWHERE}."
            ),
            Cause::Foreign => write!(
                f,
                "is another program's SQLite file and is left untouched. Check the path, or \
                 {ELSEWHERE}."
            ),
            Cause::Json => write!(
                f,
                "is JSON and not a database, and is left untouched. If it is an export, \
                 `cargo gainsay import` reads it."
            ),
            Cause::BadRecords(count) => write!(
                f,
                "has {count} damaged {} skipped. `cargo gainsay prune` removes damaged records.",
                if *count == 1 { "record, which was" } else { "records, which were" }
            ),
            Cause::TooLarge(bytes) => write!(
                f,
                "cannot hold a case of {bytes} bytes: the limit is {} MiB. Bound the size of \
                 what the property draws.",
                MAX_CHOICES_BYTES >> 20
            ),
            Cause::Io(reason) => write!(
                f,
                "cannot be used ({reason}). Check the path, its permissions and the free space, \
                 or {ELSEWHERE}."
            ),
        }
    }
}

impl std::error::Error for Error {}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        let text = error.to_string();
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Self::ReadOnly,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(text),
            // SQLite has no code of its own for these.
            _ if text.contains("no such table") || text.contains("no such column") => {
                Self::Damaged("a table or column is missing".to_owned())
            }
            _ if text.contains("because it is a view") => Self::ReadOnly,
            _ if text.contains("unsupported file format") => Self::Damaged(text),
            _ => Self::Io(text),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Io(error.to_string()),
        }
    }
}

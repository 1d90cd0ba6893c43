//! Short-lived connections: one transaction each, and bounded waits for locks.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use rusqlite::{Connection, OpenFlags};

use crate::error::Cause;
use crate::schema;

/// How long a lock may be held with no change to the file before its holder counts as stuck.
/// A write takes milliseconds; the rest is room for a machine under load.
pub(crate) const PATIENCE: Duration = Duration::from_secs(3);

/// The wait for a holder already found stuck, so that a suite pays [`PATIENCE`] only once.
const SHORT_PATIENCE: Duration = Duration::from_millis(50);

/// The longest wait in a queue of writers that does keep moving.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The file last found stuck, and when it had last changed.
static STUCK: Mutex<Option<(PathBuf, Option<SystemTime>)>> = Mutex::new(None);

/// Runs `query` in a transaction that cannot write. Gives `None` if nothing is stored yet.
pub(crate) fn read<T>(
    path: &Path,
    query: &mut dyn FnMut(&Connection) -> Result<T, Cause>,
) -> Result<Option<T>, Cause> {
    waiting(path, |patience| {
        let Some(connection) = begin_read(path, patience)? else {
            return Ok(None);
        };
        query(&connection).map(Some)
    })
}

/// A connection in a read transaction, or `None` if nothing is stored yet.
pub(crate) fn begin_read(path: &Path, patience: Duration) -> Result<Option<Connection>, Cause> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => {}
        Ok(_) => return Err(Cause::Io("it is not a file".to_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Cause::Io(error.to_string())),
    }
    // Opened for writing where that is allowed: a killed writer's journal has to be rolled back.
    let connection = open(path, OpenFlags::empty(), patience)?;
    connection.execute_batch("BEGIN")?;
    let has_tables = schema::prepare_to_read(&connection)?;
    connection.execute_batch("PRAGMA query_only = ON")?;
    Ok(has_tables.then_some(connection))
}

/// Runs `change` in a write transaction, which creates or migrates the file if need be.
pub(crate) fn write<T>(
    path: &Path,
    change: &mut dyn FnMut(&Connection) -> Result<T, Cause>,
) -> Result<T, Cause> {
    create_folder(path)?;
    waiting(path, |patience| {
        let connection = open(path, OpenFlags::SQLITE_OPEN_CREATE, patience)
            .map_err(|cause| probe_folder(path).err().unwrap_or(cause))?;
        connection.execute_batch("BEGIN IMMEDIATE")?;
        schema::prepare_to_write(&connection)?;
        let value = change(&connection)?;
        connection.execute_batch("COMMIT")?;
        Ok(value)
    })
}

pub(crate) fn open(path: &Path, flags: OpenFlags, patience: Duration) -> Result<Connection, Cause> {
    // An absolute path cannot be taken for `:memory:` or a `file:` address.
    let connection = Connection::open_with_flags(
        path::absolute(path)?,
        flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    // The newest rusqlite's `busy_timeout` does not link with an SQLite older than 3.44.
    connection
        .query_row(&format!("PRAGMA busy_timeout = {}", patience.as_millis()), [], |_| Ok(()))?;
    Ok(connection)
}

/// Tells an export, which the user has named by mistake, from a file that is damaged. Only a file
/// that is out of use is read, since closing it drops this process's locks on it.
pub(crate) fn diagnose(path: &Path, cause: Cause) -> Cause {
    const ENOUGH_BYTES: u64 = 64;
    let is_json = || {
        let mut start = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(ENOUGH_BYTES).read_to_end(&mut start));
        String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').trim().starts_with("{\"")
    };
    if matches!(cause, Cause::Damaged(_)) && is_json() { Cause::Json } else { cause }
}

/// `path` with `suffix` added to its file name.
pub(crate) fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Repeats `attempt` while it meets a lock and the file keeps changing: a busy file is worth
/// waiting for, a stuck one is not.
fn waiting<T>(
    path: &Path,
    mut attempt: impl FnMut(Duration) -> Result<T, Cause>,
) -> Result<T, Cause> {
    let stuck = || STUCK.lock().unwrap_or_else(PoisonError::into_inner);
    let version = || Some((path.to_owned(), fs::metadata(path).and_then(|m| m.modified()).ok()));
    let start = Instant::now();
    loop {
        let before = version();
        let patience = if *stuck() == before { SHORT_PATIENCE } else { PATIENCE };
        match attempt(patience) {
            Err(Cause::Locked) if version() != before && start.elapsed() < LONGEST_WAIT => {}
            Err(Cause::Locked) => {
                *stuck() = before;
                return Err(Cause::Locked);
            }
            result => return result,
        }
    }
}

/// Creates the file's folder. One that is ours, by its name or by our making it, ignores itself.
pub(crate) fn create_folder(path: &Path) -> Result<(), Cause> {
    let path = path::absolute(path)?;
    let Some(folder) = path.parent() else {
        return Ok(());
    };
    let is_ours = !folder.exists() || folder.ends_with(".gainsay");
    fs::create_dir_all(folder)?;
    let ignore = folder.join(".gitignore");
    if is_ours && !fs::metadata(&ignore).is_ok_and(|found| found.len() > 0) {
        fs::write(ignore, "*\n")?;
    }
    Ok(())
}

/// Finds out why a file cannot be created at `path`, for which SQLite gives no reason. It uses
/// another name, since closing any handle to the database would drop this process's locks on it.
fn probe_folder(path: &Path) -> Result<(), Cause> {
    let probe = sibling(path, ".probe");
    File::create(&probe)?;
    // Another process may have removed it already.
    let _ = fs::remove_file(probe);
    Ok(())
}

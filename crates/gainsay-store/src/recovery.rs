//! Moving a damaged file aside, once, however many processes meet it together.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use crate::error::{Cause, Done, Error};
use crate::file::{self, PATIENCE, sibling};

/// Runs `operation`; if the file proves damaged, moves it aside and runs `operation` again.
pub(crate) fn recovering(
    path: &Path,
    operation: &mut dyn FnMut() -> Result<(), Cause>,
) -> Result<Done<()>, Error> {
    let mut warning = None;
    let mut result = operation();
    // This is how it looks when another process moves the file from under an open connection.
    if matches!(result, Err(Cause::Io(_) | Cause::ReadOnly)) {
        result = operation();
    }
    if matches!(result, Err(Cause::Damaged(_))) {
        let lock = Lock::take(path);
        // Whoever held the lock before may have put a good file in its place.
        result = operation().map_err(|cause| file::diagnose(path, cause));
        if let (Ok(_), Err(Cause::Damaged(damage))) = (&lock, &result)
            && let Ok(to) = move_aside(path)
        {
            warning = Some(Cause::MovedAside { damage: damage.clone(), to }.at(path));
            drop(lock);
            result = operation();
        }
    }
    result.map(|value| Done { value, warning }).map_err(|cause| cause.at(path))
}

fn move_aside(path: &Path) -> std::io::Result<PathBuf> {
    let mut to = sibling(path, ".damaged");
    let mut number = 1;
    while to.exists() {
        number += 1;
        to = sibling(path, &format!(".damaged-{number}"));
    }
    // A journal left behind would be played into the new file. Mostly there is none.
    let _ = fs::rename(sibling(path, "-journal"), sibling(&to, "-journal"));
    fs::rename(path, &to)?;
    Ok(to)
}

/// SQLite's lock on an empty file: portable, and released by the system if the process dies.
struct Lock {
    connection: Option<Connection>,
    path: PathBuf,
}

impl Lock {
    fn take(database: &Path) -> Result<Self, Cause> {
        let path = sibling(database, ".lock");
        let connection = file::open(&path, OpenFlags::SQLITE_OPEN_CREATE, PATIENCE)?;
        connection.execute_batch("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")?;
        Ok(Self { connection: Some(connection), path })
    }
}

impl Drop for Lock {
    // The damaged file is gone by now, so those who still wait on this lock will move nothing.
    fn drop(&mut self) {
        self.connection = None;
        let _ = fs::remove_file(&self.path);
    }
}

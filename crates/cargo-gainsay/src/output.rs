//! Writing to the terminal and to files, with colour on a terminal only.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anstream::AutoStream;
use anstream::stream::RawStream;
use anstyle::{AnsiColor, Style};
use gainsay::__cli::github::fence;
use gainsay_store::{Done, State, Timestamp};
use serde::Serialize;
use tempfile::NamedTempFile;

use crate::exit::{CliError, Result};
use crate::text::printable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// The last millisecond of the year 9999, past which RFC 3339 has no spelling.
const LAST_MILLISECOND: i64 = 253_402_300_799_999;

pub fn state_style(state: State) -> Style {
    if state == State::Failing { RED } else { GREEN }
}

/// Prints `text`, without its colours unless the standard output is a terminal.
pub fn print(text: &str) -> Result<()> {
    Ok(ignore_closed_pipe(write_text(io::stdout(), text))?)
}

/// `text` ends with a line break. GitHub Actions takes none of its lines for a command.
fn write_text(mut out: impl RawStream, text: &str) -> io::Result<()> {
    // One write: the stream flushes at every line, which would dominate a long list.
    let mut styled = AutoStream::new(Vec::new(), AutoStream::choice(&out));
    styled.write_all(text.as_bytes())?;
    let bytes = styled.into_inner();
    let text = String::from_utf8_lossy(&bytes);
    match fence(&text) {
        Some([before, after]) => write!(out, "{before}\n{text}{after}\n"),
        None => out.write_all(&bytes),
    }
}

/// A reader such as `head` may leave early. The command goes on, so that its exit code is still right.
pub fn ignore_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

pub fn print_line(text: impl Display) -> Result<()> {
    print(&format!("{text}\n"))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    write_to(None, |out| json_line(out, value))
}

pub fn json_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn error(text: impl Display) {
    print_to_stderr(&format!("{RED}error:{RED:#} "), text);
}

/// Says what is going on, where it does not mix with the result.
pub fn status(text: impl Display) {
    print_to_stderr("", text);
}

pub fn warn(text: impl Display) {
    print_to_stderr(&format!("{YELLOW}warning:{YELLOW:#} "), text);
}

fn print_to_stderr(label: &str, text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = write_text(io::stderr(), &format!("{label}{}\n", printable(&text.to_string())));
}

/// The result of a read, once its warning has been printed.
pub fn heed<T>(done: Done<T>) -> T {
    done.warning.iter().for_each(warn);
    done.value
}

/// Lets `write` fill the file at `path`, or the standard output for `None` and `-`.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::new(out);
        write(&mut out).and_then(|()| out.flush())
    };
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return Ok(ignore_closed_pipe(buffered(&mut io::stdout().lock()))?);
    };
    if is_sqlite(path) {
        return Err(CliError::cannot("write", path, "it is a database. Name another file."));
    }
    let written = match draft_for(path) {
        Some((draft, file)) => replace(&file, draft, buffered),
        None => {
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| buffered(&mut File::create(path)?))
        }
    };
    written.map_err(|error| CliError::cannot("write", path, error))
}

/// An empty file that can take the place of the one at `path`, and where that really is. There is
/// none if the folder is read-only, or if another file would not be the same to those who use it.
fn draft_for(path: &Path) -> Option<(NamedTempFile, PathBuf)> {
    let file = path.canonicalize().ok().filter(|it| it.is_file() && !path.starts_with("/dev"))?;
    let old = File::options().write(true).open(&file).ok()?.metadata().ok()?;
    let draft = NamedTempFile::new_in(file.parent()?).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        (old.nlink() == 1).then(|| fchown(&draft, Some(old.uid()), Some(old.gid())).ok())??;
    }
    draft.as_file().set_permissions(old.permissions()).ok()?;
    Some((draft, file))
}

/// Touches `file` only once all of its new contents are written. An export may hold examples that
/// are nowhere else.
fn replace(
    file: &Path,
    mut draft: NamedTempFile,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write(&mut draft)?;
    draft.as_file().sync_all()?;
    match draft.persist(file) {
        // A file that is mounted by itself, as in a container, cannot be replaced.
        Err(refused) => fs::copy(refused.file.path(), file).map(drop),
        Ok(_) => Ok(()),
    }
}

fn is_sqlite(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"SQLite format 3\0"
}

pub fn system_time(time: Timestamp) -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(time.0.clamp(0, LAST_MILLISECOND).unsigned_abs())
}

/// RFC 3339, in UTC and to the second.
pub fn date(time: Timestamp) -> String {
    humantime::format_rfc3339_seconds(system_time(time)).to_string()
}

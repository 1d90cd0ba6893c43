//! Writing for people: colour on a terminal only, and stored text made safe to print.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anstyle::{AnsiColor, Style};
use gainsay_store::{Done, State, Timestamp};
use serde::Serialize;

use crate::exit::{Result, Stop};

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
    // One write: the stream flushes at every line, which would dominate a long list.
    let choice = anstream::AutoStream::choice(&io::stdout());
    let mut styled = anstream::AutoStream::new(Vec::new(), choice);
    match gainsay::__github::fence(text) {
        Some([before, after]) => write!(styled, "{before}\n{text}{after}\n")?,
        None => styled.write_all(text.as_bytes())?,
    }
    Ok(io::stdout().write_all(&styled.into_inner())?)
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
    anstream::eprintln!("{RED}error:{RED:#} {}", printable(&text.to_string()));
}

pub fn warn(text: impl Display) {
    anstream::eprintln!("{YELLOW}warning:{YELLOW:#} {}", printable(&text.to_string()));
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
        return Ok(buffered(&mut io::stdout().lock())?);
    };
    if is_sqlite(path) {
        return Err(Stop::cannot("write", path, "it is a database. Name another file."));
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| buffered(&mut File::create(path)?))
        .map_err(|error| Stop::cannot("write", path, error))
}

pub fn is_sqlite(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"SQLite format 3\0"
}

/// `text` with its control characters spelt out, so that a stored value cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}

pub fn indented(text: &str) -> String {
    printable(text)
        .lines()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") })
        .collect()
}

/// `text` if it has at most `limit` characters, or else its start and an ellipsis.
pub fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A count with its noun: "1 example", "2 properties".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// `word` as a POSIX shell has to be given it.
pub fn quoted(word: &str) -> String {
    let word = printable(word);
    shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
}

pub fn system_time(time: Timestamp) -> SystemTime {
    UNIX_EPOCH + Duration::from_millis(time.0.clamp(0, LAST_MILLISECOND).unsigned_abs())
}

/// RFC 3339, in UTC and to the second.
pub fn date(time: Timestamp) -> String {
    humantime::format_rfc3339_seconds(system_time(time)).to_string()
}

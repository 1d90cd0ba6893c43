//! Marks stored failures and warnings on their lines of source, in GitHub Actions.

use std::io::{self, Write};
use std::path::Path;

use gainsay::__cli::github::{Location, annotation, is_running_there};

use crate::output::ignore_closed_pipe;
use crate::text::{printable, shortened};

/// The runner cuts a text at 4,096 characters. This leaves room for escapes.
const TEXT_SHOWN: usize = 3_000;

/// Marks `location`, a `file:line` or `file:line:column` in the workspace at `root`.
pub fn annotate(
    level: &str,
    root: &Path,
    location: &str,
    title: &str,
    text: &str,
) -> io::Result<()> {
    if !is_running_there() {
        return Ok(());
    }
    let mut parts = location.split(':');
    let location = (parts.next().zip(parts.next()))
        .and_then(|(file, line)| Location::new(root, &printable(file), line.parse().ok()?, None));
    let text = printable(&shortened(text, TEXT_SHOWN));
    let line = annotation(level, location, &printable(title), &text);
    ignore_closed_pipe(writeln!(io::stdout(), "{line}"))
}

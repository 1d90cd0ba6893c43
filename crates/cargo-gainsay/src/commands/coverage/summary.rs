//! The findings for the terminal, and as an LCOV file.

use std::io::{self, Write};

use super::findings::{FileFindings, Findings};
use crate::output::{BOLD, DIM, YELLOW};
use crate::text::printable;

const ADVICE: &str = "\
A property that reaches none of it has an empty body, or a condition that never holds, or tests code
from outside this workspace's libraries and binaries.\n";

pub fn of(findings: &Findings) -> String {
    let mut text: String = findings.files.iter().map(file).collect();
    text += "\n";
    let mut properties: Vec<_> = findings.properties.iter().collect();
    properties.sort_by_key(|property| (property.reaches_nothing, property.failed));
    for property in properties {
        let style = if property.reaches_nothing || property.failed { YELLOW } else { DIM };
        text += &format!("{} {style}{}{style:#}\n", printable(&property.name), property.verdict());
    }
    if findings.properties.iter().any(|property| property.reaches_nothing) {
        text += ADVICE;
    }
    format!("{text}\n{} `cargo gainsay report` shows them in the source.\n", findings.sentence())
}

/// Each stretch that is never reached has a line, which shows how it begins.
fn file(file: &FileFindings) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n", printable(&file.path), file.share());
    let source: Vec<_> = file.source.lines().collect();
    let lines = Vec::from_iter(&file.never_reached);
    for stretch in lines.chunk_by(|a, b| file.reached.range(**a..**b).next().is_none()) {
        let (first, last) = (*stretch[0], *stretch[stretch.len() - 1]);
        let range = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let start = printable(source.get(first - 1).map_or("", |line| line.trim()));
        text += &format!("    never {range:<10} {DIM}{start}{DIM:#}\n");
    }
    text
}

/// A line's count is the number of properties that reach it.
pub fn write_lcov(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    for file in &findings.files {
        writeln!(out, "SF:{}", file.path)?;
        let reaches: Vec<_> =
            findings.properties.iter().filter_map(|it| it.reached.get(&file.path)).collect();
        for line in file.reached.union(&file.never_reached) {
            let properties = reaches.iter().filter(|lines| lines.contains(line)).count();
            writeln!(out, "DA:{line},{properties}")?;
        }
        writeln!(out, "LH:{}\nLF:{}\nend_of_record", file.reached.len(), file.line_count())?;
    }
    Ok(())
}

//! What the last `cargo gainsay coverage` found, as a part of the page.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::page::badge;
use crate::commands::coverage::findings::{FileFindings, Findings, PropertyFindings};
use crate::text::{count, printable};

/// How many properties are named for a line that the pointer rests on.
const NAMED: usize = 5;

pub fn section(findings: &Findings, filter: &str) -> Markup {
    let mut properties: Vec<_> =
        findings.properties.iter().filter(|it| it.name.contains(filter)).collect();
    properties.sort_by_key(|property| !property.reaches_nothing);
    let has_advice = properties.iter().any(|property| property.reaches_nothing);
    html! {
        h2.part { "Lines reached" }
        p.quiet { (findings.sentence()) " Measured at " (findings.finished) "." }
        details open[has_advice] {
            summary { h2 { "By property" } }
            table.history {
                @for property in properties {
                    tr.warn[property.reaches_nothing || property.failed] {
                        td { code { (printable(&property.name)) } }
                        td { (property.verdict()) }
                    }
                }
            }
        }
        @for file in &findings.files { (listing(file, &findings.properties)) }
    }
}

fn listing(file: &FileFindings, properties: &[PropertyFindings]) -> Markup {
    let reaches: Vec<_> =
        properties.iter().filter_map(|it| Some((&*it.name, it.reached.get(&file.path)?))).collect();
    let state = match (file.reached.is_empty(), file.never_reached.is_empty()) {
        (true, _) => badge("bad", "never reached"),
        (false, false) => badge("warn", "partly reached"),
        (false, true) => badge("good", "reached"),
    };
    html! {
        details {
            summary { (state) h2 { (printable(&file.path)) } span.quiet { (file.share()) } }
            pre.listing {
                @for (number, text) in (1..).zip(file.source.lines()) {
                    @let (is_reached, is_missed) =
                        (file.reached.contains(&number), file.never_reached.contains(&number));
                    @let mark = if is_missed { '✗' } else if is_reached { '✓' } else { ' ' };
                    span.good[is_reached].bad[is_missed]
                        title=[is_reached.then(|| reached_by(number, &reaches))] {
                        (format!("{number:>5} {mark} ")) (printable(text)) "\n"
                    }
                }
            }
        }
    }
}

fn reached_by(line: usize, reaches: &[(&str, &BTreeSet<usize>)]) -> String {
    let names: Vec<_> = reaches.iter().filter(|it| it.1.contains(&line)).map(|it| it.0).collect();
    let named = printable(&names[..names.len().min(NAMED)].join("\n"));
    format!("Reached by {}:\n{named}", count(names.len(), "property"))
}

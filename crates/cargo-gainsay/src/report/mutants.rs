//! What the last `cargo gainsay mutants` found, as a part of the page.

use maud::{Markup, html};

use super::page::badge;
use crate::commands::mutants::findings::{
    Findings, MutantFindings, MutantResult, PropertyFindings,
};
use crate::text::{count, printable};

/// Survivors that start unfolded.
const UNFOLDED: usize = 10;

pub fn section(findings: &Findings, filter: &str) -> Markup {
    let set_apart = [
        (MutantResult::Untested, "untested"),
        (MutantResult::TimedOut, "timed out"),
        (MutantResult::Unviable, "did not build"),
    ];
    html! {
        h2.part { "Mutants" }
        p.quiet { (findings.sentence()) " Measured at " (findings.finished) "." }
        @for (index, mutant) in findings.with_result(MutantResult::Survived).enumerate() {
            (survivor(mutant, index < UNFOLDED))
        }
        @for shown in findings.properties.iter().filter(|it| it.name.contains(filter)) {
            (property(shown))
        }
        @for (result, label) in set_apart {
            @let mutants = Vec::from_iter(findings.with_result(result));
            @if !mutants.is_empty() {
                details {
                    summary { (badge("plain", label)) h2 { (count(mutants.len(), "mutant")) } }
                    @for mutant in mutants { pre { (printable(&mutant.name)) } }
                }
            }
        }
    }
}

fn survivor(mutant: &MutantFindings, unfolded: bool) -> Markup {
    html! {
        details open[unfolded] {
            summary { (badge("bad", "survived")) h2 { (printable(&mutant.name)) } }
            pre.listing {
                @for line in mutant.changes() {
                    span.bad[line.starts_with('-')].good[line.starts_with('+')] {
                        (printable(line)) "\n"
                    }
                }
            }
        }
    }
}

fn property(property: &PropertyFindings) -> Markup {
    let state = match (property.kills.is_empty(), property.redundant) {
        (true, _) => badge("bad", "kills nothing"),
        (false, true) => badge("warn", "redundant"),
        (false, false) => badge("good", "needed"),
    };
    html! {
        details {
            summary { (state) h2 { (printable(&property.name)) } span.quiet { (property.verdict()) } }
            table.history {
                @for kill in &property.kills {
                    tr {
                        td { (kill.effort()) }
                        td { @if kill.unique { (badge("good", "alone")) } }
                        td { code { (printable(&kill.mutant)) } }
                    }
                }
                @for mutant in &property.timeouts {
                    tr { td { "timed out" } td {} td { code { (printable(mutant)) } } }
                }
            }
        }
    }
}

//! The findings as the terminal shows them. What most needs attention comes last.

use anstyle::{AnsiColor, Style};

use super::findings::{Findings, MutantFindings, MutantResult, PropertyFindings};
use crate::output::{BOLD, DIM, GREEN, RED, YELLOW};
use crate::text::printable;

pub fn of(findings: &Findings) -> String {
    if findings.mutants.is_empty() {
        return "No mutant was made, so no property ran.\n".to_owned();
    }
    let mut paragraphs: Vec<_> = findings.properties.iter().map(property).collect();
    let named = |label: &str, mutant: &MutantFindings| {
        format!("{YELLOW}{label}{YELLOW:#} {}\n", printable(&mutant.name))
    };
    paragraphs.push(
        findings.with_result(MutantResult::TimedOut).map(|it| named("TIMED OUT", it)).collect(),
    );
    paragraphs.extend(findings.with_result(MutantResult::Untested).map(|mutant| {
        format!("{}    {} says why.\n", named("UNTESTED", mutant), mutant.log.display())
    }));
    paragraphs.extend(findings.with_result(MutantResult::Survived).map(survivor));
    paragraphs.push(redundant(findings));
    paragraphs.push(format!("{}\n", findings.sentence()));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

fn property(property: &PropertyFindings) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#} {}\n", printable(&property.name), property.verdict());
    for kill in &property.kills {
        let alone = if kill.unique { "alone" } else { "" };
        let mutant = printable(&kill.mutant);
        text += &format!("{:>14}  {GREEN}{alone:5}{GREEN:#}  {mutant}\n", kill.effort());
    }
    for mutant in &property.timeouts {
        text += &format!("{YELLOW}{:>14}{YELLOW:#}         {}\n", "timed out", printable(mutant));
    }
    text
}

fn survivor(mutant: &MutantFindings) -> String {
    let lines = mutant.changes().map(|line| {
        let style = match line.chars().next() {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => GREEN,
            Some('@') => DIM,
            _ => Style::new(),
        };
        format!("    {style}{}{style:#}\n", printable(line))
    });
    format!("{RED}SURVIVED{RED:#} {}\n{}", printable(&mutant.name), lines.collect::<String>())
}

fn redundant(findings: &Findings) -> String {
    let redundant = findings.properties.iter().filter(|property| property.redundant);
    let names: String = redundant.map(|it| format!("    {}\n", printable(&it.name))).collect();
    if names.is_empty() {
        return names;
    }
    format!("Of these mutants, each of the following kills none that another does not:\n{names}")
}

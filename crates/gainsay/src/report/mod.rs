//! The text of an outcome.

pub(crate) mod conclusion;
pub(crate) mod console;
pub(crate) mod github;
pub(crate) mod histogram;
pub(crate) mod outcome;
mod statistics;
pub(crate) mod transcript;
pub(crate) mod unfinished;
pub(crate) mod warning;
pub(crate) mod wording;

pub(crate) use statistics::StatisticsOf;

use crate::report::outcome::{FailingCase, Provenance};
use crate::report::transcript::EntryKind;
use crate::report::wording::{counted, indented, shortened};
use crate::{Failure, Outcome, Verbosity};
use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

/// The most characters of one value or note: about a screen.
const LONGEST_VALUE: usize = 2_000;

/// The most characters of a failure's message, which may be a diff that is worth reading.
const LONGEST_MESSAGE: usize = 10_000;

/// The most lines of one case.
const MOST_LINES: usize = 1_000;

/// A longer token goes to a file. The shortest limit on a command line, `cmd.exe`'s, is 8,191.
pub(crate) const LONGEST_TOKEN: usize = 8_000;

/// A longer token is of no use in a variable: Linux takes 128 KiB.
const LONGEST_VARIABLE: usize = 130_000;

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for warning in &self.warnings {
            writeln!(f, "{warning}\n")?;
        }
        if self.style.statistics {
            writeln!(f, "{}", StatisticsOf(self))?;
        }
        Summary(self).fmt(f)
    }
}

/// The report without the warnings, which `check` prints elsewhere.
pub(crate) struct Summary<'a>(pub(crate) &'a Outcome);

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let outcome = self.0;
        if outcome.failures.is_empty() {
            return write_pass(f, outcome);
        }
        for (index, failure) in outcome.failures.iter().enumerate() {
            write_failure(f, outcome, failure, index == 0)?;
            if index + 1 < outcome.failures.len() {
                writeln!(f)?;
            }
        }
        write!(f, "Seed:      GAINSAY_SEED={}", outcome.seed)?;
        if outcome.threads > 1 {
            write!(f, " GAINSAY_THREADS={}", outcome.threads)?;
        }
        Ok(())
    }
}

/// Cuts what is too long to read, unless the report is verbose.
struct Truncator {
    keeps_all: bool,
    has_cut: bool,
}

impl Truncator {
    fn text<'a>(&mut self, text: &'a str, most: usize) -> Cow<'a, str> {
        let text = shortened(text, if self.keeps_all { usize::MAX } else { most });
        self.has_cut |= matches!(text, Cow::Owned(_));
        text
    }

    fn write_case(&mut self, f: &mut Formatter<'_>, case: &FailingCase) -> fmt::Result {
        let count = case.entries.len();
        let left_out = if self.keeps_all {
            0..0
        } else {
            MOST_LINES / 2..count.saturating_sub(MOST_LINES / 2)
        };
        self.has_cut |= !left_out.is_empty();
        for (index, line) in transcript::lines(&case.entries).enumerate() {
            if !left_out.contains(&index) {
                write!(f, "{}", indented(&self.text(&line, LONGEST_VALUE)))?;
                match case.explanation.comments.iter().find(|it| it.0 == index) {
                    Some((_, (_, comment))) => writeln!(f, "  // {comment}")?,
                    None => writeln!(f)?,
                }
            } else if index == left_out.start {
                writeln!(f, "    … {} …", counted(left_out.len() as u64, "more line"))?;
            }
        }
        Ok(())
    }
}

fn write_pass(f: &mut Formatter<'_>, outcome: &Outcome) -> fmt::Result {
    let statistics = &outcome.statistics;
    write!(f, "Property `{}` passed {}", outcome.title, counted(statistics.valid_cases(), "case"))?;
    if statistics.examples > 0 {
        write!(f, " and {}", counted(statistics.examples, "example"))?;
    }
    f.write_str(if statistics.is_exhaustive() {
        ". The run was exhaustive: there are no more."
    } else {
        "."
    })
}

fn write_failure(
    f: &mut Formatter<'_>,
    outcome: &Outcome,
    failure: &Failure,
    is_first: bool,
) -> fmt::Result {
    let subject =
        if is_first { format!("Property `{}`", outcome.title) } else { "It also".to_owned() };
    let Some(case) = &failure.case else {
        writeln!(f, "{subject} failed.\n")?;
        return writeln!(f, "{}\n", failure.message);
    };
    match &case.provenance {
        Provenance::Example(place) => writeln!(f, "{subject} failed on the example at {place}."),
        Provenance::Token => writeln!(f, "{subject} failed on the case in GAINSAY_REPLAY."),
        Provenance::Given(origin) => {
            writeln!(f, "{subject} failed on this case, shrunk from {origin}.")
        }
        Provenance::Stored(file) => {
            writeln!(f, "{subject} failed on an example replayed from {file}.")
        }
        Provenance::Corpus(case) => writeln!(f, "{subject} failed on {case}."),
        Provenance::Search(cases) => {
            writeln!(f, "{subject} failed after {}.", counted(*cases, "case"))
        }
        Provenance::Shrinking => writeln!(f, "{subject} failed in another place, while shrinking."),
    }?;
    if !case.entries.is_empty() {
        writeln!(f)?;
    }
    let mut truncator =
        Truncator { keeps_all: outcome.style.verbosity >= Verbosity::Verbose, has_cut: false };
    truncator.write_case(f, case)?;
    writeln!(f, "\n{}", truncator.text(&failure.message, LONGEST_MESSAGE))?;
    if let Some(place) = &failure.place {
        writeln!(f, "  at {place}")?;
    }
    if let Some(backtrace) = &case.backtrace {
        writeln!(f, "\n{backtrace}")?;
    }
    writeln!(f)?;
    if let Some(entries) = &case.explanation.unshrunk {
        writeln!(f, "Before shrinking:\n")?;
        for line in transcript::lines(entries) {
            writeln!(f, "{}", indented(&line))?;
        }
        writeln!(f)?;
    }
    for remark in case.flakiness.iter().chain(&case.remarks) {
        writeln!(f, "{}\n", truncator.text(remark, LONGEST_VALUE))?;
    }
    if truncator.has_cut {
        writeln!(f, "Some of this was cut short. GAINSAY_VERBOSITY=verbose shows it whole.\n")?;
    }
    write_next_steps(f, outcome, case)
}

fn write_next_steps(f: &mut Formatter<'_>, outcome: &Outcome, case: &FailingCase) -> fmt::Result {
    if let Some(file) = &case.saved_in {
        writeln!(f, "Saved in {file}: it runs first next time.")?;
    }
    let Some(token) = &case.token else { return Ok(()) };
    let can_keep = outcome.takes_examples && !matches!(case.provenance, Provenance::Example(_));
    let command = &outcome.command;
    match (literals(case), &case.token_file) {
        _ if !can_keep => {}
        (Some(arguments), _) => writeln!(f, "Keep it:   #[example({arguments})]")?,
        (None, Some(file)) => {
            writeln!(f, "Keep it:   put the text of {file} in an `#[example(\"..\")]`")?
        }
        (None, None) if token.len() > LONGEST_VARIABLE => {}
        (None, None) => writeln!(f, "Keep it:   #[example({token:?})]")?,
    }
    if let Some(file) = &case.token_file {
        return writeln!(f, "Replay it: {}", command.with("GAINSAY_REPLAY", format!("@{file}")));
    }
    if token.len() > LONGEST_VARIABLE {
        let (length, remedy) = (token.len(), "Put it in a file, and give GAINSAY_REPLAY=@FILE");
        writeln!(f, "The token has {length} characters, too many for a command line. {remedy}.")?;
        return if outcome.style.verbosity >= Verbosity::Verbose {
            writeln!(f, "Token:     {token}")
        } else {
            let seeded = command.with("GAINSAY_SEED", outcome.seed);
            writeln!(f, "Show it:   {}", seeded.with("GAINSAY_VERBOSITY", "verbose"))
        };
    }
    writeln!(f, "Replay it: {}", command.with("GAINSAY_REPLAY", token))
}

/// The arguments as Rust, if that is sure to compile and they are all that the case drew.
fn literals(case: &FailingCase) -> Option<String> {
    let mut assignments = Vec::new();
    let mut choices_end = None;
    for entry in &case.entries {
        match &entry.kind {
            EntryKind::Argument { name, literal: Some(literal) } => {
                assignments.push(format!("{name} = {literal}"));
                choices_end = entry.choices_end;
            }
            EntryKind::Note => {}
            _ => return None,
        }
    }
    (choices_end == Some(case.choice_count)).then(|| assignments.join(", "))
}

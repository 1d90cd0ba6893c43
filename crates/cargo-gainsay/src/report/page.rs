//! The HTML page. The templates escape all that they are given, and the page allows no script.

use gainsay::__cli::percentage;
use gainsay_store::{
    CaseStatus, Example, HealthWarning, HistoryEntry, ObservedCase, RunOutcome, Timestamp,
};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::audits::Audits;
use super::edges::{self, Hunts};
use super::histogram::Histogram;
use super::run_summary::RunSummary;
use crate::catalog::StoredProperty;
use crate::commands::list::{remarks, value};
use crate::output::date;
use crate::text::{count, printable, shortened};

/// Characters shown of a value or message; `cargo gainsay show` has the rest.
const TEXT_SHOWN: usize = 600;

/// Characters of a bar's label.
const LABEL_SHOWN: usize = 80;

/// Properties that start unfolded. A browser is slow to lay out thousands.
const UNFOLDED: usize = 20;

/// The newest lines of a property's history that are shown.
const HISTORY_SHOWN: usize = 20;

/// All that is known of one property.
pub struct Section {
    pub entry: StoredProperty,
    pub observed: Option<RunSummary>,
    pub warnings: Vec<HealthWarning>,
    pub history: Vec<HistoryEntry>,
    pub hunts: Option<Hunts>,
}

/// How a property stands, from what most needs attention.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PropertyState {
    Failed,
    GaveUp,
    Warned,
    Passed,
    NotObserved,
}

impl PropertyState {
    const ALL: [Self; 5] =
        [Self::Failed, Self::GaveUp, Self::Warned, Self::Passed, Self::NotObserved];

    fn badge(self) -> Markup {
        match self {
            Self::Failed => badge("bad", "failed"),
            Self::GaveUp => badge("bad", "gave up"),
            Self::Warned => badge("warn", "warned"),
            Self::Passed => badge("good", "passed"),
            Self::NotObserved => badge("plain", "not observed"),
        }
    }
}

impl Section {
    pub fn has_contents(&self) -> bool {
        self.observed.is_some()
            || self.hunts.is_some()
            || !self.entry.examples.is_empty()
            || !self.warnings.is_empty()
    }

    pub fn state(&self) -> PropertyState {
        let in_doubt = self.entry.in_doubt().count();
        match self.observed.as_ref().map(|summary| summary.run.outcome) {
            _ if self.entry.failing().count() > in_doubt => PropertyState::Failed,
            Some(RunOutcome::Failed) => PropertyState::Failed,
            Some(RunOutcome::GaveUp) => PropertyState::GaveUp,
            _ if in_doubt > 0 || !self.warnings.is_empty() => PropertyState::Warned,
            Some(RunOutcome::Passed) => PropertyState::Passed,
            None if self.hunts.is_some() => PropertyState::Passed,
            None => PropertyState::NotObserved,
        }
    }
}

pub fn render(sections: &[Section], audits: &Audits) -> String {
    let runs = || sections.iter().filter_map(|section| Some(&section.observed.as_ref()?.run));
    let cases = runs().fold(0, |sum, run| run.statistics.valid.saturating_add(sum));
    let tally = PropertyState::ALL
        .map(|state| (state, sections.iter().filter(|s| s.state() == state).count()));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "gainsay report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "gainsay report" }
                p.quiet hidden[sections.is_empty() && !audits.is_empty()] {
                    (count(sections.len(), "property"))
                    @if runs().next().is_some() { ", " (cases) " valid cases" }
                    ". "
                    @match runs().map(|run| run.started).max() {
                        Some(started) => { "Last observed " (time(started)) "." }
                        None => { "To see what is tried, run " code { "GAINSAY_OBSERVE=1 cargo test" } "." }
                    }
                }
                p.tally {
                    @for (state, number) in tally {
                        @if number > 0 { span { b { (number) } (state.badge()) } }
                    }
                }
                @for (index, section) in sections.iter().enumerate() {
                    (property(section, index < UNFOLDED))
                }
                (audits.sections())
            }
        }
    };
    page.into_string()
}

fn property(section: &Section, unfolded: bool) -> Markup {
    let StoredProperty { property, examples, .. } = &section.entry;
    html! {
        details open[unfolded] {
            summary {
                (section.state().badge())
                h2 { (property.path) }
                span.quiet {
                    (property.package) " · " (property.location.as_ref().unwrap_or(&property.target))
                }
            }
            @for warning in &section.warnings { pre.warning { (printable(&warning.text)) } }
            @if !examples.is_empty() {
                h3 { "Stored examples" }
                table.cases { @for example in examples { (stored(&section.entry, example)) } }
            }
            @if let Some(hunts) = &section.hunts { (edges::section(hunts)) }
            @if let Some(summary) = &section.observed { (observed_run(summary)) }
            @if !section.history.is_empty() {
                h3 { "Failure history" }
                table.history {
                    @for line in section.history.iter().rev().take(HISTORY_SHOWN) {
                        tr { td { (time(line.at)) } td { (line.change.name()) } td { code { (line.origin) } } }
                    }
                }
            }
        }
    }
}

fn stored(entry: &StoredProperty, example: &Example) -> Markup {
    let tone = if example.state == gainsay_store::State::Failing { "bad" } else { "good" };
    let doubt = entry.doubt_of(example);
    html! {
        tr {
            td { (doubt.map_or(badge(tone, example.state.name()), |_| badge("warn", "in doubt"))) }
            td {
                (text(value(example)))
                @if let Some(replay) = doubt {
                    p.quiet { "It is not known to be fixed: " (printable(&replay.reason)) ". It ran as:" }
                    (text(&replay.value))
                }
            }
            td.quiet {
                (text(&example.failure.message))
                (example.failure.origin) " · " (example.short_id()) (remarks(entry, example))
            }
        }
    }
}

fn observed_run(RunSummary { run, observed, histograms }: &RunSummary) -> Markup {
    let totals = &run.statistics;
    let attempts = totals.valid.saturating_add(totals.discarded);
    if attempts == 0 && run.outcome == RunOutcome::Failed {
        return html! {
            h3 { "Observed run" }
            p.quiet { (time(run.started)) " · an example failed, so there was no search" }
            table.cases { @for case in &run.cases { (sample(case)) } }
        };
    }
    let mut figures = vec![
        ("valid", totals.valid.to_string()),
        ("discarded", format!("{} ({})", totals.discarded, percentage(totals.discarded, attempts))),
        ("repeated", totals.repeated.to_string()),
        ("generating", format!("{:.1?}", totals.generation)),
        ("in the body", format!("{:.1?}", totals.body)),
    ];
    if totals.shrink_calls > 0 {
        figures.push((
            "shrinking",
            format!("{:.1?}, {} calls", totals.shrinking, totals.shrink_calls),
        ));
    }
    html! {
        h3 { "Observed run" }
        p.quiet {
            (time(run.started)) " · " code { "GAINSAY_SEED=" (run.seed) }
            @if (*observed as u64) < attempts { " · the charts count " (count(*observed, "case")) }
        }
        dl { @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } } }
        div.charts { @for histogram in histograms { (chart(histogram)) } }
        @if !run.cases.is_empty() {
            h3 { "Sample cases" }
            table.cases { @for case in &run.cases { (sample(case)) } }
        }
    }
}

fn sample(case: &ObservedCase) -> Markup {
    let status = match case.status {
        CaseStatus::Passed => badge("good", "passed"),
        CaseStatus::Failed => badge("bad", "failed"),
        CaseStatus::Discarded => badge("plain", "discarded"),
    };
    html! {
        tr {
            td { (status) }
            td { (text(&case.value)) }
            td.quiet { (text(&case.reason)) (case.how_generated) }
        }
    }
}

fn chart(Histogram { title, bars, total }: &Histogram) -> Markup {
    let tallest = bars.iter().map(|(_, count)| *count).max().unwrap_or(1);
    html! {
        table.chart {
            caption { (title) }
            @for (label, count) in bars {
                tr {
                    th { (printable(&shortened(label, LABEL_SHOWN))) }
                    td { i style={ "width:" ((count * 100).div_ceil(tallest)) "%" } {} }
                    td { (count) }
                    td { (percentage(*count as u64, *total as u64)) }
                }
            }
        }
    }
}

pub fn badge(tone: &str, word: &str) -> Markup {
    html! { span.badge.(tone) { (word) } }
}

fn text(text: &str) -> Markup {
    html! { @if !text.is_empty() { pre { (printable(&shortened(text, TEXT_SHOWN))) } } }
}

pub fn time(at: Timestamp) -> String {
    date(at).replace('T', " ").replace('Z', " UTC")
}

//! Writes a case down while it is drawn, so that it is known even if the process dies in it.

use super::pages::{self, Page, WireLabel, WireMark};
use super::spans::Mark;
use super::{Label, Tape};
use crate::{Site, codec};
use std::fmt;
use std::sync::Arc;

/// Up to this many choices, each gets a page, so a crash inside a generator loses none. Beyond it
/// a page is written for each outermost draw and each long list.
const EAGER_CHOICES: usize = 4_096;

const LONG_LIST: usize = 64;

/// Is given each page for a [`JournalReader`](super::JournalReader), on any thread.
pub type Sink = Arc<dyn Fn(&[u8]) + Send + Sync>;

pub(super) struct Journal {
    sink: Sink,
    /// The stream's name and where it was opened; `None` for the main sequence.
    stream: Option<(String, usize)>,
    /// How many of each are still as they were written.
    domains: usize,
    marks: usize,
    choices: usize,
    labels: Vec<(&'static str, Option<Site>)>,
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").finish_non_exhaustive()
    }
}

impl Journal {
    fn new(sink: Sink, stream: Option<(String, usize)>) -> Box<Journal> {
        Box::new(Journal { sink, stream, domains: 0, marks: 0, choices: 0, labels: Vec::new() })
    }

    pub(super) fn for_stream(&self, name: &str, opened_at: usize) -> Box<Journal> {
        Journal::new(self.sink.clone(), Some((name.to_owned(), opened_at)))
    }

    /// Takes back all that was written of a stream.
    pub(super) fn forget_stream(&self, name: &str) {
        let mut page = Page::default();
        page.0 = Some((name.to_owned(), pages::FORGOTTEN));
        (self.sink)(&codec::to_bytes(&page));
    }

    /// Takes note that what follows these positions has changed.
    pub(super) fn rewind(&mut self, marks: usize, choices: usize) {
        (self.marks, self.choices) = (self.marks.min(marks), self.choices.min(choices));
    }

    fn label(&mut self, label: Label, site: Option<Site>) -> usize {
        let entry = (label(), site);
        self.labels.iter().rposition(|known| *known == entry).unwrap_or_else(|| {
            self.labels.push(entry);
            self.labels.len() - 1
        })
    }

    fn mark(&mut self, mark: &Mark) -> WireMark {
        match mark {
            Mark::Open(span) => (
                pages::OPEN,
                self.label(span.label, span.site),
                span.kind as usize,
                span.anchor as usize,
            ),
            Mark::Close => (pages::CLOSE, 0, 0, 0),
            Mark::Choice(domain) => (pages::CHOICE, 0, *domain as usize, 0),
            Mark::Run(domain, label, count) => {
                (pages::RUN, self.label(*label, None), *domain as usize, *count)
            }
        }
    }
}

impl Tape {
    /// Keeps a journal of the case that has just begun, until [`Tape::end_journal`].
    pub fn begin_journal(&mut self, sink: Sink) {
        self.journal = Some(Journal::new(sink, None));
        self.next_check = 0;
    }

    /// Writes the rest of the finished case.
    pub fn end_journal(&mut self) {
        if self.journal.is_some() {
            self.write_journal();
            self.journal = None;
            self.streams.finished.iter_mut().for_each(|stream| stream.tape.end_journal());
        }
    }

    /// Writes what is new, if a journal is kept. Call it before test code runs.
    #[inline(always)]
    pub fn write_journal(&mut self) {
        if let Some(_journal) = &self.journal {
            self.write_page();
        }
    }

    pub(super) fn write_journal_if_due(&mut self) {
        let is_stream = self.journal.as_ref().is_some_and(|journal| journal.stream.is_some());
        if self.len <= EAGER_CHOICES || self.depth == 0 || is_stream {
            self.write_journal();
        }
    }

    /// A list's length is its first choice, and is known only now.
    pub(super) fn journal_list(&mut self, length_at: usize, is_changed: bool) {
        if let (Some(journal), true) = (&mut self.journal, is_changed) {
            journal.rewind(usize::MAX, length_at);
        }
        if self.len - length_at >= LONG_LIST {
            self.write_journal();
        } else {
            self.write_journal_if_due();
        }
    }

    fn write_page(&mut self) {
        let Some(journal) = &mut self.journal else { return };
        // A plain case has marks only while it is dictated to, and they are never read.
        journal.marks = journal.marks.min(self.marks.len());
        journal.domains = journal.domains.min(self.domains.len());
        let labels = journal.labels.len();
        let domains = std::mem::replace(&mut journal.domains, self.domains.len());
        let marks = self.marks[journal.marks..].iter().map(|mark| journal.mark(mark)).collect();
        let label = |&(name, site): &(&str, Option<Site>)| -> WireLabel {
            (name.to_owned(), site.map(Into::into))
        };
        let page: Page = (
            journal.stream.clone(),
            (labels, journal.labels[labels..].iter().map(label).collect()),
            (domains, self.domains[domains..].iter().map(pages::of_domain).collect()),
            (journal.marks, marks),
            (journal.choices, codec::to_wire(&self.choices[journal.choices..self.len])),
        );
        // The latest choice goes on the next page too, since its draw may yet amend it.
        (journal.marks, journal.choices) = (self.marks.len(), self.len.saturating_sub(1));
        (journal.sink)(&codec::to_bytes(&page));
    }
}

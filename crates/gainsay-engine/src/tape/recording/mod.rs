//! What is recorded of a case: always its choices, and its structure too if it is traced.

mod journal;
mod naming;
mod structure;

pub use journal::{Journal, JournalReader, Update};
pub(super) use naming::Naming;
pub(super) use structure::Mark;

use super::Label;
use crate::domain::Domain;
use crate::record::Group;
use crate::trace::{SpanKind, TraceBuilder};
use crate::{Choice, ChoiceBuffer, Site};
use journal::Written;
use std::fmt;
use structure::{SpanStart, Structure};

/// An eager journal is written after each of this many choices. Beyond them, a crash inside a
/// generator may lose the choices since the last long list or outermost draw.
const EAGER_CHOICES: usize = 4_096;

const LONG_LIST: usize = 64;

#[derive(Default)]
pub(super) struct Recording {
    pub(super) choices: ChoiceBuffer,
    pub(super) is_traced: bool,
    /// Only a traced case can keep them.
    pub(super) keeps_names: bool,
    structure: Structure,
    /// How many spans are open, if they are followed.
    pub(super) open_spans: usize,
    pub(super) journal: Option<Box<dyn Journal>>,
    /// Whether the journal wants to hear of each single choice.
    is_journal_eager: bool,
    /// How much is still as the journal last heard it.
    written: Written,
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.choices.fmt(f)
    }
}

impl Recording {
    #[inline(always)]
    pub(super) fn restart(&mut self) {
        self.choices.len = 0;
        self.written.choices = 0;
    }

    /// Changes a choice that has been recorded.
    #[inline]
    pub(super) fn amend(&mut self, position: usize, choice: Choice) {
        self.choices.set(position, choice);
        if position < self.written.choices {
            self.written.choices = position;
        }
    }

    /// Takes back all but the first `choices` choices and `marks` marks.
    pub(super) fn truncate(&mut self, choices: usize, marks: usize) {
        self.choices.len = choices;
        self.written.choices = self.written.choices.min(choices);
        self.truncate_marks(marks);
    }

    fn truncate_marks(&mut self, marks: usize) {
        self.structure.marks.truncate(marks);
        self.written.marks = self.written.marks.min(marks);
        while self.structure.names.pop_if(|name| name.0 >= marks).is_some() {}
        self.written.names = self.written.names.min(self.structure.names.len());
        if marks == 0 {
            self.structure.domains.clear();
            self.written.domains = 0;
        }
    }

    /// Ends the tracing, within `open_spans` spans that are still followed.
    pub(super) fn forget_structure(&mut self, open_spans: usize) {
        (self.is_traced, self.keeps_names, self.open_spans) = (false, false, open_spans);
        self.truncate_marks(0);
    }

    #[inline]
    pub(super) fn marks(&self) -> &[Mark] {
        &self.structure.marks
    }

    #[inline]
    pub(super) fn mark_opening(
        &mut self,
        kind: SpanKind,
        origin: (Label, Option<Site>),
        anchor: usize,
    ) {
        self.structure.marks.push(Mark::Open(SpanStart { kind, origin, anchor: anchor as u32 }));
    }

    #[inline]
    pub(super) fn mark_closing(&mut self) {
        self.structure.marks.push(Mark::Close);
    }

    /// Notes the domain of the next choice.
    #[inline]
    pub(super) fn mark_choice(&mut self, domain: Domain) {
        let domain = self.structure.add_domain(domain);
        self.structure.marks.push(Mark::Choice { domain });
    }

    /// Notes that the last `count` choices are each an element of a list.
    pub(super) fn mark_elements(&mut self, domain: Domain, label: Label, count: usize) {
        let domain = self.structure.add_domain(domain);
        self.structure.marks.push(Mark::Elements {
            domain,
            origin: (label, None),
            count: count as u32,
        });
    }

    /// Says something of the mark at `position`, which is the last or the next.
    pub(super) fn add_naming(&mut self, position: usize, naming: Naming) {
        self.structure.names.push((position, naming));
    }

    pub(super) fn group(&self) -> Group {
        let address = |site: Site| std::ptr::from_ref(site).addr();
        self.structure.group(&self.choices.since(0), |(label, site)| (label(), site.map(address)))
    }

    /// The domains of the choices that were marked one by one, from mark number `start` on.
    pub(super) fn domains_since(&self, start: usize) -> impl Iterator<Item = &Domain> {
        self.structure.marks[start..].iter().filter_map(|mark| match *mark {
            Mark::Choice { domain } => Some(&self.structure.domains[domain as usize]),
            _ => None,
        })
    }

    pub(super) fn describe(&self, builder: &mut TraceBuilder) {
        let name = |&(label, site): &(Label, Option<Site>)| (label().into(), site.map(Into::into));
        self.structure.describe(&self.choices.since(0), name, builder);
    }

    pub(super) fn set_journal(&mut self, journal: Option<Box<dyn Journal>>) {
        self.is_journal_eager = journal.as_ref().is_some_and(|journal| journal.is_eager());
        (self.journal, self.written) = (journal, Written::default());
    }

    #[inline(always)]
    pub(super) fn has_eager_journal(&self) -> bool {
        self.is_journal_eager
    }

    #[inline(always)]
    pub(super) fn write_journal(&mut self) {
        if let Some(journal) = &mut self.journal {
            let (choices, structure) = (&self.choices, &self.structure);
            journal.write(Update { choices, structure, written: &mut self.written });
            self.written.choices = self.choices.len;
        }
    }

    pub(super) fn write_journal_if_eager(&mut self) {
        if self.is_journal_eager && self.choices.len <= EAGER_CHOICES {
            self.write_journal();
        }
    }

    /// Call it when the list whose length is at `start` has ended, if the journal is eager.
    pub(super) fn write_journal_after_list(&mut self, start: usize) {
        if self.choices.len <= EAGER_CHOICES || self.choices.len - start >= LONG_LIST {
            self.write_journal();
        }
    }
}

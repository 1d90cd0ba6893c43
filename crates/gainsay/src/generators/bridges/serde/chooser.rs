//! The choices that give a value its structure: its spans, alternatives, flags and lengths.

use super::nesting::Nesting;
use crate::{BoxedGenerator, Generator, Source};
use gainsay_engine::tape::{Label, List};
use gainsay_engine::{Site, Tape};

pub(super) struct Chooser<'a, 'g> {
    pub(super) source: &'a mut Source,
    given_texts: &'a [BoxedGenerator<'g, String>],
    nesting: Nesting,
    site: Site,
}

impl<'a, 'g> Chooser<'a, 'g> {
    pub(super) fn new(
        source: &'a mut Source,
        given_texts: &'a [BoxedGenerator<'g, String>],
        site: Site,
    ) -> Self {
        Chooser { source, given_texts, nesting: Nesting::default(), site }
    }

    pub(super) fn open_span(&mut self, label: Label) {
        self.source.tape.enter(label, self.site);
    }

    pub(super) fn close_span(&mut self) {
        self.source.tape.leave();
    }

    /// Starts a value that may hold others of its `label` and `fingerprint`.
    pub(super) fn enter(&mut self, label: Label, fingerprint: u64) {
        self.nesting.enter(label, fingerprint, &mut self.source.tape);
        self.open_span(label);
    }

    pub(super) fn leave(&mut self) {
        self.close_span();
        self.nesting.leave(&mut self.source.tape);
    }

    /// Text from the user's generator with this index.
    pub(super) fn given_text(&mut self, index: usize) -> String {
        self.given_texts[index].generate(self.source)
    }

    /// One of the `count` variants of the value that was entered last.
    pub(super) fn variant(&mut self, count: usize, names: &[&str]) -> usize {
        self.nesting.pick_variant(count, names, &mut self.source.tape)
    }

    /// As [`Chooser::variant`], but a single alternative takes no choice.
    pub(super) fn one_of<'t, T>(&mut self, alternatives: &'t [T]) -> &'t T {
        match alternatives {
            [only] => only,
            all => &all[self.variant(all.len(), &[])],
        }
    }

    /// A flag from `draw`, which is false for a fresh value that has to end.
    pub(super) fn goes_on(&mut self, draw: impl FnOnce(&mut Tape) -> bool) -> bool {
        let tape = &mut self.source.tape;
        let had_to_end = tape.set_must_end(self.nesting.must_end() || tape.must_end());
        let flag = draw(tape);
        tape.set_must_end(had_to_end);
        flag
    }

    pub(super) fn open_list(&mut self, label: Label) -> List {
        let tape = &mut self.source.tape;
        if self.nesting.must_end() {
            tape.open_list_suggested(label, 0, usize::MAX, 0)
        } else {
            tape.open_list(label, 0, usize::MAX)
        }
    }
}

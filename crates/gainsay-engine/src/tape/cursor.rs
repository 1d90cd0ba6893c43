//! Reads a script span by span.

use crate::script::end_of_span;
use crate::{Alignment, Choice, Item, Script};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Cursor {
    pub(super) script: Arc<Script>,
    pub(super) place: Place,
    end: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    position: usize,
    /// How many of the open spans the script does not have. All draws in them are gaps.
    missing: usize,
}

impl Cursor {
    /// A cursor over one section of the script, or over nothing.
    pub(crate) fn new(script: Arc<Script>, section: Option<usize>) -> Cursor {
        let steps = section.map_or(0..0, |index| script.section(index));
        Cursor { script, place: Place { position: steps.start, missing: 0 }, end: steps.end }
    }

    pub(super) fn peek(&self) -> Option<Item> {
        let readable = self.place.missing == 0 && self.place.position < self.end;
        if readable { Some(self.script.items[self.place.position]) } else { None }
    }

    pub(crate) fn next_choice(&mut self) -> Option<Choice> {
        let Some(Item::Choice(choice)) = self.peek() else { return None };
        self.place.position += 1;
        Some(choice)
    }

    pub(crate) fn open(&mut self) {
        match (self.script.alignment, self.peek()) {
            (Alignment::Flat, _) => {}
            (_, Some(Item::Open)) => self.place.position += 1,
            _ => self.place.missing += 1,
        }
    }

    pub(crate) fn close(&mut self) {
        match self.script.alignment {
            Alignment::Flat => {}
            _ if self.place.missing > 0 => self.place.missing -= 1,
            _ => self.place.position = end_of_span(&self.script.items, self.place.position) + 1,
        }
    }

    /// Fills the start of `slots` with the next elements of a list, for as long as each is one choice
    /// that `fits`. Returns how many those were.
    #[inline]
    pub(super) fn next_lone_choices(
        &mut self,
        slots: &mut [Choice],
        fits: impl Fn(Choice) -> bool,
    ) -> usize {
        if self.place.missing > 0 || self.place.position >= self.end {
            return 0;
        }
        let is_flat = matches!(self.script.alignment, Alignment::Flat);
        let (mut steps, mut count) = (&self.script.items[self.place.position..self.end], 0);
        while count < slots.len() {
            (slots[count], steps) = match *steps {
                [Item::Choice(choice), ref rest @ ..] if is_flat && fits(choice) => (choice, rest),
                [Item::Open, Item::Choice(choice), Item::Close, ref rest @ ..]
                    if !is_flat && fits(choice) =>
                {
                    (choice, rest)
                }
                _ => break,
            };
            count += 1;
        }
        self.place.position = self.end - steps.len();
        count
    }

    /// No more elements than this follow, where the script shows its elements.
    pub(super) fn most_elements(&self) -> Option<usize> {
        let left = if self.peek() == Some(Item::Open) { self.end - self.place.position } else { 0 };
        (self.script.alignment != Alignment::Flat && self.peek().is_some()).then_some(left)
    }

    /// Drops the first `count` elements of a list, if the script asks for that.
    pub(super) fn shorten_list(&mut self, count: u128) {
        if self.script.alignment == Alignment::SpansKeepingTails {
            for _ in 0..count {
                if self.peek() != Some(Item::Open) {
                    break;
                }
                self.open();
                self.close();
            }
        }
    }
}

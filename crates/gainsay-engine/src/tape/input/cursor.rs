//! Reads a script span by span.

use crate::script::end_of_span;
use crate::{Alignment, Choice, ChoiceBuffer, Item, Script};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Cursor {
    pub(in crate::tape) script: Arc<Script>,
    pub(in crate::tape) position: Position,
    end: usize,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tape) struct Position {
    pub(super) item: usize,
    /// How many of the open spans the script does not have. All draws in them are gaps.
    missing: usize,
}

impl Position {
    pub(in crate::tape) const START: Position = Position::at(0);

    pub(super) const fn at(item: usize) -> Position {
        Position { item, missing: 0 }
    }
}

impl Cursor {
    /// A cursor over one section of the script, or over nothing.
    pub(crate) fn new(script: Arc<Script>, section: Option<usize>) -> Cursor {
        let items = section.map_or(0..0, |index| script.section(index));
        Cursor { script, position: Position { item: items.start, missing: 0 }, end: items.end }
    }

    pub(in crate::tape) fn peek(&self) -> Option<Item> {
        let readable = self.position.missing == 0 && self.position.item < self.end;
        if readable { Some(self.script.items[self.position.item]) } else { None }
    }

    /// Whether a span that opened now would have nothing to read.
    pub(super) fn is_at_gap(&self) -> bool {
        match self.script.alignment {
            Alignment::Flat => self.peek().is_none(),
            _ => self.peek() != Some(Item::Open),
        }
    }

    pub(crate) fn next_choice(&mut self) -> Option<Choice> {
        let Some(Item::Choice(choice)) = self.peek() else { return None };
        self.position.item += 1;
        Some(choice)
    }

    pub(crate) fn open(&mut self) {
        match (self.script.alignment, self.peek()) {
            (Alignment::Flat, _) => {}
            (_, Some(Item::Open)) => self.position.item += 1,
            _ => self.position.missing += 1,
        }
    }

    pub(crate) fn close(&mut self) {
        match self.script.alignment {
            Alignment::Flat => {}
            _ if self.position.missing > 0 => self.position.missing -= 1,
            _ => self.position.item = end_of_span(&self.script.items, self.position.item) + 1,
        }
    }

    /// Adds the next elements of a list to `buffer`, up to the position `end`, for as long as each is
    /// one choice that `fits`. Returns how many those were.
    #[inline]
    pub(in crate::tape) fn copy_lone_choices(
        &mut self,
        buffer: &mut ChoiceBuffer,
        end: usize,
        fits: impl Fn(Choice) -> bool,
    ) -> usize {
        if self.position.missing > 0 || self.position.item >= self.end {
            return 0;
        }
        let is_flat = matches!(self.script.alignment, Alignment::Flat);
        let (mut items, start) = (&self.script.items[self.position.item..self.end], buffer.len);
        while buffer.len < end {
            let (choice, rest) = match *items {
                [Item::Choice(choice), ref rest @ ..] if is_flat && fits(choice) => (choice, rest),
                [Item::Open, Item::Choice(choice), Item::Close, ref rest @ ..]
                    if !is_flat && fits(choice) =>
                {
                    (choice, rest)
                }
                _ => break,
            };
            buffer.push(choice);
            items = rest;
        }
        self.position.item = self.end - items.len();
        buffer.len - start
    }

    /// No more elements than this follow, where the script shows its elements.
    pub(in crate::tape) fn most_elements(&self) -> Option<usize> {
        let left = if self.peek() == Some(Item::Open) { self.end - self.position.item } else { 0 };
        (self.script.alignment != Alignment::Flat && self.peek().is_some()).then_some(left)
    }
}

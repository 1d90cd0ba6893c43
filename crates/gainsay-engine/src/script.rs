//! Choices to replay, with or without the spans they were drawn in.

use crate::{Choice, Choices};
use std::ops::Range;

/// One item of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// The value for the next draw.
    Choice(Choice),
    /// The start of a span.
    Open,
    /// The end of a span.
    Close,
}

impl Item {
    /// The script of one draw for each of `choices`.
    pub(crate) fn draws_of(choices: &[Choice]) -> Vec<Item> {
        let mut items = Vec::new();
        for &choice in choices {
            items.extend_from_slice(&[Item::Open, Item::Choice(choice), Item::Close]);
        }
        items
    }
}

/// How a replay lines a script up with the draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alignment {
    /// The script has no inner spans: each draw takes the next choice.
    #[default]
    Flat,
    /// Span by span. Leaving a span skips its unread items, so an edit stays where it was made.
    Spans,
}

/// What to replay. Any script makes a valid case: values out of range are clamped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script {
    /// One outermost span for the main sequence, then one for each stream.
    pub items: Vec<Item>,
    /// The names of the streams, in order.
    pub streams: Vec<String>,
    /// How to read `items`.
    pub alignment: Alignment,
}

impl Script {
    /// The items inside the outermost span number `index`.
    pub(crate) fn section(&self, index: usize) -> Range<usize> {
        if self.streams.is_empty() && index == 0 && !self.items.is_empty() {
            return 1..self.items.len() - 1;
        }
        let mut start = 0;
        for _ in 0..index {
            start = end_of_span(&self.items, start + 1) + 1;
        }
        start + 1..end_of_span(&self.items, start + 1)
    }

    fn add_section(&mut self, choices: &[Choice]) {
        self.items.reserve(choices.len() + 2);
        self.items.push(Item::Open);
        for &choice in choices {
            self.items.push(Item::Choice(choice));
        }
        self.items.push(Item::Close);
    }
}

/// The position of the `Close` of the span that `position` is directly in.
pub(crate) fn end_of_span(items: &[Item], mut position: usize) -> usize {
    let mut depth = 0;
    while position < items.len() {
        match items[position] {
            Item::Close if depth == 0 => break,
            Item::Close => depth -= 1,
            Item::Open => depth += 1,
            Item::Choice(_) => {}
        }
        position += 1;
    }
    position
}

impl From<&Choices> for Script {
    fn from(choices: &Choices) -> Script {
        let mut script = Script::default();
        script.add_section(&choices.main);
        for (name, section) in &choices.streams {
            script.add_section(section);
            script.streams.push(name.clone());
        }
        script
    }
}

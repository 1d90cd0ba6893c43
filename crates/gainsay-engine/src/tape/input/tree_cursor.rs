//! Reads a stored case by name, and what has no name in order.

use super::Position;
use crate::Choice;
use crate::record::{BY_POSITION, Part, RecordTree};
use crate::trace::SpanKind;
use std::sync::Arc;

#[derive(Debug)]
pub(in crate::tape) struct TreeCursor {
    pub(super) tree: Arc<RecordTree>,
    /// One for the sequence itself, and one for each open span.
    frames: Vec<Frame>,
    /// What the next span or choice gets, if it was looked up by name. `Some(None)` is a gap.
    sought: Option<Option<Part>>,
}

#[derive(Debug)]
struct Frame {
    /// What is stored for the span, if anything is.
    part: Option<Part>,
    /// Where to look for the next part without a name.
    next: usize,
    /// Which of the named parts have been read. It is empty until one has.
    is_read: Vec<bool>,
    /// No named part before this position is still to be read.
    first_unread: usize,
    /// How many names have been sought.
    sought_names: usize,
    /// How many nodes are open directly in the span. They are no part of a record, so a type may
    /// become recursive and keep its examples.
    open_nodes: usize,
}

impl Frame {
    fn of(part: Option<Part>) -> Frame {
        Frame {
            part,
            next: 0,
            is_read: Vec::new(),
            first_unread: 0,
            sought_names: 0,
            open_nodes: 0,
        }
    }

    fn parts(&self) -> &[Part] {
        self.part.as_ref().map_or(&[], Part::parts)
    }

    fn position_of_next(&self) -> Option<usize> {
        let parts = self.parts();
        (self.next..parts.len()).find(|&index| parts[index].name().is_none())
    }

    fn take_next(&mut self) -> Option<&Part> {
        let index = self.position_of_next()?;
        self.next = index + 1;
        Some(&self.parts()[index])
    }

    fn take_named(&mut self, name: &str) -> Option<&Part> {
        self.is_read.resize(self.parts().len(), false);
        let parts = self.part.as_ref().map_or(&[][..], Part::parts);
        let is_unread = |&index: &usize| !self.is_read[index] && parts[index].name().is_some();
        self.first_unread = (self.first_unread..parts.len()).find(is_unread)?;
        let mut unread = (self.first_unread..parts.len()).filter(is_unread);
        let index = unread.find(|&index| parts[index].name() == Some(name))?;
        self.is_read[index] = true;
        Some(&self.parts()[index])
    }

    /// What a name that is not stored gets.
    fn stand_in(&self) -> Option<&Part> {
        self.parts().last().filter(|last| last.name() == Some(BY_POSITION))?;
        self.parts().iter().filter(|part| part.name().is_some()).nth(self.sought_names)
    }
}

impl TreeCursor {
    /// A cursor over the main sequence, or over the stream with this name.
    pub(super) fn new(tree: Arc<RecordTree>, stream: Option<&str>) -> TreeCursor {
        let part = match stream {
            None => Some(Part::Group(tree.main.clone())),
            Some(_) => tree.streams.iter().find(|part| part.name() == stream).cloned(),
        };
        TreeCursor { tree, frames: vec![Frame::of(part)], sought: None }
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the frame of the sequence stays")
    }

    /// Gives the next span or choice the stored part of this name.
    pub(in crate::tape) fn seek_name(&mut self, name: &str) {
        let frame = self.frame();
        let part = frame.take_named(name).cloned().or_else(|| frame.stand_in().cloned());
        frame.sought_names += 1;
        self.sought = Some(part);
    }

    /// Gives the next choice the position that the stored variant has among these `names`, whose
    /// checksums are `sums`. Returns `false` if it has none.
    pub(in crate::tape) fn seek_variant(&mut self, names: &[&str], sums: &[u16]) -> bool {
        let Some(Part::Variant(variant)) = self.peek().and_then(Part::first_leaf) else {
            return true;
        };
        let position = names.iter().position(|name| **name == *variant.name);
        let position = position.or_else(|| variant.position_among(sums));
        self.frame().take_next();
        if position.is_none() {
            // Its fields are nothing to the variant that is taken in its place.
            self.frame().part = None;
        }
        self.sought = Some(position.map(|position| Part::Choice(Choice::Int(position.into()), 0)));
        position.is_some()
    }

    fn take(&mut self) -> Option<Part> {
        self.sought.take().unwrap_or_else(|| self.frame().take_next().cloned())
    }

    pub(super) fn open(&mut self, kind: SpanKind) {
        if kind == SpanKind::Node {
            self.frame().open_nodes += 1;
            return;
        }
        // A number that has become a list must not be taken for its length, nor the reverse.
        let is_list = kind == SpanKind::List;
        let part = self.take().filter(|part| part.is(SpanKind::List) == is_list);
        self.frames.push(Frame::of(part));
    }

    pub(super) fn close(&mut self) {
        if self.frame().open_nodes > 0 {
            self.frame().open_nodes -= 1;
        } else if self.frames.len() > 1 {
            self.frames.pop();
        }
    }

    pub(super) fn next_choice(&mut self) -> Option<Choice> {
        self.take()?.first_leaf()?.choice()
    }

    /// What the next span or choice gets.
    pub(in crate::tape) fn peek(&self) -> Option<&Part> {
        if let Some(sought) = &self.sought {
            return sought.as_ref();
        }
        let frame = self.frames.last()?;
        Some(&frame.parts()[frame.position_of_next()?])
    }

    /// Where it is within the present span.
    pub(in crate::tape) fn position(&self) -> Position {
        Position::at(self.frames.last().map_or(0, |frame| frame.next))
    }

    pub(in crate::tape) fn go_back_to(&mut self, position: Position) {
        self.frame().next = position.item;
    }
}

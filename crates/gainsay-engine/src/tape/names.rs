//! Names for the parts of a case, by which it is replayed after its types have been edited.
//!
//! They cost the search nothing, since only a case that is to be stored or reported keeps them.

use super::Tape;
use super::input::Reader;
use super::recording::{Mark, Naming};
use crate::record::{RecordTree, checksum};
use crate::vecs::ToVec;

impl Tape {
    /// Makes the case that has just begun keep its names. It must be a traced one.
    pub fn keep_names(&mut self) {
        self.recording.keeps_names = self.recording.is_traced;
    }

    /// Whether names are wanted. If so, the case is a replay, and nothing is left to chance.
    #[inline(always)]
    pub fn keeps_names(&self) -> bool {
        self.recording.keeps_names
    }

    /// Gives a name to the draw that is entered next. An empty one is none.
    #[inline(always)]
    pub fn name_next(&mut self, name: &str) {
        if self.recording.keeps_names {
            self.add_name(name);
        }
    }

    #[cold]
    fn add_name(&mut self, name: &str) {
        if name.is_empty() {
            return;
        }
        self.recording.add_naming(self.recording.marks().len(), Naming::Part(name.to_owned()));
        if let Reader::Tree(cursor) = &mut self.input.reader {
            cursor.seek_name(name);
        }
    }

    /// As [`Tape::pick`], among alternatives with names. Call it only if [`Tape::keeps_names`].
    /// Also returns whether the stored alternative is gone, so that `fallback` was taken for it.
    #[cold]
    pub fn pick_by_name(&mut self, names: &[&str], fallback: usize) -> (usize, bool) {
        let sums = names.map_to_vec(|name| checksum(name.as_bytes()));
        let is_gone = match &mut self.input.reader {
            Reader::Tree(cursor) => !cursor.seek_variant(names, &sums),
            _ => false,
        };
        let position = self.recording.marks().len();
        let index = self.pick_suggested(names.len(), fallback, fallback);
        self.recording.add_naming(position, Naming::Variant(names[index].to_owned(), sums));
        (index, is_gone)
    }

    /// Keeps the `Debug` text of the value whose draw has just been left, if names are wanted.
    pub fn keep_text(&mut self, text: &str) {
        if let ([earlier @ .., Mark::Close], true) = (self.recording.marks(), self.keeps_names()) {
            self.recording.add_naming(earlier.len(), Naming::Text(text.to_owned()));
            self.write_journal();
        }
    }

    /// Keeps that the present draw, if there is one, has opened the stream with this name.
    pub(super) fn keep_opening(&mut self, stream: &str) {
        if self.keeps_names() && self.limits.budget.depth > 0 {
            let last = self.recording.marks().len().saturating_sub(1);
            self.recording.add_naming(last, Naming::Stream(stream.to_owned()));
        }
    }

    /// The finished case with its names. It must have kept them.
    pub fn record_tree(&self) -> RecordTree {
        let streams = self.streams.finished.iter();
        RecordTree::new(
            self.recording.group(),
            streams.map_to_vec(|it| (it.name.as_str(), it.tape.recording.group())),
        )
    }
}

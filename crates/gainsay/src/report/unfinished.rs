//! Shows a value that was never made, since its generator panicked, by what had been drawn for it.

use super::transcript::{Entry, EntryKind, Transcript};
use gainsay_engine::record::RecordTree;

/// Puts a line for a value that is about to be drawn in the transcript, and returns its position.
/// The line stays there if the generator panics or crashes.
pub(crate) fn begin(transcript: &Transcript, kind: EntryKind, drawn: usize) -> usize {
    let (position, entry) = (transcript.len(), Entry::new(kind, "<not made>".to_owned(), None));
    transcript.push(Entry { unfinished_since: Some(drawn), ..entry });
    position
}

/// Takes that line out again, and keeps any notes that the generator has made.
pub(crate) fn end(transcript: &Transcript, position: usize) {
    transcript.split_off(position).into_iter().skip(1).for_each(|entry| transcript.push(entry));
}

/// Adds to each line that was left what `tree` has of its value.
pub(crate) fn describe(entries: &mut [Entry], tree: &RecordTree) {
    for entry in entries {
        if let Some(drawn) = entry.unfinished_since.and_then(|start| tree.text_of_draw_at(start)) {
            entry.text = format!("<not made: its generator had drawn {drawn}>");
        }
    }
}

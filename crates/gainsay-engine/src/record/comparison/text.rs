//! Compares how the value of a draw is printed with how it was.

use super::Walk;
use crate::record::doubt::{Doubt, DoubtKind};
use crate::record::printed::{Digest, LARGEST_SIZE, checksum_without, fields};
use crate::record::tree::Part;
use crate::vecs::ToVec;
use std::collections::HashSet;

/// How many of the fields that have no draw are each tried as the one that is new.
const MOST_UNDRAWN_FIELDS: usize = 32;

/// What has changed within a draw that leaves its old parts as they were, but bears on its text.
#[derive(Default)]
pub(super) struct Changes {
    new_names: Vec<String>,
    has_new_unnamed_draw: bool,
    /// Whether something has changed that could alter the text in any way.
    pub(super) explains_any_text: bool,
    /// Doubts that are dropped if the text is unchanged.
    pub(super) unconfirmed: Vec<Doubt>,
}

impl Changes {
    pub(super) fn add_part(&mut self, new: &Part) {
        match new.name() {
            Some(name) if self.is_new(name) => {}
            Some(name) => self.new_names.push(name.to_owned()),
            None => self.has_new_unnamed_draw = true,
        }
    }

    fn is_new(&self, name: &str) -> bool {
        self.new_names.iter().any(|new| new == name)
    }

    /// What `text` says of the draw `old`, which had a text with this `digest`.
    fn judge(&self, old: &Part, digest: Digest, text: &str) -> TextMatch {
        let is_same_without = |fields: &[&str]| checksum_without(text, fields) == digest.checksum;
        if is_same_without(&[]) {
            return TextMatch::Same;
        }
        let old_names: HashSet<&str> =
            HashSet::from_iter(old.descendants().filter_map_to_vec(Part::name));
        let (mut new, mut undrawn) = (Vec::new(), Vec::new());
        for field in fields(text).filter_to_vec(|field| !old_names.contains(field)) {
            if self.is_new(field) { &mut new } else { &mut undrawn }.push(field);
        }
        // A field may be added without a draw, as `#[generate(skip)]` does.
        undrawn.truncate(MOST_UNDRAWN_FIELDS);
        if is_same_without(&new)
            || undrawn.iter().any(|&one| is_same_without(&[&new[..], &[one]].concat()))
        {
            return TextMatch::Same;
        }
        // Where the new parts cannot be found in the text, they must at least have made it longer.
        let has_unlocated_part = self.has_new_unnamed_draw || new.len() < self.new_names.len();
        let has_grown = Digest::of(text).size > digest.size || digest.size == LARGEST_SIZE;
        if self.explains_any_text || has_unlocated_part && has_grown {
            TextMatch::Unknown
        } else {
            TextMatch::Other
        }
    }
}

/// Whether a text shows the old parts as they were.
#[derive(PartialEq)]
enum TextMatch {
    Same,
    Other,
    Unknown,
}

impl Walk {
    pub(super) fn doubt_unless_printed_alike(&mut self, kind: DoubtKind) {
        let doubt = self.doubt_of(None, kind);
        if self.changes.unconfirmed.last() != Some(&doubt) {
            self.changes.unconfirmed.push(doubt);
        }
    }

    /// Two draws, of which the new one was printed as `text`.
    pub(super) fn printed_draws(&mut self, old: &Part, new: &Part, text: &str) -> Part {
        let (outer, doubt_count) = (std::mem::take(&mut self.changes), self.doubt_count);
        let rearranged = self.values(old, new);
        let changes = std::mem::replace(&mut self.changes, outer);
        let verdict = match old.digest() {
            // Another doubt says more than that the text has changed.
            Some(digest) if self.doubt_count == doubt_count => changes.judge(old, digest, text),
            _ => TextMatch::Unknown,
        };
        if verdict == TextMatch::Other {
            self.doubt(None, DoubtKind::OtherText);
        }
        if verdict != TextMatch::Same {
            changes.unconfirmed.into_iter().for_each(|doubt| self.add(doubt));
        }
        rearranged
    }
}

//! Compares a stored case with the case that its replay has made.
//!
//! A replay gives each named part the stored part of that name, and each other part the next one in
//! order. It cannot look ahead, so a part that was renamed, or that has moved up, gets the wrong
//! value at first. The comparison sees that, and rearranges the stored case for another replay.

mod lists;
mod streams;
mod text;

use super::doubt::{Doubt, DoubtKind};
use super::nesting::{Nesting, has_two_readings};
use super::pairing::Pairing;
use super::printed::Printed;
use super::reading::draws_on;
use super::tree::{Group, Part, RecordTree, STEP_NUMBER, Variant};
use crate::trace::SpanKind;
use crate::vecs::ToVec;
use std::collections::HashMap;
use std::sync::Arc;
use text::Changes;

/// Parts that lie deeper are compared choice by choice, so that the stack suffices.
const DEEPEST: usize = 200;

/// More doubts would never be shown.
const MOST_DOUBTS: usize = 32;

/// How well a replay has rebuilt a stored case.
#[derive(Debug)]
pub struct Comparison {
    /// Why it is not sure to be the same value. It is empty if each stored part is there unchanged.
    pub doubts: Vec<Doubt>,
    /// The stored case, with its parts where the replay has shown that they now belong.
    pub rearranged: RecordTree,
}

impl RecordTree {
    /// Compares this stored case with the one that a replay has made.
    pub fn compare(&self, replayed: &RecordTree) -> Comparison {
        let mut walk = Walk::default();
        let main =
            Arc::new(self.main.with(walk.parts(&self.main.parts, &replayed.main.parts, true)));
        let streams = walk.streams(&self.streams, &replayed.streams);
        std::mem::take(&mut walk.changes.unconfirmed).into_iter().for_each(|doubt| walk.add(doubt));
        Comparison { doubts: walk.doubts, rearranged: RecordTree { main, streams } }
    }
}

/// Goes through both cases together. Each of its methods that takes old and new parts notes its
/// doubts, and returns the old ones rearranged.
#[derive(Default)]
struct Walk {
    /// The name of each part that is being compared, from the outermost on.
    path: Vec<Option<Arc<str>>>,
    doubts: Vec<Doubt>,
    /// How many doubts there have been, with repeats: each element of a list may have the same.
    doubt_count: usize,
    /// What has changed within the present printed draw.
    changes: Changes,
    /// For the old name of each stream that a draw opened, the name of the one that it opens now.
    opened_streams: HashMap<String, String>,
}

impl Walk {
    /// A doubt of the present part, or of the one in it that has this name.
    fn doubt_of(&self, name: Option<&str>, kind: DoubtKind) -> Doubt {
        let mut names = self.path.iter().filter_map_to_vec(Option::as_deref);
        names.extend(name);
        Doubt { path: names.filter_to_vec(|&it| it != STEP_NUMBER).join("."), kind }
    }

    fn doubt(&mut self, name: Option<&str>, kind: DoubtKind) {
        self.add(self.doubt_of(name, kind));
    }

    fn add(&mut self, doubt: Doubt) {
        self.doubt_count += 1;
        if self.doubts.len() < MOST_DOUBTS && !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    /// Two parts that belong together.
    fn pair(&mut self, old: &Part, new: &Part) -> Part {
        self.path.push(new.group().and_then(|group| group.name.clone()));
        let rearranged = match new.group().and_then(|group| group.printed.as_ref()) {
            Some(Printed::Text(text)) => self.printed_draws(old, new, text),
            _ => self.values(old, new),
        };
        self.path.pop();
        rearranged.called(new.name())
    }

    fn values(&mut self, old: &Part, new: &Part) -> Part {
        match (old, new) {
            _ if self.path.len() > DEEPEST => {
                if old.choices() != new.choices() {
                    self.doubt(None, DoubtKind::Changed);
                }
                old.clone()
            }
            _ if new.name() == Some(STEP_NUMBER) => self.references(old, new),
            _ if old.is(SpanKind::Draw) || new.is(SpanKind::Draw) => self.draws(old, new),
            (Part::Group(old), Part::Group(new)) if old.kind == new.kind => match old.kind {
                SpanKind::List => old.with(self.elements(&old.parts, &new.parts)).into(),
                SpanKind::Step => old.with(self.step(&old.parts, &new.parts)).into(),
                _ => self.openings(old, new),
            },
            _ => self.leaves(old, new),
        }
    }

    fn leaves(&mut self, old: &Part, new: &Part) -> Part {
        match (old, new) {
            (Part::Variant(old), Part::Variant(new)) => self.variants(old, new),
            (Part::Group(_), _) => {
                self.doubt(None, DoubtKind::Changed);
                // The length of a list must not be taken for a number.
                return Part::gap();
            }
            _ if old.choice() != new.choice() => self.doubt(None, DoubtKind::Changed),
            (Part::Choice(..), Part::Choice(..)) => {}
            (Part::Pick(_, before), Part::Pick(_, now)) if before == now => {}
            _ => self.doubt_unless_printed_alike(DoubtKind::OtherAlternatives),
        }
        old.clone()
    }

    fn variants(&mut self, old: &Variant, new: &Variant) {
        match old.position_among(&new.alternatives) {
            _ if old.name == new.name => {}
            None => self.doubt(Some(&old.name), DoubtKind::Gone),
            Some(position) if position == new.index => {
                self.doubt(Some(&old.name), DoubtKind::Renamed(Some(new.name.to_string())));
            }
            Some(_) => self.doubt(None, DoubtKind::Changed),
        }
    }

    fn draws(&mut self, old: &Part, new: &Part) -> Part {
        // The fields of one variant have nothing to do with those of another.
        if let ([Part::Variant(was), ..], [Part::Variant(is), ..]) =
            (old.contents(), new.contents())
            && !is_same_variant(was, is)
        {
            self.variants(was, is);
            return old.clone();
        }
        if has_two_readings(old, new) {
            self.doubt(None, DoubtKind::Ambiguous);
        }
        let parts = match Nesting::of(old, new) {
            Nesting::Same => self.parts(old.contents(), new.contents(), false),
            Nesting::Deeper => self.parts(&[as_member(old)], new.contents(), false),
            Nesting::Shallower => {
                let parts = self.parts(old.contents(), &[as_member(new)], false);
                return parts.into_iter().next().unwrap_or_else(Part::gap);
            }
        };
        match old {
            Part::Group(draw) if draw.kind == SpanKind::Draw => draw.with(parts).into(),
            Part::Choice(..) if parts == old.contents() => old.clone(),
            _ => Group::default().with(parts).into(),
        }
    }

    /// Returns the old parts in the order of the new ones, and then those that have no place.
    /// [`Pairing::new`] explains `is_body`.
    fn parts(&mut self, old: &[Part], new: &[Part], is_body: bool) -> Vec<Part> {
        let pairing = Pairing::new(old, new, is_body);
        if pairing.is_ambiguous {
            let draws_on = self.path.is_empty() && draws_on(old, new);
            self.doubt(None, if draws_on { DoubtKind::DrawsOn } else { DoubtKind::Ambiguous });
        }
        let (mut parts, mut gaps) = (Vec::new(), 0);
        for (new, partner) in new.iter().zip(pairing.partners) {
            let Some(old) = partner.map(|position| &old[position]) else {
                self.changes.add_part(new);
                gaps += usize::from(new.name().is_none());
                continue;
            };
            if new.name().is_none() {
                parts.resize(parts.len() + std::mem::take(&mut gaps), Part::gap());
            }
            self.note_names(old, new);
            parts.push(self.pair(old, new));
        }
        // These stay, since the next replay may get further and find a place for them.
        for position in (0..old.len()).filter_to_vec(|&position| !pairing.is_taken[position]) {
            let part = &old[position];
            self.note_lost(part);
            parts.resize(parts.len() + std::mem::take(&mut gaps), Part::gap());
            parts.push(part.clone());
        }
        parts
    }

    fn note_names(&mut self, old: &Part, new: &Part) {
        match (old.name(), new.name().map(str::to_owned)) {
            (before, now) if before == now.as_deref() || old.first_leaf().is_none() => {}
            (None, Some(name)) => self.doubt(None, DoubtKind::Named(name)),
            (before, now) => self.doubt(before, DoubtKind::Renamed(now)),
        }
    }

    fn note_lost(&mut self, old: &Part) {
        match old.name() {
            _ if old.first_leaf().is_none() => {}
            None | Some(STEP_NUMBER) => self.doubt(None, DoubtKind::Changed),
            name => self.doubt(name, DoubtKind::Gone),
        }
    }
}

fn is_same_variant(old: &Variant, new: &Variant) -> bool {
    old.name == new.name || old.position_among(&new.alternatives) == Some(new.index)
}

/// A draw as a member of another, which has the name and the text.
fn as_member(part: &Part) -> Part {
    match part {
        Part::Group(draw) if draw.kind == SpanKind::Draw => {
            Group { name: None, printed: None, ..Group::clone(draw) }.into()
        }
        _ => part.clone(),
    }
}

//! Decides which of the stored parts of a group belongs to which of the parts that it has now.
//!
//! Parts are matched by name first, and those without names in order. What is left on both sides
//! was renamed or moved, or else is gone or new.

use super::similarity::{Shape, Similarity};
use super::tree::Part;
use crate::trace::intern;
use crate::vecs::ToVec;

pub(super) struct Pairing<'a> {
    old: &'a [Part],
    new: &'a [Part],
    old_shapes: Vec<Shape>,
    new_shapes: Vec<Shape>,
    /// For each new part, the position of its old one.
    pub(super) partners: Vec<Option<usize>>,
    /// For each old part, whether it has a new one.
    pub(super) is_taken: Vec<bool>,
    /// Whether the parts without names could as well be matched in another way.
    pub(super) is_ambiguous: bool,
}

impl<'a> Pairing<'a> {
    /// `is_body` says that the parts are the draws of a body or a rule, which a failure cuts short.
    pub(super) fn new(old: &'a [Part], new: &'a [Part], is_body: bool) -> Pairing<'a> {
        let mut pairing = Pairing {
            old,
            new,
            old_shapes: old.map_to_vec(Shape::of),
            new_shapes: new.map_to_vec(Shape::of),
            partners: vec![None; new.len()],
            is_taken: vec![false; old.len()],
            is_ambiguous: false,
        };
        pairing.match_by_name();
        if pairing.is_all_in_place() {
            (0..new.len()).for_each(|position| pairing.join(position, position));
        } else {
            pairing.match_in_order(is_body);
            pairing.unmatch_moved();
            pairing.match_leftovers();
        }
        pairing
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.partners[new], self.is_taken[old]) = (Some(old), true);
    }

    fn similarity(&self, old: usize, new: usize) -> Similarity {
        self.old_shapes[old].similarity(self.new_shapes[new])
    }

    fn match_by_name(&mut self) {
        let mut first_free = 0;
        for new in 0..self.new.len() {
            let Some(name) = self.new[new].name() else { continue };
            let is_free = |&old: &usize| !self.is_taken[old] && self.old[old].name().is_some();
            first_free = (first_free..self.old.len()).find(is_free).unwrap_or(self.old.len());
            let is_namesake = |old: &usize| is_free(old) && self.old[*old].name() == Some(name);
            if let Some(old) = (first_free..self.old.len()).find(is_namesake) {
                self.join(old, new);
            }
        }
    }

    /// Whether nothing has changed, but perhaps names.
    fn is_all_in_place(&self) -> bool {
        self.old.len() == self.new.len()
            && self.partners.iter().enumerate().all(|(position, partner)| match partner {
                Some(old) => *old == position,
                None => self.similarity(position, position) == Similarity::Alike,
            })
    }

    /// Matches the parts without names. Where one side has more, it skips those that fit worst.
    fn match_in_order(&mut self, is_body: bool) {
        let unnamed = |parts: &[Part]| -> Vec<usize> {
            (0..parts.len()).filter_to_vec(|&position| parts[position].name().is_none())
        };
        let (old, new) = (unnamed(self.old), unnamed(self.new));
        let old_shapes = old.iter().map_to_vec(|&old| self.old_shapes[old]);
        let new_shapes = new.iter().map_to_vec(|&new| self.new_shapes[new]);
        if old.len() > new.len() {
            for (at, new) in places(&new_shapes, &old_shapes).into_iter().zip(new) {
                self.join(old[at], new);
            }
            return;
        }
        let places = places(&old_shapes, &new_shapes);
        // A loop that no longer fails goes on, and its further draws belong to no old part.
        let mut sites = Vec::new();
        let mut next = 0;
        for (at, shape) in new_shapes.iter().enumerate() {
            let site = self.new[new[at]].group().and_then(|group| group.site);
            let is_next_round = is_body && site.is_some() && sites.contains(&site);
            intern(&mut sites, site);
            if places.get(next) == Some(&at) {
                self.join(old[next], new[at]);
                next += 1;
            } else if !is_next_round && self.new[new[at]].first_leaf().is_some() {
                let fits_earlier = next.checked_sub(1).is_some_and(|last| {
                    let fit = shape.similarity(old_shapes[last]);
                    fit >= new_shapes[places[last]].similarity(old_shapes[last])
                });
                // Its range may be the old one, widened.
                let fits_later = old_shapes.get(next).is_some_and(|later| {
                    shape.is_number
                        && later.is_number
                        && shape.similarity(*later) >= Similarity::SameKind
                });
                self.is_ambiguous |= fits_earlier || fits_later;
            }
        }
    }

    /// Undoes the matches in order that only a move explains.
    fn unmatch_moved(&mut self) {
        let is_settled = |new: usize| {
            self.partners[new].is_some_and(|old| {
                self.new[new].name().is_some() || self.similarity(old, new) == Similarity::Alike
            })
        };
        // The shapes of the parts without names that are not settled. Few of them differ.
        let (mut old_shapes, mut new_shapes, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
        let mut open_old = (0..self.old.len()).filter_to_vec(|&old| !self.is_taken[old]);
        for new in (0..self.new.len()).filter_to_vec(|&new| !is_settled(new)) {
            if self.new[new].name().is_none() {
                intern(&mut new_shapes, self.new_shapes[new]);
            }
            if let Some(old) = self.partners[new] {
                pairs.push((old, new));
                open_old.push(old);
            }
        }
        for old in open_old {
            if self.old[old].name().is_none() {
                intern(&mut old_shapes, self.old_shapes[old]);
            }
        }
        for (old, new) in pairs {
            let has_gone = new_shapes.contains(&self.old_shapes[old]);
            let has_come = old_shapes.contains(&self.new_shapes[new]);
            self.is_ambiguous |= has_gone || has_come;
            let is_unlike = self.similarity(old, new) == Similarity::Unlike;
            if has_gone && has_come || is_unlike && (has_gone || has_come) {
                (self.partners[new], self.is_taken[old]) = (None, false);
            }
        }
    }

    /// Matches what was renamed or moved. A part that has changed too must have kept its place.
    fn match_leftovers(&mut self) {
        let passes =
            [(Similarity::Alike, true), (Similarity::Alike, false), (Similarity::SameKind, true)];
        for (similarity, needs_neighbour) in passes {
            for old in 0..self.old.len() {
                if self.is_taken[old] {
                    continue;
                }
                let is_partner = |&new: &usize| {
                    self.partners[new].is_none()
                        && self.similarity(old, new) == similarity
                        && (!needs_neighbour || self.has_same_neighbour(old, new))
                };
                if let Some(new) = (0..self.new.len()).find(is_partner) {
                    self.is_ambiguous |= self.old[old].name().or(self.new[new].name()).is_none();
                    self.join(old, new);
                }
            }
        }
    }

    /// Whether the two follow the same part, or come before the same part. An end counts as one.
    fn has_same_neighbour(&self, old: usize, new: usize) -> bool {
        let is_same = |old: Option<usize>, new: Option<usize>| match new {
            Some(new) => old.is_some() && self.partners[new] == old,
            None => old.is_none(),
        };
        let after =
            |position: usize, parts: &[Part]| Some(position + 1).filter(|&it| it < parts.len());
        is_same(old.checked_sub(1), new.checked_sub(1))
            || is_same(after(old, self.old), after(new, self.new))
    }
}

/// For each of `fewer` in turn, the first of its best places in `more` that leaves room for the rest.
fn places(fewer: &[Shape], more: &[Shape]) -> Vec<usize> {
    let mut next = 0;
    let place = |(index, shape): (usize, &Shape)| {
        let room = next..=more.len() - fewer.len() + index;
        let first = |similarity| room.clone().find(|&at| shape.similarity(more[at]) == similarity);
        next = 1 + first(Similarity::Alike).or_else(|| first(Similarity::SameKind)).unwrap_or(next);
        next - 1
    };
    fewer.iter().enumerate().map_to_vec(place)
}

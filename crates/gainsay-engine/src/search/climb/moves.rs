//! The ways to make a neighbour of a case.

use super::LARGEST_CASE;
use super::line::Line;
use super::terrain::Terrain;
use crate::domain::Domain;
use crate::random::Rng;
use crate::search::mutate;
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Int, Script, Trace};

/// How many choices or spans are looked at for one that suits a move.
const LOOKS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// Starts a line through a number.
    Slide,
    /// Puts a number at an end of its range.
    Extreme,
    /// Draws a span anew.
    Redraw,
    /// Adds fresh elements to a list.
    Extend,
    /// Repeats a stretch of a list.
    Repeat,
    /// Takes a stretch out of a list.
    Remove,
    /// Exchanges two elements of a list.
    Swap,
    /// Copies one element over a stretch of its list.
    Spread,
    /// See [`Terrain::scatter`].
    Scatter,
    /// See [`Terrain::follow`].
    Follow,
    /// Whatever the plain search would do to it.
    Mutate,
}

impl Move {
    pub(super) const ALL: [Move; 11] = [
        Move::Slide,
        Move::Extreme,
        Move::Redraw,
        Move::Extend,
        Move::Repeat,
        Move::Remove,
        Move::Swap,
        Move::Spread,
        Move::Scatter,
        Move::Follow,
        Move::Mutate,
    ];

    /// `None` if the case seems to have no place for it.
    pub(super) fn apply(
        self,
        trace: &Trace,
        terrain: &Terrain,
        rng: &mut Rng,
        line: &mut Option<Line>,
    ) -> Option<Script> {
        if trace.is_empty() {
            return None;
        }
        if self == Move::Mutate {
            return Some(mutate(trace, trace, rng.next()));
        }
        let edits = (0..LOOKS).find_map(|_| {
            let leaf = rng.below(trace.len());
            match self {
                Move::Slide => {
                    let mut new = Line::through(trace, leaf, rng)?;
                    let edit = new.edit(trace)?;
                    *line = Some(new);
                    Some(vec![edit])
                }
                Move::Scatter => {
                    Some(terrain.scatter(trace, rng)).filter(|edits| !edits.is_empty())
                }
                Move::Follow => Some(terrain.follow(trace, rng)).filter(|edits| !edits.is_empty()),
                Move::Extreme => extreme(trace, leaf, rng),
                Move::Redraw => Some(vec![trace.clear(trace.span_of(leaf))]),
                _ => self.on_list(trace, list_around(trace, leaf, rng)?, rng),
            }
        })?;
        Some(trace.script(edits))
    }

    fn on_list(self, trace: &Trace, list: usize, rng: &mut Rng) -> Option<Vec<Edit>> {
        let elements: Vec<usize> = trace.children(list).collect();
        let (count, length) = (elements.len(), trace.span(list).choices.start);
        let range = trace.domain(length).int_range()?;
        let resize = |count: usize| trace.set(length, Choice::Int(Int::from(count)));
        let element_size = trace.span(list).choices.len().div_ceil(count + 1);
        let room = (LARGEST_CASE.saturating_sub(trace.len()) / element_size)
            .min(range.max.saturating_sub(count as u128).try_into().unwrap_or(usize::MAX));
        if self == Move::Extend {
            let end = trace.span(list).items.end - 1;
            let added = stretch(room.min(count + 4), rng)?;
            let at = elements
                .get(rng.below(2 * count + 1))
                .map_or(end, |&at| trace.span(at).items.start);
            return Some(vec![resize(count + added), (at..at, trace.clear(list).1.repeat(added))]);
        }
        let spare = (count as u128).saturating_sub(range.min) as usize;
        let taken = match self {
            Move::Repeat => stretch(room.min(count), rng)?,
            Move::Remove => stretch(spare, rng)?,
            _ => stretch(count, rng).filter(|_| count > 1)?,
        };
        let chosen = &elements[rng.below(count - taken + 1)..][..taken];
        let steps = trace.span(chosen[0]).items.start..trace.span(chosen[taken - 1]).items.end;
        let other = rng.pick(&elements);
        let differs = |&element: &usize| trace.items_of(element) != trace.items_of(other);
        match self {
            Move::Repeat => {
                let copy = (steps.end..steps.end, trace.items(steps));
                Some(vec![resize(count + taken), copy])
            }
            Move::Remove => Some(vec![resize(count - taken), (steps, Vec::new())]),
            Move::Swap => differs(&chosen[0])
                .then(|| vec![trace.copy(other, chosen[0]), trace.copy(chosen[0], other)]),
            _ => chosen
                .iter()
                .any(differs)
                .then(|| vec![(steps, trace.items_of(other).repeat(taken))]),
        }
    }
}

/// A length in `1..=most`, as often short as long.
fn stretch(most: usize, rng: &mut Rng) -> Option<usize> {
    let longest = most >> rng.below(most.checked_ilog2()? as usize + 1);
    Some(1 + rng.below(longest))
}

/// One of the lists that choice number `leaf` is in.
fn list_around(trace: &Trace, leaf: usize, rng: &mut Rng) -> Option<usize> {
    let parent = |&span: &usize| Some(trace.span(span).parent).filter(|&parent| parent != span);
    let around = std::iter::successors(Some(trace.span_of(leaf)), parent);
    let lists: Vec<usize> =
        around.filter(|&span| trace.span(span).kind == SpanKind::List).collect();
    (!lists.is_empty()).then(|| rng.pick(&lists))
}

fn extreme(trace: &Trace, leaf: usize, rng: &mut Rng) -> Option<Vec<Edit>> {
    let ends = match trace.domain(leaf) {
        Domain::Bool => [false, true].map(Choice::Bool),
        domain => domain.ends()?,
    };
    let end = rng.pick(&ends);
    (end != trace.choice(leaf)).then(|| vec![trace.set(leaf, end)])
}

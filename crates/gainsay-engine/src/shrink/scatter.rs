//! Three operations and a switch at step 5 to two operations and a switch at step 2: simplifies
//! the main sequence and picks a stream afresh.
//!
//! What a pick of a schedule means depends on every step before it. So a simpler case that could
//! still fail seldom does with the same picks, and no slope leads to picks that it would fail with.

use super::Shrinker;
use super::sequence::Sequence;
use crate::domain::Domain;
use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Item, Trace};

/// How many streams are tried with one change of the main sequence, or with none.
const GUESSES_PER_CHANGE: usize = 48;

/// The most changes of the main sequence that are tried for one case.
const MOST_CHANGES: usize = 24;

/// A longer stream has too many arrangements for guesses to matter.
const LONGEST: usize = 200;

/// A stream that is a row of picks, not all the simplest.
struct Picks {
    span: usize,
    ranks: Vec<u128>,
    /// How many alternatives the widest pick has.
    width: usize,
}

impl Picks {
    fn of(trace: &Trace, span: usize) -> Option<Picks> {
        let choices = trace.span(span).choices.clone();
        let is_a_row = choices.len() <= LONGEST
            && trace.span(span).items.len() == 2 + 3 * choices.len()
            && choices.clone().all(|leaf| matches!(trace.domain(leaf), Domain::Pick(_)));
        if !is_a_row || choices.clone().all(|leaf| trace.is_simplest(leaf)) {
            return None;
        }
        let width = choices.clone().map(|leaf| trace.domain(leaf).size()).max()? as usize;
        Some(Picks { span, ranks: choices.map(|leaf| trace.rank(leaf)).collect(), width })
    }

    fn unusual(&self) -> usize {
        self.ranks.iter().filter(|&&rank| rank > 0).count()
    }

    /// The rows with one pick that is not the simplest.
    fn singles(&self) -> impl Iterator<Item = Vec<u128>> {
        (1..self.width).flat_map(|rank| {
            (0..self.ranks.len()).map(move |position| {
                let mut ranks = vec![0; position];
                ranks.push(rank as u128);
                ranks
            })
        })
    }

    /// A row with up to `count` picks that are not the simplest.
    fn scattered(&self, count: usize, rng: &mut Rng) -> Vec<u128> {
        // Some start as the present row does, which may be what sets the failure up.
        let kept = if rng.one_in(2) { 0 } else { rng.below(self.ranks.len()) };
        let mut ranks = self.ranks[..kept].to_vec();
        let spent = ranks.iter().filter(|&&rank| rank > 0).count();
        ranks.resize(self.ranks.len(), 0);
        for _ in spent..count {
            let position = kept + rng.below(ranks.len() - kept);
            ranks[position] = 1 + rng.below(self.width - 1) as u128;
        }
        ranks
    }

    fn replaced(&self, trace: &Trace, ranks: &[u128]) -> Edit {
        let items = &trace.span(self.span).items;
        let pick = |&rank: &u128| {
            [Item::Open, Item::Choice(Choice::Int((rank as usize).into())), Item::Close]
        };
        (items.start + 1..items.end - 1, ranks.iter().flat_map(pick).collect())
    }
}

pub(super) fn picks(shrinker: &mut Shrinker<'_>) {
    if shrinker.best.sections().count() == 1 {
        return;
    }
    let best = shrinker.best.clone();
    let rng = &mut Rng(shrinker.improvements);
    for picks in best.sections().skip(1).filter_map(|span| Picks::of(&best, span)) {
        let mut improves = |change: &[Edit], ranks: Vec<u128>| {
            let mut edits = change.to_vec();
            edits.retain(|(items, _)| items.end <= best.span(0).items.end);
            edits.push(picks.replaced(&best, &ranks));
            shrinker.improves(edits)
        };
        let unusual = picks.unusual();
        let mut fewer = (0..4 * GUESSES_PER_CHANGE).filter(|_| unusual > 2);
        if picks.singles().take(4 * GUESSES_PER_CHANGE).any(|ranks| improves(&[], ranks))
            || fewer.any(|_| improves(&[], picks.scattered(unusual - 1, rng)))
        {
            return;
        }
        for change in changes(&best).into_iter().take(MOST_CHANGES) {
            let mut singles = picks.singles().take(GUESSES_PER_CHANGE / 2);
            for guess in 0..GUESSES_PER_CHANGE {
                let ranks = singles.next();
                let ranks = ranks.unwrap_or_else(|| picks.scattered(unusual + guess % 3, rng));
                if improves(&change, ranks) {
                    return;
                }
            }
        }
    }
}

/// Each way to delete one element of the main sequence, and then to lower one of its picks.
fn changes(trace: &Trace) -> Vec<Vec<Edit>> {
    let main = trace.span(0);
    let mut changes = Vec::new();
    for sequence in (0..main.next).flat_map(|span| Sequence::all_in(trace, span)) {
        let elements = (0..sequence.elements.len()).take(MOST_CHANGES);
        changes.extend(elements.filter_map(|element| sequence.without(trace, [element])));
    }
    for leaf in main.choices.clone() {
        if let domain @ Domain::Pick(_) = trace.domain(leaf) {
            let lower =
                (0..trace.rank(leaf)).take(MOST_CHANGES).filter_map(|rank| domain.nth(rank));
            changes.extend(lower.map(|choice| vec![trace.set(leaf, choice)]));
        }
    }
    changes
}

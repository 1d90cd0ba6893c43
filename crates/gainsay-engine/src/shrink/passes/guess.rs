//! Guesses, for a small case that no single move improves though a simpler case fails too.
//!
//! The guesses are seeded, so shrinking repeats exactly, and each pass makes a bounded number.

use crate::domain::Domain;
use crate::random::Rng;
use crate::shrink::sequence::Sequence;
use crate::shrink::shrinker::Shrinker;
use crate::trace::Edit;
use crate::vecs::ToVec;
use crate::{Choice, Item, Trace};

/// `[3, 0, 0]` to `[1, 1, 1]`: where few ways to fill in the choices are simpler, tries them all.
pub(crate) fn all_simpler(shrinker: &mut Shrinker<'_>) {
    const MOST: u128 = 128;
    /// A larger domain has an order that means something, which lowering follows.
    const LARGEST_DOMAIN: u128 = 10;
    let best = shrinker.best();
    let free =
        best.span(0).choices.filter_to_vec(|&at| !matches!(best.domain(at), Domain::Length(_)));
    // Read as the digits of one number, the ranks say how many ways come before this one.
    let mut simpler = 0;
    for &at in &free {
        let size = best.domain(at).size();
        if size > LARGEST_DOMAIN && (simpler > 0 || !best.is_simplest(at)) {
            return;
        }
        simpler = simpler * size + best.rank(at);
        if simpler > MOST {
            return;
        }
    }
    for mut number in 0..simpler {
        let mut edits = Vec::new();
        for &at in free.iter().rev() {
            let domain = best.domain(at);
            edits.extend(domain.nth(number % domain.size()).map(|digit| best.set(at, digit)));
            number /= domain.size();
        }
        if shrinker.improves_by(Some(edits)) {
            return;
        }
    }
}

/// Three operations and a switch of threads at step 5, to two operations and a switch at step 2.
///
/// What a pick of a schedule means depends on every step before it, so a simpler case seldom fails
/// with the same picks. This tries fewer switches, and then each simpler case with fresh picks.
pub(crate) fn schedules(shrinker: &mut Shrinker<'_>) {
    const GUESSES_PER_CHANGE: usize = 48;
    let best = shrinker.best();
    let rng = &mut Rng(shrinker.improvements());
    for schedule in best.stream_spans().filter_map_to_vec(|span| PickStream::of(&best, span)) {
        let switches = count_switches(&schedule.picks);
        let mut guesses = schedule.with_one_switch(4 * GUESSES_PER_CHANGE);
        if switches > 2 {
            for _ in 0..4 * GUESSES_PER_CHANGE {
                guesses.push(schedule.random(switches - 1, rng));
            }
        }
        if shrinker.improves_by_any(guesses.map_to_vec(|guess| vec![guess])) {
            return;
        }
        for change in simpler_mains(&best) {
            let mut guesses = schedule.with_one_switch(GUESSES_PER_CHANGE / 2);
            for guess in 0..GUESSES_PER_CHANGE - guesses.len() {
                guesses.push(schedule.random(switches + guess % 3, rng));
            }
            let change = change.filter_to_vec(|(items, _)| items.end <= best.span(0).items.end);
            if shrinker
                .improves_by_any(guesses.map_to_vec(|guess| [change.clone(), vec![guess]].concat()))
            {
                return;
            }
        }
    }
}

/// The first ways to delete one element of the main sequence, and then to lower one of its picks.
fn simpler_mains(trace: &Trace) -> Vec<Vec<Edit>> {
    const MOST: usize = 24;
    let mut changes = Vec::new();
    for span in 0..trace.span(0).next {
        for sequence in Sequence::all_in(trace, span) {
            for index in 0..sequence.len().min(MOST - changes.len()) {
                changes.extend(sequence.without(trace, index..index + 1));
            }
        }
    }
    for at in trace.span(0).choices.filter_to_vec(|&at| matches!(trace.domain(at), Domain::Pick(_)))
    {
        for rank in 0..trace.rank(at).min((MOST - changes.len()) as u128) {
            changes.extend(trace.domain(at).nth(rank).map(|pick| vec![trace.set(at, pick)]));
        }
    }
    changes
}

fn count_switches(picks: &[usize]) -> usize {
    picks.iter().filter(|&&pick| pick > 0).count()
}

/// A stream that holds nothing but picks. A pick other than 0 is a *switch*.
struct PickStream {
    /// The items inside the stream's span.
    place: std::ops::Range<usize>,
    picks: Vec<usize>,
    /// How many alternatives the widest pick has.
    width: usize,
}

impl PickStream {
    fn of(trace: &Trace, stream: usize) -> Option<PickStream> {
        /// A longer one has too many arrangements for guesses to matter.
        const LONGEST: usize = 200;
        let (items, choices) = (trace.span(stream).items, trace.span(stream).choices);
        let is_schedule = choices.len() <= LONGEST
            && items.len() == 2 + 3 * choices.len()
            && choices.clone().all(|at| matches!(trace.domain(at), Domain::Pick(_)))
            && !choices.clone().all(|at| trace.is_simplest(at));
        is_schedule.then(|| PickStream {
            place: items.start + 1..items.end - 1,
            picks: choices.clone().map_to_vec(|at| trace.rank(at) as usize),
            width: choices.fold(0, |width, at| width.max(trace.domain(at).size() as usize)),
        })
    }

    /// The first `count` schedules that have one switch.
    fn with_one_switch(&self, count: usize) -> Vec<Edit> {
        let steps = self.picks.len();
        (0..count.min((self.width - 1).saturating_mul(steps))).map_to_vec(|number| {
            self.replaced(&[vec![0; number % steps], vec![1 + number / steps]].concat())
        })
    }

    /// A schedule with at most `switches` switches.
    fn random(&self, switches: usize, rng: &mut Rng) -> Edit {
        // Half of them start as this one does, which may be what sets the failure up.
        let kept = if rng.one_in(2) { 0 } else { rng.below(self.picks.len()) };
        let mut picks = self.picks.clone();
        picks[kept..].fill(0);
        for _ in count_switches(&picks)..switches {
            let step = kept + rng.below(picks.len() - kept);
            picks[step] = 1 + rng.below(self.width - 1);
        }
        self.replaced(&picks)
    }

    fn replaced(&self, picks: &[usize]) -> Edit {
        (self.place.clone(), Item::draws_of(&picks.map_to_vec(|&pick| Choice::Int(pick.into()))))
    }
}

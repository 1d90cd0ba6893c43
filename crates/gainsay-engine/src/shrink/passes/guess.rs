//! Guesses, for a small case that no single move improves though a simpler case fails too.
//!
//! The guesses are seeded, so shrinking repeats exactly, and each pass makes a bounded number.

use crate::domain::Domain;
use crate::random::Rng;
use crate::shrink::sequence::Sequence;
use crate::shrink::shrinker::Shrinker;
use crate::trace::Edit;
use crate::{Choice, Item, Trace};

/// `[3, 0, 0]` to `[1, 1, 1]`: where few ways to fill in the choices are simpler, tries them all.
pub(crate) fn all_simpler(shrinker: &mut Shrinker<'_>) {
    const MOST: u128 = 128;
    /// A larger domain has an order that means something, which lowering follows.
    const LARGEST_DOMAIN: u128 = 10;
    let best = shrinker.best();
    let free = || {
        (0..best.span(0).choices.end).filter(|&at| !matches!(best.domain(at), Domain::Length(_)))
    };
    // Read as the digits of one number, the ranks say how many ways come before this one.
    let simpler = free().try_fold(0, |count: u128, at| {
        let size = best.domain(at).size();
        let is_listed = size <= LARGEST_DOMAIN || count == 0 && best.is_simplest(at);
        is_listed.then(|| count * size + best.rank(at)).filter(|&count| count <= MOST)
    });
    shrinker.improves_with_any((0..simpler.unwrap_or(0)).map(|mut number| {
        let mut edits = Vec::new();
        for at in free().rev() {
            let domain = best.domain(at);
            edits.extend(domain.nth(number % domain.size()).map(|digit| best.set(at, digit)));
            number /= domain.size();
        }
        edits
    }));
}

/// Three operations and a switch of threads at step 5, to two operations and a switch at step 2.
///
/// What a pick of a schedule means depends on every step before it, so a simpler case seldom fails
/// with the same picks. This tries fewer switches, and then each simpler case with fresh picks.
pub(crate) fn schedules(shrinker: &mut Shrinker<'_>) {
    const GUESSES_PER_CHANGE: usize = 48;
    const MOST_CHANGES: usize = 24;
    let best = shrinker.best();
    let rng = &mut Rng(shrinker.improvements());
    for schedule in best.sections().skip(1).filter_map(|span| PickStream::of(&best, span)) {
        let switches = schedule.picks.iter().filter(|&&pick| pick > 0).count();
        let mut guesses: Vec<_> = schedule.with_one_switch().take(4 * GUESSES_PER_CHANGE).collect();
        if switches > 2 {
            guesses.extend((0..4 * GUESSES_PER_CHANGE).map(|_| schedule.random(switches - 1, rng)));
        }
        if shrinker.improves_with_any(guesses.into_iter().map(|guess| vec![guess])) {
            return;
        }
        for mut change in simpler_mains(&best).take(MOST_CHANGES) {
            change.retain(|(items, _)| items.end <= best.span(0).items.end);
            let random = (0..).map(|guess| schedule.random(switches + guess % 3, rng));
            let guesses = schedule.with_one_switch().take(GUESSES_PER_CHANGE / 2).chain(random);
            let guesses = guesses.take(GUESSES_PER_CHANGE);
            if shrinker
                .improves_with_any(guesses.map(|guess| [change.clone(), vec![guess]].concat()))
            {
                return;
            }
        }
    }
}

/// Each way to delete one element of the main sequence, and then to lower one of its picks.
fn simpler_mains(trace: &Trace) -> impl Iterator<Item = Vec<Edit>> {
    let picks = trace.span(0).choices.filter(|&at| matches!(trace.domain(at), Domain::Pick(_)));
    let lowered = picks.flat_map(move |at| {
        let earlier = (0..trace.rank(at)).filter_map(move |rank| trace.domain(at).nth(rank));
        earlier.map(move |pick| vec![trace.set(at, pick)])
    });
    let sequences = (0..trace.span(0).next).flat_map(|span| Sequence::all_in(trace, span));
    let deletions = sequences.flat_map(move |sequence| {
        (0..sequence.len()).filter_map(move |index| sequence.without(trace, index..index + 1))
    });
    deletions.chain(lowered)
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
            picks: choices.clone().map(|at| trace.rank(at) as usize).collect(),
            width: choices.map(|at| trace.domain(at).size() as usize).fold(0, usize::max),
        })
    }

    fn with_one_switch(&self) -> impl Iterator<Item = Edit> {
        let at_each_step = move |pick| {
            (0..self.picks.len())
                .map(move |step| self.replaced(&[vec![0; step], vec![pick]].concat()))
        };
        (1..self.width).flat_map(at_each_step)
    }

    /// A schedule with at most `switches` switches.
    fn random(&self, switches: usize, rng: &mut Rng) -> Edit {
        // Half of them start as this one does, which may be what sets the failure up.
        let kept = if rng.one_in(2) { 0 } else { rng.below(self.picks.len()) };
        let mut picks = self.picks.clone();
        picks[kept..].fill(0);
        for _ in picks.iter().filter(|&&pick| pick > 0).count()..switches {
            let step = kept + rng.below(picks.len() - kept);
            picks[step] = 1 + rng.below(self.width - 1);
        }
        self.replaced(&picks)
    }

    fn replaced(&self, picks: &[usize]) -> Edit {
        let draw =
            |&pick: &usize| [Item::Open, Item::Choice(Choice::Int(pick.into())), Item::Close];
        (self.place.clone(), picks.iter().flat_map(draw).collect())
    }
}

//! `(7_301, 7_301, 'x')` to `(10, 10, 'a')`: lowers values, those that belong together first.

use super::descend::Effort;
use super::{Shrinker, chars, floats, ints, is_value, sorting};
use crate::domain::Domain;
use crate::{Choice, Trace};
use std::collections::HashMap;

/// With no more alternatives than this before it, each one is tried: their order means nothing.
const FEW_ALTERNATIVES: u128 = 16;

/// Two numbers are close when their distance from zero is this many times their difference.
const CLOSE: u128 = 8;

/// Sets of equal values, in order of appearance. Sets of one are left out.
pub(super) fn duplicates(trace: &Trace) -> Vec<Vec<usize>> {
    let mut sets: HashMap<Choice, Vec<usize>> = HashMap::new();
    for leaf in 0..trace.len() {
        let domain = trace.domain(leaf);
        // A pick with a span to itself is a value from `select`.
        let is_data = is_value(domain)
            || matches!(domain, Domain::Pick(_))
                && trace.span(trace.span_of(leaf)).choices.len() == 1;
        if is_data && !trace.is_simplest(leaf) {
            sets.entry(trace.choice(leaf)).or_default().push(leaf);
        }
    }
    let mut sets: Vec<_> = sets.into_values().filter(|set| set.len() > 1).collect();
    sets.sort_unstable();
    sets
}

/// Sets of numbers that are close to each other but not all equal.
fn clusters(trace: &Trace) -> Vec<Vec<usize>> {
    let value = |leaf: usize| trace.choice(leaf).as_int();
    let mut numbers: Vec<_> =
        (0..trace.len()).filter(|&leaf| ints::distance(trace, leaf) > 0).collect();
    sorting::sort(&mut numbers, &|a, b| value(a).cmp(&value(b)));
    let close = |&a: &usize, &b: &usize| {
        value(b).minus(value(a)).is_some_and(|gap| {
            gap.magnitude() <= ints::distance(trace, a).min(ints::distance(trace, b)) / CLOSE
        })
    };
    let varied = |set: &&[usize]| value(set[0]) != value(set[set.len() - 1]);
    numbers.chunk_by(close).filter(varied).map(<[usize]>::to_vec).collect()
}

pub(super) fn together(shrinker: &mut Shrinker<'_>) {
    let size = shrinker.best.len();
    for cluster in clusters(&shrinker.best) {
        if shrinker.best.len() == size {
            ints::lower(shrinker, &cluster);
        }
    }
    for set in duplicates(&shrinker.best) {
        if set.iter().all(|&leaf| {
            shrinker.choice(leaf).is_some() && shrinker.choice(leaf) == shrinker.choice(set[0])
        }) {
            lower(shrinker, &set);
        }
    }
}

pub(super) fn alone(shrinker: &mut Shrinker<'_>) {
    // Where the latest value came to rest. Others of its kind often have the same limit.
    let mut rest: Option<(Domain, Choice)> = None;
    shrinker.for_each_leaf(|shrinker, leaf| {
        let (domain, start) = (shrinker.best.domain(leaf).clone(), shrinker.best.choice(leaf));
        if let Some((known, value)) = &rest
            && *known == domain
            && domain.rank(*value) < domain.rank(start)
        {
            shrinker.improves_with(&[(leaf, *value)]);
        }
        if shrinker.choice(leaf).is_some() {
            lower(shrinker, &[leaf]);
        }
        let end = shrinker.choice(leaf).filter(|&end| end != start && domain.rank(end) > 2);
        if let Some(end) = end.filter(|_| is_value(&domain)) {
            rest = Some((domain, end));
        }
    });
}

/// Lowers choices that have one value.
pub(super) fn lower(shrinker: &mut Shrinker<'_>, choices: &[usize]) {
    let domain = shrinker.best.domain(choices[0]).clone();
    let rank = shrinker.best.rank(choices[0]);
    match domain {
        Domain::Int(_) => ints::lower(shrinker, choices),
        Domain::Float(range) => floats::lower(shrinker, choices, range),
        Domain::Char(_) => chars::lower(shrinker, choices),
        Domain::Bool | Domain::Pick(_) if rank <= FEW_ALTERNATIVES => {
            (0..rank).any(|rank| {
                shrinker.attempt_all(choices, domain.nth(rank)) == super::Outcome::Better
            });
        }
        // Deletion cannot shorten a list whose elements draw nothing, nor one that a failure cut short.
        Domain::Length(_)
            if shrinker.best.children(shrinker.best.span_of(choices[0])).count() as u128
                >= shrinker.best.choice(choices[0]).as_int().bits() => {}
        _ => {
            let drawn = shrinker.best.children(shrinker.best.span_of(choices[0])).count();
            if !matches!(domain, Domain::Length(_))
                || !shrinker.improves_with(&[(choices[0], Choice::Int(drawn.into()))])
            {
                shrinker.descend(rank, Effort::Always, |shrinker, rank| {
                    shrinker.attempt_all(choices, domain.nth(rank))
                });
            }
        }
    }
}

impl Shrinker<'_> {
    /// Tries one value for all of `choices`.
    pub(super) fn attempt_all(
        &mut self,
        choices: &[usize],
        value: Option<Choice>,
    ) -> super::Outcome {
        let Some(value) = value else { return super::Outcome::Discarded };
        self.attempt_values(&choices.iter().map(|&leaf| (leaf, value)).collect::<Vec<_>>())
    }
}

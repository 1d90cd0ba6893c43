//! `[-73, 4096, 12, 12]` to `[0, 1, -1, -1]` or `[0, 2, 1, 1]`: replaces all values of a type at
//! once, and keeps which are equal, or their order.

use super::{Shrinker, is_value, sorting};
use crate::domain::Domain;
use crate::{Choice, Int, Trace};
use std::collections::HashMap;

/// How many distinct values of a type may trade places.
const FEW_VALUES: usize = 5;

/// How many domains have a group of their own.
const MOST_DOMAINS: usize = 16;

/// The data of a case by type, and then by domain, since `map` gives one kind of value many types.
pub(super) fn groups(trace: &Trace) -> Vec<Vec<usize>> {
    let mut typed = Vec::new();
    let mut by_domain: Vec<Vec<usize>> = Vec::new();
    for leaf in (0..trace.len()).filter(|&leaf| is_value(trace.domain(leaf))) {
        let kind = match trace.domain(leaf) {
            Domain::Int(_) => 0,
            Domain::Float(_) => 1,
            _ => 2,
        };
        typed.push(([trace.span(trace.span_of(leaf)).label, kind, 0], leaf));
        match by_domain.iter().position(|group| trace.domain(group[0]) == trace.domain(leaf)) {
            Some(index) => by_domain[index].push(leaf),
            None if by_domain.len() < MOST_DOMAINS => by_domain.push(vec![leaf]),
            None => {}
        }
    }
    let by_type = sorting::grouped(typed);
    by_domain.retain(|group| by_type.iter().all(|known| known != group));
    by_domain.into_iter().chain(by_type).collect()
}

pub(super) fn values(shrinker: &mut Shrinker<'_>) {
    for index in 0..groups(&shrinker.best).len() {
        for relabel in [by_appearance, by_order] {
            let Some(group) = groups(&shrinker.best).into_iter().nth(index) else { return };
            let best = &shrinker.best;
            let Some(values) = relabel(best, &group).filter(|_| group.len() > 1) else { continue };
            let mut changes = group
                .iter()
                .copied()
                .zip(values)
                .filter(|&(leaf, value)| best.choice(leaf) != value)
                .peekable();
            if changes
                .peek()
                .is_some_and(|&(leaf, value)| best.domain(leaf).rank(value) < best.rank(leaf))
                && shrinker.improves(changes.map(|(leaf, value)| best.set(leaf, value)).collect())
            {
                break;
            }
        }
    }
}

/// `[-1, -1, 2]` to `[1, 1, -2]`, and `[9, 1, 9]` to `[1, 9, 1]`: negates all values of a type, or
/// lets two values trade all their places.
pub(super) fn exchange(shrinker: &mut Shrinker<'_>) {
    for group in groups(&shrinker.best).into_iter().filter(|group| group.len() > 2) {
        let values: Vec<_> = group.iter().map(|&leaf| (leaf, shrinker.best.choice(leaf))).collect();
        let mut distinct = Vec::new();
        for &(_, value) in &values {
            if distinct.len() < FEW_VALUES && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        let domain = shrinker.best.domain(group[0]).clone();
        let mut improves = |change: &dyn Fn(Choice) -> Choice| {
            let changed = values.iter().filter(|&&(_, value)| change(value) != value);
            let changed: Vec<_> = changed.map(|&(leaf, value)| (leaf, change(value))).collect();
            changed
                .first()
                .is_some_and(|&(leaf, value)| domain.rank(value) < shrinker.best.rank(leaf))
                && shrinker.improves_with(&changed)
        };
        let negated = |value| match value {
            Choice::Int(value) => Choice::Int(value.negated()),
            Choice::Float(_) if value.as_float() != 0.0 => Choice::float(-value.as_float()),
            other => other,
        };
        let mut pairs =
            (0..distinct.len()).flat_map(|a| (a + 1..distinct.len()).map(move |b| (a, b)));
        let traded = |a: Choice, b: Choice| {
            move |value| {
                if value == a {
                    b
                } else if value == b {
                    a
                } else {
                    value
                }
            }
        };
        if improves(&negated) || pairs.any(|(a, b)| improves(&traded(distinct[a], distinct[b]))) {
            return;
        }
    }
}

fn by_appearance(trace: &Trace, group: &[usize]) -> Option<Vec<Choice>> {
    let mut ranks = HashMap::new();
    let relabel = |&leaf: &usize| {
        let next = ranks.len() as u128;
        trace.domain(group[0]).nth(*ranks.entry(trace.choice(leaf)).or_insert(next))
    };
    group.iter().map(relabel).collect()
}

fn by_order(trace: &Trace, group: &[usize]) -> Option<Vec<Choice>> {
    let order = |a: &Choice, b: &Choice| match (a, b) {
        (Choice::Float(_), _) => a.as_float().total_cmp(&b.as_float()),
        _ => a.as_int().cmp(&b.as_int()),
    };
    let mut choices = group.to_vec();
    sorting::sort(&mut choices, &|a, b| order(&trace.choice(a), &trace.choice(b)));
    let mut distinct: Vec<_> = choices.iter().map(|&leaf| trace.choice(leaf)).collect();
    distinct.dedup();
    let position =
        |leaf: usize| distinct.binary_search_by(|known| order(known, &trace.choice(leaf))).ok();
    let domain = trace.domain(group[0]);
    let origin = domain.simplest();
    // The first value becomes the simplest, if there is room below it for the smaller ones.
    let below = Int::from(position(group[0])?);
    let start = match domain {
        Domain::Int(range) => range.clamp(origin.as_int().minus(below)?),
        _ => origin.as_int(),
    };
    let relabel = |&leaf: &usize| {
        let value = start.plus(position(leaf)?.into())?;
        Some(match origin {
            Choice::Int(_) => Choice::Int(value),
            Choice::Char(_) => Choice::Char(char::from_u32(value.bits() as u32)?),
            _ => Choice::float(value.to_f64()),
        })
    };
    group.iter().map(relabel).collect()
}

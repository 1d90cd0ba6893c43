//! Lists the cases that are one small edit away from a case, so that none is left to chance.

use super::lists;
use crate::domain::Domain;
use crate::trace::Edit;
use crate::{Choice, Int, Trace};

/// Of a larger case only this many choices are edited, spread evenly over it.
const MOST_CHOICES: usize = 128;

/// A choice with no more values than this is given each of them.
const FEW_VALUES: u128 = 8;

/// The edits that make each neighbour.
pub(in crate::search) fn neighbours(trace: &Trace) -> Vec<Vec<Edit>> {
    let mut all = Vec::new();
    for at in (0..trace.len()).step_by(trace.len().div_ceil(MOST_CHOICES).max(1)) {
        let (choice, domain) = (trace.choice(at), trace.domain(at));
        let mut values = other_values(choice, domain);
        values.retain(|&value| value != choice && domain.contains(value));
        all.extend(values.into_iter().map(|value| vec![trace.set(at, value)]));
        all.extend(lists::one_more_or_less(trace, at));
    }
    all
}

fn other_values(choice: Choice, domain: &Domain) -> Vec<Choice> {
    let mut values: Vec<Choice> = match choice {
        _ if domain.size() <= FEW_VALUES => {
            return (0..domain.size()).filter_map(|rank| domain.nth(rank)).collect();
        }
        Choice::Int(value) => [true, false]
            .into_iter()
            .filter_map(|downward| value.plus(Int::new(downward, 1)).map(Choice::Int))
            .collect(),
        Choice::Float(_) => [-1.0, 1.0].map(|step| Choice::float(choice.as_float() + step)).into(),
        Choice::Char(value) => [-1, 1]
            .into_iter()
            .filter_map(|step| char::from_u32((value as u32).wrapping_add_signed(step)))
            .map(Choice::Char)
            .collect(),
        Choice::Bool(_) => Vec::new(),
    };
    for special in domain.ends().into_iter().flatten().chain([domain.simplest()]) {
        if !values.contains(&special) {
            values.push(special);
        }
    }
    values
}

//! Lists the cases that are one small edit away from a case, so that none is left to chance.
//!
//! A large case has more neighbours than a run has cases, so the order matters. A field comes before
//! the elements of a long list, and the smallest edits come before the others.

use super::lists;
use crate::domain::Domain;
use crate::random::scramble;
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Int, Script, Trace};

/// Of a larger case only this many choices are edited.
const MOST_CHOICES: usize = 256;

/// A choice with no more values than this is given each of them.
const FEW_VALUES: u128 = 16;

/// Gives the edits for some neighbours that differ at a choice.
type EditsAt = fn(&Trace, usize) -> Vec<Vec<Edit>>;

/// From the likeliest to find a fault to the least likely.
const EDITS: [EditsAt; 5] =
    [next_values, lists::one_less, special_values, lists::one_more, lists::swapped_or_cut];

/// The neighbours of one case that have not run yet. Their edits are made only when they are due.
#[derive(Debug)]
pub(in crate::search) struct Neighbours {
    /// Each choice with a kind of edit. The last is the next.
    planned: Vec<(usize, EditsAt)>,
    due: Vec<Vec<Edit>>,
}

impl Neighbours {
    pub(in crate::search) fn of(trace: &Trace) -> Neighbours {
        let mut planned = Vec::new();
        for (rank, at) in by_importance(trace).into_iter().take(MOST_CHOICES).enumerate() {
            let turns = (1..).map(|lateness| (rank + 1) * lateness);
            planned.extend(turns.zip(EDITS).map(|(turn, edits_at)| (turn, (at, edits_at))));
        }
        planned.sort_by_key(|&(turn, _)| turn);
        let planned = planned.into_iter().rev().map(|(_, edit)| edit).collect();
        Neighbours { planned, due: Vec::new() }
    }

    pub(in crate::search) fn is_empty(&self) -> bool {
        self.planned.is_empty() && self.due.is_empty()
    }

    /// `trace` must be the one that they are the neighbours of.
    pub(in crate::search) fn next(&mut self, trace: &Trace) -> Option<Script> {
        while self.due.is_empty() {
            let (at, edits_at) = self.planned.pop()?;
            self.due = edits_at(trace, at);
        }
        self.due.pop().map(|edits| trace.script(edits))
    }
}

/// All choices, beginning with those that the lists around them repeat the least. Among equals the
/// order is scrambled, so that a long list is edited all along its length.
fn by_importance(trace: &Trace) -> Vec<usize> {
    let mut repetitions = vec![1_u128; trace.span_count()];
    for (number, span) in trace.spans().enumerate().filter(|(number, span)| span.parent != *number)
    {
        let outer = trace.span(span.parent);
        let is_element = outer.kind == SpanKind::List;
        let times = if is_element { trace.choice(outer.choices.start).as_int().bits() } else { 1 };
        repetitions[number] = repetitions[span.parent].saturating_mul(times);
    }
    let mut positions: Vec<usize> = (0..trace.len()).collect();
    positions.sort_by_cached_key(|&at| (repetitions[trace.span_of(at)], scramble(at as u64)));
    positions
}

fn next_values(trace: &Trace, at: usize) -> Vec<Vec<Edit>> {
    let (choice, domain) = (trace.choice(at), trace.domain(at));
    let values = match choice {
        _ if domain.size() <= FEW_VALUES => {
            (0..domain.size()).filter_map(|rank| domain.nth(rank)).collect()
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
    setting(trace, at, values)
}

/// The simplest value, the ends of the range, the other sign and NaN.
fn special_values(trace: &Trace, at: usize) -> Vec<Vec<Edit>> {
    let (choice, domain) = (trace.choice(at), trace.domain(at));
    if domain.size() <= FEW_VALUES {
        return Vec::new();
    }
    let mut values: Vec<Choice> = domain.ends().into_iter().flatten().collect();
    values.push(domain.simplest());
    match domain {
        Domain::Int(_) => values.push(Choice::Int(choice.as_int().negated())),
        Domain::Float(_) => values.extend([-choice.as_float(), f64::NAN].map(Choice::float)),
        _ => {}
    }
    setting(trace, at, values)
}

/// An edit for each of `values` that is allowed, and is new.
fn setting(trace: &Trace, at: usize, values: Vec<Choice>) -> Vec<Vec<Edit>> {
    let is_new = |&(index, value): &(usize, &Choice)| {
        *value != trace.choice(at) && !values[..index].contains(value)
    };
    let new = values.iter().enumerate().filter(is_new).map(|(_, &value)| value);
    new.filter(|&value| trace.domain(at).contains(value))
        .map(|it| vec![trace.set(at, it)])
        .collect()
}

//! Lists the cases that are one small edit away from a case, so that none is left to chance.
//!
//! A large case has more neighbours than a run has cases, so the order matters. A field comes before
//! the elements of a long list, and the smallest edits come before the others.

use super::lists;
use crate::domain::Domain;
use crate::random::scramble;
use crate::trace::{Edit, SpanKind};
use crate::vecs::{ToVec, sort_by, sorted};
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
        let (mut planned, positions) = (Vec::new(), by_importance(trace));
        for (rank, &at) in positions.iter().take(MOST_CHOICES).enumerate() {
            for (lateness, &edits_at) in EDITS.iter().enumerate() {
                planned.push(((rank + 1) * (lateness + 1), (at, edits_at)));
            }
        }
        sort_by(&mut planned, &|a, b| a.0.cmp(&b.0));
        Neighbours { planned: planned.iter().rev().map_to_vec(|&(_, edit)| edit), due: Vec::new() }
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
    for number in 0..trace.span_count() {
        let span = trace.span(number);
        let outer = trace.span(span.parent);
        let is_element = outer.kind == SpanKind::List;
        let times = if is_element { trace.choice(outer.choices.start).as_int().bits() } else { 1 };
        repetitions[number] = repetitions[span.parent].saturating_mul(times);
    }
    let key = |at: usize| (repetitions[trace.span_of(at)], scramble(at as u64));
    sorted((0..trace.len()).collect(), &|a, b| key(a).cmp(&key(b)))
}

fn next_values(trace: &Trace, at: usize) -> Vec<Vec<Edit>> {
    let (choice, domain) = (trace.choice(at), trace.domain(at));
    let values = match choice {
        _ if domain.size() <= FEW_VALUES => {
            (0..domain.size()).filter_map_to_vec(|rank| domain.nth(rank))
        }
        Choice::Int(value) => [true, false]
            .filter_map_to_vec(|downward| Some(Choice::Int(value.plus(Int::new(downward, 1))?))),
        Choice::Float(_) => [-1.0, 1.0].map_to_vec(|step| Choice::float(choice.as_float() + step)),
        Choice::Char(value) => [-1, 1].filter_map_to_vec(|step| {
            Some(Choice::Char(char::from_u32((value as u32).wrapping_add_signed(step))?))
        }),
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
    let mut values = domain.ends().map_or(Vec::new(), Vec::from);
    values.push(domain.simplest());
    match domain {
        Domain::Int(_) => values.push(Choice::Int(choice.as_int().negated())),
        Domain::Float(_) => {
            values.extend_from_slice(&[Choice::float(-choice.as_float()), Choice::float(f64::NAN)])
        }
        _ => {}
    }
    setting(trace, at, values)
}

/// An edit for each of `values` that is allowed, and is new.
fn setting(trace: &Trace, at: usize, values: Vec<Choice>) -> Vec<Vec<Edit>> {
    let mut edits = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        let is_new = value != trace.choice(at) && !values[..index].contains(&value);
        if is_new && trace.domain(at).contains(value) {
            edits.push(vec![trace.set(at, value)]);
        }
    }
    edits
}

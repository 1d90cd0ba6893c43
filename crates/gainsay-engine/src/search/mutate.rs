//! Makes a new case from earlier ones: copies, splices, repeats, drops and nudges their spans.

use crate::domain::Domain;
use crate::random::Rng;
use crate::trace::{Edit, SpanKind};
use crate::{Choice, Int, Script, Trace};

/// How many spans or choices are looked at for one that suits a mutation.
const LOOKS: usize = 12;

/// A script close to `parent`, perhaps with parts of `donor`. Replay it with fresh gaps.
pub(super) fn mutate(parent: &Trace, donor: &Trace, seed: u64) -> Script {
    let rng = &mut Rng(seed);
    let mut edits = Vec::new();
    if parent.is_empty() || parent.span_count() < 2 {
        return parent.script(vec![parent.clear(0)]);
    }
    for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3]) {
        let made = match rng.below(8) {
            0 | 1 => nudge(parent, rng),
            2 => copy_value(parent, rng),
            3 => splice(parent, parent, rng),
            4 => splice(parent, donor, rng),
            5 | 6 => resize_list(parent, rng),
            _ => None,
        };
        edits.extend(
            made.unwrap_or_else(|| vec![parent.clear(parent.span_of(rng.below(parent.len())))]),
        );
    }
    parent.script(edits)
}

fn look(rng: &mut Rng, count: usize, suits: impl Fn(usize) -> bool) -> Option<usize> {
    (0..LOOKS).map(|_| rng.below(count)).find(|&index| suits(index))
}

fn nudge(trace: &Trace, rng: &mut Rng) -> Option<Vec<Edit>> {
    let leaf = rng.below(trace.len());
    let (choice, domain) = (trace.choice(leaf), trace.domain(leaf));
    let downward = rng.one_in(2);
    let nudged = match (choice, domain) {
        (Choice::Bool(value), _) => Choice::Bool(!value),
        (Choice::Int(value), Domain::Int(_)) if rng.one_in(2) => {
            // A step of any size up to the value's own.
            let bits = 129 - value.magnitude().leading_zeros() as usize;
            Choice::Int(value.plus(Int::new(downward, 1 << rng.below(bits.min(128))))?)
        }
        (Choice::Int(value), _) => Choice::Int(value.plus(Int::new(downward, 1))?),
        (Choice::Float(bits), _) => {
            let value = f64::from_bits(bits);
            let step = (value.abs() + 1.0) / (1u64 << rng.below(16)) as f64;
            Choice::float(if downward { value - step } else { value + step })
        }
        (Choice::Char(value), _) => {
            Choice::Char(char::from_u32((value as u32).checked_add_signed(if downward {
                -1
            } else {
                1
            })?)?)
        }
    };
    let nudged = domain.clamp(nudged);
    (nudged != choice && !nudged.as_float().is_nan()).then(|| vec![trace.set(leaf, nudged)])
}

fn copy_value(trace: &Trace, rng: &mut Rng) -> Option<Vec<Edit>> {
    let choice = trace.choice(rng.below(trace.len()));
    let takes_it = |leaf: usize| {
        let domain = trace.domain(leaf);
        trace.choice(leaf) != choice
            && !matches!(domain, Domain::Length(_))
            && domain.contains(choice)
    };
    Some(vec![trace.set(look(rng, trace.len(), takes_it)?, choice)])
}

/// Labels are numbered within one trace, so across two they only tend to agree. A wrong guess
/// still makes a valid case.
fn splice(trace: &Trace, donor: &Trace, rng: &mut Rng) -> Option<Vec<Edit>> {
    let target = 1 + rng.below(trace.span_count() - 1);
    let span = trace.span(target);
    let fits = |from: usize| {
        let other = donor.span(from);
        (other.kind, other.label) == (span.kind, span.label)
            && donor.items_of(from) != trace.items_of(target)
    };
    let from = look(rng, donor.span_count(), fits)?;
    Some(vec![(span.items.clone(), donor.items_of(from))])
}

/// Repeats an element, inserts a fresh one, or drops one.
fn resize_list(trace: &Trace, rng: &mut Rng) -> Option<Vec<Edit>> {
    let in_list = |span: usize| trace.span(trace.span(span).parent).kind == SpanKind::List;
    let element = look(rng, trace.span_count(), in_list)?;
    let steps = trace.span(element).items.clone();
    let length = trace.span(trace.span(element).parent).choices.start;
    let (change, edit) = match rng.below(4) {
        0 => (Int::ONE.negated(), (steps, Vec::new())),
        1 => (Int::ONE, (steps.end..steps.end, trace.clear(element).1)),
        _ => {
            let times = rng.pick(&[1, 1, 2, 4]);
            (times.into(), (steps.end..steps.end, trace.items_of(element).repeat(times)))
        }
    };
    let resized = trace.choice(length).as_int().plus(change)?;
    Some(vec![trace.set(length, Choice::Int(resized)), edit])
}

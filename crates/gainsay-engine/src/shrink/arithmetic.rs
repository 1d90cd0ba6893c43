//! Computes with choices of any type, so that one pass serves integers, floats and characters, and
//! any mix of them. A result has the type of the first argument, and is `None` if there is no such value.

use super::groups::is_value;
use crate::domain::{Domain, FloatRange};
use crate::trace::Edit;
use crate::vecs::ToVec;
use crate::{Choice, Int, Trace};
use std::cmp::Ordering;
use std::ops::Range;

pub(super) const ZERO: Choice = Choice::Int(Int::ZERO);

/// `value + (to - from)`. An integer moves by a fraction as by the next whole number, so that it
/// never falls short of the amount.
pub(super) fn moved(value: Choice, from: Choice, to: Choice) -> Option<Choice> {
    let float_amount = to.as_float() - from.as_float();
    let amount = match (value, from, to) {
        (Choice::Float(_), ..) => return Some(Choice::float(value.as_float() + float_amount)),
        (_, Choice::Float(_), _) | (.., Choice::Float(_)) => {
            Choice::float(float_amount.abs().ceil().copysign(float_amount)).as_int()
        }
        _ => to.as_int().minus(from.as_int())?,
    };
    let sum = value.as_int().plus(amount)?;
    match value {
        Choice::Char(_) => char::from_u32(sum.bits().try_into().ok()?).map(Choice::Char),
        _ => Some(Choice::Int(sum)),
    }
}

pub(super) fn times(value: Choice, factor: Choice) -> Option<Choice> {
    match value {
        Choice::Int(value) => value.times(factor.as_int()).map(Choice::Int),
        Choice::Float(_) => Some(Choice::float(value.as_float() * factor.as_float())),
        Choice::Bool(_) | Choice::Char(_) => None,
    }
}

/// The quotient. That of integers is rounded away from zero, so that a product never falls short.
pub(super) fn over(value: Choice, divisor: Choice) -> Option<Choice> {
    match (value, divisor.as_int()) {
        (_, Int::ZERO) | (Choice::Bool(_) | Choice::Char(_), _) => None,
        (Choice::Float(_), _) => Some(Choice::float(value.as_float() / divisor.as_float())),
        (Choice::Int(value), divisor) => {
            let size = value.magnitude().div_ceil(divisor.magnitude());
            Some(Choice::Int(Int::new(value.negative != divisor.negative, size)))
        }
    }
}

pub(super) fn negated(value: Choice) -> Option<Choice> {
    if value.as_float() == 0.0 { Some(value) } else { times(value, Choice::Int((-1i128).into())) }
}

/// `value` if `domain` has it. A float is first rounded to the precision of the domain.
pub(super) fn within(domain: &Domain, value: Choice) -> Option<Choice> {
    let value = match domain {
        Domain::Float(range) => Choice::float(range.round(value.as_float())),
        _ => value,
    };
    domain.contains(value).then_some(value)
}

/// As [`within`], but an integer wraps around as it does in overflowing arithmetic.
pub(super) fn wrapped(domain: &Domain, value: Choice) -> Option<Choice> {
    match domain {
        Domain::Int(range) => Some(Choice::Int(range.wrap(value.as_int()))),
        _ => within(domain, value),
    }
}

/// The two finite ends of `domain`: first the one on the same side of zero as `value`.
pub(super) fn bounds(domain: &Domain, value: Choice) -> [Choice; 2] {
    let [low, high] = match domain {
        Domain::Float(range) => {
            let greatest = range.greatest_finite();
            [Choice::float(range.clamp(-greatest)), Choice::float(range.clamp(greatest))]
        }
        Domain::Char(set) => [domain.simplest(), Choice::Char(set.greatest())],
        _ => domain.ends().unwrap_or([value; 2]),
    };
    if value.as_float() < 0.0 { [low, high] } else { [high, low] }
}

/// The edits that take the values among `choices` to their bounds.
pub(super) fn raised(trace: &Trace, choices: Range<usize>) -> Vec<Edit> {
    choices.filter_map_to_vec(|at| {
        let bound = bounds(trace.domain(at), trace.choice(at))[0];
        (is_value(trace, at) && bound != trace.choice(at)).then(|| trace.set(at, bound))
    })
}

/// Orders choices by type and then by size. Only equal choices compare as equal.
pub(super) fn order(first: Choice, second: Choice) -> Ordering {
    match (first, second) {
        (Choice::Int(first), Choice::Int(second)) => first.cmp(&second),
        _ => (type_number(first).cmp(&type_number(second)))
            .then(first.as_float().total_cmp(&second.as_float())),
    }
}

pub(super) fn type_number(choice: Choice) -> u8 {
    match choice {
        Choice::Int(_) => 0,
        Choice::Float(_) => 1,
        Choice::Char(_) => 2,
        Choice::Bool(_) => 3,
    }
}

/// The values from the simplest of a domain, at distance 0, out to a given one.
///
/// For numbers these are the whole numbers on that value's side of zero. For other choices they are
/// all simpler values.
pub(super) struct Line {
    pub(super) domain: Domain,
    pub(super) is_negative: bool,
    /// The distance of the given value.
    pub(super) distance: u128,
}

impl Line {
    pub(super) fn to(value: Choice, domain: &Domain) -> Line {
        let distance = match domain {
            Domain::Int(range) => value.as_int().minus(range.simplest()).map_or(0, Int::magnitude),
            Domain::Float(range) => WholeFloats::of(range).count_to(value.as_float()),
            Domain::Bool | Domain::Length(_) | Domain::Pick(_) | Domain::Char(_) => {
                domain.rank(value)
            }
        };
        Line { domain: domain.clone(), is_negative: value.as_float() < 0.0, distance }
    }

    pub(super) fn at(&self, distance: u128) -> Option<Choice> {
        self.on_side(self.is_negative, distance)
    }

    /// The value at `distance` on the other side of zero.
    pub(super) fn mirrored(&self, distance: u128) -> Option<Choice> {
        self.on_side(!self.is_negative, distance)
    }

    fn on_side(&self, is_negative: bool, distance: u128) -> Option<Choice> {
        let value = match &self.domain {
            _ if distance == 0 => self.domain.simplest(),
            Domain::Int(range) => {
                Choice::Int(range.simplest().plus(Int::new(is_negative, distance))?)
            }
            Domain::Float(range) => {
                let size = WholeFloats::of(range).nth(distance);
                Choice::float(if is_negative { -size } else { size })
            }
            Domain::Bool | Domain::Length(_) | Domain::Pick(_) | Domain::Char(_) => {
                self.domain.nth(distance).filter(|_| !is_negative)?
            }
        };
        self.domain.contains(value).then_some(value)
    }
}

/// Counts the whole floats from zero: first every integer, and then, once floats are more than 1
/// apart, every float.
struct WholeFloats {
    last_exact: u64,
    /// How many low bits of an `f64` are always clear at this precision.
    unused_bits: u32,
}

impl WholeFloats {
    fn of(range: &FloatRange) -> WholeFloats {
        let digits = if range.single { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
        WholeFloats { last_exact: 1 << digits, unused_bits: f64::MANTISSA_DIGITS - digits }
    }

    fn count_to(&self, value: f64) -> u128 {
        let (size, exact) = (value.abs().ceil(), self.last_exact as f64);
        let beyond = size.to_bits().saturating_sub(exact.to_bits()) >> self.unused_bits;
        size.min(exact) as u128 + u128::from(beyond)
    }

    fn nth(&self, count: u128) -> f64 {
        let exact = count.min(self.last_exact.into());
        let beyond = ((count - exact) as u64) << self.unused_bits;
        f64::from_bits((exact as f64).to_bits().saturating_add(beyond))
    }
}

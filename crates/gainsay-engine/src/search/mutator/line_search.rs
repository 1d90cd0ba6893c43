//! Moves one number along its range: in growing strides while the score rises, then in shrinking
//! ones to either side of the top.

use crate::domain::Domain;
use crate::random::Rng;
use crate::trace::Edit;
use crate::{Choice, Int, Trace};
use std::cmp::Ordering;

/// How much longer each stride is, until the first one that loses.
const GROWTH: f64 = 3.0;

/// A line that has gained is given up after this many losses in a row.
const MOST_LOSSES: u32 = 4;

/// A float's first stride may be this many halvings below its scale.
const FLOAT_OCTAVES: usize = 12;

#[derive(Debug)]
pub(super) struct LineSearch {
    at: usize,
    /// With its direction.
    stride: f64,
    has_gained: bool,
    has_overshot: bool,
    losses: u32,
}

impl LineSearch {
    /// A line through choice number `at`, if that is a number.
    pub(super) fn through(trace: &Trace, at: usize, rng: &mut Rng) -> Option<LineSearch> {
        // The lesser of two, since a stride that is too long is the quicker to find out.
        let mut halvings = |octaves: usize| rng.below(octaves).min(rng.below(octaves));
        let length = match trace.domain(at) {
            Domain::Int(range) if range.min < range.max => {
                let width = range.max - range.min;
                (width >> halvings(width.ilog2() as usize + 1)) as f64
            }
            Domain::Float(range) => {
                let (value, width) = (trace.choice(at).as_float(), range.max - range.min);
                let halvings = halvings(FLOAT_OCTAVES);
                let scale =
                    if width.is_finite() && rng.one_in(2) { width } else { value.abs() + 1.0 };
                scale.min(width) / (1u64 << halvings) as f64
            }
            _ => return None,
        };
        let stride = if rng.one_in(2) { length } else { -length };
        Some(LineSearch { at, stride, has_gained: false, has_overshot: false, losses: 0 })
    }

    /// The next stride, unless there is no room for one.
    pub(super) fn next_edit(&mut self, trace: &Trace) -> Option<Edit> {
        let (choice, domain) = (trace.get(self.at)?, trace.domain(self.at));
        let stride = |stride| moved(choice, domain, stride);
        if !self.has_gained && self.losses == 0 && stride(self.stride).is_none() {
            (self.stride, self.losses) = (-self.stride, 1);
        }
        Some(trace.set(self.at, stride(self.stride)?))
    }

    /// How to go on after the last stride changed the score so.
    pub(super) fn after(mut self, change: Ordering) -> Option<LineSearch> {
        match change {
            Ordering::Equal => return None,
            Ordering::Greater => {
                self.stride *= if self.has_overshot { 0.5 } else { GROWTH };
                (self.has_gained, self.losses) = (true, 0);
            }
            Ordering::Less => {
                self.losses += 1;
                if self.losses >= if self.has_gained { MOST_LOSSES } else { 2 } {
                    return None;
                }
                if self.has_gained && !self.has_overshot {
                    (self.stride, self.has_overshot, self.losses) =
                        (self.stride / GROWTH / 2.0, true, 0);
                } else {
                    self.stride /= if self.losses.is_multiple_of(2) { 2.0 } else { -1.0 };
                }
            }
        }
        Some(self)
    }
}

/// The number that is `stride` from `choice`, or as far as the range allows, if that is another.
pub(super) fn moved(choice: Choice, domain: &Domain, stride: f64) -> Option<Choice> {
    let moved = match domain {
        Domain::Int(range) => {
            let step = Int::new(stride < 0.0, stride.abs() as u128);
            let end = if stride < 0.0 { range.lowest() } else { range.highest() };
            Choice::Int(choice.as_int().plus(step).unwrap_or(end))
        }
        Domain::Float(_) => Choice::float(choice.as_float() + stride),
        _ => return None,
    };
    Some(domain.clamp(moved)).filter(|&moved| moved != choice && !moved.as_float().is_nan())
}

//! The values around a number that show where a failure begins and ends.

use super::Domain;
use crate::vecs::ToVec;
use crate::{Choice, Int};

impl Domain {
    /// The numbers next to `choice` on the way to the simplest one, nearest first. There are several,
    /// since a filter may reject the nearest. For a float they are the next float, then whole numbers.
    pub fn neighbours(&self, choice: Choice, count: usize) -> Vec<Choice> {
        let mut near = Vec::new();
        match (self, choice) {
            (Domain::Int(range), Choice::Int(mut value)) => {
                let step = Int::new(value > range.simplest(), 1);
                while near.len() < count
                    && value != range.simplest()
                    && let Some(next) = value.plus(step)
                {
                    near.push(Choice::Int(next));
                    value = next;
                }
            }
            (Domain::Float(range), _)
                if choice != self.simplest() && !choice.as_float().is_nan() =>
            {
                let value = choice.as_float();
                let upward = value < range.simplest();
                let whole = if upward { value.floor() + 1.0 } else { value.ceil() - 1.0 };
                near.push(Choice::float(range.next(value, upward)));
                near.extend((whole != value).then_some(Choice::float(whole + 0.0)));
            }
            _ => {}
        }
        near.filter_to_vec(|&value| self.contains(value))
    }

    /// The least and the greatest value, if the values are numbers.
    pub fn ends(&self) -> Option<[Choice; 2]> {
        match self {
            Domain::Int(range) => Some([Choice::Int(range.lowest()), Choice::Int(range.highest())]),
            Domain::Float(range) => Some([Choice::float(range.min), Choice::float(range.max)]),
            Domain::Bool | Domain::Length(_) | Domain::Pick(_) | Domain::Char(_) => None,
        }
    }
}

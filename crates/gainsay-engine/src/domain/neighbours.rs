//! The values around a number that show where a failure begins and ends.

use super::Domain;
use crate::{Choice, Int};

impl Domain {
    /// The numbers next to `choice` on the way to the simplest one, nearest first. There are several,
    /// since a filter may reject the nearest. For a float they are the next float, then whole numbers.
    pub fn neighbours(&self, choice: Choice, count: usize) -> Vec<Choice> {
        let candidates: Vec<Choice> = match (self, choice) {
            (Domain::Int(range), Choice::Int(value)) => {
                let simplest = range.simplest();
                let step = Int::new(value > simplest, 1);
                let next = |&value: &Int| value.plus(step).filter(|_| value != simplest);
                std::iter::successors(next(&value), next).take(count).map(Choice::Int).collect()
            }
            (Domain::Float(range), _) if choice != self.simplest() => {
                let (value, simplest) = (choice.as_float(), range.simplest());
                let upward = value < simplest;
                let whole = if upward { value.floor() + 1.0 } else { value.ceil() - 1.0 };
                let whole = (whole != value).then_some(whole + 0.0);
                let near = [range.next(value, upward)].into_iter().chain(whole);
                near.filter(|value| !value.is_nan()).map(Choice::float).collect()
            }
            _ => Vec::new(),
        };
        candidates.into_iter().filter(|&candidate| self.contains(candidate)).collect()
    }

    /// The least and the greatest value, if the values are numbers.
    pub fn ends(&self) -> Option<[Choice; 2]> {
        match self {
            Domain::Int(range) => Some([range.lowest(), range.highest()].map(Choice::Int)),
            Domain::Float(range) => Some([range.min, range.max].map(Choice::float)),
            Domain::Bool | Domain::Length(_) | Domain::Pick(_) | Domain::Char(_) => None,
        }
    }
}

//! Lowers values toward their simplest: one at a time, or a group as one.

mod jump;
mod many;
mod one;

pub(crate) use jump::jump;
pub(crate) use many::{exchange, level, renumber, scale};

use crate::shrink::arithmetic::{self, Line};
use crate::shrink::groups::{self, is_value};
use crate::shrink::shrinker::{Shrinker, Tried, Values};
use crate::vecs::ToVec;
use crate::{Choice, Trace};

/// `(7_301, 'x')` to `(10, 'a')`.
pub(crate) fn alone(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_choice(&mut |shrinker, at| {
        let start = shrinker.best().choice(at);
        one::lower(shrinker, &[at]);
        let best = shrinker.best();
        let Some(end) = best.get(at).filter(|&end| end != start) else { return };
        // The later choices of its kind can often go as far, which takes a few calls for them all.
        let domain = best.domain(at);
        let is_alike = |other: usize| {
            best.domain(other) == domain
                && best.choice(other) != end
                && if is_value(&best, at) {
                    best.rank(other) > best.rank(at)
                } else {
                    best.choice(other) == start
                }
        };
        let later =
            (at + 1..best.len()).filter_map_to_vec(|other| is_alike(other).then_some((other, end)));
        drop(best);
        shrinker
            .gallop(later.len(), &mut |shrinker, count| shrinker.improves_with(&later[..count]));
    });
}

/// `(7_301, 7_302)` to `(10, 11)`: lowers close numbers by one amount, and equal values to one value.
pub(crate) fn together(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::close, &mut one::lower);
    shrinker.for_each_group(groups::equal, &mut one::lower);
}

/// One or more choices that move as one, and keep their differences.
struct MovingGroup {
    members: Values,
    /// The value of the member that is nearest to its simplest.
    lead: Choice,
    /// The values that the lead may be lowered to.
    line: Line,
}

impl MovingGroup {
    /// `None` if there is nothing left to lower, or an improvement has removed some of `positions`.
    fn of(trace: &Trace, positions: &[usize]) -> Option<MovingGroup> {
        let members = positions.try_map_to_vec(|&at| Some((at, trace.get(at)?)))?;
        let line = |at: usize| Line::to(trace.choice(at), trace.domain(at));
        let lead = *positions.iter().min_by_key(|&&at| line(at).distance)?;
        (!trace.is_simplest(lead)).then(|| MovingGroup {
            members,
            lead: trace.choice(lead),
            line: line(lead),
        })
    }

    /// What the members are with the lead at `to`.
    fn values(&self, to: Option<Choice>) -> Option<Values> {
        let to = to.filter(|&to| self.line.domain.contains(to))?;
        let follow = |value| {
            if value == self.lead { Some(to) } else { arithmetic::moved(value, self.lead, to) }
        };
        self.members.iter().try_map_to_vec(|&(at, value)| Some((at, follow(value)?)))
    }

    fn attempt(&self, shrinker: &mut Shrinker<'_>, to: Option<Choice>) -> Tried {
        self.values(to).map_or(Tried::Skipped, |values| shrinker.try_values(&values))
    }

    fn improves_at(&self, shrinker: &mut Shrinker<'_>, to: Option<Choice>) -> bool {
        self.attempt(shrinker, to) == Tried::Better
    }

    /// Tries the lead at each of these `distances` along its line, until one is better.
    fn improves_at_any(&self, shrinker: &mut Shrinker<'_>, distances: &[u128]) -> bool {
        distances.iter().any(|&distance| self.improves_at(shrinker, self.line.at(distance)))
    }

    /// The same for some characters.
    fn improves_at_any_character(&self, shrinker: &mut Shrinker<'_>, characters: &[char]) -> bool {
        characters
            .iter()
            .any(|&character| self.improves_at(shrinker, Some(Choice::Char(character))))
    }

    /// Whether the dear search called `name` has not been made from here yet.
    fn is_new_search(&self, shrinker: &mut Shrinker<'_>, name: &'static str) -> bool {
        let search = (name, self.lead, self.members.len() > 1);
        let is_new = !shrinker.searched.contains(&search);
        if is_new {
            shrinker.searched.push(search);
        }
        is_new
    }

    /// Lowers the lead along its line, and returns the distance at which it came to rest.
    fn descend(&self, shrinker: &mut Shrinker<'_>) -> u128 {
        shrinker.descend(self.line.distance, &mut |shrinker, distance| {
            self.attempt(shrinker, self.line.at(distance))
        })
    }
}

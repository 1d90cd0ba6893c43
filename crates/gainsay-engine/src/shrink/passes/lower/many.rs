//! Gives many values new ones in a single call, and keeps what may matter among them: which are
//! equal, their order, their differences or their ratios.

use crate::domain::Domain;
use crate::shrink::arithmetic::{self, ZERO, moved};
use crate::shrink::groups::{self, by_size, sorted};
use crate::shrink::shrinker::Shrinker;
use crate::{Choice, Int};
use std::collections::HashMap;
use std::iter::repeat;

/// Fewer distinct values than this are cheap to lower one by one.
const MANY: usize = 8;

/// Tries `new(at)` for each position of `group`, if there is one for each.
fn improves(
    shrinker: &mut Shrinker<'_>,
    group: &[usize],
    new: &mut dyn FnMut(usize) -> Option<Choice>,
) -> bool {
    let values: Option<Vec<_>> = group.iter().map(|&at| Some((at, new(at)?))).collect();
    values.is_some_and(|values| shrinker.improves_with(&values))
}

/// `[-73, 4_096, 12, 12]` to `[0, 0, 0, 0]`, or else to `[0, 1, -1, -1]`, or else to `[0, 2, 1, 1]`.
pub(crate) fn renumber(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let (domain, first) = (best.domain(group[0]), best.choice(group[0]));
        if improves(shrinker, group, &mut |at| Some(best.domain(at).simplest())) {
            return;
        }
        let mut numbers = HashMap::new();
        let mut in_order_of_appearance = |at: usize| {
            let count = numbers.len() as u128;
            domain.nth(*numbers.entry(best.choice(at)).or_insert(count))
        };
        if improves(shrinker, group, &mut in_order_of_appearance) {
            return;
        }
        let mut distinct = sorted(group.to_vec(), &by_size(&best));
        distinct.dedup_by_key(|at| best.choice(*at));
        // How many distinct values are smaller than that of a member.
        let place = |at: usize| {
            Choice::Int(distinct.partition_point(|&other| by_size(&best)(other, at).is_lt()).into())
        };
        // The first value becomes the simplest, if there is room below it for the smaller ones.
        let least = moved(domain.simplest(), place(group[0]), ZERO)
            .filter(|_| !matches!(first, Choice::Char(_)))
            .map_or(domain.simplest(), |least| domain.clamp(least));
        if !improves(shrinker, group, &mut |at| moved(least, ZERO, place(at)))
            && distinct.len() >= MANY
        {
            // All may have to stay above some limit.
            improves(shrinker, group, &mut |at| moved(best.choice(distinct[0]), ZERO, place(at)));
        }
    });
}

/// `"é漢ñ字"` to `"é字é字"`, where the width of each character matters: lowers values to a smaller one
/// that the case already has. Few distinct values remain, and each is then lowered in all its places.
pub(crate) fn level(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let in_order = sorted(group.to_vec(), &by_size(&best));
        let values = Vec::from_iter(in_order.chunk_by(|&a, &b| best.choice(a) == best.choice(b)));
        let mut rest = if values.len() < MANY { &[] } else { &values[..] };
        while let [least, greater @ ..] = rest
            && !shrinker.is_done()
        {
            let lowered = shrinker.gallop(greater.len(), &mut |shrinker, count| {
                improves(shrinker, &greater[..count].concat(), &mut |_| best.get(least[0]))
            });
            rest = &greater[lowered..];
        }
    });
}

/// `[-1, -1, 2]` to `[1, 1, -2]`, `[-6, -3, 0]` to `[0, 3, 6]`, and `[9, 1, 9]` to `[1, 9, 1]`: makes
/// the first values simpler, though later ones may become less so.
pub(crate) fn exchange(shrinker: &mut Shrinker<'_>) {
    /// The values of this many members may change places with each other.
    const FEW: usize = 8;
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let mut maps = |new: &dyn Fn(Choice) -> Option<Choice>| {
            improves(shrinker, group, &mut |at| new(best.choice(at)))
        };
        let first: Vec<_> = group.iter().take(FEW).map(|&at| best.choice(at)).collect();
        let pairs = (0..first.len()).flat_map(|a| repeat(first[a]).zip(&first[a + 1..]));
        let _ = maps(&arithmetic::negated)
            || maps(&|value| moved(value, first[0], best.domain(group[0]).simplest()))
            || pairs.filter(|&(a, &b)| a != b).any(|(a, &b)| {
                maps(&|value| {
                    Some(if value == a {
                        b
                    } else if value == b {
                        a
                    } else {
                        value
                    })
                })
            });
    });
}

/// `(6, 8, 10)` to `(3, 4, 5)`: keeps the ratios among all integers of a kind, and lowers their
/// greatest common divisor.
pub(crate) fn scale(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let moves =
            |&at: &usize| matches!(best.domain(at), Domain::Int(_)) && !best.is_simplest(at);
        let group: Vec<_> = group.iter().copied().filter(moves).collect();
        let value = |at: usize| best.choice(at).as_int();
        let common = group.iter().map(|&at| value(at).magnitude()).fold(0, greatest_common_divisor);
        shrinker.descend(if group.len() > 1 { common } else { 0 }, &mut |shrinker, factor| {
            let scaled = |at| Int::new(value(at).negative, value(at).magnitude() / common * factor);
            shrinker
                .try_values(&Vec::from_iter(group.iter().map(|&at| (at, Choice::Int(scaled(at))))))
        });
    });
}

fn greatest_common_divisor(first: u128, second: u128) -> u128 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

//! Gives many values new ones in a single call, and keeps what may matter among them: which are
//! equal, their order, their differences or their ratios.

use crate::domain::Domain;
use crate::shrink::arithmetic::{self, ZERO, moved};
use crate::shrink::groups::{self, by_size};
use crate::shrink::shrinker::Shrinker;
use crate::vecs::{ToVec, sorted};
use crate::{Choice, Int};

/// Fewer distinct values than this are cheap to lower one by one.
const MANY: usize = 8;

/// Tries `new(at)` for each position of `group`, if there is one for each.
fn improves(
    shrinker: &mut Shrinker<'_>,
    group: &[usize],
    new: &mut dyn FnMut(usize) -> Option<Choice>,
) -> bool {
    let values = group.try_map_to_vec(|&at| Some((at, new(at)?)));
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
        // The sort is stable, so each of these is the first member that has its value.
        let mut distinct = sorted(group.to_vec(), &by_size(&best));
        distinct.dedup_by_key(|at| best.choice(*at));
        // How many distinct values are smaller than that of a member.
        let smaller =
            |at: usize| distinct.partition_point(|&other| by_size(&best)(other, at).is_lt());
        let by_appearance = sorted(distinct.clone(), &|a, b| a.cmp(&b));
        let earlier =
            |at: usize| by_appearance.partition_point(|&other| other < distinct[smaller(at)]);
        if improves(shrinker, group, &mut |at| domain.nth(earlier(at) as u128)) {
            return;
        }
        let place = |at: usize| Choice::Int(smaller(at).into());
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
        let values = in_order.chunk_by(|&a, &b| best.choice(a) == best.choice(b)).collect_vec();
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
        let first = group[..group.len().min(FEW)].map_to_vec(|&at| best.choice(at));
        if maps(&arithmetic::negated)
            || maps(&|value| moved(value, first[0], best.domain(group[0]).simplest()))
        {
            return;
        }
        for (index, &a) in first.iter().enumerate() {
            for &b in &first[index + 1..] {
                let exchanged = |value| {
                    if value == a {
                        b
                    } else if value == b {
                        a
                    } else {
                        value
                    }
                };
                if a != b && maps(&|value| Some(exchanged(value))) {
                    return;
                }
            }
        }
    });
}

/// `(6, 8, 10)` to `(3, 4, 5)`: keeps the ratios among all integers of a kind, and lowers their
/// greatest common divisor.
pub(crate) fn scale(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let moves =
            |&at: &usize| matches!(best.domain(at), Domain::Int(_)) && !best.is_simplest(at);
        let group = group.to_vec().filter_to_vec(moves);
        let value = |at: usize| best.choice(at).as_int();
        let common = group
            .iter()
            .fold(0, |common, &at| greatest_common_divisor(common, value(at).magnitude()));
        shrinker.descend(if group.len() > 1 { common } else { 0 }, &mut |shrinker, factor| {
            let scaled = |at| Int::new(value(at).negative, value(at).magnitude() / common * factor);
            shrinker.try_values(&group.iter().map_to_vec(|&at| (at, Choice::Int(scaled(at)))))
        });
    });
}

fn greatest_common_divisor(first: u128, second: u128) -> u128 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

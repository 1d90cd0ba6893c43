//! Gives many values new ones in a single call, and keeps what may matter among them: which are
//! equal, their order, their differences or their ratios.

use crate::domain::Domain;
use crate::shrink::arithmetic::{self, moved};
use crate::shrink::groups::{self, by_size, sorted};
use crate::shrink::shrinker::Shrinker;
use crate::{Choice, Int, Trace};

/// The positions of `group` by their values. Each inner list holds those of one value.
fn by_value(trace: &Trace, in_order: &[usize]) -> Vec<Vec<usize>> {
    in_order.chunk_by(|&a, &b| trace.choice(a) == trace.choice(b)).map(<[usize]>::to_vec).collect()
}

/// Tries `new(at)` for each position of `group`, if there is one for each.
fn improves_with(
    shrinker: &mut Shrinker<'_>,
    group: &[usize],
    new: &dyn Fn(usize) -> Option<Choice>,
) -> bool {
    let values: Option<Vec<_>> =
        (0..group.len()).map(|index| Some((group[index], new(index)?))).collect();
    values.is_some_and(|values| shrinker.improves_with(&values))
}

/// `[-73, 4_096, 12, 12]` to `[0, 0, 0, 0]`, or else to `[0, 1, -1, -1]`, or else to `[0, 2, 1, 1]`.
pub(crate) fn renumber(shrinker: &mut Shrinker<'_>) {
    /// Fewer values than this are cheap to lower one by one.
    const MANY: usize = 8;
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let domain = best.domain(group[0]);
        if improves_with(shrinker, group, &|index| Some(best.domain(group[index]).simplest())) {
            return;
        }
        // For each member, how many distinct values are smaller than its own.
        let mut smaller = vec![0; group.len()];
        let in_order = sorted((0..group.len()).collect(), &|a, b| by_size(&best)(group[a], group[b]));
        for pair in in_order.windows(2) {
            let differs = best.choice(group[pair[0]]) != best.choice(group[pair[1]]);
            smaller[pair[1]] = smaller[pair[0]] + usize::from(differs);
        }
        // For each distinct value, how many others appear before it does.
        let (mut earlier, mut seen) = (vec![usize::MAX; group.len()], 0);
        for &value in &smaller {
            if earlier[value] == usize::MAX {
                (earlier[value], seen) = (seen, seen + 1);
            }
        }
        let in_steps_from = |least: Choice, index: usize| moved(least, arithmetic::ZERO, Choice::Int(smaller[index].into()));
        // The first value becomes the simplest, if there is room below it for the smaller ones.
        let least = moved(domain.simplest(), Choice::Int(smaller[0].into()), arithmetic::ZERO);
        let least = least.filter(|_| !matches!(domain, Domain::Char(_))).map_or(domain.simplest(), |least| domain.clamp(least));
        let _ = improves_with(shrinker, group, &|index| domain.nth(earlier[smaller[index]] as u128))
            || improves_with(shrinker, group, &|index| in_steps_from(least, index))
            // All may have to stay above some limit.
            || seen >= MANY && improves_with(shrinker, group, &|index| in_steps_from(best.choice(group[in_order[0]]), index));
    });
}

/// `"é漢ñ字"` to `"é字é字"`, where the width of each character matters: lowers values to a smaller one
/// that the case already has. Few distinct values remain, and each is then lowered in all its places.
pub(crate) fn level(shrinker: &mut Shrinker<'_>) {
    /// Fewer values than this are cheap to lower one by one.
    const MANY: usize = 6;
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let ranks: Vec<_> =
            group.iter().map(|&at| (best.choice(at).as_float() < 0.0, best.rank(at))).collect();
        let in_order = sorted((0..group.len()).collect(), &|a, b| ranks[a].cmp(&ranks[b]));
        let values =
            by_value(&best, &in_order.into_iter().map(|index| group[index]).collect::<Vec<_>>());
        let mut rest = if values.len() < MANY { &[] } else { &values[..] };
        while let [least, greater @ ..] = rest
            && !shrinker.is_done()
        {
            let least = best.choice(least[0]);
            let lowered = shrinker.gallop(greater.len(), &mut |shrinker, count| {
                improves_with(shrinker, &greater[..count].concat(), &|_| Some(least))
            });
            rest = &greater[lowered..];
        }
    });
}

/// `[-1, -1, 2]` to `[1, 1, -2]`, `[-6, -3, 0]` to `[0, 3, 6]`, and `[9, 1, 9]` to `[1, 9, 1]`: makes
/// the first values simpler, though later ones may become less so.
pub(crate) fn exchange(shrinker: &mut Shrinker<'_>) {
    /// How many distinct values may change places with each other.
    const FEW: usize = 5;
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let mut improves = |new: &dyn Fn(Choice) -> Option<Choice>| {
            improves_with(shrinker, group, &|index| new(best.choice(group[index])))
        };
        let mut distinct = Vec::new();
        for value in group.iter().map(|&at| best.choice(at)) {
            if distinct.len() < FEW && !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        let mut pairs =
            (0..distinct.len()).flat_map(|a| (a + 1..distinct.len()).map(move |b| (a, b)));
        let _ = improves(&arithmetic::negated)
            || improves(&|value| moved(value, distinct[0], best.domain(group[0]).simplest()))
            || pairs.any(|(a, b)| {
                let (a, b) = (distinct[a], distinct[b]);
                improves(&|value| {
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

/// `(6, 8, 10)` to `(3, 4, 5)`: keeps the ratios among all numbers of a kind.
pub(crate) fn scale(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| _ = divide(shrinker, group));
}

/// Lowers the greatest common divisor of some numbers or, failing that, halves them as often as it can.
pub(crate) fn divide(shrinker: &mut Shrinker<'_>, group: &[usize]) -> bool {
    let best = shrinker.best();
    let value = |index: usize| best.choice(group[index]);
    let scaled = |index: usize, times: u128, over: u128| match value(index) {
        Choice::Int(value) => {
            Some(Choice::Int(Int::new(value.negative, value.magnitude() / over * times)))
        }
        Choice::Float(_) => {
            let scaled = value(index).as_float() / over as f64 * times as f64;
            arithmetic::within(best.domain(group[index]), Choice::float(scaled))
        }
        Choice::Bool(_) | Choice::Char(_) => None,
    };
    let magnitudes = || (0..group.len()).map(|index| value(index).as_int().magnitude());
    let common = magnitudes().fold(0, greatest_common_divisor);
    let least = shrinker.descend(common, &mut |shrinker, times| {
        let values: Option<Vec<_>> = (0..group.len())
            .map(|index| Some((group[index], scaled(index, times, common)?)))
            .collect();
        values
            .map_or(crate::shrink::shrinker::Tried::Skipped, |values| shrinker.try_values(&values))
    });
    let bits = magnitudes().max().and_then(u128::checked_ilog2).unwrap_or(0);
    least < common
        || shrinker.gallop(bits as usize, &mut |shrinker, halvings| {
            improves_with(shrinker, group, &|index| scaled(index, 1, 1 << halvings))
        }) > 0
}

fn greatest_common_divisor(first: u128, second: u128) -> u128 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

//! Lowers one value while a later one makes up for it. The two may be of any types.

use crate::domain::Domain;
use crate::shrink::arithmetic::{self, Line, moved};
use crate::shrink::groups::{self, is_value};
use crate::shrink::shrinker::{Shrinker, Tried};
use crate::{Choice, Int, Trace};

/// A value to lower, and a later one to make up for it.
struct Pair {
    positions: [usize; 2],
    first: Choice,
    second: Choice,
    /// The values that the first may be lowered to.
    line: Line,
    /// What the second may be.
    domain: Domain,
}

/// `(40, 60)` to `(0, 100)`, and `(40, 45.5)` to `(0, 5.5)`: keeps the sum or the difference.
pub(crate) fn amounts(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, pair| {
        let sum = |lowered| moved(pair.second, lowered, pair.first);
        let overflows = |sum: &Choice| !pair.domain.contains(*sum);
        pair.descend(shrinker, &sum)
            || pair.descend(shrinker, &|lowered| moved(pair.second, pair.first, lowered))
            // A sum that overflows may be the point.
            || pair.descend(shrinker, &|lowered| {
                arithmetic::wrapped(&pair.domain, sum(lowered).filter(overflows)?)
            })
    });
}

/// `[254, 254, 254]` to `[252, 255, 255]`: lowers the first value of a kind while all later ones are at
/// their bounds. In a long list, pairs would take many rounds to get there.
pub(crate) fn with_all_later(shrinker: &mut Shrinker<'_>) {
    shrinker.for_each_group(groups::alike, &mut |shrinker, group| {
        let best = shrinker.best();
        let mut members = group.iter().copied().skip_while(|&at| best.is_simplest(at));
        let Some(first) = members.next() else { return };
        let later: Vec<_> = members
            .map(|at| (at, arithmetic::bounds(best.domain(at), best.choice(first))[0]))
            .collect();
        let line = Line::to(best.choice(first), best.domain(first));
        let start = if later.len() > 1 { line.distance } else { 0 };
        let least = shrinker.descend(start, &mut |shrinker, distance| {
            let Some(lowered) = line.at(distance) else { return Tried::Skipped };
            shrinker.try_values(&[&[(first, lowered)], &later[..]].concat())
        });
        // Pairs would bring the later ones down again two at a time.
        if least < start {
            super::lower::together(shrinker);
        }
    });
}

/// `(32, 32)` to `(1, 1_024)`: keeps a product, a ratio or an exclusive or. For any other relation it
/// raises the second value to a bound, and other passes then bring that down again.
pub(crate) fn other_relations(shrinker: &mut Shrinker<'_>) {
    for_each_pair(shrinker, |shrinker, pair| {
        let bounds = arithmetic::bounds(&pair.domain, pair.second).into_iter();
        let mut bounds =
            bounds.filter(|&bound| bound != pair.second && bound != pair.domain.simplest());
        pair.keep_product(shrinker)
            || super::lower::divide(shrinker, &pair.positions)
            || pair.keep_exclusive_or(shrinker)
            || pair.attempt(
                shrinker,
                arithmetic::negated(pair.first),
                arithmetic::negated(pair.second),
            ) == Tried::Better
            || bounds.any(|bound| pair.descend(shrinker, &|_| Some(bound)))
    });
}

/// Calls `improves` for each value and each of its partners.
fn for_each_pair(shrinker: &mut Shrinker<'_>, improves: fn(&mut Shrinker<'_>, &Pair) -> bool) {
    shrinker.for_each_choice(&mut |shrinker, first| {
        let size = shrinker.best().len();
        for second in partners(&shrinker.best(), first) {
            let best = shrinker.best();
            if best.len() != size || best.is_simplest(first) || shrinker.is_done() {
                return;
            }
            let pair = Pair {
                positions: [first, second],
                first: best.choice(first),
                second: best.choice(second),
                line: Line::to(best.choice(first), best.domain(first)),
                domain: best.domain(second).clone(),
            };
            improves(shrinker, &pair);
        }
    });
}

/// The later values that choice number `at` is paired with: the last one and the nearest few, first
/// of its own domain and then of any. Numbers go with numbers, and characters with characters.
fn partners(trace: &Trace, at: usize) -> Vec<usize> {
    const NEAREST: usize = 4;
    const MOST_EQUAL: usize = 3;
    let is_char = |at: usize| matches!(trace.domain(at), Domain::Char(_));
    let later = (at + 1..if is_value(trace, at) { trace.len() } else { 0 })
        .filter(|&other| is_value(trace, other) && is_char(other) == is_char(at));
    let alike = later.clone().filter(|&other| trace.domain(other) == trace.domain(at));
    let alike = alike.clone().next_back().into_iter().chain(alike.take(NEAREST));
    let mut partners = Vec::new();
    for other in alike.chain(later.clone().next_back()).chain(later.take(NEAREST)) {
        let equals = partners.iter().filter(|&&known| trace.choice(known) == trace.choice(other));
        if equals.count() < MOST_EQUAL && !partners.contains(&other) {
            partners.push(other);
        }
    }
    partners
}

impl Pair {
    fn attempt(
        &self,
        shrinker: &mut Shrinker<'_>,
        first: Option<Choice>,
        second: Option<Choice>,
    ) -> Tried {
        match (first, second.and_then(|second| arithmetic::within(&self.domain, second))) {
            (Some(first), Some(second)) => {
                shrinker.try_values(&[(self.positions[0], first), (self.positions[1], second)])
            }
            _ => Tried::Skipped,
        }
    }

    /// Lowers the first value as far as it goes, while the second is what `follow` makes of it.
    fn descend(
        &self,
        shrinker: &mut Shrinker<'_>,
        follow: &dyn Fn(Choice) -> Option<Choice>,
    ) -> bool {
        let least = shrinker.descend(self.line.distance, &mut |shrinker, distance| {
            let lowered = self.line.at(distance);
            self.attempt(shrinker, lowered, lowered.and_then(follow))
        });
        least < self.line.distance
    }

    /// Tries for the first value the least few divisors of the product that leave a second in range.
    fn keep_product(&self, shrinker: &mut Shrinker<'_>) -> bool {
        /// Looking for a divisor takes no call.
        const LARGEST_DIVISOR: u128 = 4_096;
        const TRIES: usize = 2;
        let Some(product) = arithmetic::times(self.second, self.first) else { return false };
        let divided = |divisor: u128| {
            let quotient = match product {
                Choice::Int(product) if product.magnitude() % divisor != 0 => return None,
                Choice::Int(product) => {
                    Choice::Int(Int::new(product.negative, product.magnitude() / divisor))
                }
                _ => Choice::float(product.as_float() / divisor as f64),
            };
            let divisor = arithmetic::like(self.first, Int::new(false, divisor))?;
            arithmetic::within(&self.line.domain, divisor)
                .zip(arithmetic::within(&self.domain, quotient))
        };
        let factors = (1..self.first.as_int().magnitude().min(LARGEST_DIVISOR)).filter_map(divided);
        product.as_float() != 0.0
            && factors.take(TRIES).any(|(first, second)| {
                self.attempt(shrinker, Some(first), Some(second)) == Tried::Better
            })
    }

    /// Flips in the second value the bits that the first loses, as a parity or a checksum needs.
    fn keep_exclusive_or(&self, shrinker: &mut Shrinker<'_>) -> bool {
        let bits = |value: Choice| value.as_int().bits();
        matches!(self.domain, Domain::Int(range) if !range.lowest().negative)
            && self.descend(shrinker, &|lowered| {
                Some(Choice::Int(Int::new(
                    false,
                    bits(self.first) ^ bits(self.second) ^ bits(lowered),
                )))
            })
    }
}

//! `'漢'` to `'\u{80}'`: lowers characters.

use super::descend::Effort;
use super::{Outcome, Shrinker};
use crate::Choice;
use crate::domain::Domain;
use crate::random::text_tables::AWKWARD;

/// The first character of each common class of ASCII, simplest first.
const CLASS_STARTS: [char; 8] = ['b', ' ', '!', '0', 'A', '\0', '\n', '\u{80}'];

/// A set may be listed up to this rank, which covers ASCII.
const LISTED: u128 = 128;

/// Classes of characters are scattered ranges, so it first looks for an earlier range that fails,
/// and then for the start of the range that it is in.
pub(super) fn lower(shrinker: &mut Shrinker<'_>, choices: &[usize]) {
    let domain = shrinker.best.domain(choices[0]).clone();
    let start = shrinker.best.choice(choices[0]);
    if shrinker.attempt_all(choices, domain.nth(0)) == Outcome::Better {
        return;
    }
    if shrinker.first_time(if choices.len() > 1 { "classes together" } else { "classes" }, start) {
        first_of(shrinker, choices, CLASS_STARTS.map(Choice::Char));
    }
    if let Some(choice @ Choice::Char(_)) = shrinker.choice(choices[0]) {
        shrinker.descend(domain.rank(choice), Effort::IfSloped, |shrinker, rank| {
            shrinker.attempt_all(choices, domain.nth(rank))
        });
    }
}

/// Tries all of ASCII, and one of each kind of character beyond it.
pub(super) fn leap(shrinker: &mut Shrinker<'_>, choices: &[usize]) {
    let domain = shrinker.best.domain(choices[0]).clone();
    let listed = (0..LISTED).filter_map(|rank| domain.nth(rank));
    first_of(shrinker, choices, listed.chain(AWKWARD.iter().copied().map(Choice::Char)));
}

/// `"200"` to `"190"`: lowers a character and raises the next, for other passes to bring that down.
pub(super) fn trade(shrinker: &mut Shrinker<'_>) {
    /// With more values than this still to simplify, a text is not held by one pair.
    const FEW_VALUES: usize = 8;
    let open = super::open_values(&shrinker.best);
    for &leaf in open.iter().filter(|_| open.len() <= FEW_VALUES) {
        let best = &shrinker.best;
        let (Some(Choice::Char(first)), Some(Choice::Char(second))) =
            (shrinker.choice(leaf), shrinker.choice(leaf + 1))
        else {
            continue;
        };
        let Domain::Char(set) = best.domain(leaf + 1) else { continue };
        let last = set.ranges().last().map_or(second, |range| range.1);
        let end_of_class = match second {
            '0'..='9' => '9',
            'a'..='z' => 'z',
            'A'..='Z' => 'Z',
            _ => last,
        };
        let before = char::from_u32((first as u32).wrapping_sub(1)).unwrap_or(first);
        let least_wide = first.min('\u{80}');
        for (lowered, raised) in [(before, end_of_class), (least_wide, last)] {
            let values = [(leaf, Choice::Char(lowered)), (leaf + 1, Choice::Char(raised))];
            if shrinker.best.domain(leaf).rank(values[0].1) < shrinker.best.rank(leaf)
                && shrinker.improves_with(&values)
            {
                return;
            }
        }
    }
}

/// Takes the first of `candidates` that is simpler and fails.
fn first_of(
    shrinker: &mut Shrinker<'_>,
    choices: &[usize],
    candidates: impl IntoIterator<Item = Choice>,
) {
    let (domain, rank) = (shrinker.best.domain(choices[0]).clone(), shrinker.best.rank(choices[0]));
    let mut simpler =
        candidates.into_iter().filter(|&value| domain.contains(value) && domain.rank(value) < rank);
    simpler.any(|value| shrinker.attempt_all(choices, Some(value)) == Outcome::Better);
}

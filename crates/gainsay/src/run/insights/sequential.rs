//! Decides from a growing sample whether a class has the share of cases that it should.
//!
//! Each side bets against the other's claim, and its wealth is a mean of likelihood ratios. While a
//! claim is true, the chance that the bets against it ever multiply their stake by `1 / p` is at
//! most `p` (Ville's inequality). So the test may look after every case and stop when it likes.

/// The chance of `Lacking` for a class that has its share.
const FALSE_ALARM_RATE: f64 = 1e-9;

/// The chance of `Sufficient` for a class that has less than the tolerated part of its share.
const MISS_RATE: f64 = 1e-3;

/// Without a gap between the two claims, a share near the line would never be decided.
const TOLERATED: f64 = 0.8;

/// How far each bet lies from the claim toward the far end. A bold one wins soon in a clear case.
const BOLDNESS: [f64; 3] = [0.1, 0.5, 1.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Sufficient,
    Lacking,
    Open,
}

/// The decision on a class that should have `share` of cases, and had `hits` of `trials`.
pub(super) fn decide(share: f64, hits: u64, trials: u64) -> Decision {
    let log_likelihood = |rate: f64| {
        let term =
            |count: u64, chance: f64| if count == 0 { 0.0 } else { count as f64 * chance.ln() };
        term(hits, rate) + term(trials - hits, 1.0 - rate)
    };
    // One bet is on the other side's claim.
    let wealth = |claim: f64, rival: f64, end: f64| {
        let winnings = |bet: f64| match log_likelihood(bet) {
            likelihood if likelihood.is_finite() => (likelihood - log_likelihood(claim)).exp(),
            _ => 0.0,
        };
        let bold = BOLDNESS.iter().fold(0.0, |sum, it| sum + winnings(rival + (end - rival) * it));
        (bold + winnings(rival)) / (BOLDNESS.len() + 1) as f64
    };
    let tolerated = share * TOLERATED;
    if share == 0.0 {
        Decision::Sufficient
    } else if wealth(share, tolerated, 0.0) * FALSE_ALARM_RATE >= 1.0 {
        Decision::Lacking
    } else if wealth(tolerated, share, 1.0) * MISS_RATE >= 1.0 {
        Decision::Sufficient
    } else {
        Decision::Open
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact chance of each end within `most` trials, by following every count of hits.
    fn chances(share: f64, rate: f64, most: u64) -> (f64, f64) {
        let (mut open, mut fewest) = (vec![1.0], 0);
        let (mut sufficient, mut lacking) = (0.0, 0.0);
        for trials in 1..=most {
            open.push(0.0);
            for index in (0..open.len()).rev() {
                let below = index.checked_sub(1).map_or(0.0, |below| open[below]);
                open[index] = open[index] * (1.0 - rate) + below * rate;
            }
            while !open.is_empty() && decide(share, fewest, trials) == Decision::Lacking {
                lacking += open.remove(0);
                fewest += 1;
            }
            while let Some(top) = open.len().checked_sub(1)
                && decide(share, fewest + top as u64, trials) == Decision::Sufficient
            {
                sufficient += open.remove(top);
            }
            if open.is_empty() {
                break;
            }
        }
        (sufficient, lacking)
    }

    #[test]
    fn both_kinds_of_error_are_as_rare_as_stated() {
        for share in [0.1, 0.5, 0.95, 1.0] {
            let (sufficient, lacking) = chances(share, share, 20_000);
            assert!(lacking <= FALSE_ALARM_RATE && sufficient > 0.99, "{share}: {lacking}");
            let (sufficient, lacking) = chances(share, share * TOLERATED, 20_000);
            assert!(sufficient <= MISS_RATE && lacking > 0.95, "{share}: {sufficient}, {lacking}");
        }
    }
}

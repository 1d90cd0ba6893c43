//! Counting labels and numbers into a few bars.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gainsay::__cli::bars;

/// Bars in a histogram: as many as can be compared at a glance.
const MAX_BARS: usize = 10;

pub struct Histogram {
    pub title: String,
    /// What each bar counts, and how many.
    pub bars: Vec<(String, usize)>,
    /// What the counts are shares of.
    pub total: usize,
}

impl Histogram {
    /// The commonest labels first, and the rarest together in a last bar.
    pub fn of_labels(title: &str, labels: &[&str], total: usize) -> Self {
        let mut counts = BTreeMap::new();
        for label in labels {
            *counts.entry(*label).or_insert(0) += 1;
        }
        let mut bars: Vec<_> = counts.into_iter().map(|(label, n)| (label.to_owned(), n)).collect();
        bars.sort_by_key(|(_, count)| Reverse(*count));
        if bars.len() > MAX_BARS {
            let rest = bars.split_off(MAX_BARS - 1);
            bars.push((
                format!("{} others", rest.len()),
                rest.iter().map(|(_, count)| count).sum(),
            ));
        }
        Self { title: title.to_owned(), bars, total }
    }

    /// A bar for each value if they are few, or else for each range, named by the values in it.
    pub fn of_numbers(title: &str, numbers: &[f64]) -> Self {
        let (finite, mut others): (Vec<f64>, Vec<f64>) =
            numbers.iter().partition(|n| n.is_finite());
        others.sort_by(f64::total_cmp);
        let bars = bars(&finite).into_iter().map(|bar| (bar.label, bar.count as usize));
        let others = others.chunk_by(|a, b| a.total_cmp(b).is_eq());
        let bars = bars.chain(others.map(|group| (group[0].to_string(), group.len())));
        Self { title: title.to_owned(), bars: bars.collect(), total: numbers.len() }
    }
}

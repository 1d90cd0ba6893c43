//! What the page shows of an observed run.

use std::collections::{BTreeMap, HashSet};

use gainsay_store::{CaseStatus, EventValue, ObservedCase, ObservedRun};

use super::histogram::Histogram;

/// Sample cases shown of each status.
const SAMPLES: [(CaseStatus, usize); 3] =
    [(CaseStatus::Failed, 2), (CaseStatus::Passed, 6), (CaseStatus::Discarded, 2)];

pub struct RunSummary {
    /// The run, with only its sample cases.
    pub run: ObservedRun,
    /// How many cases the histograms count.
    pub observed: usize,
    pub histograms: Vec<Histogram>,
}

impl RunSummary {
    pub fn of(mut run: ObservedRun) -> Self {
        let cases = std::mem::take(&mut run.cases);
        let (discarded, valid): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| case.status == CaseStatus::Discarded);

        let sizes: Vec<_> = valid.iter().map(|case| case.size as f64).collect();
        let sources: Vec<_> = cases.iter().map(|case| case.how_generated.as_str()).collect();
        let reasons: Vec<_> = discarded.iter().map(|case| case.reason.as_str()).collect();
        let mut histograms = vec![Histogram::of_numbers("Size, in choices", &sizes)];
        histograms.extend(events(&valid));
        histograms.push(Histogram::of_labels("Why cases were discarded", &reasons, reasons.len()));
        histograms.push(Histogram::of_labels("Where cases came from", &sources, sources.len()));
        histograms.retain(|histogram| !histogram.bars.is_empty());

        run.cases =
            SAMPLES.iter().flat_map(|(status, most)| samples(&cases, *status, *most)).collect();
        Self { run, observed: cases.len(), histograms }
    }
}

/// One histogram of the events that are only names, and one for each event that has values.
fn events(cases: &[&ObservedCase]) -> Vec<Histogram> {
    let mut names = Vec::new();
    let mut labels: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut numbers: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for case in cases {
        // A case is in a class once, however often it says so.
        let mut seen = HashSet::new();
        for (name, feature) in &case.features {
            match feature {
                EventValue::Number(number) => numbers.entry(name).or_default().push(*number),
                EventValue::Label(label) if !seen.insert((name, label)) => {}
                EventValue::Label(label) if label.is_empty() => names.push(name.as_str()),
                EventValue::Label(label) => labels.entry(name).or_default().push(label),
            }
        }
    }
    let mut histograms = vec![Histogram::of_labels("Events", &names, cases.len())];
    histograms.extend(
        labels.iter().map(|(name, labels)| Histogram::of_labels(name, labels, cases.len())),
    );
    histograms.extend(numbers.iter().map(|(name, numbers)| Histogram::of_numbers(name, numbers)));
    histograms
}

/// Up to `most` different cases of one status, spread evenly from the smallest to the largest.
fn samples(cases: &[ObservedCase], status: CaseStatus, most: usize) -> Vec<ObservedCase> {
    let mut seen = HashSet::new();
    let mut cases: Vec<_> =
        cases.iter().filter(|case| case.status == status && seen.insert(&case.value)).collect();
    cases.sort_by_key(|case| case.size);
    let shown = most.min(cases.len());
    (0..shown).map(|i| cases[i * (cases.len() - 1) / (shown - 1).max(1)].clone()).collect()
}

//! Shows how a hunt is going, and stores that for the plot of the report.
//!
//! A terminal gets a bar and a table that are drawn over and over. A log gets the table now and then.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use gainsay_store::{CoverageSample, Key, Store, Timestamp};
use indicatif::{ProgressBar, ProgressStyle};

use super::totals::Totals;
use crate::catalog::full_name;
use crate::exit::Result;
use crate::hunt_log::SearchProgress;
use crate::output;
use crate::text::{count, rough_time};

/// How many properties are shown while the hunt runs.
const ROWS: usize = 12;

/// A log gets its first table after this long. The waits then double, up to the longest.
const FIRST_WAIT: Duration = Duration::from_secs(10);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// Each sample of a property is this many times later than the one before, so that a night has
/// about a hundred, and most where coverage rises fastest.
const SAMPLE_SPACING: f64 = 1.1;

pub struct Progress {
    bar: ProgressBar,
    next_table: Duration,
    store: Store,
    started: Timestamp,
    /// The latest that was stored for each property.
    samples: HashMap<Key, CoverageSample>,
}

fn milliseconds(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}

impl Progress {
    pub fn new(time: Duration, database: &Path) -> Self {
        let style = ProgressStyle::with_template("     Hunting [{bar:28}] {elapsed_precise} {msg}")
            .expect("the template is well formed")
            .progress_chars("=> ");
        Self {
            bar: ProgressBar::new(milliseconds(time)).with_style(style),
            next_table: FIRST_WAIT,
            store: Store::new(database),
            started: Timestamp::now(),
            samples: HashMap::new(),
        }
    }

    pub fn show(&mut self, totals: &Totals) {
        let (properties, cases) = (count(totals.properties.len(), "property"), totals.cases());
        let text = format!(
            "{properties}, {cases} cases, {} failed\n{}",
            totals.failed,
            table(totals, ROWS)
        );
        if self.bar.is_hidden() && totals.elapsed >= self.next_table {
            self.next_table = totals.elapsed + totals.elapsed.min(LONGEST_WAIT);
            output::status(format!("After {}: {text}", rough_time(totals.elapsed)));
        }
        self.bar.set_message(text.trim_end().to_owned());
        self.bar.set_position(milliseconds(totals.elapsed));
        self.store_samples(totals, SAMPLE_SPACING);
    }

    pub fn finish(mut self, totals: &Totals) {
        self.store_samples(totals, 1.0);
    }

    fn store_samples(&mut self, totals: &Totals, spacing: f64) {
        for (key, (property, SearchProgress { cases, edges, .. })) in &totals.properties {
            let is_due = |last: &CoverageSample| {
                last.cases < *cases && last.elapsed.mul_f64(spacing) <= totals.elapsed
            };
            if *edges > 0 && self.samples.get(key).is_none_or(is_due) {
                let (started, elapsed) = (self.started, totals.elapsed);
                let sample = CoverageSample { started, elapsed, cases: *cases, edges: *edges };
                self.samples.insert(*key, sample);
                // The tests warn of trouble with the database, and a plot is no reason to stop.
                let _ = self.store.add_coverage(property, &[sample]);
            }
        }
    }

    /// Prints above the bar.
    pub fn print(&self, text: &str) -> Result<()> {
        self.bar.suspend(|| output::print(text))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A line for each of up to `most` properties, from the one whose last new edge is the latest.
/// Those that have failed come last.
pub fn table(totals: &Totals, most: usize) -> String {
    let is_guided = totals.progress().any(|it| it.edges > 0);
    let line = |cases: &str, edges: &str, news: &str, name: &str| match is_guided {
        true => format!("{cases:>12}  {edges:>7}  {news:>13}  {name}\n"),
        false => format!("{cases:>12}  {name}\n"),
    };
    let mut rows: Vec<_> = totals.properties.values().collect();
    rows.sort_by_cached_key(|(property, it)| {
        (totals.failing.contains(&property.key), Reverse(it.last_new_edge), full_name(property))
    });
    let mut text = line("cases", "edges", "last new edge", "property");
    for (property, SearchProgress { cases, edges, last_new_edge }) in rows.iter().take(most) {
        let since = last_new_edge.map(|time| rough_time(time.elapsed().unwrap_or_default()));
        let news = since.map_or("none".to_owned(), |since| format!("{since} ago"));
        let verdict = if totals.failing.contains(&property.key) { " (failed)" } else { "" };
        text +=
            &line(&cases.to_string(), &edges.to_string(), &news, &(full_name(property) + verdict));
    }
    if rows.len() > most {
        text += &line("", "", "", &format!("and {} more", rows.len() - most));
    }
    if rows.is_empty() { String::new() } else { text }
}

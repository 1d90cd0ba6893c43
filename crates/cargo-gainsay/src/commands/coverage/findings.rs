//! Which property reaches which lines. This is also the shape of `--json`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path};

use gainsay::__cli::percentage;
use gainsay_store::Timestamp;
use serde::{Deserialize, Serialize};

use super::Lines;
use super::source::CodeUnderTest;
use crate::audit::saved::Saved;
use crate::output::date;
use crate::text::count;

/// What one run of a property has shown.
#[derive(Default)]
pub(super) struct Reach {
    pub lines: Lines,
    pub failed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub finished: String,
    pub seed: u64,
    pub properties: Vec<PropertyFindings>,
    pub files: Vec<FileFindings>,
}

#[derive(Serialize, Deserialize)]
pub struct PropertyFindings {
    pub name: String,
    /// By the path of their file.
    pub reached: BTreeMap<String, BTreeSet<usize>>,
    /// One that failed has stopped early. If it crashed, nothing is known of what it reached.
    pub failed: bool,
    pub reaches_nothing: bool,
}

#[derive(Serialize, Deserialize)]
pub struct FileFindings {
    /// From the workspace's root.
    pub path: String,
    pub reached: BTreeSet<usize>,
    pub never_reached: BTreeSet<usize>,
    /// As it was measured, for the HTML report. `--json` leaves it out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub source: String,
}

impl Saved for Findings {
    const COMMAND: &str = "coverage";
}

impl Findings {
    pub(super) fn new(
        seed: u64,
        runs: impl Iterator<Item = (String, Reach)>,
        mut all: Lines,
        code: &CodeUnderTest,
        root: &Path,
    ) -> Self {
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let name_of = |file: &Path| {
            file.strip_prefix(&root).unwrap_or(file).to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        // Several tests may check one property.
        let (mut by_name, mut reached) = (BTreeMap::<String, Reach>::new(), Lines::new());
        for (name, Reach { lines, failed }) in runs {
            let reach = by_name.entry(name).or_default();
            reach.failed |= failed;
            for sum in [&mut reach.lines, &mut reached, &mut all] {
                for (file, numbers) in &lines {
                    sum.entry(file.clone()).or_default().extend(numbers);
                }
            }
        }
        let properties = by_name.into_iter().map(|(name, Reach { lines, failed })| {
            let reaches_nothing = lines.is_empty() && !failed;
            let reached = lines.into_iter().map(|(file, lines)| (name_of(&file), lines)).collect();
            PropertyFindings { name, reached, failed, reaches_nothing }
        });
        let files = all.into_iter().map(|(file, lines)| {
            let reached = reached.remove(&file).unwrap_or_default();
            let (never_reached, source) = (&lines - &reached, code.text_of(&file).to_owned());
            FileFindings { path: name_of(&file), reached, never_reached, source }
        });
        let finished = date(Timestamp::now());
        Self { finished, seed, properties: properties.collect(), files: files.collect() }
    }

    /// The totals, as a sentence.
    pub fn sentence(&self) -> String {
        let reached = self.files.iter().map(|file| file.reached.len()).sum();
        let all = self.files.iter().map(FileFindings::line_count).sum();
        let properties = count(self.properties.len(), "property");
        format!("{properties} reached {}, with seed {}.", share(reached, all), self.seed)
    }
}

impl PropertyFindings {
    /// What it reaches, as the end of a sentence that begins with its name.
    pub fn verdict(&self) -> String {
        let lines = count(self.reached.values().map(BTreeSet::len).sum(), "line");
        match (self.failed, self.reached.is_empty()) {
            (false, false) => format!("reaches {lines}"),
            (false, true) => "reaches none of the code under test".to_owned(),
            (true, false) => format!("reaches {lines}, and then fails"),
            (true, true) => "fails, so what it reaches is not known".to_owned(),
        }
    }
}

impl FileFindings {
    pub fn line_count(&self) -> usize {
        self.reached.len() + self.never_reached.len()
    }

    pub fn share(&self) -> String {
        share(self.reached.len(), self.line_count())
    }
}

fn share(reached: usize, all: usize) -> String {
    format!("{reached} of {} ({})", count(all, "line"), percentage(reached as u64, all as u64))
}

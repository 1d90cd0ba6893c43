//! Which property killed which mutant. This is also the shape of `--json`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gainsay_store::Timestamp;
use serde::{Deserialize, Serialize};

use super::cargo_mutants::{Progress, Tested};
use super::detection::Detection;
use crate::audit::saved::Saved;
use crate::output::date;
use crate::text::count;

#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub finished: String,
    pub seed: u64,
    pub totals: Totals,
    pub properties: Vec<PropertyFindings>,
    pub mutants: Vec<MutantFindings>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Totals {
    pub killed: usize,
    pub survived: usize,
    pub timed_out: usize,
    pub unviable: usize,
    pub untested: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct PropertyFindings {
    pub name: String,
    pub kills: Vec<KilledMutant>,
    /// The mutants on which it did not end in time.
    pub timeouts: Vec<String>,
    /// Whether it kills nothing that another does not.
    pub redundant: bool,
}

#[derive(Serialize, Deserialize)]
pub struct KilledMutant {
    pub mutant: String,
    pub cases: Option<u64>,
    /// Whether no other property kills it.
    pub unique: bool,
}

#[derive(Serialize, Deserialize)]
pub struct MutantFindings {
    pub name: String,
    pub file: String,
    pub line: usize,
    #[serde(rename = "fate")]
    pub result: MutantResult,
    pub killed_by: Vec<String>,
    /// The id of the example that `--keep` has stored for it.
    pub kept: Option<String>,
    pub diff: String,
    pub log: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MutantResult {
    Killed,
    Survived,
    /// No property failed, and at least one did not end.
    TimedOut,
    /// It does not build.
    Unviable,
    /// It built, but the properties could not be started.
    Untested,
}

impl Saved for Findings {
    const COMMAND: &str = "mutants";
}

impl Findings {
    /// Its mutants are in the order of `tested`.
    pub(super) fn new(seed: u64, properties: Vec<String>, tested: &[Tested]) -> Self {
        let blank = |name: String| (name.clone(), PropertyFindings { name, ..Default::default() });
        let mut properties: BTreeMap<_, _> = properties.into_iter().map(blank).collect();
        let (mut totals, mut mutants) = (Totals::default(), Vec::new());
        for Tested { mutant, diff, log, progress } in tested {
            let (result, detections) = result_of(progress);
            let killers = killers_among(detections);
            for (name, property) in &mut properties {
                if let Some(&cases) = killers.get(name) {
                    let (mutant, unique) = (mutant.name.clone(), killers.len() == 1);
                    property.kills.push(KilledMutant { mutant, cases, unique });
                } else if detections.iter().any(|detection| detection.property == *name) {
                    property.timeouts.push(mutant.name.clone());
                }
            }
            *totals.of(result) += 1;
            mutants.push(MutantFindings {
                name: mutant.name.clone(),
                file: mutant.file.clone(),
                line: mutant.span.start.line,
                result,
                killed_by: killers.into_keys().collect(),
                kept: None,
                diff: diff.clone(),
                log: log.clone(),
            });
        }
        let mut properties: Vec<_> = properties.into_values().collect();
        properties.iter_mut().for_each(|it| it.redundant = it.unique_kills() == 0);
        Self { finished: date(Timestamp::now()), seed, totals, properties, mutants }
    }

    pub fn with_result(&self, result: MutantResult) -> impl Iterator<Item = &MutantFindings> {
        self.mutants.iter().filter(move |mutant| mutant.result == result)
    }

    /// The totals, as a sentence.
    pub fn sentence(&self) -> String {
        let Totals { killed, survived, timed_out, unviable, untested } = self.totals;
        let untested = if untested > 0 { format!(", {untested} untested") } else { String::new() };
        format!(
            "{} and {}, with seed {}: {killed} killed, {survived} survived, {timed_out} timed out, \
             {unviable} did not build{untested}.",
            count(self.properties.len(), "property"),
            count(self.mutants.len(), "mutant"),
            self.seed
        )
    }
}

fn result_of(progress: &Progress) -> (MutantResult, &[Detection]) {
    match progress {
        Progress::DidNotBuild => (MutantResult::Unviable, &[]),
        Progress::BuildTimedOut => (MutantResult::TimedOut, &[]),
        Progress::DidNotStart => (MutantResult::Untested, &[]),
        Progress::Ran(detections) if detections.is_empty() => (MutantResult::Survived, &[]),
        Progress::Ran(detections) if detections.iter().all(|it| it.kill.is_none()) => {
            (MutantResult::TimedOut, detections)
        }
        Progress::Ran(detections) => (MutantResult::Killed, detections),
    }
}

/// The properties that failed, each with its number of cases. Of a property that several
/// tests check, the quickest counts.
fn killers_among(detections: &[Detection]) -> BTreeMap<String, Option<u64>> {
    let mut killers = BTreeMap::new();
    for Detection { property, kill } in detections {
        if let Some(kill) = kill {
            let cases = killers.entry(property.clone()).or_insert(kill.cases);
            *cases = kill.cases.into_iter().chain(*cases).min();
        }
    }
    killers
}

impl Totals {
    fn of(&mut self, result: MutantResult) -> &mut usize {
        match result {
            MutantResult::Killed => &mut self.killed,
            MutantResult::Survived => &mut self.survived,
            MutantResult::TimedOut => &mut self.timed_out,
            MutantResult::Unviable => &mut self.unviable,
            MutantResult::Untested => &mut self.untested,
        }
    }
}

impl PropertyFindings {
    fn unique_kills(&self) -> usize {
        self.kills.iter().filter(|kill| kill.unique).count()
    }

    /// What it kills, as the end of a sentence that begins with its name.
    pub fn verdict(&self) -> String {
        let kills = count(self.kills.len(), "mutant");
        match (self.kills.len(), self.unique_kills()) {
            (0, _) => "kills no mutant".to_owned(),
            (_, 0) => format!("kills {kills}, but none that another property does not"),
            (_, unique) => format!("kills {kills}, {unique} of them alone"),
        }
    }
}

impl KilledMutant {
    pub fn effort(&self) -> String {
        self.cases.map_or("no case".to_owned(), |cases| count(cases as usize, "case"))
    }
}

impl MutantFindings {
    /// The lines of its diff, without the two that name the files.
    pub fn changes(&self) -> impl Iterator<Item = &str> {
        self.diff.lines().skip_while(|line| !line.starts_with("@@"))
    }
}

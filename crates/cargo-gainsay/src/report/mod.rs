//! `cargo gainsay report`.

mod audits;
mod edges;
mod histogram;
mod lines;
mod mutants;
mod page;
mod run_summary;
mod tyche;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use gainsay_store::Database;

use self::audits::Audits;
use self::edges::Hunts;
use self::page::Section;
use self::run_summary::RunSummary;
use crate::catalog::{self, grouped};
use crate::exit::{CliError, Exit, Result};
use crate::output::{self, heed};
use crate::storage::Storage;
use crate::text::count;

const HOW_TO_OBSERVE: &str = "no observed run is stored. Run `GAINSAY_OBSERVE=1 cargo test` first.";

/// Write what runs, hunts, `mutants` and `coverage` found, as one HTML page or for the Tyche viewer
#[derive(Args)]
#[command(after_help = "\
Examples:
  GAINSAY_OBSERVE=1 cargo test; cargo gainsay report
  cargo gainsay report -o public/index.html
  cargo gainsay report --format jsonl -o observations.jsonl")]
pub struct Report {
    /// Only properties whose name contains this
    filter: Option<String>,
    /// The file to write, or `-` for the standard output [default: report.html or report.jsonl,
    /// beside the database]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to write [default: jsonl for a file that is named so, or else html]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// One page that needs no other file
    Html,
    /// Hypothesis's observations, one JSON object a line, which Tyche reads
    Jsonl,
}

impl Report {
    pub fn run(self, storage: &Storage) -> Result {
        let audits = Audits::load(storage, self.filter.as_deref());
        let database =
            if audits.is_empty() { storage.existing()? } else { storage.existing_or_new()? };
        let extension = self.output.as_deref().and_then(Path::extension);
        let jsonl =
            self.format.map_or(extension.is_some_and(|e| e == "jsonl"), |f| f == Format::Jsonl);
        let beside =
            storage.path.with_file_name(if jsonl { "report.jsonl" } else { "report.html" });
        let path = self.output.as_deref().unwrap_or(&beside);
        let properties =
            if jsonl { self.jsonl(&database, path)? } else { self.html(&database, &audits, path)? };
        if path != Path::new("-") {
            output::print_line(format!(
                "Wrote {}: {}.",
                path.display(),
                count(properties, "property")
            ))?;
        }
        Ok(Exit::Clean)
    }

    fn html(&self, database: &Database, audits: &Audits, path: &Path) -> Result<usize> {
        let mut summaries: HashMap<_, _> =
            heed(database.runs(|_, run| RunSummary::of(run))?).into_iter().collect();
        let mut samples = grouped(heed(database.coverage()?));
        if summaries.is_empty() && samples.is_empty() && audits.is_empty() {
            output::warn(HOW_TO_OBSERVE);
        }
        let mut warnings = grouped(heed(database.warnings()?));
        let mut history =
            grouped(heed(database.history()?).into_iter().map(|line| (line.key, line)));
        let mut sections: Vec<_> = catalog::load(database)?
            .into_iter()
            .filter(|entry| catalog::matches_filter(&entry.property, self.filter.as_deref()))
            .map(|entry| Section {
                observed: summaries.remove(&entry.property.key),
                warnings: warnings.remove(&entry.property.key).unwrap_or_default(),
                history: history.remove(&entry.property.key).unwrap_or_default(),
                hunts: samples
                    .remove(&entry.property.key)
                    .map(|samples| Hunts { samples, corpus_size: entry.corpus_size }),
                entry,
            })
            .filter(Section::has_contents)
            .collect();
        sections.sort_by_cached_key(Section::state);
        let page = page::render(&sections, audits);
        output::write_to(Some(path), |out| out.write_all(page.as_bytes()))?;
        let mut names: HashSet<_> = audits.properties().collect();
        names.extend(sections.iter().map(|section| catalog::full_name(&section.entry.property)));
        Ok(names.len())
    }

    fn jsonl(&self, database: &Database, path: &Path) -> Result<usize> {
        let mut properties = heed(database.properties()?);
        properties.retain(|property| catalog::matches_filter(property, self.filter.as_deref()));
        let names: HashMap<_, _> =
            properties.iter().map(|p| (p.key, catalog::full_name(p))).collect();
        // A first pass, so that nothing is written unless there is something to write.
        let observed = heed(database.runs(|_, _| ())?);
        let observed = observed.iter().filter(|(key, ())| names.contains_key(key)).count();
        if observed == 0 {
            return Err(CliError::Usage(HOW_TO_OBSERVE.to_owned()));
        }
        let warnings = grouped(heed(database.warnings()?));
        output::write_to(Some(path), |out| {
            let written = database.runs(|key, run| {
                let warnings = warnings.get(key).map_or(&[][..], Vec::as_slice);
                names.get(key).map_or(Ok(()), |name| tyche::write(out, name, &run, warnings))
            });
            written
                .map_err(std::io::Error::other)?
                .value
                .into_iter()
                .try_for_each(|(_, result)| result)
        })?;
        Ok(observed)
    }
}

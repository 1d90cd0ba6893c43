//! `cargo gainsay mutants`.
//!
//! cargo-mutants makes each mutant, and calls Cargo to build and test it. It is told that this
//! program is Cargo. In that role, the [`stand_in`] builds as asked, but runs each property by itself,
//! and writes what they did in the mutant's log. The [`findings`] are made from those logs.

mod arguments;
mod cargo_mutants;
mod detection;
pub mod findings;
mod keep;
pub mod stand_in;
mod summary;

use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};

use clap::Args;

pub use self::arguments::own_options_first;
use self::detection::Timeouts;
use self::findings::Findings;
use self::stand_in::{Baseline, Instructions};
use crate::audit::saved::Saved;
use crate::audit::{self, Audit, AuditOptions};
use crate::cargo;
use crate::exit::{CliError, Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::indented;

/// Within the workspace's target folder.
const FOLDER: &str = "gainsay-mutants";

/// Show which mistakes the properties would catch, with cargo-mutants
///
/// A mutant is your code with one small mistake put in. Every property meets every mutant, in a
/// process of its own, and kills it by failing. The exit code is 1 if a mutant survives them all.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay mutants
  cargo gainsay mutants --in-diff change.diff -j 2
  cargo gainsay mutants --shard 0/8 --json
  cargo gainsay mutants --file src/parser.rs --cases 100000 --keep")]
pub struct Mutants {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Store the case that killed each hard mutant, so that `cargo test` runs it first. A mutant is
    /// hard if no property killed it within N cases [default: 20]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "20")]
    keep: Option<u64>,
    /// Run only the properties of these packages [default: the whole workspace]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    test_package: Vec<String>,
    /// With `false`, a mutant meets only the properties of its own package
    #[arg(long, value_name = "BOOL")]
    test_workspace: Option<bool>,
    /// Where cargo-mutants makes its folder mutants.out [default: target/gainsay-mutants]
    #[arg(long, short, value_name = "FOLDER", env = "CARGO_MUTANTS_OUTPUT")]
    output: Option<PathBuf>,
    /// The baseline is what finds the properties, so it always runs.
    #[arg(long, hide = true)]
    baseline: Option<String>,
    /// No test tool is used.
    #[arg(long, hide = true)]
    test_tool: Option<String>,
    /// Any other option goes to cargo-mutants, such as --in-diff, --shard, -j, --file, -p and --features
    #[arg(last = true, value_name = "OPTIONS OF CARGO-MUTANTS")]
    others: Vec<OsString>,
    #[command(flatten)]
    audit: AuditOptions,
    #[command(flatten)]
    timeouts: Timeouts,
}

impl Mutants {
    pub fn run(self, storage: &Storage) -> Result {
        arguments::check(&self.others)?;
        if arguments::only_list(&self.others) {
            return cargo_mutants::list(&self.others, self.json);
        }
        if self.baseline.as_deref() == Some("skip") {
            output::status("The baseline runs all the same: it is what finds the properties.");
        }
        let scratch = audit::scratch_folder()?;
        let (instructions, output) = self.instructions(storage, scratch.path())?;
        let ran = cargo_mutants::run(&instructions, &output, &self.others);
        let baseline = instructions.baseline()?;
        baseline.as_ref().map_or(Ok(()), check_baseline)?;
        ran?;

        // With no mutant there is no baseline either, and the folder may be that of an earlier run.
        let Some(baseline) = baseline else {
            return self.print(&Findings::new(instructions.audit.seed, Vec::new(), &[]));
        };
        let tested = cargo_mutants::tested_mutants(&output)?;
        let properties = baseline.properties.into_iter().map(|(audited, _)| audited.name);
        let mut findings = Findings::new(instructions.audit.seed, properties.collect(), &tested);
        let kept = self.keep.map(|easy| keep::store_killers(&tested, easy, &mut findings, storage));
        findings.save(storage);
        let exit = self.print(&findings)?;
        kept.transpose()?.into_iter().for_each(output::status);
        Ok(exit)
    }

    /// The instructions, and the folder for the output of cargo-mutants.
    fn instructions(&self, storage: &Storage, scratch: &Path) -> Result<(Instructions, PathBuf)> {
        let metadata = cargo::metadata()?;
        let folder = metadata.target_directory.join(FOLDER).into_std_path_buf();
        let output = self.output.as_ref().unwrap_or(&folder);
        let output = fs::create_dir_all(output)
            .and_then(|()| path::absolute(output))
            .map_err(|error| CliError::cannot("create", output, error))?;
        // cargo-mutants lets one run at a time have an output folder, so that guards the builds too.
        let mut hasher = DefaultHasher::new();
        output.hash(&mut hasher);
        let packages = match self.test_workspace {
            Some(true) => Some(Vec::new()),
            Some(false) if self.test_package.is_empty() => None,
            _ => Some(self.test_package.clone()),
        };
        let instructions = Instructions {
            audit: Audit::new(self.audit.clone(), storage, scratch)?,
            timeouts: self.timeouts.clone(),
            easy_cases: self.keep,
            packages,
            cargo: cargo::program(),
            root: metadata.workspace_root.into(),
            builds: folder.join(format!("builds-{:016x}", hasher.finish())),
            scratch: scratch.to_owned(),
        };
        Ok((instructions, output))
    }

    fn print(&self, findings: &Findings) -> Result {
        if self.json {
            output::print_json(findings)?;
        } else {
            output::print(&summary::of(findings))?;
        }
        Ok(Exit::found_if(findings.totals.survived + findings.totals.untested > 0))
    }
}

fn check_baseline(baseline: &Baseline) -> Result<()> {
    baseline.check()?;
    let failures = baseline.properties.iter().filter_map(|(audited, failure)| {
        let (property, test) = (&audited.name, &audited.test);
        Some(format!("\n{property}, in the test {test}:\n{}", indented(failure.as_ref()?.trim())))
    });
    match failures.collect::<String>() {
        none if none.is_empty() => Ok(()),
        failures => Err(CliError::Cargo(format!(
            "a property that fails with no mutant would seem to kill them all. Fix it, or leave \
             its test out with --skip.\n{failures}"
        ))),
    }
}

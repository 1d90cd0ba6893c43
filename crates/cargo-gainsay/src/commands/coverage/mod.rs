//! `cargo gainsay coverage`.
//!
//! The compiler's own line counters go into the members of the workspace, each property runs in a
//! process of its own, and LLVM's tools turn what that has counted into lines.

pub mod findings;
mod llvm;
mod source;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::Args;

use self::findings::{Findings, Reach};
use self::llvm::Tools;
use self::source::CodeUnderTest;
use crate::audit::saved::Saved;
use crate::audit::{self, Audit, AuditOptions, TestEnding};
use crate::cargo::{self, Build, TestBinary, line_counters};
use crate::exit::{Exit, Result};
use crate::output;
use crate::storage::Storage;

/// Within the workspace's target folder.
const FOLDER: &str = "gainsay-coverage";

/// Numbers of lines, by file.
type Lines = BTreeMap<PathBuf, BTreeSet<usize>>;

/// Show which lines the properties reach, and which they never do
///
/// Each property runs its stored examples, its whole corpus and its search. Ordinary tests do not
/// count. This is advice: the exit code is 0 whatever it finds.
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay coverage; cargo gainsay report
  cargo gainsay coverage --only parser --cases 10000
  cargo gainsay coverage --lcov lcov.info")]
pub struct Coverage {
    /// Only the properties of this package [default: the whole workspace]
    #[arg(long, short, value_name = "NAME")]
    package: Vec<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Also write an LCOV file, which editors and coverage services read
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Where to build [default: target/gainsay-coverage]
    #[arg(long, value_name = "FOLDER")]
    target_dir: Option<PathBuf>,
    #[command(flatten)]
    audit: AuditOptions,
    #[command(flatten)]
    build: Build,
}

impl Coverage {
    pub fn run(self, storage: &Storage) -> Result {
        let metadata = cargo::metadata()?;
        let tools = Tools::find()?;
        let scratch = audit::scratch_folder()?;
        let audit = Audit::new(self.audit, storage, scratch.path())?;

        let folder = self.target_dir.unwrap_or(metadata.target_directory.join(FOLDER).into());
        let mut cargo = self.build.test_command(&self.package);
        line_counters::install(&mut cargo, &folder, scratch.path())?;
        let binaries = cargo::test_binaries_of(cargo)?;
        let programs: Vec<_> =
            binaries.iter().flat_map(|it| it.programs(&metadata.packages)).collect();
        let programs: BTreeSet<&Path> = programs.iter().map(PathBuf::as_path).collect();

        let code = CodeUnderTest::of(&metadata.packages);
        let found = audit.find_properties(&binaries, None, |binary, property, run| {
            let files = [binary.executable()].into_iter().chain(programs.iter().copied());
            let lines = code.filter(tools.reached(files, run.folder())?);
            Ok(Reach { lines, failed: property.ending_in(run) != TestEnding::Passed })
        })?;
        found.check()?;
        let files = binaries.iter().map(TestBinary::executable).chain(programs);
        let all = code.filter(tools.all_lines(files, scratch.path())?);

        let reaches = found.properties.into_iter().map(|(property, reach)| (property.name, reach));
        let mut findings = Findings::new(audit.seed, reaches, all, &code, &storage.root);
        findings.save(storage);
        if let Some(file) = &self.lcov {
            output::write_to(Some(file), |out| summary::write_lcov(out, &findings))?;
        }
        if self.json {
            findings.files.iter_mut().for_each(|file| file.source.clear());
            output::print_json(&findings)?;
        } else {
            output::print(&summary::of(&findings))?;
        }
        Ok(Exit::Clean)
    }
}

//! Finding and running `llvm-profdata` and `llvm-cov`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use cargo_config2::Config;

use super::Lines;
use crate::exit::{CliError, Result};

pub struct Tools {
    profdata: PathBuf,
    cov: PathBuf,
}

impl Tools {
    /// Only tools of the compiler's own major version of LLVM can read what it writes.
    pub fn find() -> Result<Self> {
        if let (Some(profdata), Some(cov)) = (env::var_os("LLVM_PROFDATA"), env::var_os("LLVM_COV"))
        {
            return Ok(Self { profdata: profdata.into(), cov: cov.into() });
        }
        let configured = Config::load().ok().and_then(|config| config.build.rustc);
        let rustc = configured.unwrap_or_else(|| "rustc".into());
        let version = output_of(Command::new(&rustc).arg("-vV"))?;
        let wanted = llvm_version(&version).unwrap_or_default();
        let libraries = output_of(Command::new(&rustc).arg("--print=target-libdir"))?;
        let of_rustup = Path::new(libraries.trim()).with_file_name("bin");

        let named = |folder: &Path, suffix: &str| Self {
            profdata: folder.join(format!("llvm-profdata{suffix}")),
            cov: folder.join(format!("llvm-cov{suffix}")),
        };
        let on_path = Path::new("");
        let candidates =
            [named(&of_rustup, ""), named(on_path, &format!("-{wanted}")), named(on_path, "")];
        let fits = |tool: &Path| {
            let version = output_of(Command::new(tool).arg("--version"));
            version.is_ok_and(|version| llvm_version(&version) == Some(wanted))
        };
        candidates.into_iter().find(|it| fits(&it.profdata) && fits(&it.cov)).ok_or_else(|| {
            CliError::File(format!(
                "this needs llvm-profdata and llvm-cov of LLVM {wanted}, which the compiler uses. \
                 Install them:\n    rustup component add llvm-tools\n\
                 Without rustup, put them on the PATH, or set LLVM_PROFDATA and LLVM_COV."
            ))
        })
    }

    /// The lines of `programs` that ran in the processes which have left their counts in `folder`.
    pub fn reached<'a>(
        &self,
        programs: impl Iterator<Item = &'a Path>,
        folder: &Path,
    ) -> Result<Lines> {
        Ok(lines_of(&self.export(programs, folder)?, |count| count != "0"))
    }

    /// The lines of `programs` that can run.
    pub fn all_lines<'a>(
        &self,
        programs: impl Iterator<Item = &'a Path>,
        scratch: &Path,
    ) -> Result<Lines> {
        Ok(lines_of(&self.export(programs, scratch)?, |_| true))
    }

    /// The counts in `folder`, in the form of LCOV.
    fn export<'a>(
        &self,
        programs: impl Iterator<Item = &'a Path>,
        folder: &Path,
    ) -> Result<String> {
        let unusable = |error| CliError::cannot("use", folder, error);
        // There must be something to merge, even if no process has left anything.
        fs::write(folder.join("none.profraw"), "").map_err(unusable)?;
        let files = fs::read_dir(folder).map_err(unusable)?.flatten().map(|entry| entry.path());
        let counts = files.filter(|file| file.extension() == Some(OsStr::new("profraw")));
        let merged = folder.join("merged.profdata");
        let mut merge = Command::new(&self.profdata);
        // A process that was killed may have left half a file.
        merge.args(["merge", "--sparse", "--failure-mode=all", "-o"]).arg(&merged).args(counts);
        output_of(&mut merge)?;

        let mut export = Command::new(&self.cov);
        export.args(["export", "--format=lcov", "--skip-functions", "--instr-profile"]).arg(merged);
        for program in programs {
            export.arg("--object").arg(program);
        }
        match output_of(&mut export) {
            Err(error) if error.to_string().contains("no coverage data found") => Ok(String::new()),
            exported => exported,
        }
    }
}

/// The major version, from what `rustc -vV` or one of LLVM's tools prints.
fn llvm_version(text: &str) -> Option<&str> {
    let (_, version) = text.split_once("LLVM version")?;
    version.trim_start_matches([':', ' ']).split('.').next()
}

fn output_of(command: &mut Command) -> Result<String> {
    let program = PathBuf::from(command.get_program());
    let output = command.output().map_err(|error| CliError::cannot("run", &program, error))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(CliError::cannot("run", &program, said.trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn lines_of(lcov: &str, is_wanted: impl Fn(&str) -> bool) -> Lines {
    let mut lines = Lines::new();
    let mut file = "";
    for entry in lcov.lines() {
        if let Some(name) = entry.strip_prefix("SF:") {
            file = name;
        } else if let Some((line, count)) =
            entry.strip_prefix("DA:").and_then(|it| it.split_once(','))
            && is_wanted(count)
        {
            lines.entry(file.into()).or_default().extend(line.parse::<usize>());
        }
    }
    lines
}

//! Files as values of a property's one argument: a folder of samples, or one file to minimise.

use super::Run;
use super::conversion::{Convert, Converted};
use super::executor::{Executor, Request};
use super::usage_error::UsageError;
use crate::Warning;
use crate::property::settings::Minimise;
use crate::report::outcome::Provenance;
use crate::report::wording::counted;
use gainsay_engine::vecs::sort_by;
use gainsay_engine::{Choices, MAX_CHOICES};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

impl Run<'_> {
    /// Runs each sample until one fails. Those that pass are starting points of the search.
    pub(super) fn run_samples(&mut self, folder: &Path) -> Result<(), UsageError> {
        let mut files = Vec::new();
        add_files_in(folder, &mut files).map_err(|error| {
            self.misuse(format!(
                "the samples in {} cannot be read: {error}. Give a folder, whose path starts at the \
                 package's own.",
                folder.display()
            ))
        })?;
        sort_by(&mut files, &PathBuf::cmp);
        let mut skipped = Vec::new();
        for file in files {
            match self.choices_of_file(&file)? {
                Err(obstacle) => skipped.push(format!("{}: {obstacle}", file.display())),
                Ok(choices) if self.fails_on(&choices, &file.display().to_string())? => break,
                Ok(choices) => self.starting_points.push(choices),
            }
        }
        if let Some(first) = skipped.first() {
            let text = format!(
                "`{}` skipped {}, such as {first}\n  Widen the generator, or move such files out of {}.",
                self.identity.title(),
                counted(skipped.len() as u64, "sample"),
                folder.display()
            );
            self.warnings.push(Warning::at(self.identity.site, text));
        }
        Ok(())
    }

    /// Shrinks one given case, and runs nothing else.
    pub(super) fn minimise(&mut self, what: Minimise) -> Result<(), UsageError> {
        match what {
            Minimise::Choices(choices) => {
                self.fails_on(&choices, "the given value")?;
                self.shrink_and_explain()
            }
            Minimise::File { input, output } => self.minimise_file(&input, &output),
        }
    }

    fn minimise_file(&mut self, input: &Path, output: &Path) -> Result<(), UsageError> {
        let name = input.display().to_string();
        let choices = self.choices_of_file(input)?.map_err(|obstacle| {
            self.misuse(format!(
                "{name} cannot be minimised, since {obstacle}. Change the generator."
            ))
        })?;
        if !self.fails_on(&choices, &name)? {
            return Err(self.misuse(format!(
                "the property does not fail on {name}. Give a file on which it does."
            )));
        }
        self.shrink_and_explain()?;
        let simplest = Convert::Choices(self.counterexamples[0].choices.clone());
        let contents = self.executor.convert(simplest)?.file;
        contents.iter().try_for_each(|contents| fs::write(output, contents)).map_err(|error| {
            self.misuse(format!("{} cannot be written: {error}.", output.display()))
        })
    }

    /// Runs the case that `origin` has given, and keeps its failure if it has a new one.
    fn fails_on(&mut self, choices: &Choices, origin: &str) -> Result<bool, UsageError> {
        let provenance = Provenance::Given(origin.to_owned());
        let found = self.run_example(Request::of_choices(choices), provenance)?;
        let Some(found) = found.filter(|found| self.position_of(&found.fault).is_none()) else {
            return Ok(false);
        };
        self.save_and_confirm(found).map(|_| true)
    }

    /// The choices that give the one argument the contents of `file`, or why there are none.
    fn choices_of_file(&mut self, file: &Path) -> Result<Result<Choices, String>, UsageError> {
        let mut contents = Vec::new();
        File::open(file)
            .and_then(|file| file.take(MAX_CHOICES as u64).read_to_end(&mut contents))
            .map_err(|error| self.misuse(format!("{} cannot be read: {error}.", file.display())))?;
        if contents.len() == MAX_CHOICES {
            return Ok(Err(format!("it is past the limit of {} bytes", MAX_CHOICES - 1)));
        }
        match self.executor.convert(Convert::File(contents))? {
            Converted { obstacle: Some(obstacle), .. } => Ok(Err(obstacle)),
            Converted { file: Some(_), choices, .. } => Ok(Ok(choices)),
            Converted { file: None, .. } => Err(self.misuse(
                "a file can only be given to a `#[given]` function of one argument, which is text \
                 or bytes. Write one that takes a `&str` or a `&[u8]`, and parses that."
                    .to_owned(),
            )),
        }
    }

    fn misuse(&self, message: String) -> UsageError {
        UsageError::at(self.identity.site, message)
    }
}

/// Hidden files, such as `.gitkeep`, are no samples.
fn add_files_in(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.path() {
            _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
            path if entry.file_type()?.is_dir() => add_files_in(&path, files)?,
            path if path.is_file() => files.push(path),
            _ => {}
        }
    }
    Ok(())
}

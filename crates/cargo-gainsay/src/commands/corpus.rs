//! `cargo gainsay corpus`.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use gainsay_engine::Choices;
use gainsay_engine::Record;
use gainsay_store::{Example, ExampleId, State};

use crate::catalog;
use crate::exit::{CliError, Exit, Result};
use crate::output;
use crate::storage::Storage;
use crate::text::count;

/// Write a property's stored examples as a fuzzer's seed corpus
#[derive(Args)]
#[command(after_help = "\
Examples:
  cargo gainsay corpus parses fuzz/corpus/parses
  cargo fuzz run parses")]
pub struct Corpus {
    /// A property's name, or the start of an example's id
    #[arg(value_name = "NAME|ID")]
    what: String,
    /// The folder to add the inputs to
    folder: PathBuf,
    /// Only the fixed examples, since a fuzzer would stop at once on a failing one
    #[arg(long)]
    fixed: bool,
}

impl Corpus {
    pub fn run(self, storage: &Storage) -> Result {
        let mut examples =
            catalog::find(&catalog::load(&storage.existing()?)?, &self.what)?.entry.examples;
        examples.retain(|example| !self.fixed || example.state == State::Fixed);

        fs::create_dir_all(&self.folder)
            .map_err(|error| CliError::cannot("create", &self.folder, error))?;
        let mut written = 0;
        for example in &examples {
            match input(example) {
                Ok(input) => {
                    // Named by its contents, so that a second export adds nothing.
                    let path = self.folder.join(format!("gainsay-{:.16}", ExampleId::of(&input)));
                    fs::write(&path, input)
                        .map_err(|error| CliError::cannot("write", &path, error))?;
                    written += 1;
                }
                Err(why) => {
                    output::warn(format!("example {} was left out: {why}.", example.short_id()))
                }
            }
        }
        output::print_line(format!(
            "Wrote {} to {}.",
            count(written, "input"),
            self.folder.display()
        ))?;
        Ok(Exit::Clean)
    }
}

fn input(example: &Example) -> std::result::Result<Vec<u8>, String> {
    let record = Record::decode(&example.failure.choices).map_err(|error| error.to_string())?;
    let has_choices = record.choices.is_some_and(|choices| choices != Choices::default());
    if record.fuzzer_input.is_empty() && has_choices {
        return Err("it has a fuzzer's form only once it has failed twice alike".to_owned());
    }
    Ok(record.fuzzer_input)
}

//! The commands.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    accept, corpus, coverage, export, forget, health, import, list, merge, minimise, moving,
    mutants, prune, replay, show,
};
use crate::exit::{EXIT_CODES, Result};
use crate::storage::Storage;
use crate::{hunt, report};

const EXAMPLES: &str = "\
Examples:
  cargo gainsay list                   what is stored
  cargo gainsay replay                 run every stored failure again
  cargo gainsay hunt --time 10m        search on all cores
  cargo gainsay mutants                which mistakes the properties would catch
  cargo gainsay merge shard-*.db       join the databases of CI shards
  cargo gainsay help prune             more on one command";

/// Works with the examples that gainsay's property tests have stored.
#[derive(Parser)]
#[command(name = "cargo-gainsay", bin_name = "cargo gainsay", version)]
#[command(after_help = format!("{EXAMPLES}\n\n{EXIT_CODES}"))]
pub struct Cli {
    /// The example database [default: the one that the tests use]
    #[arg(long, global = true, value_name = "FILE")]
    database: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Show(show::Show),
    Replay(replay::Replay),
    Accept(accept::Accept),
    Move(moving::Move),
    #[command(alias = "minimize")]
    Minimise(minimise::Minimise),
    Forget(forget::Forget),
    Prune(prune::Prune),
    Health(health::Health),
    Merge(merge::Merge),
    Export(export::Export),
    Import(import::Import),
    Corpus(corpus::Corpus),
    Hunt(hunt::Hunt),
    Mutants(mutants::Mutants),
    Coverage(coverage::Coverage),
    Report(report::Report),
}

impl Cli {
    pub fn from_arguments() -> Self {
        let mut arguments: Vec<_> = env::args_os().collect();
        // Cargo passes the subcommand's name; a direct call does not.
        if arguments.get(1).is_some_and(|first| first == "gainsay") {
            arguments.remove(1);
        }
        Self::parse_from(Self::sorted_for_mutants(arguments))
    }

    /// `mutants` takes the options of cargo-mutants among its own, which clap cannot express.
    fn sorted_for_mutants(mut arguments: Vec<OsString>) -> Vec<OsString> {
        let is_subcommand = |&at: &usize| {
            arguments[at] == "mutants"
                && Self::try_parse_from(&arguments[..=at])
                    .is_ok_and(|cli| matches!(cli.command, Command::Mutants(_)))
        };
        if let Some(at) = (0..arguments.len()).find(is_subcommand) {
            let mut definition = Self::command();
            definition.build();
            let definition = definition.find_subcommand("mutants").expect("it was just parsed");
            let options = arguments.split_off(at + 1);
            arguments.extend(mutants::own_options_first(definition, options));
        }
        arguments
    }

    pub fn run(self) -> Result {
        let storage = Storage::find(self.database)?;
        match self.command {
            Command::List(command) => command.run(&storage),
            Command::Show(command) => command.run(&storage),
            Command::Replay(command) => command.run(&storage),
            Command::Accept(command) => command.run(&storage),
            Command::Move(command) => command.run(&storage),
            Command::Minimise(command) => command.run(&storage),
            Command::Forget(command) => command.run(&storage),
            Command::Prune(command) => command.run(&storage),
            Command::Health(command) => command.run(&storage),
            Command::Merge(command) => command.run(&storage),
            Command::Export(command) => command.run(&storage),
            Command::Import(command) => command.run(&storage),
            Command::Corpus(command) => command.run(&storage),
            Command::Hunt(command) => command.run(&storage),
            Command::Mutants(command) => command.run(&storage),
            Command::Coverage(command) => command.run(&storage),
            Command::Report(command) => command.run(&storage),
        }
    }
}

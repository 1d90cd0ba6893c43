//! Times the commands on growing databases: `cargo bench -p cargo-gainsay`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gainsay_store::{
    Database, EventValue, Example, ExampleId, Failure, ObservedCase, ObservedRun, Property, State,
    Store, Timestamp,
};

const PROPERTIES: [u32; 3] = [1_000, 10_000, 20_000];
const EXAMPLES_EACH: u32 = 10;
/// The default number of cases in a run.
const CASES_EACH: u64 = 256;
const REPEATS: usize = 3;

const COMMANDS: [&str; 6] = [
    "list --database all.db",
    "list --json --database all.db",
    "merge shard.db --database new.db",
    "report --database all.db -o report.html",
    "export --database all.db -o examples.jsonl",
    "import examples.jsonl --database new.db",
];

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, unoptimised and without the argument.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    for properties in PROPERTIES {
        let folder = tempfile::tempdir()?;
        fill(folder.path(), properties)?;
        println!("{properties} properties, {} examples", properties * EXAMPLES_EACH);
        for arguments in COMMANDS {
            let times = (0..REPEATS).map(|_| time(folder.path(), arguments));
            let mut times = times.collect::<Result<Vec<_>, _>>()?;
            times.sort();
            println!("  {:6.2} s  {arguments}", times[REPEATS / 2].as_secs_f64());
        }
    }
    Ok(())
}

fn time(folder: &Path, arguments: &str) -> Result<Duration, Box<dyn Error>> {
    let _ = fs::remove_file(folder.join("new.db"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-gainsay"));
    command.args(arguments.split(' ')).current_dir(folder).stdout(Stdio::null());
    let start = Instant::now();
    let status = command.status()?;
    if status.success() {
        Ok(start.elapsed())
    } else {
        Err(format!("{arguments}: {status}").into())
    }
}

/// Writes `shard.db` with the examples, and `all.db`, which also has a run of every property.
fn fill(folder: &Path, count: u32) -> Result<(), Box<dyn Error>> {
    let properties: Vec<_> =
        (0..count).map(|n| Property::new("shop", "lib", &format!("orders::holds_{n}"))).collect();
    let examples: Vec<_> = properties
        .iter()
        .flat_map(|property| (0..EXAMPLES_EACH).map(|n| example(property, n)))
        .collect();
    Database::open_or_new(folder.join("shard.db"))?.import(&properties, &examples)?;

    let all = folder.join("all.db");
    fs::copy(folder.join("shard.db"), &all)?;
    let cases = (0..CASES_EACH).map(|n| ObservedCase {
        value: format!("price = {}\npercent = {n}", n * n),
        how_generated: "random".to_owned(),
        size: n % 40,
        features: vec![("total".to_owned(), EventValue::Number((n * n) as f64))],
        ..ObservedCase::default()
    });
    Store::new(&all).save_run(
        &properties[0],
        &ObservedRun { cases: cases.collect(), ..ObservedRun::default() },
    )?;
    // One transaction in place of thousands.
    rusqlite::Connection::open(&all)?.execute_batch(
        "INSERT OR IGNORE INTO notes SELECT properties.key, kind, notes.updated, body FROM notes, properties",
    )?;
    Ok(())
}

fn example(property: &Property, n: u32) -> Example {
    let choices = [&property.key[..], &n.to_le_bytes()].concat();
    let (id, state) = (ExampleId::of(&choices), if n == 0 { State::Failing } else { State::Fixed });
    let failure = Failure {
        shrunk: true,
        origin: "src/orders.rs:90:5".to_owned(),
        message: "assertion failed: total >= 0".to_owned(),
        value: format!("price = {n}\npercent = 101"),
        choices,
        ..Failure::default()
    };
    Example::new(property.key, id, state, Timestamp::now(), failure)
}

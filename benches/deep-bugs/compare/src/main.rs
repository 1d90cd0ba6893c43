//! Prints how often, how soon and at what cost each tool finds each deep bug.

mod tools;

use tools::{Run, Tool};

const USAGE: &str = "\
Options:
  --seeds N       how many runs of each tool on each bug (default 5)
  --limit N       the most executions in a run (default 1000000)
  --filter A,B    only the bugs whose name or set contains one of these
  --tool NAME     only `gainsay` or `libfuzzer`
  --one-build     libFuzzer only in the build that keeps calls of memcmp, and not the better of two";

/// The search is not to be tuned on those that are held out.
const SETS: [(&str, &str); 4] = [
    (
        "first",
        "minicbor_length semver_wildcard jpeg_no_frame chrono_month toml_time \
         yaml_escaped_break hound_format cmark_tasks",
    ),
    ("further", "cmark_tables inflate_zlib mp3_tag toml_table"),
    ("held-out", "imagesize_blob json_number regex_flags"),
    ("planted", "optimiser broker"),
];

struct Options {
    seeds: u64,
    limit: u64,
    filter: String,
    tool: Option<String>,
    has_one_build: bool,
}

/// All runs of one tool on one bug.
#[derive(Clone, Copy)]
struct Summary {
    found: usize,
    /// The medians. A miss counts as twice what it took.
    executions: f64,
    seconds: f64,
}

fn options() -> Result<Options, Box<dyn std::error::Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    let options = Options {
        seeds: arguments.opt_value_from_str("--seeds")?.unwrap_or(5),
        limit: arguments.opt_value_from_str("--limit")?.unwrap_or(1_000_000),
        filter: arguments.opt_value_from_str("--filter")?.unwrap_or_default(),
        tool: arguments.opt_value_from_str("--tool")?,
        has_one_build: arguments.contains("--one-build"),
    };
    match (arguments.finish().first(), options.tool.as_deref()) {
        (Some(unknown), _) => Err(format!("unknown argument {unknown:?}").into()),
        _ if options.seeds == 0 => Err("--seeds must be at least 1".into()),
        (_, None | Some("gainsay" | "libfuzzer")) => Ok(options),
        (_, Some(tool)) => Err(format!("unknown tool {tool:?}").into()),
    }
}

fn summarise(tool: Tool, bug: &str, options: &Options) -> Summary {
    let runs: Vec<Run> =
        (0..options.seeds).map(|seed| tool.run(bug, seed, options.limit)).collect();
    let median = |cost: fn(&Run) -> f64| {
        let cost = |run: &Run| cost(run) * if run.is_found { 1.0 } else { 2.0 };
        let mut costs: Vec<f64> = runs.iter().map(cost).collect();
        costs.sort_by(f64::total_cmp);
        costs[costs.len() / 2]
    };
    Summary {
        found: runs.iter().filter(|run| run.is_found).count(),
        executions: median(|run| run.executions as f64),
        seconds: median(|run| run.seconds),
    }
}

/// The better build is the one that finds the bug more often, or else sooner. The plain one sees
/// less than the other, so it is spared the bugs that the other never finds.
fn libfuzzer(bug: &str, options: &Options) -> Summary {
    let build = |with_memcmp| summarise(Tool::LibFuzzer { with_memcmp }, bug, options);
    let other = build(true);
    let plain = if other.found > 0 && !options.has_one_build { build(false) } else { other };
    if (plain.found, other.executions) >= (other.found, plain.executions) { plain } else { other }
}

fn cells(summary: Option<Summary>) -> String {
    summary.map_or("| |".to_owned(), |Summary { found, executions, seconds }| {
        format!("{found} | {executions:.0} | {seconds:.3}")
    })
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

fn main() {
    let options = options().unwrap_or_else(|error| {
        eprintln!("error: {error}\n\n{USAGE}");
        std::process::exit(2)
    });
    let runs = |tool| options.tool.as_deref().is_none_or(|only| only == tool);
    println!("Runs of {} that found the bug, median executions and CPU seconds.\n", options.seeds);
    println!("| Bug | Set | gainsay | executions | seconds | libFuzzer | executions | seconds |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut pairs = Vec::new();
    for (set, bugs) in SETS {
        let is_chosen =
            |bug: &&str| options.filter.split(',').any(|it| bug.contains(it) || set.contains(it));
        for bug in bugs.split(' ').filter(is_chosen) {
            let ours = runs("gainsay").then(|| summarise(Tool::Hunt, bug, &options));
            let theirs = runs("libfuzzer").then(|| libfuzzer(bug, &options));
            println!("| {bug} | {set} | {} | {} |", cells(ours), cells(theirs));
            pairs.extend(ours.zip(theirs).filter(|(_, theirs)| theirs.found > 0));
        }
    }
    if !pairs.is_empty() {
        println!(
            "\nOver the bugs that libFuzzer finds, gainsay takes {:.3} of its executions and {:.3} of \
             its CPU time (geometric means).",
            geometric_mean(pairs.iter().map(|(ours, theirs)| ours.executions / theirs.executions)),
            geometric_mean(pairs.iter().map(|(ours, theirs)| ours.seconds / theirs.seconds)),
        );
    }
}

//! How often shrinking ends at the minimum, and in how many calls.

use gainsay_benches::libraries::silenced;
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, percent, row};
use gainsay_problems::shrinking::{self, Problem, Shrunk, challenge, long};

/// Minima that count for a peer too, since it may order integers by magnitude alone.
const BY_MAGNITUDE: [&str; 2] = ["[0, 1, 2]", "[[0, 1, 2, 3, 4]]"];

/// How much of a missed input fits in a cell.
const SHOWN_CHARS: usize = 70;

fn main() {
    let options = Options::from_env(100, &["challenge", "own", "long"]);
    let mut own = shrinking::own();
    own.retain(|problem| problem.held_out == options.held_out);
    let sets =
        [("challenge", challenge::problems()), ("own", own), ("long", long::problems::<100>())];
    for (set, mut problems) in sets {
        problems.retain(|problem| options.runs_row(problem.name) || options.runs_row(problem.kind));
        if !options.runs_set(set) || problems.is_empty() {
            continue;
        }
        if options.trace {
            trace(&options, &problems);
        } else if set == "challenge" {
            beside_peers(&options, &problems);
        } else if options.runs_library("gainsay") {
            let title = match set {
                "long" => "Long minima",
                _ if options.held_out => "Our held-out problems",
                _ => "Our own problems",
            };
            with_misses(title, &options, &problems);
        }
    }
}

struct Score {
    at_minimum: f64,
    /// `None` when no seed found a failure.
    calls: Option<f64>,
}

impl Score {
    fn of(runs: &[Option<Shrunk>], is_minimal: impl Fn(&Shrunk) -> bool) -> Self {
        let calls = mean(runs.iter().flatten().map(|run| run.calls as f64));
        Self {
            at_minimum: percent(runs.iter().map(|run| run.as_ref().is_some_and(&is_minimal))),
            calls: Some(calls).filter(|calls| !calls.is_nan()),
        }
    }

    fn total(scores: &[Self]) -> Self {
        Self {
            at_minimum: mean(scores.iter().map(|score| score.at_minimum)),
            calls: Some(scores.iter().filter_map(|score| score.calls).sum()),
        }
    }

    fn cell(&self) -> String {
        self.calls
            .map_or("not found".to_owned(), |calls| format!("{:.0} / {calls:.0}", self.at_minimum))
    }
}

fn caption(title: &str, options: &Options) -> String {
    let seeds = options.seeds.clone().count();
    format!(
        "{title}: % of {seeds} seeds that end at the minimum / mean calls after the first failure."
    )
}

fn beside_peers(options: &Options, problems: &[Problem]) {
    let mut header = vec!["Problem"];
    let mut rows: Vec<_> = problems.iter().map(|problem| row(problem.name, [])).collect();
    let mut totals = row("**mean % / sum of calls**", []);
    for contender in options.contenders() {
        let mut shrinkers = (contender.challenge)();
        shrinkers.retain(|shrinker| problems.iter().any(|problem| problem.name == shrinker.name));
        let mut scores = Vec::new();
        for (shrinker, row) in shrinkers.iter().zip(&mut rows) {
            assert_eq!(shrinker.name, row[0], "{} lists another order", contender.name);
            let runs: Vec<_> = silenced(|| options.seeds.clone().map(&shrinker.run).collect());
            let is_peer = contender.name != "gainsay";
            let score = Score::of(&runs, |run| {
                run.at_minimum || (is_peer && BY_MAGNITUDE.contains(&run.seen.as_str()))
            });
            row.push(score.cell());
            scores.push(score);
        }
        header.push(contender.name);
        totals.push(Score::total(&scores).cell());
    }
    rows.push(totals);
    table::print(&caption("The shrinking challenge", options), &header, rows);
}

fn with_misses(title: &str, options: &Options, problems: &[Problem]) {
    let (mut rows, mut scores) = (Vec::new(), Vec::new());
    for problem in problems {
        let runs: Vec<_> = options.seeds.clone().map(|seed| problem.shrink(seed)).collect();
        let score = Score::of(&runs, |run| run.at_minimum);
        let miss = options.seeds.clone().zip(&runs).find_map(|(seed, run)| match run {
            Some(run) if run.at_minimum => None,
            Some(run) => Some(format!(
                "seed {seed}: `{:.SHOWN_CHARS$}` for `{:.SHOWN_CHARS$}`",
                run.seen, problem.minimum
            )),
            None => Some(format!("seed {seed}: not found")),
        });
        rows.push(row(
            problem.name,
            [problem.kind.to_owned(), score.cell(), miss.unwrap_or_default()],
        ));
        scores.push(score);
    }
    rows.push(row(
        "**mean % / sum of calls**",
        [String::new(), Score::total(&scores).cell(), String::new()],
    ));
    table::print(&caption(title, options), &["Problem", "Kind", "gainsay", "First miss"], rows);
}

/// Prints each input from the first failure on.
fn trace(options: &Options, problems: &[Problem]) {
    for problem in problems {
        for seed in options.seeds.clone() {
            println!("{}, seed {seed}, minimum {}", problem.name, problem.minimum);
            let mut shrinking = false;
            problem.trace(seed, |input, fails| {
                shrinking |= fails;
                if shrinking {
                    println!("  {} {input:?}", if fails { "fails " } else { "passes" });
                }
            });
        }
    }
}

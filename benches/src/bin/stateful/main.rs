//! State machines: steps per second, and how failing runs are found and shrunk.

mod subject;
mod systems;
mod with_gainsay;
#[cfg(feature = "hegel")]
mod with_hegel;
#[cfg(feature = "proptest")]
mod with_proptest;

use cpu_time::ProcessTime;
use gainsay_benches::libraries::silenced;
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, median, percent, row};
use std::rc::Rc;
use subject::{CASES, Counts, Problem, Trial};
use systems::{DeepStack, Idle, Im, LossyCompaction, NoTombstones, StaleCache, System};

type Library = (&'static str, fn(&Trial));

/// hegel's default. proptest-state-machine has none.
const USUAL_STEPS: usize = 50;

/// For the bugs that no run of the usual length can show.
const MANY_STEPS: usize = 500;

fn problem<S: System + Default + 'static>(name: &'static str, shortest: usize) -> Problem {
    let peer_steps = if shortest < USUAL_STEPS { USUAL_STEPS } else { MANY_STEPS };
    Problem { name, system: || Box::new(S::default()), shortest, peer_steps }
}

fn main() {
    let options = Options::from_env(20, &["speed", "finding", "shrinking"]);
    let mut libraries: Vec<Library> = vec![
        ("gainsay", with_gainsay::search),
        #[cfg(feature = "hegel")]
        ("hegel", with_hegel::search),
        #[cfg(feature = "proptest")]
        ("proptest", with_proptest::search),
    ];
    libraries.retain(|library| options.runs_library(library.0));
    if options.runs_set("speed") {
        speed(&options, &libraries);
    }
    if options.runs_set("finding") {
        finding(&options, &libraries);
    }
    if options.runs_set("shrinking") {
        shrinking(&options, &libraries);
    }
}

fn search(library: &Library, problem: Problem, seed: u64, shrinks: bool) -> Rc<Counts> {
    let trial = Trial { problem, seed, shrinks, counts: Rc::default() };
    library.1(&trial);
    trial.counts
}

fn speed(options: &Options, libraries: &[Library]) {
    // Each round runs every library in turn, so that a busy spell slows them all alike.
    let mut samples = vec![Vec::new(); libraries.len()];
    for seed in options.seeds.clone() {
        for (library, samples) in libraries.iter().zip(&mut samples) {
            samples.push(silenced(|| {
                let start = ProcessTime::now();
                let steps = search(library, problem::<Idle>("idle", 0), seed, false).steps.get();
                (steps as f64, start.elapsed().as_secs_f64())
            }));
        }
    }
    let rows = libraries.iter().zip(&samples).map(|(library, samples)| {
        let of = |figure: fn(&(f64, f64)) -> f64| median(samples.iter().map(figure).collect());
        let cells = [
            format!("{:.0}", of(|(steps, seconds)| steps / seconds / 1e3)),
            format!("{:.0}", of(|(steps, _)| *steps)),
            format!("{:.1}", of(|(_, seconds)| seconds * 1e3)),
        ];
        row(library.0, cells)
    });
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let caption = format!(
        "A machine whose rules do nothing, {profile} profile: medians of {} rounds of {CASES} cases.",
        options.seeds.clone().count()
    );
    let header =
        ["Library", "Thousand steps per CPU second", "Steps in a test", "CPU ms for a test"];
    table::print(&caption, &header, rows.collect());
}

fn bugs(options: &Options) -> impl Iterator<Item = Problem> {
    let problems = [
        problem::<StaleCache>("stale_cache", 4),
        problem::<NoTombstones>("no_tombstones", 4),
        problem::<LossyCompaction>("lossy_compaction", 8),
        problem::<Im>("im_range", 66),
        problem::<DeepStack>("deep_stack", 200),
    ];
    problems.into_iter().filter(|problem| options.runs_row(problem.name))
}

fn finding(options: &Options, libraries: &[Library]) {
    let rate = |library, problem| {
        let finds = |seed| search(library, problem, seed, false).last_failure.get().is_some();
        format!("{:.0}", silenced(|| percent(options.seeds.clone().map(finds))))
    };
    let rows =
        bugs(options).map(|bug| row(bug.name, libraries.iter().map(|library| rate(library, bug))));
    let header: Vec<&str> =
        ["Problem"].into_iter().chain(libraries.iter().map(|library| library.0)).collect();
    let seeds = options.seeds.clone().count();
    table::print(
        &format!("% of {seeds} seeds that find the bug in {CASES} cases."),
        &header,
        rows.collect(),
    );
}

fn shrinking(options: &Options, libraries: &[Library]) {
    let rows = bugs(options).map(|problem| {
        row(problem.name, libraries.iter().map(|library| score(options, library, problem)))
    });
    let header: Vec<&str> =
        ["Problem"].into_iter().chain(libraries.iter().map(|library| library.0)).collect();
    let caption = format!(
        "% of {} seeds that find the bug in {CASES} cases / % that end at the fewest steps / mean \
         calls after the first failure / their mean CPU ms.",
        options.seeds.clone().count()
    );
    table::print(&caption, &header, rows.collect());
}

fn score(options: &Options, library: &Library, problem: Problem) -> String {
    let run = |seed| {
        let counts = search(library, problem, seed, true);
        let seconds = counts.first_failure.get()?.elapsed().as_secs_f64();
        Some((counts.last_failure.get()?, counts.shrink_calls.get() as f64, seconds))
    };
    let runs: Vec<_> = silenced(|| options.seeds.clone().map(run).collect());
    let found = || runs.iter().flatten();
    if found().next().is_none() {
        return "not found".to_owned();
    }
    assert!(found().all(|run| run.0 >= problem.shortest), "{} has a shorter run", problem.name);
    format!(
        "{:.0} / {:.0} / {:.0} / {:.1}",
        percent(runs.iter().map(Option::is_some)),
        percent(runs.iter().map(|run| run.is_some_and(|run| run.0 == problem.shortest))),
        mean(found().map(|run| run.1)),
        mean(found().map(|run| run.2 * 1e3)),
    )
}

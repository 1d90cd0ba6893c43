//! What each shrink pass is worth: switches off one at a time, and prints what is lost.

use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, percent, row};
use gainsay_engine::ablation;
use gainsay_problems::shrinking::{self, Problem, challenge, large, long};

/// How many of the problems that suffer most are named in a cell.
const NAMED: usize = 5;

/// A problem is dearer once its calls grow by this factor, and by `NOTICEABLE_CALLS`.
const DEARER: f64 = 1.5;
const NOTICEABLE_CALLS: f64 = 25.0;

/// How one problem fares over all seeds.
struct Score {
    at_minimum: f64,
    calls: f64,
}

/// The problems, and their scores with every pass on.
struct Bench {
    options: Options,
    problems: Vec<Problem>,
    whole: Vec<Score>,
}

fn main() {
    let options = Options::from_env(10, &["ablation"]);
    let mut problems = challenge::problems();
    problems.extend(shrinking::own().into_iter().filter(|problem| !problem.held_out));
    problems.push(large::problem::<{ large::SIZES[0] }>());
    problems.extend(long::problems::<100>());

    let mut whole = Vec::new();
    let mut passes = ablation::names_met_in(|| whole = scores(&problems, &options));
    passes.retain(|name| gainsay_engine::shrink::is_pass(name) && options.runs_row(name));
    let bench = Bench { options, problems, whole };
    let mut rows = vec![bench.row("(nothing)", &bench.whole)];
    for pass in passes {
        let without = ablation::without(pass, || scores(&bench.problems, &bench.options));
        rows.push(bench.row(pass, &without));
    }
    let caption = format!(
        "Shrinking without each pass: {} problems, {} seeds each. Calls are sums of the problems' means.",
        bench.problems.len(),
        bench.options.seeds.count()
    );
    let header = [
        "Switched off",
        "Challenge: % at the minimum / calls",
        "The others",
        "Points of % lost",
        "Calls gained",
    ];
    table::print(&caption, &header, rows);
}

fn scores(problems: &[Problem], options: &Options) -> Vec<Score> {
    let score = |problem: &Problem| {
        let runs: Vec<_> = options.seeds.clone().filter_map(|seed| problem.shrink(seed)).collect();
        (!runs.is_empty()).then(|| Score {
            at_minimum: percent(runs.iter().map(|run| run.at_minimum)),
            calls: mean(runs.iter().map(|run| run.calls as f64)),
        })
    };
    let not_found = || Score { at_minimum: 0.0, calls: 0.0 };
    problems.iter().map(|problem| score(problem).unwrap_or_else(not_found)).collect()
}

impl Bench {
    fn row(&self, label: &str, scores: &[Score]) -> Vec<String> {
        let missed = self.worst(scores, |whole, score| whole.at_minimum - score.at_minimum);
        let dearer = self.worst(scores, |whole, score| {
            let limit = (whole.calls * DEARER).max(whole.calls + NOTICEABLE_CALLS);
            if score.calls > limit { score.calls - whole.calls } else { 0.0 }
        });
        row(label, [self.total(scores, true), self.total(scores, false), missed, dearer])
    }

    fn total(&self, scores: &[Score], of_challenge: bool) -> String {
        let chosen = || {
            let all = self.problems.iter().zip(scores);
            all.filter(|(problem, _)| (problem.kind == "challenge") == of_challenge)
        };
        let calls: f64 = chosen().map(|(_, score)| score.calls).sum();
        format!("{:.1} / {calls:.0}", mean(chosen().map(|(_, score)| score.at_minimum)))
    }

    /// Names the problems with the greatest `loss` against the whole shrinker.
    fn worst(&self, scores: &[Score], loss: fn(&Score, &Score) -> f64) -> String {
        let losses = self.whole.iter().zip(scores).map(|(whole, score)| loss(whole, score));
        let mut losses: Vec<_> =
            losses.zip(&self.problems).filter(|(loss, _)| *loss > 0.0).collect();
        losses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let named = losses.iter().take(NAMED);
        let mut parts: Vec<_> =
            named.map(|(loss, problem)| format!("{} {loss:.0}", problem.name)).collect();
        if losses.len() > NAMED {
            parts.push(format!("and {} more", losses.len() - NAMED));
        }
        parts.join(", ")
    }
}

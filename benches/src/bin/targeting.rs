//! How often a search reaches a high score: plain, with `target`, and with hegel's `target`.

use gainsay_benches::libraries::silenced;
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, percent, row};
#[cfg(feature = "hegel")]
use gainsay_benches::targeting::Scored;
use gainsay_benches::targeting::{BUDGETS, PROBLEMS, Searcher, gainsay, reaches};

#[cfg(feature = "hegel")]
fn hegel(scored: Scored, seed: u64, cases: u64, seen: &mut dyn FnMut(f64)) {
    use hegel::generators as gs;
    let settings = hegel::Settings::new()
        .seed(Some(seed))
        .test_cases(cases)
        .database(hegel::Database::Disabled)
        .suppress_health_check(hegel::HealthCheck::all());
    let body = |case: hegel::TestCase| {
        let score = match scored {
            Scored::Ints([fewest, most], [low, high], score) => {
                let elements = gs::integers::<i64>().min_value(low).max_value(high);
                score(&case.draw_silent(gs::vecs(elements).min_size(fewest).max_size(most)))
            }
            Scored::Floats([fewest, most], [low, high], score) => {
                let elements = gs::floats::<f64>().min_value(low).max_value(high);
                score(&case.draw_silent(gs::vecs(elements).min_size(fewest).max_size(most)))
            }
        };
        case.target(score);
        seen(score);
    };
    hegel::Hegel::new(body).settings(settings).run();
}

fn main() {
    let options = Options::from_env(20, &["targeting"]);
    let mut searchers: Vec<(&str, &str, Searcher)> = vec![
        ("gainsay", "gainsay, plain", gainsay::<false>),
        ("gainsay", "gainsay, `target`", gainsay::<true>),
        #[cfg(feature = "hegel")]
        ("hegel", "hegel, `target`", hegel),
    ];
    searchers.retain(|searcher| options.runs_library(searcher.0));
    let cell = |[short, long]: [f64; 2]| format!("{short:.0} / {long:.0}");
    let (mut rows, mut all) = (Vec::new(), vec![Vec::new(); searchers.len()]);
    for (name, scored, goal) in PROBLEMS.into_iter().filter(|problem| options.runs_row(problem.0)) {
        let cells = searchers.iter().zip(&mut all).map(|(&(_, _, search), all)| {
            let rate = |cases| {
                percent(
                    options.seeds.clone().map(|seed| reaches(search, scored, goal, seed, cases)),
                )
            };
            let rates = silenced(|| BUDGETS.map(rate));
            all.push(rates);
            cell(rates)
        });
        rows.push(row(name, cells));
    }
    if !rows.is_empty() {
        let means = |all: &Vec<[f64; 2]>| [0, 1].map(|at| mean(all.iter().map(|rates| rates[at])));
        rows.push(row("**mean**", all.iter().map(means).map(cell)));
    }
    let header: Vec<&str> = ["Goal"].into_iter().chain(searchers.iter().map(|s| s.1)).collect();
    let (seeds, [short, long]) = (options.seeds.clone().count(), BUDGETS);
    let caption = format!("Targeting: % of {seeds} seeds that reach it in {short} / {long} cases.");
    table::print(&caption, &header, rows);
}

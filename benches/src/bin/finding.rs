//! How often default generators find real bugs, hard conditions and planted faults.

use gainsay_benches::libraries::{Contender, silenced};
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, percent, row};
use gainsay_problems::finding::{BUDGETS, Condition, combinations};

type Conditions = fn(&Contender) -> Vec<Condition>;

const SETS: [(&str, &str, Conditions); 4] = [
    (
        "bugs",
        "Real bugs (a set that leans toward those that proptest misses, so no fair ranking of the peers)",
        |library| (library.real_bugs)(),
    ),
    ("conditions", "Hard conditions", |library| (library.conditions)()),
    ("tree", "Faults planted in a search tree", |library| (library.search_tree)()),
    ("combinations", "Combinations, for gainsay alone", |library| {
        if library.name == "gainsay" { combinations() } else { Vec::new() }
    }),
];

fn main() {
    let options = Options::from_env(20, &SETS.map(|set| set.0));
    for (set, title, conditions) in SETS {
        if options.runs_set(set) {
            compare(&options, title, conditions);
        }
    }
}

fn compare(options: &Options, title: &str, conditions: Conditions) {
    let cell = |[short, long]: [f64; 2]| format!("{short:.0} / {long:.0}");
    let (mut header, mut rows, mut means) = (vec!["To find"], Vec::new(), row("**mean**", []));
    for contender in options.contenders() {
        let mut conditions = conditions(&contender);
        conditions.retain(|condition| options.runs_row(&condition.name));
        if conditions.is_empty() {
            continue;
        }
        if rows.is_empty() {
            rows = conditions.iter().map(|condition| row(&condition.name, [])).collect();
        }
        let rates: Vec<_> = conditions.iter().map(|condition| rates(options, condition)).collect();
        rows.iter_mut().zip(&rates).for_each(|(row, &rates)| row.push(cell(rates)));
        header.push(contender.name);
        means.push(cell([0, 1].map(|budget| mean(rates.iter().map(|rates| rates[budget])))));
    }
    if !rows.is_empty() {
        rows.push(means);
    }
    let (seeds, [short, long]) = (options.seeds.clone().count(), BUDGETS);
    let caption = format!("{title}: % of {seeds} seeds that find it in {short} / {long} cases.");
    table::print(&caption, &header, rows);
}

/// Each budget is a run of its own, since a library may plan its search by the budget.
fn rates(options: &Options, condition: &Condition) -> [f64; 2] {
    silenced(|| {
        BUDGETS.map(|cases| {
            percent(options.seeds.clone().map(|seed| condition.find(seed, cases).is_some()))
        })
    })
}

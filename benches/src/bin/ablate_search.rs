//! What each rule of the search is worth: switches off one at a time, and prints what is lost.

use gainsay_benches::libraries::{contenders, silenced};
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, percent, row};
use gainsay_benches::targeting;
use gainsay_engine::ablation;
use gainsay_problems::finding::{self, Condition};

/// How many of the tasks that suffer most are named in a cell.
const NAMED: usize = 4;

/// A task is named if it loses this many points, which chance seldom does with 100 seeds.
const NOTICEABLE: f64 = 15.0;

/// Something for a search to reach, given a seed.
struct Task {
    name: String,
    is_reached: Box<dyn Fn(u64) -> bool>,
}

/// A column of a table.
struct Group {
    title: String,
    tasks: Vec<Task>,
}

fn main() {
    let options = Options::from_env(100, &["finding", "targeting"]);
    // Leaves out of the second table what the first is about.
    let blind_rules = ablation::names_met_in(|| _ = rates(&finding_groups()[..1], 0..2));
    if options.runs_set("finding") {
        let is_wanted = |rule: &str| !gainsay_engine::search::is_mutation(rule);
        print_table("Finding in 256 cases", &finding_groups(), &options, is_wanted);
    }
    if options.runs_set("targeting") {
        let is_wanted =
            |rule: &str| gainsay_engine::search::is_mutation(rule) || !blind_rules.contains(&rule);
        print_table("Reaching a goal with `target`", &targeting_groups(), &options, is_wanted);
    }
}

fn finding_groups() -> Vec<Group> {
    let gainsay = contenders().remove(0);
    let sets = [
        ("Real bugs", (gainsay.real_bugs)()),
        ("Conditions", (gainsay.conditions)()),
        ("Search tree", (gainsay.search_tree)()),
        ("Combinations", finding::combinations()),
    ];
    sets.map(|(title, conditions)| group_to_find(title, conditions)).into()
}

fn group_to_find(title: &str, conditions: Vec<Condition>) -> Group {
    let task = |condition: Condition| Task {
        name: condition.name.clone(),
        is_reached: Box::new(move |seed| condition.find(seed, finding::BUDGETS[0]).is_some()),
    };
    Group { title: title.to_owned(), tasks: conditions.into_iter().map(task).collect() }
}

fn targeting_groups() -> Vec<Group> {
    let group = |cases| {
        let task = |(name, scored, goal)| Task {
            name: format!("{name} ({cases})"),
            is_reached: Box::new(move |seed| {
                targeting::reaches(targeting::gainsay::<true>, scored, goal, seed, cases)
            }),
        };
        Group { title: format!("{cases} cases"), tasks: targeting::PROBLEMS.map(task).into() }
    };
    let unrelated = group_to_find("Unrelated bugs", targeting::unrelated_bugs());
    targeting::BUDGETS.map(group).into_iter().chain([unrelated]).collect()
}

/// For each group, the % of seeds that reach each task.
fn rates(groups: &[Group], seeds: std::ops::Range<u64>) -> Vec<Vec<f64>> {
    let rate = |task: &Task| percent(seeds.clone().map(&task.is_reached));
    silenced(|| groups.iter().map(|group| group.tasks.iter().map(rate).collect()).collect())
}

fn print_table(title: &str, groups: &[Group], options: &Options, is_wanted: impl Fn(&str) -> bool) {
    let measure = || rates(groups, options.seeds.clone());
    let mut whole = Vec::new();
    let mut rules = ablation::names_met_in(|| whole = measure());
    rules.retain(|rule| is_wanted(rule) && options.runs_row(rule));
    rules.sort_unstable();
    let row_of = |label: &str, rates: &[Vec<f64>]| {
        let means = rates.iter().map(|rates| format!("{:.1}", mean(rates.iter().copied())));
        row(label, means.chain([worst(groups, &whole, rates)]))
    };
    let mut rows = vec![row_of("(nothing)", &whole)];
    rows.extend(rules.into_iter().map(|rule| row_of(rule, &ablation::without(rule, measure))));
    let titles = groups.iter().map(|group| group.title.as_str());
    let header: Vec<_> =
        ["Switched off"].into_iter().chain(titles).chain(["Points lost"]).collect();
    let seeds = options.seeds.clone().count();
    table::print(&format!("{title}, without each rule: mean % of {seeds} seeds."), &header, rows);
}

/// Names the tasks that lose most against the whole search.
fn worst(groups: &[Group], whole: &[Vec<f64>], rates: &[Vec<f64>]) -> String {
    let losses =
        whole.iter().flatten().zip(rates.iter().flatten()).map(|(whole, rate)| whole - rate);
    let tasks = groups.iter().flat_map(|group| &group.tasks);
    let mut losses: Vec<_> = losses.zip(tasks).filter(|(loss, _)| *loss >= NOTICEABLE).collect();
    losses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let named = losses.iter().take(NAMED).map(|(loss, task)| format!("{} {loss:.0}", task.name));
    let more = (losses.len() > NAMED).then(|| format!("and {} more", losses.len() - NAMED));
    named.chain(more).collect::<Vec<_>>().join(", ")
}

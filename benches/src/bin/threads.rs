//! How much sooner a slow property ends on several threads: one that passes, and one that is shrunk.

use cpu_time::ThreadTime;
use gainsay::prelude::*;
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, median, percent, row};
use std::collections::BTreeSet;
use std::hint::black_box;
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

const SLEEP: Duration = Duration::from_millis(10);
const WORK: Duration = Duration::from_millis(1);

/// Draws a case, and says whether it fails.
type Fails = fn(&mut Case) -> bool;

const FAILURES: [(&str, Fails); 5] = [
    ("a number over a limit", |case| case.draw(any::<u64>()) > 123_456),
    ("a list that is not sorted", |case| !case.draw(vecs(any::<i32>())).is_sorted()),
    ("a sum over a limit", |case| case.draw(vecs(0..1_000u32)).iter().sum::<u32>() > 4_321),
    ("five distinct elements in lists", |case| {
        BTreeSet::from_iter(case.draw(vecs(vecs(any::<i32>()))).concat()).len() >= 5
    }),
    ("a text with a digit after a letter", |case| {
        let text = case.draw(any::<String>());
        text.chars().skip_while(|it| !it.is_alphabetic()).any(|it| it.is_ascii_digit())
    }),
];

fn main() {
    let options = Options::from_env(5, &["passing", "shrinking"]);
    if options.runs_set("passing") {
        passing(&options);
    }
    if options.runs_set("shrinking") {
        shrinking(&options);
    }
}

fn property(seed: u64, threads: usize) -> Property {
    Property::new("slow").no_database().literals(false).explain(false).seed(seed).threads(threads)
}

/// A fixed amount of work. A loop that watched the clock would end on time even without a core.
fn work(steps: u64) {
    (0..steps).fold(1u64, |state, step| black_box(state.rotate_left(5) ^ step).wrapping_mul(31));
}

fn steps_in(time: Duration) -> u64 {
    const SAMPLE: u64 = 20_000_000;
    let started = ThreadTime::now();
    work(SAMPLE);
    (SAMPLE as f64 * time.div_duration_f64(started.elapsed())) as u64
}

fn passing(options: &Options) {
    let steps = steps_in(WORK);
    let bodies: [(&str, usize, &(dyn Fn() + Sync)); 2] =
        [("computes for 1 ms", 2, &|| work(steps)), ("sleeps 10 ms", 8, &|| thread::sleep(SLEEP))];
    let mut rows = Vec::new();
    for (name, threads, body) in bodies.into_iter().filter(|(name, ..)| options.runs_row(name)) {
        let milliseconds = |seed, threads| {
            let started = Instant::now();
            property(seed, threads).check_shared(|case| {
                black_box(case.draw(vecs(any::<i32>())));
                body();
            });
            started.elapsed().as_secs_f64() * 1e3
        };
        let times =
            options.seeds.clone().map(|seed| (milliseconds(seed, 1), milliseconds(seed, threads)));
        let (alone, together) = times.unzip();
        let (alone, together) = (median(alone), median(together));
        let speed_up = format!("{:.2}", alone / together);
        rows.push(row(
            name,
            [threads.to_string(), format!("{alone:.0}"), format!("{together:.0}"), speed_up],
        ));
    }
    let caption =
        format!("256 passing cases: the median of {} seeds.", options.seeds.clone().count());
    table::print(&caption, &["Body", "Threads", "On one, ms", "On all, ms", "Speed-up"], rows);
}

/// The seconds from the first failure to the end of the run, and the values that are reported.
fn shrink(fails: Fails, seed: u64, threads: usize) -> (f64, Vec<String>) {
    let first_failure = OnceLock::new();
    let outcome = property(seed, threads).cases(10_000).run_shared(|case| {
        let has_failed = fails(case);
        if first_failure.get().is_some() {
            thread::sleep(SLEEP);
        }
        if has_failed {
            first_failure.get_or_init(Instant::now);
        }
        assert!(!has_failed);
    });
    let time = first_failure.get().expect("some case fails").elapsed();
    (time.as_secs_f64(), outcome.failures()[0].values())
}

fn shrinking(options: &Options) {
    const THREADS: [usize; 3] = [2, 4, 8];
    let mut rows = Vec::new();
    for (name, fails) in FAILURES.into_iter().filter(|(name, _)| options.runs_row(name)) {
        let runs = |threads| -> (Vec<f64>, Vec<_>) {
            options.seeds.clone().map(|seed| shrink(fails, seed, threads)).unzip()
        };
        let (times, minimal) = runs(1);
        let alone: f64 = times.iter().sum();
        let (mut cells, mut are_same) =
            (vec![format!("{:.2}", alone / times.len() as f64)], Vec::new());
        for (times, values) in THREADS.map(runs) {
            cells.push(format!("{:.1}", alone / times.iter().sum::<f64>()));
            are_same.extend(values.iter().zip(&minimal).map(|(it, alone)| it == alone));
        }
        cells.push(format!("{:.0}", percent(are_same)));
        rows.push(row(name, cells));
    }
    let caption = format!(
        "Shrinking a body that sleeps 10 ms, from the first failure on: the mean of {} seeds.",
        options.seeds.clone().count()
    );
    let header = ["Failure", "On one, s", "Speed-up on 2", "On 4", "On 8", "% same case as on one"];
    table::print(&caption, &header, rows);
}

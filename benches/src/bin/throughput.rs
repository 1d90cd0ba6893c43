//! How fast each library runs a passing property. Run it in both profiles.

use cpu_time::ProcessTime;
use gainsay_benches::libraries::{self, Generation, Shape, silenced};
use gainsay_benches::options::Options;
use gainsay_benches::table::{self, mean, median, row};

/// The cases in one run, so that the cost of starting a run counts as it does in a test.
const CASES: u64 = 1_000;

/// The library that the others are measured against.
const BASELINE: &str = "proptest";

fn main() {
    let options = Options::from_env(21, &["throughput"]);
    let mut libraries = libraries::speed();
    libraries.retain(|&(name, _)| options.runs_library(name) || name == BASELINE);
    let mut shapes = Shape::ALL.to_vec();
    shapes.retain(|shape| options.runs_row(shape.name()));

    // Each round runs every library in turn, so that a busy spell slows them all alike. The rounds
    // of a shape stay together, or the shortest run would pay for the heap that the longest left.
    let mut samples = vec![vec![Vec::new(); shapes.len()]; libraries.len()];
    for (column, &shape) in shapes.iter().enumerate() {
        for seed in options.seeds.clone() {
            for (&(_, generate), samples) in libraries.iter().zip(&mut samples) {
                samples[column].push(silenced(|| nanoseconds(generate, shape, seed)));
            }
        }
    }
    let names: Vec<&str> = libraries.iter().map(|library| library.0).collect();
    let times: Vec<Vec<f64>> =
        samples.into_iter().map(|shapes| shapes.into_iter().map(median).collect()).collect();

    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let rounds = options.seeds.count();
    let mut header: Vec<&str> =
        ["Library"].into_iter().chain(shapes.iter().map(|shape| shape.name())).collect();
    let rows = names
        .iter()
        .zip(&times)
        .map(|(name, times)| row(name, times.iter().map(|time| format!("{time:.1}"))));
    let caption = format!(
        "CPU nanoseconds for each, {profile} profile: medians of {rounds} rounds of {CASES} cases."
    );
    table::print(&caption, &header, rows.collect());

    if let Some(baseline) = names.iter().position(|&name| name == BASELINE) {
        let rows =
            names.iter().zip(&times).map(|(name, own)| row(name, speedups(&times[baseline], own)));
        header.push("Geometric mean");
        table::print(
            &format!("Throughput, {profile} profile, {BASELINE} = 1."),
            &header,
            rows.collect(),
        );
    }
}

/// CPU time for each element. Unlike the wall clock, it leaves out the time given to other processes.
fn nanoseconds(generate: Generation, shape: Shape, seed: u64) -> f64 {
    let start = ProcessTime::now();
    let elements = generate(shape, seed, CASES);
    start.elapsed().as_nanos() as f64 / elements as f64
}

/// The ratio on each shape, and then their geometric mean.
fn speedups(baseline: &[f64], times: &[f64]) -> Vec<String> {
    let mut ratios: Vec<f64> =
        baseline.iter().zip(times).map(|(baseline, time)| baseline / time).collect();
    ratios.push(mean(ratios.iter().map(|ratio| ratio.ln())).exp());
    ratios.iter().map(|ratio| format!("{ratio:.2}")).collect()
}

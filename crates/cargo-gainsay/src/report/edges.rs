//! The plot of how many edges the hunts of a property have reached, over their time.

use std::time::Duration;

use gainsay_store::CoverageSample;
use maud::{Markup, html};

use super::page::time;
use crate::text::{count, rough_time};

/// The plotted area, in the units of the picture, and the margins for its labels.
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 150.0;
const VIEW_BOX: &str = "-52 -10 724 182";

/// Each axis has at most this many steps.
const STEPS: u64 = 5;

/// The steps of the time axis, in seconds, up to a day.
const TIME_STEPS: [u64; 14] =
    [1, 2, 5, 10, 30, 60, 120, 300, 600, 1_800, 3_600, 7_200, 21_600, DAY];
const DAY: u64 = 86_400;

/// What the hunts of one property have left.
pub struct Hunts {
    /// From the earliest. There is at least one.
    pub samples: Vec<CoverageSample>,
    pub corpus_size: usize,
}

pub fn section(Hunts { samples, corpus_size }: &Hunts) -> Markup {
    let hunts: Vec<_> = samples.chunk_by(|a, b| a.started == b.started).collect();
    let Some(last) = samples.last() else { return html! {} };
    html! {
        h3 { "Coverage over time" }
        p.quiet {
            "Edges reached, over the time of " (count(hunts.len(), "hunt")) ". The last began "
            (time(last.started)) "."
            @if hunts.len() > 1 { " Each starts at a dashed line, by running the corpus again." }
        }
        dl {
            div { dt { "edges" } dd { (last.edges) } }
            div { dt { "cases in the last hunt" } dd { (last.cases) } }
            div { dt { "corpus entries" } dd { (corpus_size) } }
        }
        (plot(&hunts))
    }
}

/// Each hunt starts where the one before it ended.
fn plot(hunts: &[&[CoverageSample]]) -> Markup {
    let (mut lines, mut end) = (Vec::new(), 0.0);
    for hunt in hunts {
        let point = |it: &CoverageSample| (end + it.elapsed.as_secs_f64(), it.edges);
        let line: Vec<_> = hunt.iter().map(point).collect();
        let start = end;
        end = line.last().map_or(end, |point| point.0);
        lines.push((start, line));
    }
    let most = hunts.iter().copied().flatten().map(|sample| sample.edges).max().unwrap_or(0);
    let (seconds, edge_step) = (end.max(1.0), round_step(most));
    let top = most.div_ceil(edge_step).max(1).saturating_mul(edge_step);
    let time_step = TIME_STEPS.into_iter().find(|step| (step * STEPS) as f64 >= seconds);
    let time_step = time_step.unwrap_or(round_step(seconds as u64 / DAY + 1).saturating_mul(DAY));
    let x = |time: f64| format!("{:.1}", time / seconds * WIDTH);
    let y = |edges: u64| format!("{:.1}", HEIGHT - edges as f64 / top as f64 * HEIGHT);
    let points = |line: &[(f64, u64)]| {
        line.iter().map(|&(time, edges)| format!("{},{} ", x(time), y(edges))).collect::<String>()
    };
    html! {
        svg.plot viewBox=(VIEW_BOX) role="img" aria-label="Edges reached over time" {
            @for edges in (0..=top / edge_step).map(|step| step * edge_step) {
                line x2=(WIDTH) y1=(y(edges)) y2=(y(edges)) {}
                text x="-8" y=(y(edges)) dy="4" text-anchor="end" { (edges) }
            }
            @for time in (0..=seconds as u64 / time_step).map(|step| step * time_step) {
                text x=(x(time as f64)) y=(HEIGHT) dy="17" text-anchor="middle" {
                    (rough_time(Duration::from_secs(time)))
                }
            }
            @for (start, line) in &lines {
                @if *start > 0.0 { line.hunt x1=(x(*start)) x2=(x(*start)) y2=(HEIGHT) {} }
                polyline points=(points(line)) {}
                @if let Some(&(time, edges)) = line.last() {
                    circle cx=(x(time)) cy=(y(edges)) r="3" { title { (edges) " edges" } }
                }
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that takes an axis to `most`.
fn round_step(most: u64) -> u64 {
    let least = most.div_ceil(STEPS).max(1);
    let power = 10u64.pow(least.ilog10());
    let steps = [1, 2, 5, 10].map(|factor| power.saturating_mul(factor));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

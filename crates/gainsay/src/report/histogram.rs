//! Divides numbers into a few bars.

use gainsay_engine::vecs::{ToVec, sort_by};

const MOST_BARS: usize = 10;

/// Some of the numbers.
pub struct Bar {
    /// Their least and their greatest.
    pub label: String,
    /// How many they are.
    pub count: u64,
}

/// No bar is empty. The values must be finite.
pub fn bars(values: &[f64]) -> Vec<Bar> {
    let mut values = values.to_vec();
    sort_by(&mut values, &f64::total_cmp);
    let distinct = values.chunk_by(|a, b| a == b).collect_vec();
    if distinct.len() <= MOST_BARS {
        return distinct.map_to_vec(bar);
    }
    // Generated sizes and numbers have long tails, which would leave nearly all in one even bar.
    let even = divide(&values, &|value| value / 2.0);
    if even.iter().all(|bar| bar.count * 2 <= values.len() as u64) {
        return even;
    }
    let lesser =
        |least: f64, &value: &f64| if value == 0.0 { least } else { least.min(value.abs()) };
    let unit = values.iter().fold(f64::INFINITY, lesser).ln();
    divide(&values, &|value| (value.abs().ln() - unit + 1.0).max(0.0).copysign(value))
}

/// Bars of the same width on a rising `scale`.
fn divide(sorted: &[f64], scale: &dyn Fn(f64) -> f64) -> Vec<Bar> {
    let (start, end) = (scale(sorted[0]), scale(sorted[sorted.len() - 1]));
    let index = |value: f64| {
        (((scale(value) - start) / (end - start) * MOST_BARS as f64) as usize).min(MOST_BARS - 1)
    };
    sorted.chunk_by(|&a, &b| index(a) == index(b)).map_to_vec(bar)
}

fn bar(sorted: &[f64]) -> Bar {
    let (least, greatest) = (number(sorted[0]), number(sorted[sorted.len() - 1]));
    let label = if least == greatest { least } else { format!("{least} to {greatest}") };
    Bar { label, count: sorted.len() as u64 }
}

/// Whole numbers exactly, and others to a few digits.
pub(super) fn number(value: f64) -> String {
    match value.abs() {
        ..1e15 if value.fract() == 0.0 => format!("{}", value + 0.0),
        0.1..1e9 => format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        _ => format!("{value:.3e}"),
    }
}

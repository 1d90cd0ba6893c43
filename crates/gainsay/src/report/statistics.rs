//! The statistics of a run, as text.

use super::histogram::{self, Bar, number};
use crate::Outcome;
use crate::report::wording::{counted, percentage, shortened};
use crate::run::corpus::CorpusCounts;
use crate::run::insights::{Counts, Measurements};
use gainsay_engine::vecs::{ToVec, sort_by};
use std::fmt::{self, Display, Formatter};

/// Of one table. The classes that no case was in are listed beside these.
const MOST_ROWS: usize = 20;

const LONGEST_LABEL: usize = 120;

/// Nothing, unless they were asked for.
pub(crate) struct StatisticsOf<'a>(pub(crate) &'a Outcome);

impl Display for StatisticsOf<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (statistics, none) = (&self.0.statistics, Counts::default());
        let (insights, valid) = (&statistics.insights, statistics.valid_cases());
        let counts = insights.counts.as_ref().unwrap_or(&none);
        writeln!(f, "Statistics of `{}`:", self.0.title)?;
        writeln!(
            f,
            "  cases: {valid} valid, {} discarded, {} repeated, after {}",
            statistics.discarded_cases(),
            counts.repeated,
            counted(statistics.examples, "example"),
        )?;
        if !counts.origins.is_empty() {
            let origins =
                counts.origins.iter().map_to_vec(|(name, count)| format!("{count} {name}"));
            writeln!(f, "  from:  {}", origins.join(", "))?;
        }
        if let Some((size, CorpusCounts { entries, mutants })) = statistics.corpus {
            writeln!(f, "  corpus: {entries} of {size} replayed, {mutants} mutated from it")?;
        }
        let Counts { generation, body, .. } = counts;
        write!(f, "  time:  {generation:.1?} in generators, {body:.1?} in the body")?;
        if statistics.shrink_calls > 0 {
            let calls = counted(statistics.shrink_calls, "call");
            write!(f, ", {:.1?} shrinking ({calls})", statistics.shrinking)?;
        }
        writeln!(f)?;
        write_shares(
            f,
            "discarded",
            counts.discards.clone(),
            valid + statistics.discarded_cases(),
        )?;
        write_events(f, counts, valid)?;
        let classes = insights.cover.classes.iter();
        let classes = classes.map_to_vec(|(label, class)| {
            (format!("{label} (needs {}%)", class.percent), class.cases)
        });
        write_shares(f, "cover", classes, valid)?;
        for (name, measurements) in &counts.measures {
            write_measure(f, name, measurements)?;
        }
        if counts.overflowed {
            writeln!(
                f,
                "\n  There were too many distinct names, and the later ones are left out."
            )?;
        }
        write_measure(f, "choices in a case", &counts.sizes)
    }
}

fn write_events(f: &mut Formatter<'_>, counts: &Counts, valid: u64) -> fmt::Result {
    let (mut plain, mut classified) = (Vec::new(), Vec::<(_, Vec<_>)>::new());
    for &((ref name, ref class), count) in &counts.events {
        if class.is_empty() {
            plain.push((name.clone(), count));
        } else if let Some((_, classes)) = classified.last_mut().filter(|last| last.0 == name) {
            classes.push((class.clone(), count));
        } else {
            classified.push((name, vec![(class.clone(), count)]));
        }
    }
    write_shares(f, "events", plain, valid)?;
    for (name, classes) in classified {
        write_shares(f, name, classes, valid)?;
    }
    Ok(())
}

fn write_shares(
    f: &mut Formatter<'_>,
    title: &str,
    mut rows: Vec<(String, u64)>,
    whole: u64,
) -> fmt::Result {
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(f, "\n  {}:", one_line(title))?;
    sort_by(&mut rows, &|a, b| b.1.cmp(&a.1));
    let (seen, never) = rows.split_at(rows.partition_point(|&(_, count)| count > 0));
    for (label, count) in seen.iter().take(MOST_ROWS) {
        write_row(f, *count, whole, &one_line(label))?;
    }
    if seen.len() > MOST_ROWS {
        writeln!(f, "    and {} more", seen.len() - MOST_ROWS)?;
    }
    for (label, _) in never {
        writeln!(f, "    {:>6}  {:20}  {}", "never", "", one_line(label))?;
    }
    Ok(())
}

fn write_measure(f: &mut Formatter<'_>, name: &str, values: &Measurements) -> fmt::Result {
    if values.count + values.not_finite == 0 {
        return Ok(());
    }
    write!(f, "\n  {}: {}", one_line(name), counted(values.count, "value"))?;
    if values.count > 0 {
        let (least, greatest, mean) =
            (number(values.least), number(values.greatest), number(values.mean));
        write!(f, " from {least} to {greatest}, mean {mean}")?;
    }
    if values.not_finite > 0 {
        write!(f, ", and {} not finite", values.not_finite)?;
    }
    writeln!(f)?;
    let whole = values.sample.len() as u64;
    for Bar { label, count } in histogram::bars(&values.sample) {
        write_row(f, count, whole, &label)?;
    }
    Ok(())
}

fn write_row(f: &mut Formatter<'_>, count: u64, whole: u64, label: &str) -> fmt::Result {
    let bar = "#".repeat((count.min(whole) * 20).div_ceil(whole.max(1)) as usize);
    writeln!(f, "    {:>6}  {bar:20}  {label}", percentage(count, whole))
}

/// A label must not break the table, or move the terminal's cursor.
fn one_line(label: &str) -> String {
    let escape = |letter: char| match letter.is_control() {
        true => letter.escape_debug().to_string(),
        false => letter.to_string(),
    };
    shortened(label, LONGEST_LABEL).chars().map_to_vec(escape).concat()
}

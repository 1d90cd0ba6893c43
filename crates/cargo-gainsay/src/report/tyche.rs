//! Observations in the JSON Lines form that Hypothesis defines and the Tyche viewer reads.

use std::io::{self, Write};

use gainsay_store::{CaseStatus, EventValue, HealthWarning, ObservedCase, ObservedRun};
use serde_json::{Map, Value, json};

use crate::output::json_line;

pub fn write(
    out: &mut dyn Write,
    property: &str,
    run: &ObservedRun,
    warnings: &[HealthWarning],
) -> io::Result<()> {
    let run_start = run.started.0 as f64 / 1000.0;
    for case in &run.cases {
        let status = match case.status {
            CaseStatus::Passed => "passed",
            CaseStatus::Failed => "failed",
            CaseStatus::Discarded => "gave_up",
        };
        let line = json!({
            "type": "test_case",
            "run_start": run_start,
            "property": property,
            "status": status,
            "status_reason": case.reason,
            "representation": case.value,
            "arguments": arguments(&case.value),
            "how_generated": case.how_generated,
            "features": features(case),
            "coverage": null,
            "timing": {
                "generate:arguments": case.generation.as_secs_f64(),
                "execute:test": case.body.as_secs_f64(),
            },
            // As text, since JavaScript's numbers cannot hold every seed.
            "metadata": { "seed": run.seed.to_string() },
        });
        json_line(out, &line)?;
    }

    let totals = &run.statistics;
    let totals = format!(
        "{} valid, {} discarded, {} repeated",
        totals.valid, totals.discarded, totals.repeated
    );
    let alerts = warnings.iter().map(|warning| ("alert", warning.check.as_str(), &warning.text));
    for (kind, title, content) in [("info", "Statistics", &totals)].into_iter().chain(alerts) {
        let line = json!({
            "type": kind, "run_start": run_start, "property": property, "title": title, "content": content,
        });
        json_line(out, &line)?;
    }
    Ok(())
}

/// The printed value of each argument, by name. Indented lines continue a value.
fn arguments(value: &str) -> Map<String, Value> {
    let mut arguments: Vec<(String, String)> = Vec::new();
    for line in value.lines() {
        match (line.split_once(" = ").filter(|_| !line.starts_with(' ')), arguments.last_mut()) {
            (Some((name, value)), _) => arguments.push((name.to_owned(), value.to_owned())),
            (None, Some((_, value))) => value.extend(["\n", line]),
            (None, None) => {}
        }
    }
    arguments.into_iter().map(|(name, value)| (name, value.into())).collect()
}

fn features(case: &ObservedCase) -> Map<String, Value> {
    let events = case.features.iter().map(|(name, feature)| {
        let value = match feature {
            EventValue::Number(number) if number.is_finite() => json!(number),
            // JSON has no number for NaN and the infinities.
            EventValue::Number(number) => json!(number.to_string()),
            EventValue::Label(label) => json!(label),
        };
        (name.clone(), value)
    });
    [("choices".to_owned(), json!(case.size))].into_iter().chain(events).collect()
}

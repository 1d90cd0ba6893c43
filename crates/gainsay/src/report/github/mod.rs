//! Marks failures and warnings on their lines of source, in GitHub Actions.
//!
//! Each command has a line break of its own at both ends: libtest may have left a line open, and nextest
//! puts a colour code at the end of the last line.

pub mod commands;

use crate::property::identity::{Identity, workspace_root};
use crate::report::wording::shortened;
use crate::{Failure, Outcome, Warning};
use commands::{Location, annotation, fence, is_running_there};
use gainsay_engine::trace::Place;

/// Of the values, and of the message, so that both fit in an annotation.
const LONGEST_PART: usize = 1_500;

/// `text`, with commands turned off around it if the runner would find one in it.
pub(crate) fn inert(text: String) -> String {
    match fence(&text) {
        Some([before, after]) => format!("\n{before}\n{text}\n{after}\n"),
        None => text,
    }
}

pub(crate) fn error(outcome: &Outcome, failure: &Failure) -> Option<String> {
    (is_running_there() && outcome.style.annotations).then(|| {
        let values = failure.values().join("\n");
        let title = format!("Property `{}` failed", outcome.title);
        let text = format!(
            "{}\n\n{}",
            shortened(&values, LONGEST_PART),
            shortened(&failure.message, LONGEST_PART)
        );
        command("error", &outcome.place, failure.place.as_ref(), &title, text.trim_start())
    })
}

/// For a failure that is taking the process down, and so has no outcome.
pub(crate) fn abort(identity: &Identity, place: Option<&Place>, message: &str) -> Option<String> {
    is_running_there().then(|| {
        let title = format!("Property `{}` aborted", identity.title());
        command("error", &identity.site.into(), place, &title, &shortened(message, LONGEST_PART))
    })
}

pub(crate) fn warning(outcome: &Outcome, warning: &Warning) -> Option<String> {
    (is_running_there() && outcome.style.annotations).then(|| {
        let title = format!("gainsay: {}", warning.check.map_or("warning", |check| check.name()));
        let text = shortened(&warning.text, LONGEST_PART);
        command("warning", &outcome.place, warning.place.as_ref(), &title, &text)
    })
}

/// It is put on the property itself if `place` is outside the repository, as in a dependency.
fn command(
    level: &str,
    own_place: &Place,
    place: Option<&Place>,
    title: &str,
    text: &str,
) -> String {
    let located = |place: &Place| {
        Location::new(workspace_root(), &place.file, place.line, Some(place.column))
    };
    let location = place.and_then(located).or_else(|| located(own_place));
    format!("\n{}\n", annotation(level, location, title, text))
}

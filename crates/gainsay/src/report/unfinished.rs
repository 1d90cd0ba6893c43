//! Shows a value that was never made, since its generator panicked, by what had been drawn for it.

use super::transcript::{Entry, EntryKind, Transcript};
use gainsay_engine::trace::SpanKind;
use gainsay_engine::{Choice, Trace};

/// Puts a line for a value that is about to be drawn in the transcript, and returns its position.
/// The line stays there if the generator panics or crashes.
pub(crate) fn begin(transcript: &Transcript, kind: EntryKind, drawn: usize) -> usize {
    let (position, entry) = (transcript.len(), Entry::new(kind, "<not made>".to_owned(), None));
    transcript.push(Entry { unfinished_since: Some(drawn), ..entry });
    position
}

/// Takes that line out again, and keeps any notes that the generator has made.
pub(crate) fn end(transcript: &Transcript, position: usize) {
    transcript.split_off(position).into_iter().skip(1).for_each(|entry| transcript.push(entry));
}

/// Adds to each line that was left what `trace` has of its value.
pub(crate) fn describe(entries: &mut [Entry], trace: &Trace) {
    for entry in entries {
        let Some(start) = entry.unfinished_since else { continue };
        let is_its_draw = |&span: &usize| {
            let span = trace.span(span);
            span.kind == SpanKind::Draw && span.choices.start == start && !span.choices.is_empty()
        };
        if let Some(span) = (0..trace.span(0).next).find(is_its_draw) {
            entry.text = format!("<not made: its generator had drawn {}>", text_of(trace, span));
        }
    }
}

/// The choices of a span, grouped as a list, a text or a tuple.
fn text_of(trace: &Trace, span: usize) -> String {
    let is_list = trace.span(span).kind == SpanKind::List;
    let choices = trace.span(span).choices;
    // A list begins with its length.
    let mut at = choices.start + usize::from(is_list);
    let character = |at| match trace.choice(at) {
        Choice::Char(character) if trace.span(trace.span_of(at)).parent == span => Some(character),
        _ => None,
    };
    if is_list
        && at < choices.end
        && let Some(text) = (at..choices.end).map(character).collect::<Option<String>>()
    {
        return format!("{text:?}");
    }
    let mut children = trace.children(span).filter(|&child| !trace.span(child).choices.is_empty());
    let (mut parts, mut child) = (Vec::new(), children.next());
    while at < choices.end {
        if let Some(next) = child.filter(|&next| trace.span(next).choices.start == at) {
            parts.push(text_of(trace, next));
            (at, child) = (trace.span(next).choices.end, children.next());
        } else {
            parts.push(format!("{:?}", trace.choice(at)));
            at += 1;
        }
    }
    match parts.len() {
        _ if is_list => format!("[{}]", parts.join(", ")),
        1 => parts.concat(),
        _ => format!("({})", parts.join(", ")),
    }
}

//! Copies a case to a safe place while it is drawn, so that it is known even if the process dies.

use super::naming::{self, WireNaming};
use super::structure::{Mark, SpanStart, Structure};
use crate::codec::{self, DecodeError, WireChoice};
use crate::domain::Domain;
use crate::record::RecordTree;
use crate::tape::Label;
use crate::trace::{Place, SpanKind, TraceBuilder, intern};
use crate::vecs::ToVec;
use crate::{Choice, ChoiceBuffer, Choices, Site, Trace};

/// Hears what one tape records: the main sequence of a case, or one of its streams.
pub trait Journal: Send + Sync {
    /// Takes in what has changed since the last call.
    fn write(&mut self, update: Update<'_>);

    /// Whether it wants an update after each choice, and not only before test code runs.
    fn is_eager(&self) -> bool {
        false
    }

    /// The journal for a stream, which was opened after `opened_at` choices of the main sequence.
    fn for_stream(&self, name: &str, opened_at: usize) -> Box<dyn Journal>;

    /// Forgets this stream, since the choices that opened it have been taken back.
    fn erase(&mut self) {}
}

/// How many items of each kind a journal already has.
#[derive(Debug, Default)]
pub(super) struct Written {
    pub(super) choices: usize,
    pub(super) marks: usize,
    pub(super) domains: usize,
    pub(super) names: usize,
}

/// What has changed on one tape.
#[derive(Debug)]
pub struct Update<'a> {
    pub(super) choices: &'a ChoiceBuffer,
    pub(super) structure: &'a Structure,
    pub(super) written: &'a mut Written,
}

/// How many items of a list stay, and what follows them.
type Tail<T> = (usize, Vec<T>);

/// Which kind of mark it is, the position of its origin, and two numbers that depend on the kind.
type WireMark = (u8, usize, u32, u32);

/// The type of a span, and the place of its draw.
type SpanOrigin = (String, Option<Place>);

type WireUpdate =
    (Vec<SpanOrigin>, Tail<Domain>, Tail<WireMark>, Tail<WireChoice>, Tail<WireNaming>);

const SPAN_KINDS: [SpanKind; 4] = [SpanKind::Draw, SpanKind::Node, SpanKind::List, SpanKind::Step];

impl Update<'_> {
    /// Brings a copy of the choices up to date.
    #[inline(always)]
    pub fn apply_to(self, copy: &mut ChoiceBuffer) {
        copy.follow(self.choices, self.written.choices);
    }

    /// The change to the choices and their structure, for [`JournalReader::read`].
    pub fn encode(self) -> Vec<u8> {
        let (Structure { marks, domains, names }, written) = (self.structure, self.written);
        let mut origins = Vec::new();
        let mut number =
            |&(label, site): &(Label, Option<Site>)| intern(&mut origins, (label(), site)) as usize;
        let to_wire = |mark: &Mark| match *mark {
            Mark::Open(SpanStart { kind, ref origin, anchor }) => {
                let kind = SPAN_KINDS.iter().position(|&known| known == kind).unwrap_or(0);
                (0, number(origin), kind as u32, anchor)
            }
            Mark::Close => (1, 0, 0, 0),
            Mark::Choice { domain } => (2, 0, domain, 0),
            Mark::Elements { domain, ref origin, count } => (3, number(origin), domain, count),
        };
        let new_marks = marks[written.marks..].map_to_vec(to_wire);
        let update: WireUpdate = (
            origins.map_to_vec(|(label, site)| (label.into(), site.map(Into::into))),
            (written.domains, domains[written.domains..].to_vec()),
            (written.marks, new_marks),
            (written.choices, codec::to_wire(&self.choices.since(written.choices))),
            (written.names, names[written.names..].map_to_vec(naming::to_wire)),
        );
        (written.marks, written.domains, written.names) = (marks.len(), domains.len(), names.len());
        codec::to_bytes(&update)
    }
}

/// Puts a case together from encoded [updates](Update::encode), however early they end.
#[derive(Debug, Default)]
pub struct JournalReader {
    origins: Vec<SpanOrigin>,
    main: TapeCopy,
    /// Each with its name and where it was opened.
    streams: Vec<(String, usize, TapeCopy)>,
}

#[derive(Debug, Default)]
struct TapeCopy {
    choices: Vec<Choice>,
    structure: Structure<usize>,
}

fn replace_tail<T>(list: &mut Vec<T>, kept: usize, mut more: Vec<T>) {
    list.truncate(kept);
    list.append(&mut more);
}

/// Whether the stream `outer` opened the stream `name`, or one that did.
fn is_inside(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
}

impl JournalReader {
    /// Takes in an update of the main sequence, or of the stream with this name and opening.
    pub fn read(
        &mut self,
        stream: Option<(String, usize)>,
        update: &[u8],
    ) -> Result<(), DecodeError> {
        let (origins, domains, marks, choices, names): WireUpdate = codec::from_bytes(update)?;
        let numbers = origins.map_to_vec(|origin| intern(&mut self.origins, origin) as usize);
        let from_wire = |(tag, origin, first, second): WireMark| match tag {
            0 => {
                let (kind, origin) = (SPAN_KINDS[first as usize], numbers[origin]);
                Mark::Open(SpanStart { kind, origin, anchor: second })
            }
            1 => Mark::Close,
            2 => Mark::Choice { domain: first },
            _ => Mark::Elements { domain: first, origin: numbers[origin], count: second },
        };
        let sequence = match stream {
            None => &mut self.main,
            Some((name, opened_at)) => self.stream(name, opened_at),
        };
        replace_tail(&mut sequence.structure.domains, domains.0, domains.1);
        replace_tail(&mut sequence.structure.marks, marks.0, marks.1.map_to_vec(from_wire));
        replace_tail(&mut sequence.structure.names, names.0, names.1.map_to_vec(naming::from_wire));
        replace_tail(&mut sequence.choices, choices.0, codec::from_wire(choices.1)?);
        Ok(())
    }

    /// Forgets a stream, and those that it opened.
    pub fn erase(&mut self, name: &str) {
        self.streams.retain(|(known, ..)| known != name && !is_inside(known, name));
    }

    /// Streams stand in the order of a tape's own, so that a case has one token in any process.
    fn stream(&mut self, name: String, opened_at: usize) -> &mut TapeCopy {
        let index = match self.streams.iter().position(|known| known.0 == name) {
            Some(index) => index,
            None => {
                let outer = self.streams.iter().rfind(|known| is_inside(&name, &known.0));
                let last_of_outer = outer.and_then(|(outer, ..)| {
                    self.streams
                        .iter()
                        .rposition(|(known, ..)| known == outer || is_inside(known, outer))
                });
                let index = last_of_outer.map_or(self.streams.len(), |last| last + 1);
                self.streams.insert(index, (name, opened_at, TapeCopy::default()));
                index
            }
        };
        &mut self.streams[index].2
    }

    /// The choices so far.
    pub fn choices(&self) -> Choices {
        let streams =
            self.streams.iter().map_to_vec(|(name, _, it)| (name.clone(), it.choices.clone()));
        Choices { main: self.main.choices.clone(), streams }
    }

    /// The case so far with its names, if it kept them.
    pub fn record_tree(&self) -> RecordTree {
        let origin = |&number: &usize| (self.origins[number].0.as_str(), Some(number));
        let group = |it: &TapeCopy| it.structure.group(&it.choices, origin);
        let streams =
            self.streams.iter().map_to_vec(|(name, _, sequence)| (name.as_str(), group(sequence)));
        RecordTree::new(group(&self.main), streams)
    }

    /// The case so far in full, if it was traced.
    pub fn trace(&self) -> Trace {
        let name = |&number: &usize| {
            (self.origins[number].0.clone().into(), self.origins[number].1.clone())
        };
        let mut builder = TraceBuilder::default();
        self.main.structure.describe(&self.main.choices, name, &mut builder);
        for (stream, opened_at, sequence) in &self.streams {
            builder.start_stream(stream.clone(), *opened_at);
            sequence.structure.describe(&sequence.choices, name, &mut builder);
        }
        builder.finish()
    }
}

//! The pages of a journal, and the case that they add up to.

use crate::codec::{self, DecodeError, WireChoice};
use crate::domain::{CharSet, Domain, FloatRange, IntRange};
use crate::trace::{Place, SpanKind, TraceBuilder};
use crate::{Choice, Choices, Trace};

pub(super) const OPEN: u8 = 0;
pub(super) const CLOSE: u8 = 1;
pub(super) const CHOICE: u8 = 2;
pub(super) const RUN: u8 = 3;

/// In the place of where a stream was opened: it went with the choices that opened it.
pub(super) const FORGOTTEN: usize = usize::MAX - 1;

/// What it is, its label, its domain or kind of span, and its count or anchor.
pub(super) type WireMark = (u8, usize, usize, usize);
pub(super) type WireLabel = (String, Option<Place>);
type WireDomain = (u8, Vec<u128>);

/// How many items of a list stay, and what follows them.
type Update<T> = (usize, Vec<T>);

/// What is new in the main sequence or in a stream.
pub(super) type Page = (
    Option<(String, usize)>,
    Update<WireLabel>,
    Update<WireDomain>,
    Update<WireMark>,
    Update<WireChoice>,
);

pub(super) fn of_domain(domain: &Domain) -> WireDomain {
    let bounds = |range: &IntRange| vec![range.min, range.max, range.zero];
    match domain {
        Domain::Bool => (0, Vec::new()),
        Domain::Int(range) => (1, bounds(range)),
        Domain::Length(range) => (2, bounds(range)),
        Domain::Pick(range) => (3, bounds(range)),
        &Domain::Float(FloatRange { min, max, nan, subnormals, single }) => {
            let (min, max) = (min.to_bits().into(), max.to_bits().into());
            (4, vec![min, max, nan.into(), subnormals.into(), single.into()])
        }
        Domain::Char(set) => {
            (5, set.ranges().iter().flat_map(|&(low, high)| [low.into(), high.into()]).collect())
        }
    }
}

fn to_domain((kind, numbers): WireDomain) -> Option<Domain> {
    let character = |code: u128| char::from_u32(code as u32);
    Some(match (kind, &numbers[..]) {
        (0, []) => Domain::Bool,
        (1, &[min, max, zero]) => Domain::Int(IntRange { min, max, zero }),
        (2, &[min, max, zero]) => Domain::Length(IntRange { min, max, zero }),
        (3, &[min, max, zero]) => Domain::Pick(IntRange { min, max, zero }),
        (4, &[min, max, nan, subnormals, single]) => Domain::Float(FloatRange {
            min: f64::from_bits(min as u64),
            max: f64::from_bits(max as u64),
            nan: nan == 1,
            subnormals: subnormals == 1,
            single: single == 1,
        }),
        (5, ends) => {
            let ranges = ends.chunks_exact(2);
            Domain::Char(CharSet::new(
                ranges.filter_map(|ends| character(ends[0]).zip(character(ends[1]))),
            )?)
        }
        _ => return None,
    })
}

const SPAN_KINDS: [SpanKind; 6] = [
    SpanKind::Main,
    SpanKind::Stream,
    SpanKind::Draw,
    SpanKind::Node,
    SpanKind::List,
    SpanKind::Step,
];

/// The main sequence or a stream, as far as its pages tell.
#[derive(Debug, Default)]
struct Sequence {
    labels: Vec<WireLabel>,
    domains: Vec<Domain>,
    marks: Vec<WireMark>,
    choices: Vec<Choice>,
}

/// Puts a case together from the pages of its [journal](crate::Tape::begin_journal), however early
/// they end.
#[derive(Debug, Default)]
pub struct JournalReader {
    main: Sequence,
    streams: Vec<((String, usize), Sequence)>,
}

fn update<T>(list: &mut Vec<T>, kept: usize, more: impl IntoIterator<Item = T>) {
    list.truncate(kept);
    list.extend(more);
}

/// Whether the stream `outer` opened the stream `name`, or one that did.
fn is_inside(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
}

impl JournalReader {
    /// Takes in the next page.
    pub fn read(&mut self, page: &[u8]) -> Result<(), DecodeError> {
        let (stream, labels, domains, marks, choices): Page = codec::from_bytes(page)?;
        let sequence = match stream {
            None => &mut self.main,
            Some((name, FORGOTTEN)) => {
                self.streams.retain(|((known, _), _)| *known != name && !is_inside(known, &name));
                return Ok(());
            }
            Some(stream) => self.stream(stream),
        };
        let new_domains: Option<Vec<_>> = domains.1.into_iter().map(to_domain).collect();
        update(&mut sequence.labels, labels.0, labels.1);
        update(&mut sequence.domains, domains.0, new_domains.ok_or(DecodeError::Damaged)?);
        update(&mut sequence.marks, marks.0, marks.1);
        update(&mut sequence.choices, choices.0, codec::from_wire(choices.1)?);
        Ok(())
    }

    /// Streams stand in the order of a tape's own, so that a case has one token in any process.
    fn stream(&mut self, stream: (String, usize)) -> &mut Sequence {
        let names = || self.streams.iter().map(|((name, _), _)| name);
        let index = match names().position(|known| *known == stream.0) {
            Some(index) => index,
            None => {
                let outer = names().rfind(|known| is_inside(&stream.0, known));
                let last_of_outer = outer.and_then(|outer| {
                    names().rposition(|known| known == outer || is_inside(known, outer))
                });
                let index = last_of_outer.map_or(self.streams.len(), |last| last + 1);
                self.streams.insert(index, (stream, Sequence::default()));
                index
            }
        };
        &mut self.streams[index].1
    }

    /// The choices so far.
    pub fn choices(&self) -> Choices {
        let streams = self.streams.iter();
        let streams = streams.map(|((name, _), stream)| (name.clone(), stream.choices.clone()));
        Choices { main: self.main.choices.clone(), streams: streams.collect() }
    }

    /// The case so far in full, if it was traced.
    pub fn trace(&self) -> Trace {
        let mut builder = TraceBuilder::default();
        self.main.describe(&mut builder);
        for ((name, opened_at), stream) in &self.streams {
            builder.start_stream(name.clone(), *opened_at);
            stream.describe(&mut builder);
        }
        builder.finish()
    }
}

impl Sequence {
    fn describe(&self, builder: &mut TraceBuilder) {
        let mut choices = self.choices.iter();
        let open = |builder: &mut TraceBuilder, kind, label: usize, anchor| {
            let (name, place) = self.labels[label].clone();
            builder.open(kind, name.into(), place, anchor);
        };
        for &(what, label, index, number) in &self.marks {
            match what {
                OPEN => open(builder, SPAN_KINDS[index], label, number),
                CLOSE => builder.close(),
                CHOICE => {
                    if let Some(&choice) = choices.next() {
                        builder.choice(choice, &self.domains[index]);
                    }
                }
                _ => {
                    for &choice in choices.by_ref().take(number) {
                        open(builder, SpanKind::Draw, label, 0);
                        builder.choice(choice, &self.domains[index]);
                        builder.close();
                    }
                }
            }
        }
    }
}

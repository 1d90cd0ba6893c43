//! A case in full: its choices, their domains and the tree of spans around them.

mod builder;

pub(crate) use builder::{TraceBuilder, intern};

use crate::domain::Domain;
use crate::vecs::{ToVec, sort_by};
use crate::{Alignment, Choice, Choices, Int, Item, Script, Site};
use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};
use std::fmt;
use std::ops::Range;

/// What a span stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanKind {
    /// The main sequence. It is span 0.
    Main,
    /// A named stream.
    Stream,
    /// One drawn value.
    Draw,
    /// A node of a tree.
    Node,
    /// A length, then one span for each element.
    List,
    /// An element of a list that has test code between its draws.
    Step,
}

/// A place in source code, which may have come from another process.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file, as the compiler named it.
    pub file: Cow<'static, str>,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

impl From<Site> for Place {
    fn from(site: Site) -> Place {
        Place { file: site.file().into(), line: site.line(), column: site.column() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Choices that belong together. Spans are numbered in the order in which they open.
#[derive(Clone, Debug)]
pub struct Span {
    /// What it stands for.
    pub kind: SpanKind,
    /// Equal for spans of the same type.
    pub label: usize,
    /// Equal for draws made at the same place in the code.
    pub site: Option<usize>,
    /// The span around it. An outermost span is its own parent.
    pub parent: usize,
    /// The first span after it that is not inside it.
    pub next: usize,
    /// Its items in the script of the case, `Open` and `Close` included.
    pub items: Range<usize>,
    /// Its choices.
    pub choices: Range<usize>,
    /// In a stream, how many choices the main sequence had when this span opened.
    pub anchor: usize,
}

/// A [`Span`] in less than half the space, since a long list has one for each element.
#[derive(Clone, Debug)]
struct PackedSpan {
    kind: SpanKind,
    label: u32,
    /// [`NO_SITE`] if it has none.
    site: u32,
    parent: u32,
    next: u32,
    items: Range<u32>,
    choices: Range<u32>,
    anchor: u32,
}

const NO_SITE: u32 = u32::MAX;

/// Where a choice sits, and what it may be.
#[derive(Clone, Copy, Debug)]
struct ChoiceInfo {
    span: u32,
    item: u32,
    domain: u32,
}

/// An [`Item`] without its value.
#[derive(Clone, Copy, Debug)]
enum ItemKind {
    Choice,
    Open,
    Close,
}

/// A case in full. Its choices are numbered from 0: those of the main sequence, then those of each
/// stream.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    choices: Vec<Choice>,
    /// One for each choice.
    infos: Vec<ChoiceInfo>,
    spans: Vec<PackedSpan>,
    items: Vec<ItemKind>,
    pub(crate) streams: Vec<String>,
    domains: Vec<Domain>,
    labels: Vec<Cow<'static, str>>,
    sites: Vec<Place>,
}

/// Spans that follow one another, without those inside them.
#[derive(Clone, Debug)]
pub struct Siblings<'a> {
    trace: &'a Trace,
    spans: Range<usize>,
}

impl Iterator for Siblings<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let span = self.spans.next()?;
        self.spans.start = self.trace.spans[span].next as usize;
        Some(span)
    }
}

/// A replacement for some items in the script of a trace.
pub type Edit = (Range<usize>, Vec<Item>);

impl Trace {
    /// How many choices there are.
    pub fn len(&self) -> usize {
        self.choices.len()
    }

    /// Whether there is no choice.
    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }

    /// The value of choice number `at`.
    pub fn choice(&self, at: usize) -> Choice {
        self.choices[at]
    }

    /// The value of choice number `at`, if there are that many.
    pub fn get(&self, at: usize) -> Option<Choice> {
        self.choices.get(at).copied()
    }

    /// The values of these choices.
    pub(crate) fn slice(&self, choices: Range<usize>) -> &[Choice] {
        &self.choices[choices]
    }

    /// What choice number `at` may be.
    pub fn domain(&self, at: usize) -> &Domain {
        &self.domains[self.infos[at].domain as usize]
    }

    /// How far choice number `at` is from its simplest value.
    pub fn rank(&self, at: usize) -> u128 {
        self.domain(at).rank(self.choices[at])
    }

    /// Whether choice number `at` has its simplest value.
    pub fn is_simplest(&self, at: usize) -> bool {
        self.choices[at] == self.domain(at).simplest()
    }

    /// The span that choice number `at` is directly in.
    pub fn span_of(&self, at: usize) -> usize {
        self.infos[at].span as usize
    }

    /// The position of choice number `at` among the items of the script.
    pub(crate) fn item_of(&self, at: usize) -> usize {
        self.infos[at].item as usize
    }

    /// The value of that item of the script, if it is the length of a list.
    pub(crate) fn length_at_item(&self, item: usize) -> Option<Int> {
        let at = self.infos.binary_search_by_key(&item, |info| info.item as usize).ok()?;
        matches!(self.domain(at), Domain::Length(_)).then(|| self.choices[at].as_int())
    }

    /// How many spans there are.
    pub fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// Span number `span`.
    #[inline]
    pub fn span(&self, span: usize) -> Span {
        let packed = &self.spans[span];
        Span {
            kind: packed.kind,
            label: packed.label as usize,
            site: if packed.site == NO_SITE { None } else { Some(packed.site as usize) },
            parent: packed.parent as usize,
            next: packed.next as usize,
            items: packed.items.start as usize..packed.items.end as usize,
            choices: packed.choices.start as usize..packed.choices.end as usize,
            anchor: packed.anchor as usize,
        }
    }

    /// All spans, in the order of their numbers.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        (0..self.spans.len()).map(|span| self.span(span))
    }

    /// The spans directly inside span number `span`.
    pub fn children(&self, span: usize) -> Siblings<'_> {
        Siblings { trace: self, spans: span + 1..self.spans[span].next as usize }
    }

    /// The spans around span number `span`, from the innermost to the outermost.
    pub(crate) fn spans_around(&self, mut span: usize) -> Vec<usize> {
        let mut around = Vec::new();
        while self.span(span).parent != span {
            span = self.span(span).parent;
            around.push(span);
        }
        around
    }

    /// The label here of the type that has `label` in `other`. Each trace numbers its own.
    pub(crate) fn label_like(&self, other: &Trace, label: usize) -> Option<usize> {
        self.labels.iter().position(|name| *name == other.labels[label])
    }

    /// The span of each stream. They come after the main span.
    pub fn stream_spans(&self) -> Siblings<'_> {
        let after_main = self.spans.first().map_or(0, |main| main.next as usize);
        Siblings { trace: self, spans: after_main..self.spans.len() }
    }

    /// Where the outermost draw that made choice number `at` is.
    pub fn place_of(&self, at: usize) -> Option<&Place> {
        let (mut span, mut site) = (self.infos.get(at)?.span as usize, None);
        while self.span(span).parent != span {
            site = self.span(span).site.or(site);
            span = self.span(span).parent;
        }
        site.map(|site| &self.sites[site])
    }

    /// The choices alone.
    pub fn choices(&self) -> Choices {
        let choices_of = |span: usize| self.slice(self.span(span).choices).to_vec();
        let streams = self.streams.iter().zip(self.stream_spans());
        Choices {
            main: if self.spans.is_empty() { Vec::new() } else { choices_of(0) },
            streams: streams.map_to_vec(|(name, span)| (name.clone(), choices_of(span))),
        }
    }

    /// A script of this case with `edits` made. Of two that overlap, the outer one counts.
    pub fn script(&self, mut edits: Vec<Edit>) -> Script {
        let key = |(range, _): &Edit| (range.start, !range.is_empty(), Reverse(range.end));
        sort_by(&mut edits, &|a, b| key(a).cmp(&key(b)));
        let mut items = Vec::with_capacity(self.items.len());
        let mut done = 0;
        for (range, replacement) in edits {
            if range.start >= done {
                self.append_items(done..range.start, &mut items);
                items.extend_from_slice(&replacement);
                done = range.end;
            }
        }
        self.append_items(done..self.items.len(), &mut items);
        Script { items, streams: self.streams.clone(), alignment: Alignment::Spans }
    }

    /// The edit that gives choice number `at` another value.
    pub fn set(&self, at: usize, choice: Choice) -> Edit {
        let item = self.item_of(at);
        (item..item + 1, vec![Item::Choice(choice)])
    }

    /// The edit that leaves everything in `span` to the gaps.
    pub fn clear(&self, span: usize) -> Edit {
        (self.span(span).items, vec![Item::Open, Item::Close])
    }

    /// The edit that puts a copy of the span `from` in the place of the span `to`.
    pub fn copy(&self, from: usize, to: usize) -> Edit {
        (self.span(to).items, self.items_of(from))
    }

    /// The script of one span.
    pub(crate) fn items_of(&self, span: usize) -> Vec<Item> {
        self.items(self.span(span).items)
    }

    /// A part of the script of this case.
    pub(crate) fn items(&self, range: Range<usize>) -> Vec<Item> {
        let mut items = Vec::with_capacity(range.len());
        self.append_items(range, &mut items);
        items
    }

    fn append_items(&self, range: Range<usize>, items: &mut Vec<Item>) {
        let mut at = self.infos.partition_point(|info| (info.item as usize) < range.start);
        items.extend(self.items[range].iter().map(|kind| match kind {
            ItemKind::Open => Item::Open,
            ItemKind::Close => Item::Close,
            ItemKind::Choice => {
                at += 1;
                Item::Choice(self.choices[at - 1])
            }
        }));
    }

    /// The order that shrinking follows: fewer choices, then smaller ones from the left.
    ///
    /// In streams what counts first is how many choices are not the simplest, since those are the
    /// faults of a test double and the context switches of a schedule.
    pub fn compare(&self, other: &Trace) -> Ordering {
        let main = |trace: &Trace| trace.span(0).choices.end;
        let unusual =
            |trace: &Trace| (main(trace)..trace.len()).filter(|&at| !trace.is_simplest(at)).count();
        let by_rank = |mut choices: Range<usize>| {
            let differs = |&at: &usize| {
                self.choices[at] != other.choices[at] && self.rank(at) != other.rank(at)
            };
            choices.find(differs).map_or(Ordering::Equal, |at| self.rank(at).cmp(&other.rank(at)))
        };
        (main(self).cmp(&main(other)))
            .then_with(|| unusual(self).cmp(&unusual(other)))
            .then_with(|| by_rank(0..main(self)))
            .then_with(|| self.len().cmp(&other.len()))
            .then_with(|| by_rank(main(self)..self.len()))
    }
}

//! A pattern as a tree of draws.

use super::assertions;
use gainsay_engine::domain::CharSet;
use gainsay_engine::tape::Label;
use gainsay_engine::vecs::ToVec;
use gainsay_engine::{MAX_CHOICES, Site, Tape};
use regex_syntax::hir::{Class, Hir, HirKind, Look};

/// What the span of a repeated or alternative part is called.
const PART: Label = || "part of a pattern";

pub(super) enum Node {
    Literal(Box<[u8]>),
    Class(CharSet, Encoding),
    Assertion(Look),
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Repetition { part: Box<Node>, min: usize, max: usize },
}

/// How a drawn character becomes bytes.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    /// The code point is the byte, so that bytes too shrink toward `a`.
    Byte,
}

/// A text that matches if its assertions hold.
pub(super) struct Draft {
    pub(super) bytes: Vec<u8>,
    assertions: Vec<(usize, Look)>,
}

impl Draft {
    pub(super) const EMPTY: Draft = Draft { bytes: Vec::new(), assertions: Vec::new() };

    pub(super) fn holds(&self) -> bool {
        self.assertions.iter().all(|&(offset, look)| {
            let (before, after) = self.bytes.split_at(offset);
            assertions::holds(look, before, after)
        })
    }

    fn push(&mut self, text: &str, encoding: Encoding) {
        match encoding {
            Encoding::Utf8 => self.bytes.extend_from_slice(text.as_bytes()),
            Encoding::Byte => text.chars().for_each(|unit| self.bytes.push(unit as u8)),
        }
    }
}

impl Node {
    /// `None` if it matches nothing, as an empty class does.
    pub(super) fn of(hir: &Hir) -> Option<Node> {
        Some(match hir.kind() {
            HirKind::Empty => Node::Sequence(Vec::new()),
            HirKind::Literal(literal) => Node::Literal(literal.0.clone()),
            HirKind::Class(Class::Unicode(class)) => {
                let ranges = class.iter().map_to_vec(|range| (range.start(), range.end()));
                Node::Class(CharSet::new(ranges)?, Encoding::Utf8)
            }
            HirKind::Class(Class::Bytes(class)) => {
                let ranges =
                    class.iter().map_to_vec(|range| (range.start().into(), range.end().into()));
                Node::Class(CharSet::new(ranges)?, Encoding::Byte)
            }
            HirKind::Look(look) => Node::Assertion(*look),
            HirKind::Capture(capture) => Node::of(&capture.sub)?,
            HirKind::Concat(parts) => Node::Sequence(parts.try_map_to_vec(Node::of)?),
            HirKind::Alternation(parts) => {
                let parts = parts.filter_map_to_vec(Node::of);
                (!parts.is_empty()).then_some(Node::Alternatives(parts))?
            }
            HirKind::Repetition(repetition) => match Node::of(&repetition.sub) {
                Some(part) => Node::Repetition {
                    part: Box::new(part),
                    min: repetition.min as usize,
                    max: repetition.max.map_or(usize::MAX, |max| max as usize),
                },
                None => (repetition.min == 0).then_some(Node::Sequence(Vec::new()))?,
            },
        })
    }

    /// How many bytes and choices its smallest match takes, at the least.
    pub(super) fn least_size(&self) -> usize {
        match self {
            Node::Literal(bytes) => bytes.len(),
            Node::Class(..) | Node::Assertion(_) => 1,
            Node::Sequence(parts) => total(parts, Node::least_size),
            Node::Alternatives(parts) => least(parts, Node::least_size),
            Node::Repetition { part, min, .. } => part.least_size().max(1).saturating_mul(*min),
        }
    }

    /// Whether it, or an alternative or optional part of it, can never fit in a case.
    pub(super) fn has_too_large_a_part(&self) -> bool {
        self.least_choices() > MAX_CHOICES
            || match self {
                Node::Sequence(parts) | Node::Alternatives(parts) => {
                    parts.iter().any(Node::has_too_large_a_part)
                }
                Node::Repetition { part, min, .. } => {
                    *min > MAX_CHOICES || part.has_too_large_a_part()
                }
                _ => false,
            }
    }

    fn least_choices(&self) -> usize {
        match self {
            Node::Literal(_) | Node::Assertion(_) => 0,
            Node::Class(..) => 1,
            Node::Sequence(parts) => total(parts, Node::least_choices),
            Node::Alternatives(parts) => least(parts, Node::least_choices).saturating_add(1),
            Node::Repetition { part, min, .. } => {
                part.least_choices().saturating_mul(*min).saturating_add(1)
            }
        }
    }

    pub(super) fn draw(&self, tape: &mut Tape, site: Site, draft: &mut Draft) {
        match self {
            Node::Literal(bytes) => draft.bytes.extend_from_slice(bytes),
            Node::Class(set, encoding) => {
                tape.enter(std::any::type_name::<char>, site);
                draft.push(tape.character(set).encode_utf8(&mut [0; 4]), *encoding);
                tape.leave();
            }
            Node::Assertion(look) => draft.assertions.push((draft.bytes.len(), *look)),
            Node::Sequence(parts) => {
                for part in parts {
                    part.draw(tape, site, draft);
                }
            }
            Node::Alternatives(parts) => {
                tape.enter(PART, site);
                parts[tape.pick(parts.len(), 0)].draw_part(tape, site, draft);
                tape.leave();
            }
            Node::Repetition { part, min, max } => {
                if let Node::Class(set, encoding) = &**part {
                    return draft.push(&tape.text(set, *min, *max), *encoding);
                }
                let list = tape.open_list(PART, *min, *max);
                let count = list.len;
                for _ in 0..count {
                    part.draw_part(tape, site, draft);
                }
                tape.close_list(list, count);
            }
        }
    }

    fn draw_part(&self, tape: &mut Tape, site: Site, draft: &mut Draft) {
        tape.enter(PART, site);
        self.draw(tape, site, draft);
        tape.leave();
    }
}

fn total(parts: &[Node], measure: fn(&Node) -> usize) -> usize {
    parts.iter().fold(0, |total, part| total.saturating_add(measure(part)))
}

fn least(parts: &[Node], measure: fn(&Node) -> usize) -> usize {
    parts.iter().fold(usize::MAX, |least, part| least.min(measure(part)))
}

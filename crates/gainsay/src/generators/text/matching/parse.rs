//! Finds the choices from which a pattern makes a given text.
//!
//! It is a backtracking match that keeps its own stack, so a long text cannot overflow the thread's.
//! It never tries the same rest of the pattern twice at one offset, so its time is in step with the
//! length of the text.

use super::assertions;
use super::node::{Encoding, Node};
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use gainsay_engine::Choice;
use gainsay_engine::tape::MAX_DRAWS;
use std::collections::{HashMap, HashSet};

/// What is left to match, as a position in [`Parser::rests`]. `None` is the end of the pattern.
type Rest = Option<usize>;

/// A node, how many of its parts or repetitions have been matched, and what follows it.
type Frame<'a> = (&'a Node, usize, Rest);

/// A decision on the way to a match.
#[derive(Clone, Copy)]
enum Event {
    Choice(Choice),
    /// A repetition begins, repeats its part once more, and ends.
    Begin,
    Repeat,
    End,
}

/// A way to go on that has not been tried yet.
struct Attempt {
    rest: Rest,
    offset: usize,
    /// How many events lead to it, and the one that it adds.
    events: usize,
    event: Option<Event>,
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a [u8],
    rests: Vec<Frame<'a>>,
    positions: HashMap<(*const Node, usize, Rest), usize>,
    /// The last is tried first.
    attempts: Vec<Attempt>,
    tried: HashSet<(usize, usize)>,
    events: Vec<Event>,
}

pub(super) fn undraw(root: &Node, text: &[u8], sink: &mut Sink) -> Inverted {
    let mut parser = Parser { text, ..Parser::default() };
    let (whole, mut furthest) = (parser.rest((root, 0, None)), 0);
    parser.plan(whole, 0, None);
    while let Some(Attempt { rest, offset, events, event }) = parser.attempts.pop() {
        parser.events.truncate(events);
        parser.events.extend(event);
        furthest = furthest.max(offset);
        match rest {
            None if offset == text.len() => {
                choices(&parser.events).into_iter().for_each(|choice| sink.push(choice));
                return Ok(());
            }
            Some(_) if parser.tried.len() > MAX_DRAWS => return Err(CannotMake::too_large()),
            Some(rest) => parser.step(rest, offset),
            None => {}
        }
    }
    Err(CannotMake::new(if furthest == text.len() {
        "it ends before its pattern does".to_owned()
    } else {
        format!("it does not match its pattern from byte {furthest} on")
    }))
}

impl<'a> Parser<'a> {
    fn rest(&mut self, frame @ (node, done, after): Frame<'a>) -> Rest {
        let position = *self.positions.entry((node, done, after)).or_insert(self.rests.len());
        if position == self.rests.len() {
            self.rests.push(frame);
        }
        Some(position)
    }

    fn plan(&mut self, rest: Rest, offset: usize, event: Option<Event>) {
        self.attempts.push(Attempt { rest, offset, events: self.events.len(), event });
    }

    /// Plans each way in which `rest` can go on at `offset`.
    fn step(&mut self, rest: usize, offset: usize) {
        let ((node, done, after), (before, ahead)) = (self.rests[rest], self.text.split_at(offset));
        let has_several_ways = matches!(node, Node::Alternatives(_) | Node::Repetition { .. });
        if has_several_ways && !self.tried.insert((rest, offset)) {
            return;
        }
        match node {
            Node::Literal(bytes) if ahead.starts_with(bytes) => {
                self.plan(after, offset + bytes.len(), None);
            }
            Node::Assertion(look) if assertions::holds(*look, before, ahead) => {
                self.plan(after, offset, None);
            }
            Node::Literal(_) | Node::Assertion(_) => {}
            Node::Class(set, encoding) => {
                if let Some((unit, width)) = first(ahead, *encoding).filter(|it| set.contains(it.0))
                {
                    self.plan(after, offset + width, Some(Event::Choice(Choice::Char(unit))));
                }
            }
            Node::Sequence(parts) => {
                let next = parts.get(done).map_or(after, |part| {
                    let later = self.rest((node, done + 1, after));
                    self.rest((part, 0, later))
                });
                self.plan(next, offset, None);
            }
            Node::Alternatives(parts) => {
                for (index, part) in parts.iter().enumerate().rev() {
                    let next = self.rest((part, 0, after));
                    self.plan(next, offset, Some(Event::Choice(Choice::Int(index.into()))));
                }
            }
            Node::Repetition { part, min, max } => {
                if done == 0 {
                    self.events.push(Event::Begin);
                }
                if done >= *min {
                    self.plan(after, offset, Some(Event::End));
                }
                if done < *max {
                    // With no most, all counts from the least on are alike, except for the beginning.
                    let most_counted = if *max == usize::MAX { (*min).max(1) } else { *max };
                    let again = self.rest((node, most_counted.min(done + 1), after));
                    let next = self.rest((part, 0, again));
                    self.plan(next, offset, Some(Event::Repeat));
                }
            }
        }
    }
}

/// The character that `bytes` start with, and how many of them it takes.
fn first(bytes: &[u8], encoding: Encoding) -> Option<(char, usize)> {
    match encoding {
        Encoding::Byte => Some((char::from(*bytes.first()?), 1)),
        Encoding::Utf8 => {
            let start = &bytes[..bytes.len().min(assertions::WIDEST)];
            let unit = start.utf8_chunks().next()?.valid().chars().next()?;
            Some((unit, unit.len_utf8()))
        }
    }
}

/// A repetition has its count before its parts.
fn choices(events: &[Event]) -> Vec<Choice> {
    // For each open repetition, where its count goes and what that is so far.
    let (mut choices, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
    for event in events {
        match *event {
            Event::Choice(choice) => choices.push(choice),
            Event::Begin => {
                open.push((choices.len(), 0));
                choices.push(Choice::Bool(false));
            }
            Event::Repeat => open.last_mut().expect("a repetition has begun").1 += 1,
            Event::End => {
                let (position, count) = open.pop().expect("a repetition has begun");
                choices[position] = Choice::Int(count.into());
            }
        }
    }
    choices
}

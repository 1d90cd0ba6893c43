//! Named sequences of choices beside the main one.
//!
//! A test double, a generated function or a scheduler draws from its own stream, from any thread,
//! so what one of them draws never shifts what another gets.

use super::cursor::Cursor;
use super::{Input, Tape};
use crate::Choice;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A handle to a stream of one case.
#[derive(Clone, Debug)]
pub struct Stream(Arc<Mutex<Option<Tape>>>);

impl Stream {
    /// The stream's tape, or `None` once its case has ended.
    pub fn lock(&self) -> MutexGuard<'_, Option<Tape>> {
        // A generator that panics leaves the tape fit to be read.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The stream's name and choices, unless it has ended or is being drawn from.
    pub fn so_far(&self) -> Option<(String, Vec<Choice>)> {
        let guard = self.0.try_lock().ok()?;
        let tape = guard.as_ref()?;
        Some((tape.streams.own_name.clone()?, tape.choices().main))
    }
}

#[derive(Debug)]
pub(super) struct Named<T> {
    pub(super) name: String,
    /// How many choices the main sequence had when the stream was opened.
    pub(super) opened_at: usize,
    pub(super) tape: T,
}

#[derive(Debug, Default)]
pub(super) struct Streams {
    pub(super) in_use: bool,
    open: Vec<Named<Stream>>,
    pub(super) finished: Vec<Named<Tape>>,
    /// The name of this tape, if it is a stream itself.
    own_name: Option<String>,
    /// How far the main sequence has got. It ties each draw of a stream to the step that caused
    /// it, so that the shrinker can delete both together.
    main_position: Option<Arc<AtomicUsize>>,
}

impl Streams {
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        if self.in_use { self.open.len() } else { 0 }
    }

    #[inline(always)]
    pub(super) fn publish(&self, position: usize) {
        if let (Some(shared), None) = (&self.main_position, &self.own_name) {
            shared.store(position, Ordering::Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn anchor(&self) -> usize {
        match &self.main_position {
            Some(shared) => shared.load(Ordering::Relaxed),
            None => 0,
        }
    }

    /// Whether the case has a stream, so that [`Streams::anchor`] tells anything.
    pub(super) fn has_anchors(&self) -> bool {
        self.main_position.is_some()
    }

    pub(super) fn close_from(&mut self, count: usize) {
        for stream in self.open.drain(count..) {
            if let Some(Tape { journal: Some(journal), .. }) = stream.tape.lock().take() {
                journal.forget_stream(&stream.name);
            }
        }
    }
}

impl Tape {
    /// Opens a stream for the rest of this case. The second of one name is `name#2`, and so on.
    pub fn stream(&mut self, name: &str) -> Stream {
        let base = match &self.streams.own_name {
            Some(outer) => format!("{outer}/{name}"),
            None => name.to_owned(),
        };
        let is_twin = |other: &&Named<Stream>| {
            other
                .name
                .strip_prefix(&base)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
        };
        let name = match self.streams.open.iter().filter(is_twin).count() {
            0 => base,
            twins => format!("{base}#{}", twins + 1),
        };
        let is_main = self.streams.own_name.is_none();
        let input = match &mut self.input {
            Input::Fresh => Input::Fresh,
            Input::Bytes(reader) => Input::Bytes(reader.split_off(is_main)),
            Input::Script(cursor, gaps) => {
                let index = cursor.script.streams.iter().position(|known| *known == name);
                Input::Script(
                    Cursor::new(cursor.script.clone(), index.map(|index| index + 1)),
                    *gaps,
                )
            }
        };
        self.streams.in_use = true;
        let position = self.streams.main_position.get_or_insert_with(|| Arc::new(self.len.into()));
        let streams = Streams {
            own_name: Some(name.clone()),
            main_position: Some(position.clone()),
            ..Streams::default()
        };
        let sampler = self.sampler.for_stream(&name);
        let opened_at = if is_main { self.len } else { usize::MAX };
        let journal = self.journal.as_ref().map(|journal| journal.for_stream(&name, opened_at));
        let mut tape = Tape { input, streams, sampler, journal, ..Tape::default() };
        tape.set_plain(self.plain);
        tape.write_journal();
        let stream = Stream(Arc::new(Mutex::new(Some(tape))));
        self.streams.open.push(Named { name, opened_at, tape: stream.clone() });
        stream
    }

    /// Ties no draw of this stream to a step of the main sequence, so that it outlives the step.
    /// A function's result, for one, serves the calls of later steps too.
    pub fn untie(&mut self) {
        self.streams.main_position = None;
    }

    /// Whether the present case has opened a stream.
    pub(crate) fn has_streams(&self) -> bool {
        self.streams.in_use
    }

    pub(super) fn collect_streams(&mut self) {
        for Named { name, opened_at, tape } in std::mem::take(&mut self.streams.open) {
            let Some(mut tape) = tape.lock().take() else { continue };
            self.stop = self.stop.or(tape.finish());
            for count in std::mem::take(&mut tape.filters) {
                self.add_filter_count(count);
            }
            let inner = std::mem::take(&mut tape.streams.finished);
            self.streams.finished.push(Named { name, opened_at, tape });
            self.streams.finished.extend(inner);
        }
    }
}

//! Named sequences of choices beside the main one.
//!
//! A test double, a generated function or a scheduler draws from its own stream, from any thread,
//! so what one of them draws never shifts what another gets. Each stream is a tape of its own.

use super::Tape;
use crate::vecs::{ToVec, sort_by};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A handle to a stream of one case.
#[derive(Clone, Debug)]
pub struct Stream(Arc<Named<Mutex<Option<Tape>>>>);

impl Stream {
    /// The stream's tape, or `None` once its case has ended.
    pub fn lock(&self) -> MutexGuard<'_, Option<Tape>> {
        // A generator that panics leaves the tape fit to be read.
        self.0.tape.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The name that it is stored under.
    pub fn name(&self) -> &str {
        &self.0.name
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
    pub(super) is_in_use: bool,
    open: Vec<Stream>,
    /// For each name, how many open streams are called that, or that with `#` and more after it.
    namesakes: HashMap<String, usize>,
    pub(super) finished: Vec<Named<Tape>>,
    /// The name of this tape, if it is a stream itself.
    own_name: Option<String>,
    /// How far the main sequence has got. It anchors each draw of a stream to the step that caused
    /// it, so that the shrinker can delete both together.
    main_position: Option<Arc<AtomicUsize>>,
}

impl Streams {
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        if self.is_in_use { self.open.len() } else { 0 }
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

    /// Takes back all but the first `count` streams.
    pub(super) fn erase_from(&mut self, count: usize) {
        for stream in self.open.split_off(count) {
            for stem in stems(stream.name()) {
                *self.namesakes.entry(stem.to_owned()).or_default() -= 1;
            }
            if let Some(mut tape) = stream.lock().take() {
                tape.streams.erase_from(0);
                tape.recording.journal.iter_mut().for_each(|journal| journal.erase());
            }
        }
    }

    fn unused_name(&self, name: &str) -> String {
        let base = match &self.own_name {
            Some(outer) => format!("{outer}/{name}"),
            None => name.to_owned(),
        };
        match self.namesakes.get(&base).copied().unwrap_or(0) {
            0 => base,
            namesakes => format!("{base}#{}", namesakes + 1),
        }
    }
}

/// The name itself, and each start of it that a `#` follows.
fn stems(name: &str) -> Vec<&str> {
    let mut stems = name.match_indices('#').map_to_vec(|(end, _)| &name[..end]);
    stems.push(name);
    stems
}

impl Tape {
    /// Opens a stream for the rest of this case. The second of one name is `name#2`, and so on.
    pub fn stream(&mut self, name: &str) -> Stream {
        let (name, drawn) = (self.streams.unused_name(name), self.recording.choices.len);
        self.keep_opening(&name);
        let is_main = self.streams.own_name.is_none();
        let opened_at = if is_main { drawn } else { usize::MAX };
        let position = self.streams.main_position.get_or_insert_with(|| Arc::new(drawn.into()));
        let mut tape = Tape {
            input: self.input.for_stream(&name, is_main),
            streams: Streams {
                own_name: Some(name.clone()),
                main_position: Some(position.clone()),
                ..Streams::default()
            },
            ..Tape::default()
        };
        tape.recording.is_traced = self.recording.is_traced;
        tape.recording.keeps_names = self.recording.keeps_names;
        tape.update_fast_path();
        tape.set_journal(self.recording.journal.as_ref().map(|it| it.for_stream(&name, opened_at)));
        tape.write_journal();
        let stream = Stream(Arc::new(Named { name, opened_at, tape: Mutex::new(Some(tape)) }));
        for stem in stems(stream.name()) {
            *self.streams.namesakes.entry(stem.to_owned()).or_default() += 1;
        }
        self.streams.is_in_use = true;
        self.streams.open.push(stream.clone());
        stream
    }

    /// Anchors no draw of this stream to a step of the main sequence, so that it outlives the step.
    /// A function's result, for one, serves the calls of later steps too.
    pub fn untie(&mut self) {
        self.streams.main_position = None;
    }

    /// Whether the present case has opened a stream.
    pub(crate) fn has_streams(&self) -> bool {
        self.streams.is_in_use
    }

    /// How many choices the streams of the finished case have.
    pub(crate) fn drawn_in_streams(&self) -> usize {
        self.streams.finished.iter().map(|stream| stream.tape.drawn()).sum()
    }

    pub(super) fn finish_streams(&mut self) {
        for stream in std::mem::take(&mut self.streams.open) {
            let Some(mut tape) = stream.lock().take() else { continue };
            self.limits.stop = self.limits.stop.or(tape.finish());
            tape.write_journal();
            for count in std::mem::take(&mut tape.meter.filters) {
                self.meter.add(count);
            }
            // Threads may open these in any order, and two runs of one case must compare equal.
            let mut inner = std::mem::take(&mut tape.streams.finished);
            sort_by(&mut inner, &|a, b| (a.name.len(), &a.name).cmp(&(b.name.len(), &b.name)));
            let (name, opened_at) = (stream.0.name.clone(), stream.0.opened_at);
            self.streams.finished.push(Named { name, opened_at, tape });
            self.streams.finished.append(&mut inner);
        }
    }
}

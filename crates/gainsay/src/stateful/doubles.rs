//! Replies and faults for test doubles.

use crate::generators::source::keep_text;
use crate::report::transcript::{Entry, EntryKind, Transcript};
use crate::run::context;
use crate::run::usage_error::misuse;
use crate::{Case, Generator, IntoGenerator, Source};
use gainsay_engine::Site;
use gainsay_engine::tape::Stream;
use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::panic::Location;
use std::sync::{Arc, Mutex, PoisonError};

/// The replies of one method of a fake or a mock, from [`Case::answers`]. Each is drawn when it is
/// asked for, and is shrunk, stored and reported like any value.
///
/// Clones share one sequence of replies. They work on any thread, until the case ends.
///
/// ```
/// use gainsay::prelude::*;
///
/// /// The bug: it gives up after two tries.
/// fn fetch(send: impl Fn() -> Result<(), &'static str>) -> bool {
///     send().is_ok() || send().is_ok()
/// }
///
/// let outcome = Property::new("a fetch gets through").no_database().run(|case| {
///     let send = case.answers("send", select([Ok(()), Err("busy")]));
///     assert!(fetch(move || send.next()));
/// });
/// let replies = outcome.failures()[0].values();
/// assert_eq!(replies, [r#"send reply 1 = Err("busy")"#, r#"send reply 2 = Err("busy")"#]);
/// ```
pub struct Answers<T>(Arc<Mutex<Double<T>>>);

struct Double<T> {
    generator: Box<dyn Generator<Value = T> + Send>,
    own: Sequence,
    keyed: HashMap<String, Sequence>,
    /// Where `answers` was called.
    site: Site,
    transcript: Option<Transcript>,
}

struct Sequence {
    name: String,
    stream: Stream,
    replies: usize,
}

impl Case {
    /// A source of replies from `generator`, to move into a fake or a mock.
    ///
    /// Shrinking goes toward the fewest replies that are not the generator's simplest, so make that
    /// the one where all goes well. A stored failure finds its replies by `name`. See [`Answers`]
    /// for an example.
    #[track_caller]
    pub fn answers<G>(&mut self, name: &str, generator: G) -> Answers<G::Value>
    where
        G: IntoGenerator<Generator: Send + 'static, Value: Debug>,
    {
        let generator = Box::new(generator.into_generator());
        let stream = self.source.tape.stream(name);
        // The second double of one name is `name#2`.
        let name = stream.name().to_owned();
        Answers(Arc::new(Mutex::new(Double {
            generator,
            own: Sequence { name, stream, replies: 0 },
            keyed: HashMap::new(),
            site: Location::caller(),
            transcript: self.source.transcript.clone(),
        })))
    }
}

impl<T: Debug> Answers<T> {
    /// Draws the next reply. It is a usage error once the case has ended.
    #[track_caller]
    pub fn next(&self) -> T {
        self.reply(None)
    }

    /// Draws the next reply for `key`. Each key has a sequence of its own, so threads that share a
    /// double get the same replies whichever comes first. Keys are the same if their `Debug` text is.
    ///
    /// ```
    /// use gainsay::prelude::*;
    ///
    /// let outcome = Property::new("replicas are up").no_database().run(|case| {
    ///     let is_down = &case.answers("is_down", any::<bool>());
    ///     let [_, second] = std::thread::scope(|scope| {
    ///         [1, 2].map(|id| scope.spawn(move || is_down.next_for(id))).map(|asked| asked.join())
    ///     });
    ///     assert!(!second.unwrap());
    /// });
    /// assert!(outcome.to_string().contains("is_down[2] reply 1 = true"));
    /// ```
    #[track_caller]
    pub fn next_for(&self, key: impl Debug) -> T {
        self.reply(Some(format!("{key:?}")))
    }

    #[track_caller]
    fn reply(&self, key: Option<String>) -> T {
        // A generator that panics leaves the counts as they were.
        let mut double = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match double.reply(key) {
            Some(reply) => reply,
            None => misuse(format!(
                "`{}` was asked for a reply after its case had ended. Call `answers` anew in each \
                 case, and join the threads and tasks that use it before the case ends. It was made \
                 at {}.",
                double.own.name, double.site
            )),
        }
    }
}

impl<T: Debug> Double<T> {
    /// `None` once the case has ended.
    fn reply(&mut self, key: Option<String>) -> Option<T> {
        let sequence = match key {
            None => &mut self.own,
            Some(key) => {
                if !self.keyed.contains_key(&key) {
                    let opened = self.open(&key)?;
                    self.keyed.insert(key.clone(), opened);
                }
                self.keyed.get_mut(&key)?
            }
        };
        let mut stream = sequence.stream.lock();
        let reply = Source::draw_from_stream(stream.as_mut()?, &*self.generator, self.site);
        sequence.replies += 1;
        if let Some(transcript) = &self.transcript {
            let value = keep_text(stream.as_mut()?, &reply);
            let text = format!("{} reply {} = {value}", sequence.name, sequence.replies);
            // A line with no position is not stored. Other threads' lines come in any order.
            transcript.push(Entry::new(EntryKind::Note, text, context::is_running().then_some(0)));
        }
        Some(reply)
    }

    fn open(&self, key: &str) -> Option<Sequence> {
        let stream = self.own.stream.lock().as_mut()?.stream(key);
        Some(Sequence { name: format!("{}[{key}]", self.own.name), stream, replies: 0 })
    }
}

impl<T> Clone for Answers<T> {
    fn clone(&self) -> Answers<T> {
        Answers(self.0.clone())
    }
}

impl<T> Debug for Answers<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").finish_non_exhaustive()
    }
}

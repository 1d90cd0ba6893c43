//! Pure functions, whose results are drawn as they are asked for.

use crate::generators::any;
use crate::generators::macros::opaque_debug;
use crate::generators::source::keep_text;
use crate::report::transcript::Transcript;
use crate::run::panics::text_of;
use crate::{Generate, Generator, IntoGenerator, Source};
use gainsay_engine::tape::{Gaps, Plan, Stream};
use gainsay_engine::{Site, Tape};
use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The name of each function's stream, which is part of the stored format.
const STREAM: &str = "function";

type Results<R> = Arc<dyn Generator<Value = R> + Send + Sync>;

/// Pure functions whose results come from `results`. The simplest gives the simplest result for
/// every argument.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("every function keeps order").no_database().run(|case| {
///     let f = case.draw(gainsay::functions(0..10));
///     assert!(f.call('a') <= f.call('b'));
/// });
/// assert_eq!(outcome.failures()[0].values()[1..], ["function('a') = 1", "function('b') = 0"]);
/// ```
#[track_caller]
pub fn functions<A, G>(results: G) -> Functions<A, G::Value>
where
    G: IntoGenerator<Generator: Send + Sync + 'static>,
{
    let results = Arc::new(results.into_generator());
    Functions { results, site: Location::caller(), arguments: PhantomData }
}

/// The generator that [`functions`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Functions;
///
/// let lengths: Functions<String, u8> = gainsay::functions(0..10);
/// ```
#[must_use]
pub struct Functions<A, R> {
    results: Results<R>,
    site: Site,
    arguments: PhantomData<fn(A)>,
}

opaque_debug!(Functions<A, R>);

impl<A, R> Clone for Functions<A, R> {
    fn clone(&self) -> Self {
        Functions { results: self.results.clone(), ..*self }
    }
}

impl<A, R> Generator for Functions<A, R> {
    type Value = Function<A, R>;

    fn generate(&self, source: &mut Source) -> Function<A, R> {
        let stream = source.tape.stream(STREAM);
        // A result serves every later call too, so it must not be deleted with the first.
        stream.lock().iter_mut().for_each(Tape::untie);
        Function(Arc::new(Shared {
            name: stream.name().to_owned(),
            stream,
            results: self.results.clone(),
            site: self.site,
            transcript: source.transcript.clone(),
            table: Mutex::default(),
        }))
    }
}

/// A generated pure function: the same argument always gives the same result. For several
/// arguments, `A` is a tuple. It comes from [`functions`], or from its type.
///
/// The report shows the table of its calls, one line for each argument, as in `keep(0) = true`.
/// Clones share the table, and work on any thread.
///
/// Results are drawn in the order of first calls, so a failure replays only if that order is the
/// same each time. Once its case has ended, a new argument gets the simplest result.
///
/// ```
/// use gainsay::Function;
/// use gainsay::prelude::*;
///
/// Property::new("filtering twice changes nothing").check(|case| {
///     let (mut xs, keep) = case.draw(any::<(Vec<u8>, Function<u8, bool>)>());
///     xs.retain(|&x| keep.call(x));
///     assert!(xs.iter().all(|&x| keep.call(x)));
/// });
/// ```
pub struct Function<A, R>(Arc<Shared<A, R>>);

struct Shared<A, R> {
    name: String,
    stream: Stream,
    results: Results<R>,
    site: Site,
    transcript: Option<Transcript>,
    /// Each argument's result, after the number of its call.
    table: Mutex<HashMap<A, (usize, R)>>,
}

impl<A: Eq + Hash + Debug, R: Clone + Debug> Function<A, R> {
    /// The result for `argument`.
    pub fn call(&self, argument: A) -> R {
        let mut table = self.0.table();
        if let Some((_, result)) = table.get(&argument) {
            return result.clone();
        }
        let result = self.0.draw_result();
        if let Some(transcript) = &self.0.transcript {
            self.0.stream.lock().iter_mut().for_each(|tape| _ = keep_text(tape, &result));
            let name = transcript.argument_shown_as(&self.0.placeholder());
            let name = name.as_ref().unwrap_or(&self.0.name);
            transcript.note(text_of(&format_args!("{name}({argument:?}) = {result:?}")));
        }
        let number = table.len();
        table.insert(argument, (number, result.clone()));
        result
    }
}

impl<A, R> Shared<A, R> {
    fn table(&self) -> MutexGuard<'_, HashMap<A, (usize, R)>> {
        // A generator that panics leaves the table as it was.
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn placeholder(&self) -> String {
        format!("<{}>", self.name)
    }

    fn draw_result(&self) -> R {
        if let Some(tape) = self.stream.lock().as_mut() {
            return Source::draw_from_stream(tape, &*self.results, self.site);
        }
        let mut source = Source::new();
        source.tape.begin(Plan::Replay(Arc::default(), Gaps::Simplest));
        source.draw_at(&*self.results, self.site)
    }
}

impl<A, R> Clone for Function<A, R> {
    fn clone(&self) -> Self {
        Function(self.0.clone())
    }
}

/// The calls so far, in order.
impl<A: Debug, R: Debug> Debug for Function<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.0.table();
        if table.is_empty() {
            return f.write_str(&self.0.placeholder());
        }
        let mut calls: Vec<_> = table.iter().collect();
        calls.sort_by_key(|(_, (number, _))| *number);
        f.debug_map()
            .entries(calls.iter().map(|(argument, (_, result))| (argument, result)))
            .finish()
    }
}

impl<A, R: Generate + 'static> Generate for Function<A, R> {
    fn generate(source: &mut Source) -> Self {
        functions(any::<R>()).generate(source)
    }
}

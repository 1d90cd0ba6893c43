//! The tree of a value from a gainsay generator. Its steps are the shrinker's candidates.

use crate::drawing::replay::source_of;
use crate::strategy::ValueTree;
use gainsay::__proptest::{call_quietly, tape};
use gainsay::{Generator, Source};
use gainsay_engine::shrink::{shrink, Oracle, Reproduced};
use gainsay_engine::{Choices, Script, Trace};
use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};

/// A tree that keeps its value's choices, and makes the value again from those.
pub struct GeneratedTree<G: Generator> {
    generator: Arc<G>,
    /// The value as it was drawn, until that is asked for.
    drawn: Mutex<Option<G::Value>>,
    choices: Choices,
    steps: Option<Box<Steps>>,
}

#[derive(Clone, Default)]
struct Steps {
    /// The choices before the last step.
    failing: Option<Choices>,
    /// Simpler choices to try, from the last to the first.
    candidates: Vec<Choices>,
    passing: HashSet<Choices>,
}

opaque_debug!(GeneratedTree<G: Generator>);

impl<G: Generator> GeneratedTree<G> {
    pub(crate) fn new(generator: Arc<G>, source: &mut Source) -> Self {
        let start = tape(source).drawn();
        let drawn = Mutex::new(Some(generator.generate(source)));
        let choices = Choices { main: tape(source).drawn_since(start), streams: Vec::new() };
        GeneratedTree { generator, drawn, choices, steps: None }
    }
}

impl<G: Generator> Clone for GeneratedTree<G> {
    fn clone(&self) -> Self {
        let (choices, steps) = (self.choices.clone(), self.steps.clone());
        GeneratedTree { generator: self.generator.clone(), drawn: Mutex::new(None), choices, steps }
    }
}

impl<G: Generator<Value: Debug>> ValueTree for GeneratedTree<G> {
    type Value = G::Value;

    fn current(&self) -> G::Value {
        let again = || source_of(Script::from(&self.choices)).draw(&*self.generator);
        self.drawn.lock().ok().and_then(|mut drawn| drawn.take()).unwrap_or_else(again)
    }

    fn simplify(&mut self) -> bool {
        let steps = self.steps.get_or_insert_default();
        if steps.failing.take().is_some() || steps.candidates.is_empty() {
            let draw = |source: &mut Source| drop(source.draw(&*self.generator));
            steps.candidates = candidates(&draw, &self.choices, &steps.passing);
        }
        let Some(next) = steps.candidates.pop() else { return false };
        steps.failing = Some(std::mem::replace(&mut self.choices, next));
        self.drawn = Mutex::new(None);
        true
    }

    fn complicate(&mut self) -> bool {
        let Some(steps) = &mut self.steps else { return false };
        let Some(failing) = steps.failing.take() else { return false };
        steps.passing.insert(std::mem::replace(&mut self.choices, failing));
        true
    }
}

type Draw<'a> = &'a dyn Fn(&mut Source);

/// The first cases that the shrinker would try from `failing`, beside those known to be `passing`.
fn candidates(draw: Draw<'_>, failing: &Choices, passing: &HashSet<Choices>) -> Vec<Choices> {
    let Some(start) = trace_of(draw, Script::from(failing).into()) else { return Vec::new() };
    let mut collector = Collector { draw, start: &start, passing, simpler: Vec::new() };
    shrink(start.clone(), &mut collector);
    collector.simpler.reverse();
    collector.simpler
}

/// `None` if the generator gives no value for `script`.
fn trace_of(draw: Draw<'_>, script: Arc<Script>) -> Option<Trace> {
    let mut source = source_of(script);
    call_quietly(|| draw(&mut source))?.ok()?;
    tape(&mut source).finish().is_none().then(|| tape(&mut source).trace())
}

/// Tells the shrinker that every candidate passes, and notes the simpler ones.
struct Collector<'a> {
    draw: Draw<'a>,
    start: &'a Trace,
    passing: &'a HashSet<Choices>,
    simpler: Vec<Choices>,
}

impl Oracle for Collector<'_> {
    fn run(&mut self, script: Arc<Script>) -> Option<(Reproduced, Trace)> {
        // Each call of `candidates` starts the shrinker again. To keep that cheap, the more
        // candidates it has to skip, the more it collects.
        if self.simpler.len() > self.passing.len() {
            return None;
        }
        let Some(trace) = trace_of(self.draw, script) else {
            return Some((Reproduced::Discarded, Trace::default()));
        };
        let choices = trace.choices();
        let is_new = !self.passing.contains(&choices) && !self.simpler.contains(&choices);
        if is_new && trace.compare(self.start).is_lt() {
            self.simpler.push(choices);
        }
        Some((Reproduced::No, trace))
    }

    fn improved(&mut self, _: &Trace) {}
}

//! Where inverses put their choices.

use super::{CannotMake, Inverted, made_from};
use crate::generators::arguments::lengths::Lengths;
use crate::{Generator, IntoGenerator};
use gainsay_engine::domain::{CharSet, Domain, FloatRange, IntRange};
use gainsay_engine::tape::{MAX_DEPTH, MAX_DRAWS, stack};
use gainsay_engine::vecs::{ToVec, sort_by};
use gainsay_engine::{Choice, Int, MAX_CHOICES};
use std::fmt;

/// The counterpart of [`Source`](crate::Source). Where a generator draws a part of its value from
/// a source, its inverse *undraws* that part into a sink, in the same order.
///
/// ```
/// use gainsay::prelude::*;
/// use gainsay::{CannotMake, Sink};
///
/// #[derive(Debug, PartialEq)]
/// struct Interval { start: u32, end: u32 }
///
/// impl Generate for Interval {
///     fn generate(source: &mut Source) -> Self {
///         let start = source.draw(0..100);
///         Interval { start, end: source.draw(start..=100) }
///     }
///
///     fn ungenerate(value: &Self, sink: &mut Sink) -> Result<(), CannotMake> {
///         sink.undraw(0..100, &value.start)?;
///         sink.undraw_named("end", value.start..=100, &value.end)
///     }
/// }
///
/// let long = Interval { start: 40, end: 90 };
/// let simplest = gainsay::minimise(any(), &long, |it| it.end - it.start > 9);
/// assert_eq!(simplest, Ok(Interval { start: 0, end: 10 }));
/// ```
pub struct Sink {
    choices: Vec<Choice>,
    /// How many parts are open, and how many there have been in all.
    depth: usize,
    parts: usize,
    stack_start: usize,
}

impl Sink {
    /// Takes back one [`draw`](crate::Source::draw) from `generator` that gave `value`. See [`Sink`]
    /// for an example.
    #[track_caller]
    pub fn undraw<G: IntoGenerator>(
        &mut self,
        generator: G,
        value: &G::Value,
    ) -> Result<(), CannotMake> {
        self.part(&generator.into_generator(), value)
    }

    /// As [`undraw`](Self::undraw). If the value cannot be made, the report calls the part `name`.
    /// See [`Sink`] for an example.
    #[track_caller]
    pub fn undraw_named<G: IntoGenerator>(
        &mut self,
        name: &str,
        generator: G,
        value: &G::Value,
    ) -> Result<(), CannotMake> {
        as_field(name, self.undraw(generator, value))
    }

    pub(super) fn collect(
        invert: &dyn Fn(&mut Sink) -> Inverted,
    ) -> Result<Vec<Choice>, CannotMake> {
        let mut sink =
            Sink { choices: Vec::new(), depth: 0, parts: 0, stack_start: stack::position() };
        invert(&mut sink).map(|()| sink.choices)
    }

    /// Takes back a part of a value, within the limits of a case.
    pub(crate) fn part<G: Generator + ?Sized>(
        &mut self,
        generator: &G,
        value: &G::Value,
    ) -> Inverted {
        self.enter()?;
        let result = generator.ungenerate(value, self);
        self.depth -= 1;
        result
    }

    fn enter(&mut self) -> Inverted {
        self.parts += 1;
        if self.depth == MAX_DEPTH
            || self.parts > MAX_DRAWS
            || stack::is_half_used(self.stack_start)
        {
            return Err(CannotMake::too_large());
        }
        self.depth += 1;
        Ok(())
    }

    /// As [`Sink::undraw_named`], and gives a value of its own that is like `value`, which need not
    /// be `Clone`.
    pub(crate) fn undraw_and_copy<G: Generator>(
        &mut self,
        name: &str,
        generator: &G,
        value: &G::Value,
    ) -> Result<G::Value, CannotMake> {
        let start = self.choices.len();
        self.undraw_named(name, generator, value)?;
        Ok(made_from(generator, &self.choices[start..])?.1)
    }

    /// Writes the choices of the simplest value of `generator`, and gives that.
    pub(crate) fn simplest<G: Generator>(&mut self, generator: &G) -> Result<G::Value, CannotMake> {
        let (choices, value) = made_from(generator, &[])?;
        self.choices.extend(choices);
        Ok(value)
    }

    /// A value of `generator`, which leaves no choices.
    pub(crate) fn stand_in<G: Generator>(generator: &G) -> Result<G::Value, CannotMake> {
        Ok(made_from(generator, &[])?.1)
    }

    /// Writes a choice that is known to be allowed.
    pub(crate) fn push(&mut self, choice: Choice) {
        self.choices.push(choice);
    }

    pub(crate) fn flag(&mut self, value: bool) {
        self.push(Choice::Bool(value));
    }

    /// Writes the position of an alternative.
    pub(crate) fn pick(&mut self, index: usize) {
        self.push(Choice::Int(index.into()));
    }

    pub(crate) fn int(&mut self, range: &IntRange, value: Int) -> Inverted {
        let (lowest, highest) = (range.lowest(), range.highest());
        if value < lowest || value > highest {
            return Err(CannotMake::new(format!("{value:?} is not in {lowest:?}..={highest:?}")));
        }
        self.push(Choice::Int(value));
        Ok(())
    }

    pub(crate) fn character(&mut self, set: &CharSet, value: char) -> Inverted {
        if !set.contains(value) {
            return Err(CannotMake::new(format!("{value:?} is not in its alphabet")));
        }
        self.push(Choice::Char(value));
        Ok(())
    }

    pub(crate) fn float(&mut self, range: &FloatRange, value: f64) -> Inverted {
        if !Domain::Float(*range).contains(Choice::float(value)) {
            return Err(CannotMake::new(format!("{value:?} is not in its range")));
        }
        self.push(Choice::float(value));
        Ok(())
    }

    pub(crate) fn length(&mut self, lengths: Lengths, len: usize) -> Inverted {
        lengths.check(len)?;
        if self.choices.len().saturating_add(len) > MAX_CHOICES {
            return Err(CannotMake::too_large());
        }
        self.push(Choice::Int(len.into()));
        Ok(())
    }

    /// Takes back a list: its length, and then each of `values` as made by `element`.
    pub(crate) fn list<'v, G: Generator<Value: 'v> + ?Sized>(
        &mut self,
        lengths: Lengths,
        element: &G,
        values: impl ExactSizeIterator<Item = &'v G::Value>,
    ) -> Inverted {
        self.length(lengths, values.len())?;
        values.enumerate().try_for_each(|(index, value)| self.element(index, element, value))
    }

    pub(crate) fn element<G: Generator + ?Sized>(
        &mut self,
        index: usize,
        generator: &G,
        value: &G::Value,
    ) -> Inverted {
        self.part(generator, value).map_err(|error| error.within(format_args!("[{index}]")))
    }

    /// Takes back a set or a map of `len` members, with a call of `undraw_next` for each.
    ///
    /// They are then sorted by their choices. A hash gives them in another order each time, and
    /// equal values must have equal choices.
    pub(crate) fn members(
        &mut self,
        lengths: Lengths,
        len: usize,
        undraw_next: &mut dyn FnMut(&mut Sink) -> Inverted,
    ) -> Inverted {
        self.length(lengths, len)?;
        let (start, mut members) = (self.choices.len(), Vec::new());
        let key = |choice: &Choice| match *choice {
            Choice::Float(bits) => Int::new(false, bits.into()),
            other => other.as_int(),
        };
        for _ in 0..len {
            undraw_next(self)?;
            members.push((self.choices[start..].map_to_vec(key), self.choices.split_off(start)));
        }
        sort_by(&mut members, &|a, b| a.0.cmp(&b.0));
        for (_, mut choices) in members {
            self.choices.append(&mut choices);
        }
        Ok(())
    }

    /// Picks the first of the alternatives `indexes` for which `undraw` succeeds.
    pub(crate) fn first_alternative(
        &mut self,
        indexes: &mut dyn Iterator<Item = usize>,
        undraw: &dyn Fn(usize, &mut Sink) -> Inverted,
    ) -> Inverted {
        let (start, mut errors) = (self.choices.len(), Vec::new());
        for index in indexes {
            self.pick(index);
            match undraw(index, self) {
                Err(error) if !error.is_final() => errors.push(error),
                result => return result,
            }
            self.choices.truncate(start);
        }
        Err(CannotMake::of_alternatives(errors))
    }
}

fn as_field(name: &str, result: Inverted) -> Inverted {
    result.map_err(|error| error.within(format_args!(".{name}")))
}

impl fmt::Debug for Sink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}

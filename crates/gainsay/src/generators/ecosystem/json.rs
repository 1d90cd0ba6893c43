use crate::generators::arguments::lengths::Lengths;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::{any, compose, floats, vecs};
use crate::{Generate, Generator, Source};
use serde_json::{Map, Number, Value};
use std::any::type_name;

/// Null, a flag, a number and a string come before the array and the object.
const SCALARS: usize = 4;
const KINDS: usize = 6;

/// Tells JSON trees from other kinds of tree. Any number would do.
const TREE: u64 = u64::from_be_bytes(*b"\0\0\0\0json");

/// Any JSON value, which is also the default for `serde_json::Value`. The simplest is `null`; then
/// come flags, strings, arrays, objects and numbers.
///
/// Needs the feature `serde_json`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::json_values;
///
/// let with_a_member = Property::new("json").find(json_values().max_depth(2), |value| {
///     value.as_object().is_some_and(|members| !members.is_empty())
/// });
/// assert_eq!(with_a_member, Some(serde_json::json!({ "": null })));
/// ```
pub fn json_values() -> JsonValues {
    JsonValues { max_depth: usize::MAX }
}

/// The generator that [`json_values`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::JsonValues;
///
/// let scalars: JsonValues = gainsay::json_values().max_depth(0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct JsonValues {
    max_depth: usize,
}

impl JsonValues {
    /// Allows at most `levels` arrays and objects inside one another.
    pub fn max_depth(self, levels: usize) -> JsonValues {
        JsonValues { max_depth: levels }
    }

    fn inner(&self) -> JsonValues {
        JsonValues { max_depth: self.max_depth - 1 }
    }

    fn members(&self, source: &mut Source) -> Map<String, Value> {
        let member = compose(|source| (source.draw(any::<String>()), source.draw(self)));
        vecs(member).generate(source).into_iter().collect()
    }

    fn undraw_members(&self, members: &Map<String, Value>, sink: &mut Sink) -> Inverted {
        sink.length(Lengths::ANY, members.len())?;
        members.iter().try_for_each(|(key, value)| {
            String::ungenerate(key, sink)?;
            sink.part(self, value).map_err(|error| error.within(format_args!("[{key:?}]")))
        })
    }
}

impl Generator for JsonValues {
    type Value = Value;

    fn generate(&self, source: &mut Source) -> Value {
        let tape = &mut source.tape;
        let node = tape.enter_node(TREE, type_name::<Value>);
        tape.set_must_end(!node.may_branch);
        let count = if self.max_depth == 0 { SCALARS } else { KINDS };
        let suggested = if count == KINDS && node.may_branch && tape.random_below(4) != 0 {
            SCALARS + tape.random_alternative(KINDS - SCALARS)
        } else {
            tape.random_alternative(count)
        };
        let kind = tape.pick_suggested(count, 0, suggested);
        if kind < SCALARS {
            tape.set_must_end(false);
        }
        let value = match kind {
            0 => Value::Null,
            1 => Value::Bool(source.draw(any())),
            2 => Value::Number(source.draw(any())),
            3 => Value::String(source.draw(any())),
            4 => Value::Array(source.draw(vecs(self.inner()))),
            _ => Value::Object(source.draw(compose(|source| self.inner().members(source)))),
        };
        source.tape.leave_node(node);
        value
    }

    fn ungenerate(&self, value: &Value, sink: &mut Sink) -> Inverted {
        let kinds = [
            Value::is_null,
            Value::is_boolean,
            Value::is_number,
            Value::is_string,
            Value::is_array,
        ];
        sink.pick(kinds.iter().take_while(|is_of_kind| !is_of_kind(value)).count());
        match value {
            Value::Null => Ok(()),
            Value::Bool(flag) => sink.undraw(any(), flag),
            Value::Number(number) => sink.undraw(any(), number),
            Value::String(text) => sink.undraw(any(), text),
            _ if self.max_depth == 0 => {
                Err(CannotMake::new("it is deeper than `max_depth` allows"))
            }
            Value::Array(elements) => sink.undraw(vecs(self.inner()), elements),
            Value::Object(members) => self.inner().undraw_members(members, sink),
        }
    }
}

impl Generate for Value {
    fn generate(source: &mut Source) -> Value {
        json_values().generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        json_values().ungenerate(value, sink)
    }
}

/// The simplest is empty.
impl Generate for Map<String, Value> {
    fn generate(source: &mut Source) -> Self {
        json_values().members(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        json_values().undraw_members(value, sink)
    }
}

/// Any `i64`, `u64` or finite `f64`. The simplest is the integer 0.
impl Generate for Number {
    fn generate(source: &mut Source) -> Number {
        if source.tape.pick(2, 0) == 1 {
            let finite = source.draw(floats(f64::MIN..=f64::MAX));
            return Number::from_f64(finite).expect("the float is finite");
        }
        let whole = source.draw(i128::from(i64::MIN)..=i128::from(u64::MAX));
        if whole < 0 { (whole as i64).into() } else { (whole as u64).into() }
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        let whole = value.as_i64().map(i128::from).or(value.as_u64().map(i128::from));
        sink.pick(whole.is_none().into());
        match (whole, value.as_f64()) {
            (Some(whole), _) => i128::ungenerate(&whole, sink),
            (None, Some(finite)) => f64::ungenerate(&finite, sink),
            (None, None) => Err(CannotMake::new(format!("{value} is too large for an `f64`"))),
        }
    }
}

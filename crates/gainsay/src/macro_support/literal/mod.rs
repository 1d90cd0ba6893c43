//! Writes an argument as a Rust expression, for the `Keep it:` line of a report.
//!
//! The expression must compile in an `#[example]` of the test, whatever that module imports, and
//! give the same value there. It may count on the argument's declared type for inference. Where
//! anything is unsure there is no expression, and the report has a token. `Debug` plays no part,
//! since it may be written by hand.

mod collections;
mod derived;
mod parsed;
mod probe;
mod scalars;
mod wrappers;

pub use derived::{Declaration, Reach, Scope, declaration};
pub use probe::writable;

use std::fmt::{Display, Write};

/// A longer expression is no longer easier to read than a token.
const LONGEST: usize = 4_000;

/// The compiler refuses macros that are nested much deeper. It also ends a value that holds itself.
const DEEPEST: usize = 64;

/// `None` if the value has no expression.
pub type Written = Option<()>;

/// A type whose values may have an expression.
pub trait Literal {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written;

    /// Writes a shared reference to it.
    fn write_borrowed(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.borrow("&", self)
    }

    fn form(&self) -> Form {
        Form::Other
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A constant of a type that is `Copy`.
    Scalar,
    /// It needs parentheses to be an operand.
    Operation,
    Other,
}

pub struct LiteralWriter<'a> {
    text: String,
    depth: usize,
    scope: &'a Scope,
    /// Whether the argument is a reference that may borrow from a temporary value.
    may_borrow: bool,
}

impl LiteralWriter<'_> {
    pub(super) fn text_of(value: &dyn Literal, scope: &Scope, may_borrow: bool) -> Option<String> {
        let mut out = LiteralWriter { text: String::new(), depth: 0, scope, may_borrow };
        out.value(value).map(|()| out.text)
    }

    fn text(&mut self, text: impl Display) -> Written {
        write!(self.text, "{text}").ok().filter(|()| self.text.len() <= LONGEST)
    }

    fn value(&mut self, value: &dyn Literal) -> Written {
        self.depth += 1;
        (self.depth <= DEEPEST).then(|| value.write(self))??;
        self.depth -= 1;
        Some(())
    }

    /// The expression of a value, which is not written yet.
    fn aside(&mut self, value: &dyn Literal) -> Option<String> {
        let start = self.text.len();
        self.value(value).map(|()| self.text.split_off(start))
    }

    fn operand<T: Literal + ?Sized>(&mut self, value: &T) -> Written {
        let (open, close) = if value.form() == Form::Operation { ("(", ")") } else { ("", "") };
        self.text(open)?;
        value.write(self)?;
        self.text(close)
    }

    /// Only the outermost reference can be sure that its temporary value lives long enough.
    fn borrow<T: Literal + ?Sized>(&mut self, sign: &str, value: &T) -> Written {
        (self.may_borrow && self.text.is_empty()).then(|| self.text(sign))??;
        self.operand(value)
    }

    fn separated(&mut self, values: &[&dyn Literal]) -> Written {
        values.iter().enumerate().try_for_each(|(position, &value)| {
            self.text(if position > 0 { ", " } else { "" })?;
            self.value(value)
        })
    }

    /// `function(arguments)`.
    fn call(&mut self, function: impl Display, arguments: &[&dyn Literal]) -> Written {
        self.text(format_args!("{function}("))?;
        self.separated(arguments)?;
        self.text(")")
    }

    /// `Type::item`, where the type has this name and is at this `path` in the standard library.
    fn item(&self, type_name: &str, path: &str, item: &str) -> String {
        format!("{}::{item}", self.scope.name_in_signature(type_name).unwrap_or(path))
    }
}

/// An expression as it stands.
struct Verbatim<T>(T);

impl<T: Display> Literal for Verbatim<T> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.text(&self.0)
    }
}

//! Converts between the arguments of a `#[given]` function and the choices that make them.
//!
//! Only the test's own closure knows its generators. So a conversion calls it like a case, and it
//! returns as soon as it has its arguments, without running the body.

use crate::generators::inverse::CannotMake;
use gainsay_engine::Choices;

/// What to convert.
#[derive(Clone, Debug)]
pub(crate) enum Convert {
    /// The values of the `#[example]` with this number, to choices.
    Example(usize),
    /// The contents of a file, to the choices of the one argument.
    File(Vec<u8>),
    /// The choices of the one argument, to the contents of a file.
    Choices(Choices),
}

#[derive(Debug, Default)]
pub(crate) struct Converted {
    pub(crate) choices: Choices,
    /// The one argument as a file. It is `None` unless that is text or bytes.
    pub(crate) file: Option<Vec<u8>>,
    /// Why a value has no choices, as a clause that names the part at fault.
    pub(crate) obstacle: Option<String>,
}

/// A conversion that is under way.
#[derive(Debug)]
pub(crate) struct Conversion {
    pub(crate) from: Convert,
    pub(crate) to: Converted,
}

impl Converted {
    pub(crate) fn stopped_by(obstacle: String) -> Converted {
        Converted { obstacle: Some(obstacle), ..Converted::default() }
    }

    /// Takes in what became of the argument `name`, and gives its value if it could be made.
    pub(crate) fn add<T>(
        &mut self,
        name: &str,
        taken: Result<(Vec<gainsay_engine::Choice>, T), CannotMake>,
    ) -> Option<T> {
        let (choices, value) =
            taken.map_err(|error| self.obstacle = Some(error.about(name))).ok()?;
        self.choices.main.extend(choices);
        Some(value)
    }
}

//! The default generator of a type.

use crate::generators::any;
use crate::generators::shape::Shape;
use crate::{CannotMake, Sink, Source};

/// A type with a default generator, which [`any`] and `#[given]` use. It can be derived.
///
/// ```
/// use gainsay::prelude::*;
///
/// struct Even(u32);
///
/// impl Generate for Even {
///     fn generate(source: &mut Source) -> Self {
///         Even(2 * source.draw(0..1000))
///     }
/// }
///
/// Property::new("even").check(|case| assert_eq!(case.source().draw(any::<Even>()).0 % 2, 0));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default generator",
    note = "if the type is yours, add `#[derive(Generate)]` to it",
    note = "for another crate's type, give a generator that builds it, such as `any::<u32>().map(Type::new)`: in `#[given(name = generator)]` for an argument, or in `#[generate(generator)]` on a field",
    note = "gainsay's features `bytes`, `chrono_0_4`, `jiff`, `rust_decimal`, `serde_json` and `uuid` cover those crates' types, and `arbitrary` and `serde` add `from_arbitrary` and `from_serde`",
    note = "a tuple has a default generator only up to 12 members: nest it, or derive a struct"
)]
pub trait Generate: Sized {
    /// Makes a value. The same draws must give the same value.
    fn generate(source: &mut Source) -> Self;

    /// The inverse of [`generate`](Self::generate), which is optional. See
    /// [`Generator::ungenerate`](crate::Generator::ungenerate), and [`Sink`] for an example.
    fn ungenerate(value: &Self, sink: &mut Sink) -> Result<(), CannotMake> {
        let _ = (value, sink);
        Err(CannotMake::not_implemented(std::any::type_name::<Self>()))
    }

    /// Whether a value is one choice, made on the tape with no draw inside it.
    #[doc(hidden)]
    const __IS_SCALAR: bool = false;

    /// The elements of a list. It must make the same choices as drawing them one by one.
    #[doc(hidden)]
    fn __generate_many(source: &mut Source, count: usize) -> Vec<Self> {
        crate::generators::generator::draw_each(&any::<Self>(), source, count)
    }

    /// A value on the heap. It must make the same choices as `generate`.
    #[doc(hidden)]
    fn __generate_boxed(source: &mut Source) -> Box<Self> {
        crate::generators::standard::box_from_stack(source)
    }

    /// What it draws, so that a derived type can tell whether it holds itself.
    #[doc(hidden)]
    fn __shape() -> Shape {
        Shape::opaque::<Self>()
    }
}

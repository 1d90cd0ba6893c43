//! Values of derived types, which have an expression only where the test is sure to see the type
//! and all of its fields.
//!
//! No macro can tell what the test's module imports, or which modules are private. So a type is
//! called what the test's own signature calls it, or else by a path that cannot but be open.

use super::{Literal, LiteralWriter, Written};
use gainsay_engine::vecs::ToVec;

/// Where an `#[example]` of a test stands.
pub struct Scope {
    pub module: &'static str,
    pub package: Option<&'static str>,
    /// The path of this crate there, which may have been renamed.
    pub gainsay: &'static str,
    pub signature: &'static [SignatureType],
}

/// A type's name as the compiler gives it, its path in a signature without any generic arguments,
/// and whether it had some.
type SignatureType = (fn() -> &'static str, &'static str, bool);

impl Scope {
    pub(super) fn name_in_signature(&self, type_name: &str) -> Option<&'static str> {
        // The arguments of an alias need not follow from the type that it stands for.
        let is_no_alias = |path| last_segment(path) == last_segment(without_arguments(type_name));
        let mut named = self.signature.iter().filter(|(name, ..)| name() == type_name);
        named.find(|(_, path, had_arguments)| !had_arguments || is_no_alias(path)).map(|it| it.1)
    }
}

/// From how far away something can be seen.
#[derive(Clone, Copy)]
pub enum Reach {
    Module,
    Parent,
    Crate,
    Anywhere,
}

/// Where a derived type is.
pub struct Declaration {
    /// As the compiler gives it.
    pub type_name: &'static str,
    pub name: &'static str,
    pub reach: Reach,
    pub module: &'static str,
    pub package: Option<&'static str>,
    /// A library may have the name of the program or the test that uses it, but of the crates in
    /// one test's executable, only that of the test is compiled with `cfg(test)`.
    pub is_in_test_crate: bool,
}

/// Expands in the user's crate, so the module and the variables are that crate's.
#[doc(hidden)]
#[macro_export]
macro_rules! __declaration {
    ($type:ty, $name:expr, $reach:ident) => {
        $crate::__private::Declaration {
            type_name: ::core::any::type_name::<$type>(),
            name: $name,
            reach: $crate::__private::Reach::$reach,
            module: ::core::module_path!(),
            package: ::core::option_env!("CARGO_PKG_NAME"),
            is_in_test_crate: ::core::cfg!(test),
        }
    };
}

pub use __declaration as declaration;

impl Declaration {
    fn reaches(&self, reach: Reach, scope: &Scope) -> bool {
        let around = match reach {
            Reach::Module => self.module,
            Reach::Parent => parent(self.module),
            Reach::Crate => self.module.split("::").next().unwrap_or_default(),
            Reach::Anywhere => return true,
        };
        let below = scope.module.strip_prefix(around);
        self.is_in_test_crate && below.is_some_and(|it| it.is_empty() || it.starts_with("::"))
    }

    /// A path to the type that is open from `scope` even if every module is private.
    fn path_from(&self, scope: &Scope) -> Option<String> {
        let Declaration { name, module, .. } = *self;
        // A type that is declared in a function has that in its name, and has no path.
        let is_in_module = without_arguments(self.type_name).replace("r#", "")
            == format!("{module}::{name}").replace("r#", "");
        if !is_in_module || !self.reaches(self.reach, scope) {
            None
        } else if !self.is_in_test_crate {
            // Any other crate may have been renamed, or be only the dependency of a dependency.
            let is_own_library = self.package.is_some() && self.package == scope.package;
            (is_own_library && !module.contains("::")).then(|| format!("::{module}::{name}"))
        } else if module == scope.module {
            Some(name.to_owned())
        } else if module == parent(scope.module) {
            Some(format!("super::{name}"))
        } else {
            let below_root = module.find("::").map_or("", |start| &module[start..]);
            self.reaches(Reach::Parent, scope).then(|| format!("crate{below_root}::{name}"))
        }
    }
}

/// The name of a field, which is its number in a tuple, and its value if that has an expression.
type Field<'a> = (&'static str, Option<&'a dyn Literal>);

impl LiteralWriter<'_> {
    /// Writes a struct, or the `variant` of an enum unless that is empty. `brackets` is what stands around its fields:
    /// `"{}"`, `"()"` or nothing. `reach` is the least of the fields.
    pub fn derived(
        &mut self,
        declaration: &Declaration,
        (variant, mut brackets, reach): (&str, &str, Reach),
        fields: &[Field<'_>],
    ) -> Written {
        declaration.reaches(reach, self.scope).then_some(())?;
        let in_signature = self.scope.name_in_signature(declaration.type_name);
        match (in_signature, declaration.path_from(self.scope)) {
            // The signature may have an alias, which is no function and no constant.
            (_, Some(path)) if variant.is_empty() && brackets != "{}" => self.text(path)?,
            (Some(name), _) => {
                brackets = if variant.is_empty() { "{}" } else { brackets };
                self.text(name)?;
            }
            (None, path) => self.text(path?)?,
        }
        if !variant.is_empty() {
            self.text(format_args!("::{variant}"))?;
        }
        match brackets {
            "()" => self.call("", &fields.try_map_to_vec(|field| field.1)?),
            "{}" if fields.is_empty() => self.text(" {}"),
            "{}" => {
                for (position, (name, value)) in fields.iter().enumerate() {
                    self.text(format_args!("{} {name}: ", if position == 0 { " {" } else { "," }))?;
                    self.value((*value)?)?;
                }
                self.text(" }")
            }
            _ => Some(()),
        }
    }
}

/// The root of a crate is its own parent.
fn parent(module: &str) -> &str {
    module.rsplit_once("::").map_or(module, |(parent, _)| parent)
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

fn without_arguments(type_name: &str) -> &str {
    type_name.split('<').next().unwrap_or(type_name)
}

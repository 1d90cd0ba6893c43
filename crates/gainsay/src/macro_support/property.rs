//! Makes the `Property` of a `#[given]` function, from what Cargo tells the compiler about it.

use crate::Property;
use crate::property::identity::{Compiled, workspace};

/// Expands in the user's crate, so the variables are that crate's.
#[doc(hidden)]
#[macro_export]
macro_rules! __property {
    ($name:expr, $arguments:expr) => {
        $crate::__private::property(
            ::core::option_env!("CARGO_PKG_NAME"),
            ::core::option_env!("CARGO_MANIFEST_DIR"),
            ::core::option_env!("CARGO_CRATE_NAME"),
            ::core::option_env!("CARGO_BIN_NAME"),
            ::core::option_env!("CARGO_TARGET_TMPDIR"),
            ::core::module_path!(),
            ($name, $arguments),
        )
    };
}

pub use __property as this_property;

#[track_caller]
pub fn property(
    package: Option<&'static str>,
    package_folder: Option<&'static str>,
    crate_name: Option<&'static str>,
    bin_name: Option<&'static str>,
    target_tmpdir: Option<&'static str>,
    module: &'static str,
    (name, arguments): (&'static str, &'static [&'static str]),
) -> Property {
    package_folder.inspect(|folder| workspace::note_package_folder(folder));
    let mut property = Property::new(name);
    property.identity.compiled = Some(Compiled {
        package: package.unwrap_or_default(),
        crate_name: crate_name.unwrap_or_default(),
        bin_name,
        // Cargo sets this folder for integration tests and benchmarks alone.
        is_integration_test: target_tmpdir.is_some(),
        module,
        arguments,
    });
    property
}

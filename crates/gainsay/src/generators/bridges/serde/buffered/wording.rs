//! Every phrase of serde's that the inference relies on.

/// What is expected where the tag of an enum goes.
pub(super) const A_TAG: &str = "variant identifier";

/// What the buffer expects for an enum. A user's visitor may say the same.
pub(super) const AN_ENUM: &str = "string or map";

/// What the buffer expects of a map that is to be an enum.
pub(super) const A_SINGLE_KEY: &str = "map with a single key";

/// How the expectation of a struct with named fields starts.
pub(super) const A_STRUCT: &str = "struct ";

/// How the expectation ends when a sequence has elements left over.
pub(super) const LEFT_OVER: &str = " in sequence";

pub(super) const A_SINGLE: &str = "f32";
pub(super) const A_DOUBLE: &str = "f64";

/// How a flattened enum starts to say that none of its variants is there.
pub(super) const NO_VARIANT: &str = "no variant of enum";

/// How the refusal of an `i128` or a `u128` ends, whatever the buffer holds.
pub(super) const TOO_WIDE: &str = "128 is not supported";

/// How maps of other crates, such as TOML's and YAML's, start to refuse a repeated key.
pub(super) const DUPLICATE_KEY: &str = "duplicate ";

//! What stands for `profile.rs` without the `profiles` feature: it reads no file.

use super::{Layer, environment};
use crate::run::usage_error::UsageError;
use std::path::PathBuf;

pub(super) fn misplaced_file() -> Option<PathBuf> {
    None
}

pub(super) fn read() -> Result<Layer, UsageError> {
    match environment::profile() {
        None => Ok(Layer::default()),
        Some(_) => Err(UsageError::new(
            "GAINSAY_PROFILE is set, but gainsay was built without its `profiles` feature. Turn \
             that on, or unset it."
                .into(),
        )),
    }
}

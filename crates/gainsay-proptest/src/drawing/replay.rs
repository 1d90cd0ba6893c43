//! Makes a value again from its choices, outside any case.

use gainsay::__proptest::{new_source, tape};
use gainsay::Source;
use gainsay_engine::tape::{Gaps, Plan};
use gainsay_engine::Script;
use std::sync::Arc;

/// A source that answers its draws from `script`.
pub(crate) fn source_of(script: impl Into<Arc<Script>>) -> Source {
    let mut source = new_source();
    tape(&mut source).begin(Plan::Replay(script.into(), Gaps::Simplest));
    source
}

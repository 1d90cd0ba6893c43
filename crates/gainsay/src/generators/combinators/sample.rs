use crate::run::usage_error::misuse;
use crate::{Generator, compose};
use crate::{Phase, Property};
use std::cell::RefCell;

/// The first cases of a run are all small, so a few samples are spread over a run of this many.
const FEWEST_CASES: usize = 256;

#[track_caller]
pub(in crate::generators) fn sample<G: Generator>(generator: &G, count: usize) -> Vec<G::Value> {
    let values = RefCell::new(Vec::new());
    let collecting = compose(|source| {
        let value = source.draw(generator);
        values.borrow_mut().push(value);
    });
    let property = Property::new("sample").cases(count.max(FEWEST_CASES) as u64);
    let property = property.phases([Phase::Search, Phase::Shrink]);
    // A run ends early once it has made every value of a small generator.
    while values.borrow().len() < count {
        let before = values.borrow().len();
        property.find(collecting, |()| false);
        if values.borrow().len() == before {
            misuse(
                "`sample` got no value: every one was filtered out or too large. Build valid values \
                 directly, with a narrower range, `map` or `flat_map`."
                    .into(),
            );
        }
    }
    let values = values.into_inner();
    let stride = values.len().checked_div(count).unwrap_or(1);
    values.into_iter().skip(stride - 1).step_by(stride).take(count).collect()
}

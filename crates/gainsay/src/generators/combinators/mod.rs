//! What the methods of `Generator` give: generators that are made of another one.

mod boxed;
mod compose;
mod edge_cases;
pub(crate) mod filter;
mod flat_map;
mod items;
mod map;
pub(super) mod sample;

pub use boxed::BoxedGenerator;
pub use compose::{Compose, compose};
pub use edge_cases::EdgeCases;
#[cfg(feature = "regex")]
pub(crate) use filter::MOST_TRIES;
pub use filter::{Filter, FilterMap};
pub use flat_map::FlatMap;
pub(crate) use items::{collect_at_most, collect_items};
pub use map::Map;

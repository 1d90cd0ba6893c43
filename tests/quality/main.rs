//! Holds the engine to its figures over fixed seeds: where shrinking ends and in how many calls,
//! what the search finds, and what its values are like.

mod distributions;
mod finding;
mod moves;
mod shrinking;
mod shrinking_effort;
mod starting_points;
mod wild;

//! The built-in generators: their choices, their simplest values, and the limits that they keep.

mod any_choices;
mod collections;
mod combinators;
mod diagnostics;
mod encoding;
mod functions;
mod inference;
mod matching;
mod namesakes;
mod numbers;
mod probes;
mod reach;
mod sizes;
mod standard;
mod text;

//! Values go in: a generator takes a value back into choices, so that it can be shrunk and mutated.

mod carrying;
mod examples;
mod files;
mod obstacles;
mod round_trips;
mod starting_points;

use gainsay::prelude::*;

#[derive(Clone, Debug, PartialEq, Generate)]
struct Order {
    customer: String,
    lines: Vec<Line>,
    payment: Payment,
}

#[derive(Clone, Debug, PartialEq, Generate)]
struct Line {
    product: u32,
    #[generate(1..=99)]
    count: u8,
}

#[derive(Clone, Debug, PartialEq, Generate)]
enum Payment {
    Cash,
    #[generate(skip)]
    Barter,
    Card(u64),
}

/// An order with a line for each of `counts`.
fn order(counts: impl IntoIterator<Item = u8>) -> Order {
    let lines = (70_001..).zip(counts).map(|(product, count)| Line { product, count });
    Order { customer: "Ada".to_owned(), lines: lines.collect(), payment: Payment::Card(4_929_123) }
}

//! The table of extremes. Bugs gather where several numbers are extreme at once, as in
//! `i32::MIN / -1`, and chance would miss most such combinations. So a search lists them: each
//! *row* of the table is one case, and each column says which extreme one of its numbers takes.

use crate::ablation;
use crate::domain::Domain;
use crate::random::{Extreme, Row};

/// The first five extremes are combined: both bounds, zero and its neighbours.
const COMBINED: u32 = 5;

/// In a case with more numbers than this, three that matter are seldom close enough to be combined.
const MOST_NUMBERS: u32 = 6;

/// Rows that are next to the bounds. There are several, since a number may be in only some cases.
const ROWS_NEAR_BOUNDS: u32 = 12;

/// It has three parts, and the first fields say how many rows each has.
#[derive(Debug, Default)]
pub(super) struct ExtremesTable {
    /// Every number is next to a bound.
    near_bounds: u32,
    /// Four numbers take zero and the bounds in every way. All five extremes would need 625 rows.
    fours: u32,
    /// See [`combination`].
    combinations: u32,
    /// How many of the combinations a default run must reach.
    early_combinations: u32,
    /// Where the combinations start. It differs by seed, so that short runs together cover them all.
    start: u32,
}

impl ExtremesTable {
    /// The table for cases whose choices have these `domains`.
    pub(super) fn new<'a>(domains: impl Iterator<Item = &'a Domain>, seed: u64) -> ExtremesTable {
        let (mut choices, mut numbers) = (0, 0);
        for domain in domains {
            choices += 1;
            numbers += u32::from(Extreme::are_in(domain));
        }
        // How many numbers meet in every combination: within a default run, and in the end.
        let (early, at_last) = match numbers {
            1 if choices == 1 => (1, 1),
            ..=2 => (2, 2),
            3 => (3, 3),
            5..=MOST_NUMBERS => (3, 4),
            _ => (2, 4),
        };
        ExtremesTable {
            near_bounds: if early == 1 { 2 } else { ROWS_NEAR_BOUNDS },
            fours: if numbers == 4 { 3_u32.pow(4) } else { 0 },
            combinations: COMBINED.pow(at_last),
            early_combinations: COMBINED.pow(early),
            start: (seed % u64::from(COMBINED.pow(at_last - early))) as u32 * COMBINED.pow(early),
        }
    }

    /// Whether each case is one number and nothing else.
    pub(super) fn is_for_one_number(&self) -> bool {
        self.combinations == COMBINED
    }

    pub(super) fn rows(&self) -> u32 {
        self.near_bounds + self.fours + self.combinations
    }

    /// How many rows a default run must reach.
    pub(super) fn early_rows(&self) -> u32 {
        self.near_bounds + self.fours + self.early_combinations
    }

    pub(super) fn row(&self, number: u32) -> Option<Row> {
        let Some(number) = number.checked_sub(self.near_bounds) else {
            let row = Row::new(|column| COMBINED + (number + number / 2 * column) % 2);
            return ablation::is_on("next to the bounds").then_some(row);
        };
        let Some(number) = number.checked_sub(self.fours) else {
            let row = Row::new(|column| number / [1, 3, 9, 27][column as usize % 4] % 3);
            return ablation::is_on("four extremes at once").then_some(row);
        };
        let number = (self.start + number) % self.combinations;
        let row = combination(number);
        ablation::is_on("combinations of extremes").then_some(row)
    }
}

/// One row of an orthogonal array. Take any two of five neighbouring columns, and each block of 25
/// rows holds every pair of extremes. Each block of 125 holds every triple, and so on.
///
/// The digits of `row` are the coefficients of a polynomial, modulo the prime five. It works because
/// exactly one polynomial with n coefficients passes through any n points.
fn combination(row: u32) -> Row {
    // Modulo `COMBINED`, each of these quotients is one digit.
    let second = row / COMBINED;
    let third = second / COMBINED;
    let fourth = third / COMBINED;
    Row::new(|column| (row + column * (second + column * (third + column * fourth))) % COMBINED)
}

//! Gives each fresh case its age and its [`Focus`].
//!
//! Bugs gather at the extremes of numbers, and chance would miss most of their combinations. So
//! some of the first cases take those in turn, each as one *row* of a table.

use crate::domain::Domain;
use crate::random::{Extreme, Focus, Row};
use crate::tape::Plan;
use crate::{Tape, ablation};

/// The rows are spread over this many cases, which a default run is sure to reach.
const CASES_WITH_ROWS: u32 = 236;

/// At least one case in this many is a row, until they have all run.
const LONGEST_WAIT: u32 = 7;

/// An age that no case has.
const NEVER: u32 = u32::MAX;

/// Rows that try every combination of extremes take at most this many cases.
const MOST_COMBINATIONS: u32 = 128;

/// The pairs are of the first five extremes. Five is a prime, which lets 25 rows hold them all.
const PAIRED: u32 = 5;

/// Rows that are next to the bounds. There are several, since a number may be in only some cases.
const ROWS_NEAR_BOUNDS: u32 = 12;

/// The cases before this age are small on purpose.
const YOUNG: u32 = 100;

/// This many of 16 cases repeat their own parts, if they have any that can be repeated.
const REPEATING: u64 = 6;

/// Until one is found to have some, few try after this age, since tracing is slow.
const PROBING: u32 = 24;

#[derive(Debug, Default)]
pub(super) struct FreshCases {
    /// How many have begun.
    age: u32,
    table: Table,
    next_row: u32,
    /// The age of the case that takes the next row.
    next_row_age: u32,
    is_row: bool,
    /// Whether the simplest case is one number and nothing else.
    is_one_number: bool,
}

impl FreshCases {
    pub(super) fn fit_to_simplest_case(&mut self, tape: &Tape) {
        let is_number = |domain: &&Domain| match domain {
            Domain::Int(range) => Extreme::are_in(range),
            domain => matches!(domain, Domain::Float(_)),
        };
        let numbers = tape.domains().filter(is_number).count() as u32;
        self.is_one_number = (numbers, tape.drawn()) == (1, 1);
        self.table = Table::new(numbers, self.is_one_number);
        self.next_row_age = self.table.age_of(0);
    }

    /// Whether the present case was neither young nor a row.
    pub(super) fn is_fair_sample(&self) -> bool {
        self.age > YOUNG && !self.is_row
    }

    pub(super) fn skip_to_fair_samples(&mut self) {
        (self.age, self.next_row_age) = (self.age.max(YOUNG), NEVER);
    }

    /// `tape` still holds the previous case.
    #[inline(always)]
    pub(super) fn begin(&mut self, tape: &mut Tape, seed: u64, mut traced: bool) {
        let age = self.age;
        self.age += (age < NEVER - 1) as u32;
        self.is_row = age == self.next_row_age;
        let focus = if self.is_row {
            self.take_row()
        } else if self.is_one_number
            && tape.drawn() == 1
            && ablation::is_on("variety for one number")
        {
            // Small and equal values are there to meet others. Alone, they only repeat a case.
            Focus::Variety
        } else if seed & 15 < REPEATING
            && (tape.has_found_repeats() || seed & 0xf0 == 0 || age < PROBING)
        {
            traced = true;
            Focus::Repeats
        } else {
            Focus::None
        };
        if traced {
            tape.begin(Plan::Fresh { seed, age, focus, traced });
        } else {
            tape.begin_plain(seed, age, focus);
        }
    }

    fn take_row(&mut self) -> Focus {
        let row = self.table.row(self.next_row);
        self.next_row += 1;
        self.next_row_age = self.table.age_of(self.next_row);
        row.map_or(Focus::None, Focus::Extremes)
    }
}

/// The rows of extremes. It has three parts, and these are their sizes.
#[derive(Debug, Default)]
struct Table {
    /// Any two of five numbers in a row meet in every pair of extremes, as `i32::MIN / -1` needs.
    pairs: u32,
    /// Every number is next to a bound.
    near_bounds: u32,
    /// The `numbers` of the simplest case meet in every combination of their first `extremes`: five
    /// for three numbers, three for four, and two for up to seven.
    combinations: u32,
    numbers: u32,
    extremes: u32,
}

impl Table {
    fn new(numbers: u32, is_one_number: bool) -> Table {
        let rows = |extremes: u32| Some((extremes, extremes.checked_pow(numbers)?));
        let fits = |&(_, rows): &(u32, u32)| numbers > 2 && rows <= MOST_COMBINATIONS;
        let (extremes, combinations) =
            (2..=PAIRED).rev().filter_map(rows).find(fits).unwrap_or((0, 0));
        let (pairs, near_bounds) =
            if is_one_number { (PAIRED, 2) } else { (PAIRED * PAIRED, ROWS_NEAR_BOUNDS) };
        // Combinations of all five hold the pairs already.
        let pairs = if extremes == PAIRED { 0 } else { pairs };
        Table { pairs, near_bounds, combinations, numbers, extremes }
    }

    fn age_of(&self, row: u32) -> u32 {
        let rows = self.pairs + self.near_bounds + self.combinations;
        let cases = CASES_WITH_ROWS.min(rows * LONGEST_WAIT);
        if row < rows { (row + 1) * cases / rows } else { NEVER }
    }

    fn row(&self, number: u32) -> Option<Row> {
        // An orthogonal array: over `count` squared rows, two columns meet in every pair.
        let pairing =
            |number: u32, count: u32, column: u32| (number + number / count * column) % count;
        if number < self.pairs {
            let row = Row::new(|column| pairing(number, PAIRED, column));
            return ablation::is_on("pairs of extremes").then_some(row);
        }
        let number = number - self.pairs;
        if number < self.near_bounds {
            let row = Row::new(|column| PAIRED + pairing(number, 2, column));
            return ablation::is_on("next to the bounds").then_some(row);
        }
        let number = number - self.near_bounds;
        let row =
            Row::new(|column| number / self.extremes.pow(column % self.numbers) % self.extremes);
        ablation::is_on("combinations of extremes").then_some(row)
    }
}

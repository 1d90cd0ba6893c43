//! Gives each fresh case its age, and its [`Focus`] or its literals.
//!
//! Some ages are *scheduled*: those of the [rows](super::rows) of extremes, and those at which a list
//! has a length near a power of two. A default run reaches them all, even if mutants take many of
//! its cases, since each mutant makes the search skip an age that is not scheduled.

use super::Origin;
use super::literal_turns::{FIRST_TURN, LiteralTurns};
use super::rows::ExtremesTable;
use crate::literals::Literals;
use crate::random::{Focus, has_boundary_length};
use crate::{Tape, ablation};

/// How many cases a run has by default.
pub(super) const DEFAULT_RUN: u32 = 256;

/// The early rows are spread over this many cases, which leaves a default run some to spare.
const CASES_WITH_ROWS: u32 = 236;

/// At least one case in this many is a row, until they have all run.
const LONGEST_WAIT: u32 = 7;

/// An age that no case has.
const NEVER: u32 = u32::MAX;

/// Ages stop growing here.
const OLDEST: u32 = NEVER - 1;

/// The cases before this age are small on purpose.
const YOUNG: u32 = 100;

/// Up to this age, the search learns what the property draws: how many numbers, and whether it has
/// parts to repeat.
const PROBING: u32 = 24;

#[derive(Debug)]
pub(super) struct FreshCases {
    /// The age of the next one.
    age: u32,
    /// How many ages are still to be skipped for mutants.
    behind: u32,
    /// `None` until a case has shown its numbers.
    table: Option<ExtremesTable>,
    next_row: u32,
    /// The age from which the next row is due.
    next_row_age: u32,
    last_row_age: u32,
    is_one_number: bool,
    literal_turns: Option<LiteralTurns>,
    next_literals_age: u32,
    /// No case before this age needs more than its [usual focus](FreshCases::usual_focus).
    next_unusual_age: u32,
}

impl Default for FreshCases {
    fn default() -> FreshCases {
        FreshCases {
            age: 0,
            behind: 0,
            table: None,
            next_row: 0,
            next_row_age: NEVER,
            last_row_age: NEVER,
            is_one_number: false,
            literal_turns: None,
            next_literals_age: NEVER,
            next_unusual_age: 0,
        }
    }
}

impl FreshCases {
    /// Call it before the first case.
    pub(super) fn use_literals(&mut self, literals: &'static Literals, seed: u64) {
        self.literal_turns = LiteralTurns::new(literals, seed);
        self.next_literals_age = if self.literal_turns.is_some() { FIRST_TURN } else { NEVER };
    }

    /// Makes the table from the first valid case. One that was discarded may have ended before it
    /// drew all of its numbers.
    pub(super) fn learn_from(&mut self, tape: &Tape, is_valid: bool, seed: u64) {
        if self.table.is_none() && (is_valid || self.age >= PROBING) {
            let table = ExtremesTable::new(tape.domains(), seed);
            self.is_one_number = table.is_for_one_number() && tape.drawn() == 1;
            self.next_row_age = age_of_row(0, &table);
            (self.table, self.next_unusual_age) = (Some(table), 0);
        }
    }

    /// Takes note that a mutant has run in the place of a fresh case.
    pub(super) fn count_mutant(&mut self) {
        self.behind += u32::from(self.age.saturating_add(self.behind) < DEFAULT_RUN);
        self.next_unusual_age = 0;
    }

    /// Whether the present case was neither young nor a row.
    pub(super) fn is_fair_sample(&self) -> bool {
        self.age > YOUNG && self.age - 1 != self.last_row_age
    }

    pub(super) fn skip_to_fair_samples(&mut self) {
        (self.age, self.next_row_age) = (self.age.max(YOUNG), NEVER);
        self.table.get_or_insert_default();
        self.next_literals_age = NEVER;
    }

    /// `tape` still holds the previous case.
    #[inline(always)]
    pub(super) fn begin(&mut self, tape: &mut Tape, seed: u64) -> Origin {
        if self.age >= self.next_unusual_age {
            return self.begin_unusual(tape, seed);
        }
        tape.begin_fresh(seed, self.age, self.usual_focus(tape, seed));
        self.age += 1;
        Origin::Random
    }

    /// Begins a case that may be a row, take literals, skip ages or be traced.
    fn begin_unusual(&mut self, tape: &mut Tape, seed: u64) -> Origin {
        if self.behind > 0 {
            self.catch_up();
        }
        let (age, mut origin) = (self.age, Origin::Random);
        if age >= self.next_row_age {
            tape.begin_fresh(seed, age, self.take_row());
        } else if age >= self.next_literals_age
            && !(age < DEFAULT_RUN && has_boundary_length(age))
            && let Some(turns) = &mut self.literal_turns
        {
            tape.begin_fresh(seed, age, Focus::None);
            self.next_literals_age = age.saturating_add(turns.offer(tape, age));
            origin = Origin::Literals;
        } else {
            tape.begin_fresh(seed, age, self.usual_focus(tape, seed));
        }
        self.age += (age < OLDEST) as u32;
        self.next_unusual_age = self.next_row_age.min(self.next_literals_age).min(OLDEST);
        if age <= PROBING && self.table.is_none() {
            tape.start_tracing();
            self.next_unusual_age = 0;
        } else if self.behind > 0 {
            self.next_unusual_age = 0;
        }
        origin
    }

    #[inline(always)]
    fn usual_focus(&self, tape: &Tape, seed: u64) -> Focus {
        if self.is_one_number && tape.drawn() == 1 && ablation::is_on("variety for one number") {
            // Small and equal values are there to meet others. Alone, they only repeat a case.
            Focus::Variety
        } else if seed & 255 < repeating_share(self.age, tape) {
            Focus::Repeats
        } else {
            Focus::None
        }
    }

    fn catch_up(&mut self) {
        while self.behind > 0 && self.age < self.next_row_age && !has_boundary_length(self.age) {
            let skipped = u32::from(ablation::is_on("skip ages for mutants"));
            self.age += skipped;
            self.next_literals_age = self.next_literals_age.saturating_add(skipped);
            self.behind -= 1;
        }
    }

    fn take_row(&mut self) -> Focus {
        self.last_row_age = self.age;
        let Some(table) = &self.table else { return Focus::None };
        let row = table.row(self.next_row);
        self.next_row += 1;
        self.next_row_age = age_of_row(self.next_row, table);
        row.map_or(Focus::None, Focus::Extremes)
    }
}

fn age_of_row(row: u32, table: &ExtremesTable) -> u32 {
    let early = table.early_rows();
    match row {
        _ if row < early => (row + 1) * CASES_WITH_ROWS.min(early * LONGEST_WAIT) / early,
        _ if row < table.rows() => DEFAULT_RUN + (row - early) * LONGEST_WAIT,
        _ => NEVER,
    }
}

/// How many of 256 cases repeat their own parts. Following their spans makes them slower, so
/// there are fewer among large cases and in a long run, and very few while none has had such a part.
#[inline(always)]
fn repeating_share(age: u32, tape: &Tape) -> u64 {
    if age >= PROBING && !tape.has_found_repeats() {
        1
    } else if age < DEFAULT_RUN && !has_boundary_length(age) {
        112
    } else {
        24
    }
}

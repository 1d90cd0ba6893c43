//! Dates and times of the Gregorian calendar, drawn field by field.
//!
//! Each field shrinks alone, so a fault on a leap day ends at 2000-02-29, and one late in the day
//! at 23:00:00. A count of seconds would lose the day while it lowered the year.

use crate::Generate;
use crate::generators::inverse::{Inverted, Sink};
use gainsay_engine::Tape;
use gainsay_engine::domain::IntRange;
use std::ops::Range;

/// Year, month, day, hour, minute, second and nanosecond. They compare as the times do.
pub(super) type Fields = [i32; 7];

pub(super) const DATE: Range<usize> = 0..3;
pub(super) const TIME: Range<usize> = 3..7;
pub(super) const DATE_AND_TIME: Range<usize> = 0..7;

pub(super) const LAST_NANOSECOND: i32 = 999_999_999;

/// The choice for a year is its distance from this one.
const SIMPLEST_YEAR: i32 = 2000;

/// The years that most programs are written for.
const USUAL_YEARS: Range<i32> = 1960..2060;

/// The leap day, the days around it, and those around the turn of a year.
const NOTABLE_DAYS: [[i32; 2]; 8] =
    [[2, 29], [2, 29], [2, 28], [3, 1], [12, 31], [12, 30], [1, 1], [1, 31]];

/// The ends of Unix time in 32 bits and in nanoseconds, of four-digit years and of the era, the
/// centuries with no leap day, and the days that the Gregorian reform left out.
const NOTABLE_MOMENTS: [Fields; 12] = [
    [1970, 1, 1, 0, 0, 0, 0],
    [1969, 12, 31, 23, 59, 59, LAST_NANOSECOND],
    [2038, 1, 19, 3, 14, 7, 0],
    [2038, 1, 19, 3, 14, 8, 0],
    [2262, 4, 11, 23, 47, 17, 0],
    [9999, 12, 31, 23, 59, 59, LAST_NANOSECOND],
    [10000, 1, 1, 0, 0, 0, 0],
    [1, 1, 1, 0, 0, 0, 0],
    [0, 12, 31, 0, 0, 0, 0],
    [1900, 2, 28, 0, 0, 0, 0],
    [2100, 2, 28, 0, 0, 0, 0],
    [1582, 10, 10, 0, 0, 0, 0],
];

/// The Sundays on which clocks change, each as a month and the first day that it can be: in Europe,
/// in North America and in Australia.
const CLOCK_CHANGES: [[i32; 2]; 6] = [[3, 25], [10, 25], [3, 8], [11, 1], [4, 1], [10, 1]];

/// The hours of those changes by local clocks and, for Europe and North America, in UTC.
const CHANGE_HOURS: [i32; 12] = [0, 1, 1, 1, 2, 2, 2, 5, 6, 7, 8, 9];

const NOTABLE_TIMES: [[i32; 4]; 4] =
    [[0, 0, 0, 0], [12, 0, 0, 0], [23, 59, 59, 0], [23, 59, 59, LAST_NANOSECOND]];

/// The least and the greatest value of a field, given those before it.
fn limits(fields: &Fields, position: usize) -> (i32, i32) {
    match (position, fields[1]) {
        (0, _) => (i32::MIN, i32::MAX),
        (1, _) => (1, 12),
        (2, 2) => (1, 28 + i32::from(is_leap(fields[0]))),
        (2, 4 | 6 | 9 | 11) => (1, 30),
        (2, _) => (1, 31),
        (3, _) => (0, 23),
        (4 | 5, _) => (0, 59),
        _ => (0, LAST_NANOSECOND),
    }
}

fn is_leap(year: i32) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// The first Sunday from `day` on, in a `month` after February.
fn sunday_from(year: i32, month: i32, day: i32) -> i32 {
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    let days_since_march = (153 * (month - 3) + 2) / 5 + day - 1;
    // 1 March of the year 0 was three days after a Sunday.
    day + (-(3 + year + leap_days + days_since_march)).rem_euclid(7)
}

/// The next value for a `step` of 1, and the one before for -1, unless the day has none.
pub(super) fn neighbour(mut fields: Fields, used: Range<usize>, step: i32) -> Option<Fields> {
    let ends = |fields: &Fields, position| {
        let (least, greatest) = limits(fields, position);
        if step > 0 { (least, greatest) } else { (greatest, least) }
    };
    let moved = used.clone().rfind(|&position| fields[position] != ends(&fields, position).1)?;
    fields[moved] += step;
    for position in moved + 1..used.end {
        fields[position] = ends(&fields, position).0;
    }
    Some(fields)
}

/// Draws the `used` fields of a value in `first..=last`.
pub(super) fn draw(tape: &mut Tape, first: &Fields, last: &Fields, used: Range<usize>) -> Fields {
    let suggested = suggestions(tape, first[0]..last[0] + 1);
    let mut fields = *first;
    let (mut at_first, mut at_last) = (true, true);
    for position in used {
        let (least, greatest) = limits(&fields, position);
        let least = if at_first { first[position] } else { least };
        let greatest = if at_last { last[position] } else { greatest };
        let origin = if position == 0 { SIMPLEST_YEAR } else { 0 };
        let suggested = suggested[position].map(|value| value - origin);
        fields[position] = origin + number(tape, least - origin, greatest - origin, suggested);
        at_first &= fields[position] == first[position];
        at_last &= fields[position] == last[position];
    }
    fields
}

/// The inverse of [`draw`], for fields that are in its range.
pub(super) fn undraw(fields: &Fields, mut used: Range<usize>, sink: &mut Sink) -> Inverted {
    used.try_for_each(|position| {
        let origin = if position == 0 { SIMPLEST_YEAR } else { 0 };
        i32::ungenerate(&(fields[position] - origin), sink)
    })
}

fn suggestions(tape: &mut Tape, years: Range<i32>) -> [Option<i32>; 7] {
    if tape.random_below(12) == 0 {
        return any_of(tape, &NOTABLE_MOMENTS).map(Some);
    }
    let mut suggested = [None; 7];
    let usual = years.start.max(USUAL_YEARS.start)..years.end.min(USUAL_YEARS.end);
    let years = if usual.is_empty() { years } else { usual };
    let year = years.start + tape.random_below(years.len()) as i32;
    if tape.random_below(8) == 0 {
        let [month, earliest] = any_of(tape, &CLOCK_CHANGES);
        let (day, hour) = (sunday_from(year, month, earliest), any_of(tape, &CHANGE_HOURS));
        suggested[..4].copy_from_slice(&[year, month, day, hour].map(Some));
        return suggested;
    }
    if tape.random_below(4) == 0 {
        let day = any_of(tape, &NOTABLE_DAYS);
        let near = (year..years.end).chain((years.start..year).rev());
        let leap = near.take(8).find(|&year| day == [2, 29] && is_leap(year));
        suggested[DATE].copy_from_slice(&[leap.unwrap_or(year), day[0], day[1]].map(Some));
    } else if tape.random_below(2) == 0 {
        suggested[0] = Some(year);
    }
    match tape.random_below(4) {
        0 => suggested[TIME].copy_from_slice(&any_of(tape, &NOTABLE_TIMES).map(Some)),
        1 => suggested[6] = Some(0),
        _ => {}
    }
    suggested
}

/// An offset from UTC of at most `widest` seconds. Most are like those that places have.
pub(super) fn offset(tape: &mut Tape, widest: i32) -> i32 {
    let hours = tape.random_below(27) as i32 - 12;
    let minutes = any_of(tape, &[Some(0), Some(0), Some(0), Some(30), Some(45), None]);
    number(tape, -widest, widest, minutes.map(|minutes| 3600 * hours + 60 * minutes))
}

/// One choice. A fresh case takes `suggested`, if that is in range.
pub(super) fn number(tape: &mut Tape, least: i32, greatest: i32, suggested: Option<i32>) -> i32 {
    let range = IntRange::signed(least.into(), greatest.into());
    match suggested {
        Some(value) => tape.int_suggested(&range, i128::from(value).into()) as i32,
        None => tape.int(&range) as i32,
    }
}

/// For a suggestion only: it is not recorded.
pub(super) fn any_of<T: Copy>(tape: &mut Tape, items: &[T]) -> T {
    items[tape.random_below(items.len())]
}

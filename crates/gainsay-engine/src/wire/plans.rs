//! A plan as bytes: 16 for its focus, kind, age and seed, then its script or input.

use crate::codec::{self, DecodeError};
use crate::literals::CaseLiterals;
use crate::random::Row;
use crate::tape::{Focus, Gaps, Plan};
use crate::{Alignment, Item, Record, Script};
use std::sync::Arc;

const KIND_BITS: u32 = 3;

const ALIGNMENTS: [Alignment; 2] = [Alignment::Flat, Alignment::Spans];

/// In a script, what is none of these three is the kind of a choice, and its number follows.
const OPEN: u8 = b'(';
const CLOSE: u8 = b')';
const STREAMS: u8 = b'&';

/// Set in the kind of a choice whose number has one byte and not sixteen.
const SHORT: u8 = 0x80;

/// Adds `plan` to `bytes`. A fresh plan takes no allocation, since every case of a search has one.
pub fn write_plan(plan: &Plan, bytes: &mut Vec<u8>) {
    let (kind, seed, age) = match *plan {
        Plan::Fresh { seed, age, focus, traced } => {
            let focus = match focus {
                Focus::None => 0,
                Focus::Repeats => 1,
                Focus::Variety => 2,
                Focus::Extremes(row) => u128::from(row.0) << 2 | 3,
            };
            (focus << KIND_BITS | traced as u128, seed, age)
        }
        Plan::Replay(_, Gaps::Simplest) => (2, 0, 0),
        Plan::Replay(_, Gaps::Enumerating) => (3, 0, 0),
        Plan::Replay(_, Gaps::Fresh { seed, age }) => (4, seed, age),
        Plan::Bytes(_) => (5, 0, 0),
        Plan::Record(_) => (6, 0, 0),
        Plan::Literals { seed, age, .. } => (7, seed, age),
    };
    bytes.extend_from_slice(&(kind << 96 | (age as u128) << 64 | seed as u128).to_le_bytes());
    match plan {
        Plan::Fresh { .. } => {}
        Plan::Record(tree) => bytes.extend(Record::of_tree(tree).encode()),
        Plan::Literals { literals, .. } => literals.write(bytes),
        Plan::Bytes(input) => bytes.extend_from_slice(input),
        Plan::Replay(script, _) => write_script(script, bytes),
    }
}

/// Reads what [`write_plan`] wrote.
pub fn read_plan(bytes: &[u8]) -> Result<Plan, DecodeError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(DecodeError::Damaged)?;
    let head = u128::from_le_bytes(*head);
    let (seed, age) = (head as u64, (head >> 64) as u32);
    let focus = match (head >> 96 >> KIND_BITS) as u32 {
        0 => Focus::None,
        1 => Focus::Repeats,
        2 => Focus::Variety,
        bits => Focus::Extremes(Row(bits >> 2)),
    };
    let gaps = match (head >> 96) % (1 << KIND_BITS) {
        kind @ 0..=1 => return Ok(Plan::Fresh { seed, age, focus, traced: kind == 1 }),
        2 => Gaps::Simplest,
        3 => Gaps::Enumerating,
        4 => Gaps::Fresh { seed, age },
        5 => return Ok(Plan::Bytes(rest.into())),
        7 => {
            let literals = CaseLiterals::read(rest).ok_or(DecodeError::Damaged)?;
            return Ok(Plan::Literals { seed, age, literals });
        }
        _ => {
            return Ok(Plan::Record(Arc::new(
                Record::decode(rest)?.tree().ok_or(DecodeError::Damaged)?,
            )));
        }
    };
    Ok(Plan::Replay(Arc::new(read_script(rest).ok_or(DecodeError::Damaged)?), gaps))
}

/// A hunt writes one for nearly every case, so this is a plain loop that allocates nothing.
fn write_script(script: &Script, bytes: &mut Vec<u8>) {
    bytes.push(script.alignment as u8);
    for item in &script.items {
        match *item {
            Item::Open => bytes.push(OPEN),
            Item::Close => bytes.push(CLOSE),
            Item::Choice(choice) => match codec::one_to_wire(choice) {
                (kind, number @ ..256) => bytes.extend_from_slice(&[kind | SHORT, number as u8]),
                (kind, number) => {
                    bytes.push(kind);
                    bytes.extend_from_slice(&number.to_le_bytes());
                }
            },
        }
    }
    if !script.streams.is_empty() {
        bytes.push(STREAMS);
        bytes.extend(codec::to_bytes(&script.streams));
    }
}

fn read_script(bytes: &[u8]) -> Option<Script> {
    let (&alignment, mut rest) = bytes.split_first()?;
    let alignment = *ALIGNMENTS.get(usize::from(alignment))?;
    let mut script = Script { alignment, ..Script::default() };
    while let Some(&mark) = rest.split_off_first() {
        let number = match mark {
            OPEN | CLOSE => {
                script.items.push(if mark == OPEN { Item::Open } else { Item::Close });
                continue;
            }
            STREAMS => return Some(Script { streams: codec::from_bytes(rest).ok()?, ..script }),
            _ if mark & SHORT != 0 => u128::from(*rest.split_off_first()?),
            _ => u128::from_le_bytes(rest.split_off(..16)?.try_into().ok()?),
        };
        script.items.push(Item::Choice(codec::one_from_wire((mark & !SHORT, number))?));
    }
    Some(script)
}

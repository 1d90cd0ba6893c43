//! What must hold for any input of each parser. The targets in `fuzz/` check the same.

use gainsay_engine::Record;
use gainsay_engine::domain::{CharSet, FloatRange, IntRange};
use gainsay_engine::fuzz::input_for;
use gainsay_engine::record::RecordTree;
use gainsay_engine::tape::{Gaps, Label, Plan, PreparedRange};
use gainsay_engine::token::{Owner, Token};
use gainsay_engine::{Script, Tape, Trace};
use std::panic::Location;
use std::sync::Arc;

/// Bytes are refused, or are a record that can be stored again and run.
pub fn record(bytes: &[u8]) {
    let Ok(record) = Record::decode(bytes) else { return };
    let encoded = record.encode();
    assert!(encoded.len() <= bytes.len(), "the encoder's form is the shortest");
    assert_eq!(Record::decode(&encoded).as_ref(), Ok(&record));
    draws_are_in_range(&run(record.plan()));
    if let Some(tree) = record.tree() {
        layout(&tree);
    }
}

/// Any tree can be shown, stored again, replayed by name, and compared with what that made.
fn layout(tree: &RecordTree) {
    let _ = tree.to_string();
    let mut tape = Tape::default();
    let mut replay = |tree: &RecordTree| {
        tape.begin(Plan::Record(Arc::new(tree.clone())));
        draw_case(&mut tape);
        draws_are_in_range(&tape.trace());
        tape.record_tree()
    };
    let rearranged = tree.compare(&replay(tree)).rearranged;
    for tree in [tree, &rearranged] {
        let again = Record::decode(&Record::of_tree(tree).encode()).map(|record| record.choices);
        assert_eq!(again, Ok(Some(tree.choices())));
    }
    let replayed = replay(&rearranged);
    assert_eq!(replayed.compare(&replayed).doubts, []);
}

/// Text is refused, or is a token that can be printed again. And since a fuzzer seldom gets past
/// the checksum, the same bytes are also tried as the record of a token.
pub fn token(bytes: &[u8]) {
    let read = Token::decode(&String::from_utf8_lossy(bytes)).ok();
    let made = Record::decode(bytes).ok().map(|record| Token::new(Owner::new("", "", ""), record));
    for token in read.into_iter().chain(made) {
        let text = token.encode();
        assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)));
        assert_eq!(Token::decode(&text), Ok(token));
    }
}

/// Any bytes are a valid case, which its choices and its exported input both give again.
pub fn fuzzer_input(bytes: &[u8]) {
    let trace = run(Plan::Bytes(bytes.into()));
    draws_are_in_range(&trace);
    let choices = trace.choices();
    let mut untraced = Tape::default();
    untraced.begin_untraced_bytes(bytes);
    draw_case(&mut untraced);
    assert_eq!(untraced.choices(), choices);
    let script = Arc::new(Script::from(&choices));
    assert_eq!(run(Plan::Replay(script, Gaps::Simplest)).choices(), choices);
    assert_eq!(run(Plan::Bytes(input_for(&trace).into())).choices(), choices);
}

fn draws_are_in_range(trace: &Trace) {
    for index in 0..trace.len() {
        let (domain, choice) = (trace.domain(index), trace.choice(index));
        assert!(domain.contains(choice), "{choice:?} is not in {domain:?}");
    }
}

const LABEL: Label = || "value";

/// Runs a case that draws what to draw, so that an input reaches every kind of domain.
pub fn run(plan: Plan) -> Trace {
    let mut tape = Tape::default();
    tape.begin(plan);
    draw_case(&mut tape);
    tape.trace()
}

fn draw_case(tape: &mut Tape) {
    draw_list(tape, 2, true);
    assert_eq!(tape.finish(), None);
}

fn draw_list(tape: &mut Tape, depth: u32, is_main: bool) {
    let list = tape.open_list(LABEL, 0, 12);
    let len = list.len;
    for _ in 0..len {
        tape.enter(LABEL, Location::caller());
        draw_anything(tape, depth, is_main);
        tape.leave();
    }
    tape.close_list(list, len);
}

fn draw_anything(tape: &mut Tape, depth: u32, is_main: bool) {
    match tape.pick(10, 0) {
        0 => _ = tape.boolean(),
        1 | 2 => {
            let range = int_range(tape);
            tape.int(&range);
        }
        3 => {
            let range = float_range(tape);
            tape.float(&range);
        }
        4 => {
            let (set, (min, max)) = (char_set(tape), lengths(tape));
            tape.text(&set, min, max);
        }
        kind @ (5 | 6) => {
            let range = if kind == 5 { IntRange::unsigned(0, 255) } else { int_range(tape) };
            let (min, max) = lengths(tape);
            let list = tape.open_list(LABEL, min, max);
            let len = list.len;
            tape.int_elements(LABEL, &PreparedRange::new(&range), len);
            tape.close_list(list, len);
        }
        7 if depth > 0 => draw_list(tape, depth - 1, is_main),
        8 if is_main => {
            let stream = tape.stream("side");
            draw_list(stream.lock().as_mut().expect("the case is running"), 0, false);
        }
        // Elements that draw nothing.
        _ => {
            let list = tape.open_list(LABEL, 0, 1_000);
            let len = list.len;
            tape.close_list(list, len);
        }
    }
}

fn lengths(tape: &mut Tape) -> (usize, usize) {
    let min = tape.pick(4, 0);
    (min, min + [0, 3, 255, 600][tape.pick(4, 0)])
}

fn int_range(tape: &mut Tape) -> IntRange {
    let bits = [1, 7, 8, 9, 16, 64, 127, 128][tape.pick(8, 0)];
    let mut bound = || tape.int(&IntRange::unsigned(0, u128::MAX >> (128 - bits)));
    let (a, b) = (bound(), bound());
    if tape.boolean() {
        let [a, b] = [a, b].map(|bound| (bound << (128 - bits)) as i128 >> (128 - bits));
        IntRange::signed(a.min(b), a.max(b))
    } else {
        IntRange::unsigned(a.min(b), a.max(b))
    }
}

fn float_range(tape: &mut Tape) -> FloatRange {
    let (single, nan, subnormals) = (tape.boolean(), tape.boolean(), tape.boolean());
    let (min, max) = (f64::NEG_INFINITY, f64::INFINITY);
    let bounds = FloatRange { min, max, nan: false, subnormals, single };
    let mut ends = [tape.float(&bounds), tape.float(&bounds)];
    ends.sort_by(f64::total_cmp);
    FloatRange { min: ends[0], max: ends[1], nan, ..bounds }
}

fn char_set(tape: &mut Tape) -> CharSet {
    let count = tape.pick(3, 0);
    let ranges: Vec<_> = (0..count)
        .map(|_| (tape.character(&CharSet::ALL), tape.character(&CharSet::ALL)))
        .collect();
    CharSet::new(ranges).unwrap_or(CharSet::ALL)
}

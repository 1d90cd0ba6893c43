//! Moves that a search seldom needs, since it finds a smaller case first. So each starts from a case
//! that is given, and that no other move improves.

use gainsay_engine::domain::{CharSet, IntRange};
use gainsay_engine::shrink::{Oracle, Reproduced, shrink};
use gainsay_engine::tape::{Gaps, Plan};
use gainsay_engine::{Choice, Choices, Script, Tape, Trace};
use std::any::type_name;
use std::panic::Location;
use std::sync::Arc;

/// Draws a case, and says whether it fails.
struct Fails(fn(&mut Tape) -> bool);

impl Oracle for Fails {
    fn run(&mut self, script: Arc<Script>) -> Option<(Reproduced, Trace)> {
        let mut tape = Tape::default();
        tape.begin(Plan::Replay(script, Gaps::Simplest));
        let reproduced = if self.0(&mut tape) { Reproduced::Yes } else { Reproduced::No };
        Some((reproduced, tape.trace()))
    }

    fn improved(&mut self, _: &Trace) {}
}

#[track_caller]
fn shrunk(main: Vec<Choice>, fails: fn(&mut Tape) -> bool) -> Vec<Choice> {
    let script = Script::from(&Choices { main, streams: Vec::new() });
    let (reproduced, start) = Fails(fails).run(script.into()).unwrap();
    assert_eq!(reproduced, Reproduced::Yes);
    shrink(start, &mut Fails(fails)).best.choices().main
}

fn numbers(values: &[usize]) -> Vec<Choice> {
    values.iter().map(|&value| Choice::Int(value.into())).collect()
}

fn letters(text: &str) -> Vec<Choice> {
    text.chars().map(Choice::Char).collect()
}

fn draw<T>(tape: &mut Tape, make: impl FnOnce(&mut Tape) -> T) -> T {
    tape.enter(type_name::<T>, Location::caller());
    let value = make(tape);
    tape.leave();
    value
}

fn number(tape: &mut Tape) -> u128 {
    draw(tape, |tape| tape.int(&IntRange::unsigned(0, u32::MAX.into())))
}

fn letter(tape: &mut Tape, last: char) -> char {
    draw(tape, |tape| tape.character(&CharSet::Range([('a', last)])))
}

#[test]
fn numbers_are_divided_together() {
    let is_a_right_triangle = |tape: &mut Tape| {
        let [a, b, c] = [(); 3].map(|()| number(tape));
        0 < a && a < b && a * a + b * b == c * c
    };
    assert_eq!(shrunk(numbers(&[393, 524, 655]), is_a_right_triangle), numbers(&[3, 4, 5]));
}

#[test]
fn a_number_takes_a_long_stride() {
    assert_eq!(
        shrunk(numbers(&[1_273_871_720]), |tape| number(tape) % 977 == 500),
        numbers(&[500])
    );
}

#[test]
fn a_grid_loses_the_cells_before_the_one_at_fault() {
    let has_a_bad_cell = |tape: &mut Tape| {
        let cells = (number(tape) + 1).min(99) * (number(tape) + 1).min(99);
        let list = tape.open_list(type_name::<u128>, cells as usize, cells as usize);
        let found = (0..cells).filter(|_| number(tape) == 640).count();
        tape.close_list(list, cells as usize);
        found > 0
    };
    let start = [vec![19, 19, 400], vec![0; 399], vec![640]].concat();
    assert_eq!(shrunk(numbers(&start), has_a_bad_cell), numbers(&[0, 0, 1, 640]));
}

#[test]
fn a_list_loses_whole_blocks_from_its_start() {
    let ends_a_block = |tape: &mut Tape| {
        let list = tape.open_list(type_name::<u128>, 0, 1_000);
        let (len, last) = (list.len, (0..list.len).map(|_| number(tape)).last());
        tape.close_list(list, len);
        len % 64 == 23 && last == Some(640)
    };
    let list = |len: usize| numbers(&[vec![len], vec![0; len - 1], vec![640]].concat());
    assert_eq!(shrunk(list(3 * 64 + 23), ends_a_block), list(23));
}

#[test]
fn a_character_is_lowered_by_raising_the_next() {
    let is_late = |tape: &mut Tape| [(); 2].map(|()| letter(tape, 'z')) >= ['b', 'x'];
    assert_eq!(shrunk(letters("ca"), is_late), letters("bx"));
}

#[test]
fn two_of_several_equal_values_are_lowered() {
    let fails = |tape: &mut Tape| {
        let [first, middle @ .., last] = [(); 6].map(|()| letter(tape, 'b'));
        first == last && middle == ['b'; 4]
    };
    assert_eq!(shrunk(letters("bbbbbb"), fails), letters("abbbba"));
}

#[test]
fn equal_subtrees_shrink_together() {
    /// An end, or one of two wrappers around another term.
    fn term(tape: &mut Tape) -> String {
        draw(tape, |tape| match tape.pick(3, 0) {
            0 => String::new(),
            1 => "-".to_owned() + &term(tape),
            _ => "!".to_owned() + &term(tape),
        })
    }
    let fails = |tape: &mut Tape| {
        let (left, right) = (term(tape), term(tape));
        left == right && left.ends_with("!-!")
    };
    let (start, end) = ([1, 2, 1, 2, 0].repeat(2), [2, 1, 2, 0].repeat(2));
    assert_eq!(shrunk(numbers(&start), fails), numbers(&end));
}

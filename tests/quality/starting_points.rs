//! The engine's search looks first near the cases that it is given.

use gainsay_engine::domain::IntRange;
use gainsay_engine::search::{Origin, Search};
use gainsay_engine::tape::PreparedRange;
use gainsay_engine::{Choice, Choices, Tape};

fn start() -> Vec<usize> {
    (0..50).map(|index| 1_000 + 37 * index).collect()
}

/// The lists of a search of 2,000 cases that starts from [`start`], and where each came from.
fn lists(seed: u64) -> Vec<(Vec<usize>, Origin)> {
    let numbers = [start().len()].into_iter().chain(start());
    let main = numbers.map(|number| Choice::Int(number.into())).collect();
    let mut search =
        Search::new(seed, 2_000, Vec::new(), vec![Choices { main, streams: Vec::new() }]);
    let (mut tape, mut lists) = (Tape::default(), Vec::new());
    while search.begin_next(&mut tape) {
        let label = std::any::type_name::<usize>;
        let list = tape.open_list(label, 0, 100);
        let len = list.len;
        let (choices, first) =
            tape.int_elements(label, &PreparedRange::new(&IntRange::unsigned(0, 9_999)), len);
        let values = choices.words_since(first).iter().map(|&word| word as usize);
        lists.push((values.collect(), search.origin()));
        tape.close_list(list, len);
        search.count_valid(&tape);
    }
    lists
}

#[test]
fn every_small_edit_of_a_starting_point_is_tried_and_it_is_mutated_to_the_end() {
    let lists = lists(1);
    let is_tried = |edit: &dyn Fn(&mut Vec<usize>)| {
        let mut edited = start();
        edit(&mut edited);
        lists.iter().any(|(list, _)| *list == edited)
    };
    for at in 0..start().len() {
        assert!(is_tried(&|list| list[at] += 1) && is_tried(&|list| list[at] -= 1));
        assert!(is_tried(&|list| list[at] = 0) && is_tried(&|list| list[at] = 9_999));
        assert!(is_tried(&|list| _ = list.remove(at)));
        assert!(is_tried(&|list| list.insert(at, list[at])));
    }
    let mutants = |part: &[(_, Origin)]| part.iter().filter(|it| it.1 == Origin::Mutated).count();
    assert!(mutants(&lists[..256]) > 100);
    assert!((30..200).contains(&mutants(&lists[1_500..])));
}

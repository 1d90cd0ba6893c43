//! How choices become steps, picks and replies. Stored failures and tokens depend on every line
//! here: a change to one is a change of format.

use gainsay::{Pool, prelude::*};
use support::choices;
use support::golden::{value_of, whole_case};

#[derive(Default)]
struct Shelf {
    items: Pool<char>,
    calls: Vec<String>,
}

#[state_machine]
impl Shelf {
    #[rule]
    fn put(&mut self, item: char) {
        self.items.add(item);
        self.calls.push(format!("put {item}"));
    }

    #[rule(weight = 0)]
    fn unused(&mut self) {}

    #[rule]
    fn put_two(&mut self, first: char, second: char) {
        self.items.extend([first, second]);
        self.calls.push(format!("put {first} and {second}"));
    }

    #[rule(item = self.items.pick())]
    fn look(&mut self, item: char) {
        self.calls.push(format!("look at {item}"));
    }
}

#[test]
fn a_step_is_its_rule_its_arguments_and_its_number_if_it_added_to_a_pool() {
    let steps = [choices![2], choices![2, 'a', 'b', 1], choices![0, 'c', 2]].concat();
    let mut shelf = Shelf::default();
    whole_case(steps, &[], |case| case.run_machine(&mut shelf));
    assert_eq!(shelf.calls, ["put a and b", "put c"]);
}

#[test]
fn a_pick_names_the_step_that_added_the_value_and_its_place_among_several() {
    let steps = [
        choices![5],
        choices![0, 'a', 1],
        choices![3, 1],
        // Only steps that add a value are numbered.
        choices![2, 'b', 'c', 2],
        choices![3, 2, 1],
        choices![3, 0, 1],
    ];
    let mut shelf = Shelf { items: Pool::from_iter(['x', 'y']), ..Shelf::default() };
    whole_case(steps.concat(), &[], |case| case.run_machine(&mut shelf));
    assert_eq!(shelf.calls, ["put a", "look at a", "put b and c", "look at c", "look at y"]);
    assert_eq!(value_of(Pool::from_iter([7, 8, 9]).pick(), choices![0, 2]), 9);
}

#[test]
fn each_double_and_each_key_has_a_stream_of_its_own_name() {
    let streams =
        [("send", choices![4, 5]), ("send/\"key\"", choices![7]), ("send#2", choices![6])];
    let replies = whole_case(choices![], &streams, |case| {
        let (first, second) = (case.answers("send", 0..9), case.answers("send", 0..9));
        [first.next(), second.next(), first.next_for("key"), first.next()]
    });
    assert_eq!(replies, [4, 6, 7, 5]);
}

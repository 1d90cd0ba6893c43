//! What a token gives after each kind of edit to a body, a state machine or a double.

use crate::{argument, is_in_doubt, is_whole, property, replay, replayed, run_token, versions};
use gainsay::linearizability::{Clients, Model};
use gainsay::prelude::*;

#[test]
fn a_change_in_one_draw_does_not_shift_the_next() {
    let before = |case: &mut Case| format!("{:?}", (case.draw(0..10), case.draw(0..100)));
    let after = |case: &mut Case| {
        let first = case.draw_named("extra", (any::<bool>(), 0..5));
        format!("{:?}", (first, case.draw(0..10), case.draw(0..100)))
    };
    is_whole(replayed(&["(3, 70)"], before, after), "((false, 0), 3, 70)");
    let grown =
        |case: &mut Case| format!("{:?}", (case.draw((0..10, any::<String>())), case.draw(0..100)));
    is_whole(replayed(&["(3, 70)"], before, grown), r#"((3, ""), 70)"#);
}

#[test]
fn draws_without_names_are_matched_by_their_kinds_and_ranges() {
    let before = |case: &mut Case| format!("<{}>", case.draw(0..100));
    let flag_first =
        |case: &mut Case| format!("{:?}", (case.draw(any::<bool>()), case.draw(0..100)));
    is_whole(replayed(&["<70>"], before, flag_first), "(false, 70)");
    let number_first = |case: &mut Case| format!("{:?}", (case.draw(0..1_000), case.draw(0..100)));
    is_in_doubt(replayed(&["<70>"], before, number_first), "(0, 70)", "cannot be told apart");
    let twins = argument(compose(|source| (source.draw(0..100), source.draw(0..100))));
    let single = argument(compose(|source| (source.draw(0..100),)));
    is_in_doubt(replayed(&["(70,)"], single, twins), "(70, 0);", "cannot be told apart");
    let in_a_loop = |case: &mut Case| format!("{:?}", [(); 2].map(|()| case.draw(0..100)));
    is_whole(replayed(&["<70>"], before, in_a_loop), "[70, 0]");
}

/// The token of a body that draws 70 and then 30.
fn token_of_two_draws() -> String {
    let found = property().run(|case| assert!(case.draw(0..100) < 70 || case.draw(0..100) < 30));
    found.failures()[0].token().expect("a case fails").to_owned()
}

/// Four draws, each at a place of its own.
fn four_draws(case: &mut Case) -> [u8; 4] {
    [case.draw(0..100), case.draw(0..100), case.draw(0..100), case.draw(0..100)]
}

#[test]
fn a_body_that_draws_on_once_it_is_fixed_raises_no_doubt() {
    let (_, doubt) = replay(&token_of_two_draws(), |case| format!("{:?}", four_draws(case)));
    assert_eq!(doubt, None);
}

#[test]
fn a_failure_is_kept_wherever_a_body_gains_draws_of_the_same_range() {
    let token = token_of_two_draws();
    for (first, second) in (0..4).flat_map(|second| (0..second).map(move |first| (first, second))) {
        let outcome = run_token(&token, |case| {
            let drawn = four_draws(case);
            assert_ne!((drawn[first], drawn[second]), (70, 30));
            Ok(())
        });
        assert_eq!(outcome.failures().len(), 1, "draws {first} and {second}");
    }
}

#[test]
fn a_body_that_draws_on_is_in_doubt_if_a_reading_is_discarded_or_there_are_too_many() {
    let token = token_of_two_draws();
    let picky = |case: &mut Case| {
        assume(four_draws(case)[0] > 0);
        String::new()
    };
    is_in_doubt(replay(&token, picky), "", "cannot be told apart");
    let long = |case: &mut Case| {
        for _ in 0..5 {
            four_draws(case);
        }
        String::new()
    };
    is_in_doubt(replay(&token, long), "", "cannot be told apart");
}

#[test]
fn a_case_that_is_now_discarded_has_not_passed() {
    let before = |case: &mut Case| format!("<{}>", case.draw(0..100));
    let after = |case: &mut Case| {
        assume(case.draw(0..100) != 70);
        String::new()
    };
    is_in_doubt(replayed(&["<70>"], before, after), "", "it is now discarded");
}

#[test]
fn doubles_are_added_and_renamed() {
    let replies = |names: &'static [&'static str]| {
        move |case: &mut Case| {
            format!(
                "{:?}",
                names.iter().map(|name| case.answers(name, 0..100).next()).collect::<Vec<_>>()
            )
        }
    };
    is_whole(replayed(&["[70]"], replies(&["send"]), replies(&["open", "send"])), "[0, 70]");
    is_in_doubt(
        replayed(&["[70]"], replies(&["send"]), replies(&["post"])),
        "[70]",
        "`post` has taken",
    );
}

fn log_of<M: gainsay::StateMachine + Default>(case: &mut Case, log: fn(M) -> String) -> String {
    let mut machine = M::default();
    case.run_machine(&mut machine);
    log(machine)
}

#[test]
fn rules_and_their_arguments_are_added_moved_and_removed() {
    versions!({
        #[derive(Default)] pub struct Shop { pub log: String, carts: gainsay::Pool<u8> }
        #[state_machine] impl Shop {
            #[rule] fn open(&mut self) { self.carts.add(self.carts.len() as u8); }
            #[rule(cart = self.carts.pick(), count = 0..10)]
            fn buy(&mut self, cart: u8, count: u8) { self.log += &format!("{count} in {cart};"); }
            #[rule] fn sweep(&mut self) { self.log += "swept;"; }
        }
    } {
        #[derive(Default)] pub struct Shop { pub log: String, carts: gainsay::Pool<u8> }
        #[state_machine] impl Shop {
            #[rule(count = 0..10, cart = self.carts.pick())]
            fn buy(&mut self, _is_gift: bool, count: u8, cart: u8) { self.log += &format!("{count} in {cart};"); }
            #[rule] fn open(&mut self) { self.carts.add(self.carts.len() as u8); }
        }
    });
    let before = |case: &mut Case| log_of::<before::Shop>(case, |shop| shop.log);
    let after = |case: &mut Case| log_of::<after::Shop>(case, |shop| shop.log);
    is_whole(replayed(&["7 in 1;"], before, after), "7 in 1;");
    is_in_doubt(
        replayed(&["swept;7 in 0;"], before, after),
        "7 in 0;",
        "a call of `sweep` no longer runs",
    );
}

#[test]
fn a_rule_and_an_argument_that_a_precondition_reads_are_renamed() {
    versions!({
        #[derive(Default)] pub struct Bank(pub String);
        #[state_machine] impl Bank {
            #[rule(amount = 0..10, when = amount > 0)]
            fn pay(&mut self, amount: u8) { self.0 += &format!("{amount};"); }
        }
    } {
        #[derive(Default)] pub struct Bank(pub String);
        #[state_machine] impl Bank {
            #[rule(sum = 0..10, when = sum > 0)]
            fn send(&mut self, sum: u8) { self.0 += &format!("{sum};"); }
        }
    });
    let before = |case: &mut Case| log_of::<before::Bank>(case, |bank| bank.0);
    let after = |case: &mut Case| log_of::<after::Bank>(case, |bank| bank.0);
    is_in_doubt(replayed(&["7;3;"], before, after), "7;3;", "`sum` has taken its value");
}

#[test]
fn a_pick_keeps_its_maker_when_ids_change_or_another_rule_begins_to_make_values() {
    #[derive(Default)]
    struct Shop {
        log: String,
        first_id: usize,
        keeps_visits: bool,
        visits: gainsay::Pool<()>,
        carts: gainsay::Pool<usize>,
    }
    #[state_machine]
    impl Shop {
        #[rule]
        fn visit(&mut self) {
            self.log += "visit;";
            self.visits.extend(self.keeps_visits.then_some(()));
        }
        #[rule]
        fn open(&mut self) {
            self.log += "open;";
            self.carts.add(self.first_id + self.carts.len());
        }
        #[rule(cart = self.carts.pick())]
        fn buy(&mut self, cart: usize) {
            self.log += &format!("buy {cart};");
        }
    }
    let shop = |first_id, keeps_visits| {
        move |case: &mut Case| {
            let mut shop = Shop { first_id, keeps_visits, ..Shop::default() };
            case.run_machine(&mut shop);
            shop.log
        }
    };
    let steps = "open;visit;open;buy 1;";
    is_whole(replayed(&[steps], shop(0, false), shop(0, true)), steps);
    is_whole(replayed(&[steps], shop(0, false), shop(100, false)), "open;visit;open;buy 101;");
}

#[test]
fn named_draws_may_be_added_and_moved_in_a_body_and_in_compose() {
    let before = |case: &mut Case| {
        format!("{:?}", [case.draw_named("low", 0..10), case.draw_named("high", 0..10)])
    };
    let after = |case: &mut Case| {
        let [new, high, low] = ["new", "high", "low"].map(|name| case.draw_named(name, 0..10));
        format!("{:?}", [low, high, new])
    };
    is_whole(replayed(&["[3, 7]"], before, after), "[3, 7, 0]");
    let before =
        compose(|source| [source.draw_named("low", 0..10), source.draw_named("high", 0..10)]);
    let after = compose(|source| {
        let [new, high, low] = ["new", "high", "low"].map(|name| source.draw_named(name, 0..10));
        [low, high, new]
    });
    is_whole(replayed(&["[3, 7]"], argument(before), argument(after)), "[3, 7, 0];");
}

#[test]
fn draws_keep_their_values_when_they_are_given_names_or_change_places() {
    let before = |case: &mut Case| format!("{:?}", (case.draw(0..10), case.draw(0..100)));
    let named =
        |case: &mut Case| format!("{:?}", (case.draw_named("size", 0..10), case.draw(0..100)));
    is_in_doubt(replayed(&["(3, 7)"], before, named), "(3, 7)", "`size` has taken the value");
    let swapped = |case: &mut Case| format!("{:?}", (case.draw(0..100), case.draw(0..10)));
    is_in_doubt(replayed(&["(3, 7)"], before, swapped), "(7, 3)", "cannot be told apart");
}

#[test]
fn two_functions_keep_their_results_when_they_change_places() {
    let calls = |names: [&'static str; 2]| {
        move |case: &mut Case| {
            let mut drawn =
                names.map(|name| (name, case.draw_named(name, gainsay::functions(0..10))));
            drawn.sort_by_key(|(name, _)| *name);
            format!("{:?}", drawn.map(|(_, function)| function.call(())))
        }
    };
    is_whole(replayed(&["[3, 7]"], calls(["f", "g"]), calls(["g", "f"])), "[3, 7]");
}

#[test]
fn the_code_under_test_decides_which_replies_it_asks_for() {
    let asks = |name: &'static str, keys: &'static [u8]| {
        move |case: &mut Case| {
            let double = case.answers(name, 0..10);
            format!("{:?}", keys.iter().map(|key| double.next_for(key)).collect::<Vec<_>>())
        }
    };
    let before = || asks("read", &[1, 2]);
    is_whole(replayed(&["[3, 7]"], before(), asks("read", &[2, 2, 3])), "[7, 0, 0]");
    is_in_doubt(
        replayed(&["[3, 7]"], before(), asks("load", &[2, 1])),
        "[7, 3]",
        "`load` has taken",
    );
}

#[test]
fn the_operations_of_clients_are_found_by_name_and_their_schedule_raises_no_doubt() {
    versions!({ #[derive(Clone, Debug, PartialEq, Eq, Hash, Generate)] pub enum Operation { Add(#[generate(1..9)] u32) } }
              { #[derive(Clone, Debug, PartialEq, Eq, Hash, Generate)] pub enum Operation { Read, Add(#[generate(1..9)] u32) } });
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Counter<O>(u32, std::marker::PhantomData<fn(O)>);
    impl<O: Clone + std::fmt::Debug + Eq + std::hash::Hash> Model for Counter<O> {
        type Operation = O;
        type Reply = u32;
        fn apply(&mut self, _: &O) -> u32 {
            self.0 += 1;
            self.0
        }
    }
    fn check<O>(case: &mut Case, clients: usize, is_racy: bool) -> String
    where
        O: Generate + Clone + std::fmt::Debug + Eq + std::hash::Hash + 'static,
    {
        let log = std::rc::Rc::new(std::cell::RefCell::new(String::new()));
        let written = log.clone();
        let count = async move |counter: &std::cell::Cell<u32>, operation: &O| {
            *written.borrow_mut() += &format!("{operation:?};");
            let read = counter.get();
            if is_racy {
                gainsay::tasks::yield_now().await;
            }
            counter.set(read + 1);
            read + 1
        };
        let clients = Clients::new(Counter(0, Default::default()), any::<O>()).max_clients(clients);
        clients.check_tasks(case, Default::default, count);
        log.take()
    }
    let found = property().run(|case| _ = check::<before::Operation>(case, 2, true));
    let token = found.failures()[0].token().unwrap();
    is_whole(replay(token, |case| check::<after::Operation>(case, 3, false)), "Add(1);Add(1);");
}

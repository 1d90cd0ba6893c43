//! Random types, random cases of them, and random edits.

mod editing;
mod model;

use crate::{Replay, replay, run_token};
use editing::{Author, Edit, Expectation};
use gainsay::prelude::*;
use gainsay_engine::token::{Owner, Token};
use gainsay_engine::{Choice, Choices, Record};
use model::{Drawn, Test};
use std::ops::RangeInclusive;

fn property(name: &str) -> Property {
    Property::new(name).seed(1).cases(400).no_database().explain(false)
}

/// Some case of `test`, and the token that a report gives for it.
fn some_case(case: &mut Case, test: &Test) -> (Drawn, String) {
    let mut numbers = || {
        let numbers = case.source().draw(vecs(0..=4_usize).len(40..=60));
        numbers.into_iter().map(|number| Choice::Int(number.into())).collect()
    };
    let streams = test.doubles.members.iter().map(|it| (it.name.clone(), numbers())).collect();
    let record = Record::of_choices(Choices { main: numbers(), streams });
    let mut drawn = None;
    let outcome = run_token(&Token::new(Owner::new("", "", ""), record).encode(), |case| {
        drawn = Some(test.draw(case));
        Err("it fails".to_owned())
    });
    (drawn.expect("the case ran"), outcome.failures()[0].token().expect("a token").to_owned())
}

/// Makes a test and a case of it, and then that many of each list of edits. Gives the replay of the
/// case, its expected text, and whether a part of it is gone or renamed.
fn edited(case: &mut Case, edits: &[(RangeInclusive<u8>, &[Edit])]) -> (Replay, String, bool) {
    let counts: Vec<u8> =
        edits.iter().map(|(count, _)| case.source().draw(count.clone())).collect();
    let mut author = Author::new(case.source());
    let before = author.test();
    let mut after = before.clone();
    for (count, (_, edits)) in counts.into_iter().zip(edits) {
        (0..count).for_each(|_| author.edit(&mut after, edits));
    }
    let (old, token) = some_case(case, &before);
    let mut expectation = Expectation::default();
    let expected = expectation.of(&old, &after).text();
    note(format_args!("It was:\n{}\nIt should be:\n{expected}", old.text()));
    gainsay::cover(20.0, "the edits change its text", old.text() != expected);
    (replay(&token, |case| after.draw(case).text()), expected, expectation.is_in_doubt)
}

const PLAIN: &[Edit] = &[
    Edit::Add,
    Edit::Add,
    Edit::Reorder,
    Edit::Widen,
    Edit::ToggleFilter,
    Edit::AddOrReorderRules,
];

#[test]
fn plain_edits_keep_the_old_parts_make_new_ones_the_simplest_and_raise_no_doubt() {
    property("plain edits").check(|case| {
        let ((text, doubt), expected, _) =
            edited(case, &[(0..=1, &[Edit::AddFloat]), (1..=4, PLAIN)]);
        assert!(text == expected && doubt.is_none(), "{text}\n{}", doubt.unwrap_or_default());
    });
}

#[test]
fn renames_and_removals_keep_the_other_parts_and_raise_a_doubt_if_the_case_had_that_part() {
    property("renames and removals").check(|case| {
        let edits: &[Edit] = match case.draw(any()) {
            false => &[Edit::Rename, Edit::Rename, Edit::Rename, Edit::RenameRule],
            true => &[Edit::Remove, Edit::Remove, Edit::Remove, Edit::RemoveRule],
        };
        let ((text, doubt), expected, is_in_doubt) = edited(case, &[(1..=3, edits)]);
        assert!(
            text == expected && doubt.is_some() == is_in_doubt,
            "{text}\n{}",
            doubt.unwrap_or_default()
        );
    });
}

#[test]
fn after_any_edits_a_case_without_a_doubt_is_the_one_that_was_stored() {
    use Edit::*;
    property("any edits").check(|case| {
        // A draw in front with the range that the old one had before it was widened looks just like
        // one that was added behind it. So these two are not made together.
        let first: &[Edit] = &[AddAnyDraw, AddAnyDraw, Widen];
        let others: &[Edit] = &[Add, Reorder, ToggleFilter, AddOrReorderRules];
        let losses: &[Edit] = &[Rename, Remove, RenameRule, RemoveRule];
        let ((text, doubt), expected, is_in_doubt) =
            edited(case, &[(0..=1, first), (0..=3, others), (0..=2, losses)]);
        gainsay::cover(15.0, "it is whole", doubt.is_none());
        assert!(doubt.is_some() || text == expected && !is_in_doubt, "{text}");
    });
}

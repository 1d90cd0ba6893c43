use gainsay_store::State::{Failing, Fixed};
use gainsay_store::{Property, Selection};

use crate::{Scratch, failure, id, property};

fn renamed() -> Property {
    Property::new("shop", "test:discount", "stays_positive")
}

impl Scratch {
    fn rename(&self, from: &Property, to: &Property) {
        self.database().move_properties(&[(from.key, to.clone())]).unwrap();
    }

    fn short_ids(&self, property: &Property) -> Vec<String> {
        self.examples_of(property).iter().map(|example| example.short_id()).collect()
    }
}

#[test]
fn all_is_moved_with_its_ids_and_an_old_copy_brings_nothing_back() {
    let scratch = Scratch::with(&[1, 2]);
    scratch.pass(2);
    scratch.add_entries([5]);
    let (old, ids) = (scratch.copy(), scratch.short_ids(&property()));
    scratch.rename(&property(), &renamed());
    scratch.merge(&old);
    old.merge(&scratch);
    for copy in [scratch, old] {
        assert_eq!((copy.loaded(), copy.scores()), (vec![], vec![]));
        assert_eq!(copy.loaded_for(&renamed()), [(1, Failing), (2, Fixed)]);
        assert_eq!(copy.short_ids(&renamed()), ids);
        assert_eq!(copy.database().corpus_sizes().unwrap().value, [(renamed().key, 1)]);
    }
}

#[test]
fn what_one_copy_forgot_stays_so_though_another_moved_it() {
    let laptop = Scratch::with(&[1, 2, 3]);
    let ci = laptop.copy();
    laptop.forget(1);
    ci.rename(&property(), &renamed());
    laptop.merge(&ci);
    let examples = vec![(renamed().key, id(2))];
    laptop.database().forget(&Selection { examples, ..Selection::default() }).unwrap();
    laptop.merge(&ci);
    ci.merge(&laptop);
    for copy in [laptop, ci] {
        assert_eq!((copy.loaded(), copy.loaded_for(&renamed())), (vec![], vec![(3, Failing)]));
    }
}

#[test]
fn a_move_can_be_undone() {
    let scratch = Scratch::with(&[1]);
    let ids = scratch.short_ids(&property());
    scratch.rename(&property(), &renamed());
    let between = scratch.copy();
    scratch.rename(&renamed(), &property());
    scratch.merge(&between);
    assert_eq!((scratch.short_ids(&property()), scratch.loaded_for(&renamed())), (ids, vec![]));
}

#[test]
fn an_example_that_was_borrowed_and_fixed_is_joined_with_the_old_one() {
    let scratch = Scratch::with(&[1]);
    let ids = scratch.short_ids(&property());
    scratch.sql("UPDATE examples SET since = 1, updated = 1");
    scratch.store.save(&renamed(), &failure(1), None).unwrap();
    scratch.store.mark_passing(&renamed(), &[id(1)]).unwrap();
    scratch.rename(&property(), &renamed());
    assert_eq!(
        (scratch.loaded_for(&renamed()), scratch.short_ids(&renamed())),
        (vec![(1, Fixed)], ids)
    );
}

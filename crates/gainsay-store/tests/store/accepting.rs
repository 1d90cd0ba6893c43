use gainsay_store::InconclusiveReplay;
use gainsay_store::State::Fixed;

use crate::{Scratch, id, property};

#[test]
fn what_was_accepted_does_not_fail_again_by_a_merge() {
    for (choices, expected) in
        [(vec![1], vec![(1, Fixed)]), (vec![2], vec![(2, Fixed)]), (vec![], vec![])]
    {
        let scratch = Scratch::with(&[1]);
        let old = scratch.copy();
        let (reason, value) = ("`x` is gone".to_owned(), "y = 0".to_owned());
        let replay = InconclusiveReplay { id: id(1), reason, value, choices, layout: vec![9] };
        scratch.store.set_inconclusive(&property(), &[replay]).unwrap();
        let database = scratch.database();
        database.accept(&database.inconclusive().unwrap().value).unwrap();

        old.store.set_layouts(&property(), &[(id(1), vec![200])]).unwrap();
        scratch.merge(&old);
        old.merge(&scratch);
        assert_eq!((&scratch.loaded(), &old.loaded()), (&expected, &expected));
        for example in old.examples_of(&property()) {
            assert_eq!((&*example.failure.value, &example.failure.layout[..]), ("y = 0", &[9][..]));
        }
    }
}

use std::fs;

use gainsay_store::{CorpusCursor, Example, FORMAT, Property};

use crate::Scratch;

const FORMAT_1: &[u8] = include_bytes!("../../../../tests/fixtures/format-1/examples.db");

impl Scratch {
    fn of_format_1() -> Self {
        let scratch = Self::new();
        fs::create_dir(scratch.store.path().parent().unwrap()).unwrap();
        fs::write(scratch.store.path(), FORMAT_1).unwrap();
        scratch
    }

    fn format(&self) -> i64 {
        self.sql("").query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
    }

    /// A failing example, and its property.
    fn any_failure(&self) -> (Property, Example) {
        let property = self.database().properties().unwrap().value.remove(0);
        let example = self.examples_of(&property).remove(0);
        (property, example)
    }

    /// All that a file of format 1 can hold.
    fn contents(&self) -> String {
        let all = self.database();
        let notes = (all.warnings(), all.best_cases(), all.runs(|_, run| run));
        format!("{:?}", (all.properties(), all.examples(), all.history(), notes))
    }
}

#[test]
fn a_file_of_format_1_is_untouched_until_there_is_news() {
    let scratch = Scratch::of_format_1();
    let (property, example) = scratch.any_failure();
    scratch.store.save(&property, &example.failure, None).unwrap();
    scratch.store.corpus(&property.key, CorpusCursor::default(), 1).unwrap();
    assert_eq!(scratch.copy().contents(), scratch.contents());
    assert!(scratch.bytes() == FORMAT_1);
}

#[test]
fn the_migration_keeps_everything() {
    let scratch = Scratch::of_format_1();
    let before = scratch.contents();
    assert_eq!(scratch.database().compact().unwrap(), 0);
    assert_eq!((scratch.format(), scratch.contents()), (FORMAT, before));
}

#[test]
fn a_corpus_can_be_the_first_news() {
    let scratch = Scratch::of_format_1();
    let (property, _) = scratch.any_failure();
    scratch.store.update_corpus(&property, &[crate::corpus::entry(1)], &[]).unwrap();
    assert!(scratch.store.load(&property.key).unwrap().value.has_corpora);
}

#[test]
fn an_example_gains_names_with_no_other_change_and_keeps_them_in_a_merge() {
    let (scratch, old) = (Scratch::of_format_1(), Scratch::of_format_1());
    let (property, mut example) = scratch.any_failure();
    scratch.store.set_layouts(&property, &[(example.id, vec![1])]).unwrap();
    scratch.merge(&old);
    old.merge(&scratch);
    example.failure.layout = vec![1];
    assert_eq!([scratch.any_failure().1, old.any_failure().1], [example.clone(), example]);
}

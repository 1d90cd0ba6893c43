use std::time::Duration;

use gainsay_store::State::{Failing, Fixed};
use gainsay_store::{
    CorpusCursor, CorpusEntries, CorpusEntry, CoverageSample, MAX_CORPUS_BYTES, MAX_CORPUS_ENTRIES,
    MAX_CORPUS_ENTRY_BYTES, MAX_COVERAGE_SAMPLES, MAX_REGRESSION_EXAMPLES, Selection,
};

use crate::{Scratch, failure, id, property};

pub fn entry(score: u32) -> CorpusEntry {
    CorpusEntry { choices: score.to_le_bytes().into(), layout: vec![7], score }
}

impl Scratch {
    pub fn add_entries(&self, scores: impl IntoIterator<Item = u32>) {
        let entries: Vec<_> = scores.into_iter().map(entry).collect();
        self.store.update_corpus(&property(), &entries, &[]).unwrap();
    }

    fn read(&self, after: CorpusCursor) -> CorpusEntries {
        self.store.corpus(&property().key, after, usize::MAX).unwrap().value
    }

    pub fn scores(&self) -> Vec<u32> {
        self.read(CorpusCursor::default()).entries.iter().map(|entry| entry.score).collect()
    }
}

#[test]
fn a_worker_reads_each_entry_once_whatever_is_removed_meanwhile() {
    let scratch = Scratch::new();
    scratch.add_entries([1, 3, 2]);
    let first = scratch.read(CorpusCursor::default());
    assert_eq!(first.entries, [entry(3), entry(2), entry(1)]);
    scratch.store.update_corpus(&property(), &[entry(1), entry(4)], &[entry(2).id()]).unwrap();
    let second = scratch.read(first.cursor);
    assert_eq!(second.entries, [entry(4)]);
    assert_eq!(scratch.read(second.cursor).entries, []);

    let best = scratch.store.corpus(&property().key, CorpusCursor::default(), 2).unwrap();
    assert_eq!(best.value.entries, [entry(4), entry(3)]);
    assert!(scratch.store.load(&property().key).unwrap().value.has_corpora);
}

#[test]
fn a_merge_joins_corpora_within_the_bound() {
    let most = MAX_CORPUS_ENTRIES as u32;
    let (even, odd) = (Scratch::new(), Scratch::new());
    even.add_entries((0..most + 10).step_by(2));
    odd.add_entries((1..most + 10).step_by(2));
    let huge = CorpusEntry { layout: vec![0; MAX_CORPUS_ENTRY_BYTES], ..entry(u32::MAX) };
    odd.store.update_corpus(&property(), &[huge], &[]).unwrap();
    even.merge(&odd);
    assert_eq!(even.scores(), (10..most + 10).rev().collect::<Vec<_>>());
    assert_eq!(even.database().corpus_sizes().unwrap().value, [(property().key, most as usize)]);
}

#[test]
fn a_merge_brings_back_no_entry_that_a_hunt_has_removed() {
    let (scratch, elsewhere) = (Scratch::new(), Scratch::new());
    scratch.add_entries([1, 2, 3]);
    let old = scratch.copy();
    scratch.store.update_corpus(&property(), &[entry(4)], &[entry(1).id()]).unwrap();
    scratch.store.update_corpus(&property(), &[], &[entry(2).id()]).unwrap();
    scratch.merge(&old);
    old.merge(&scratch);
    assert_eq!((scratch.scores(), old.scores()), (vec![4, 3], vec![4, 3]));

    // Another hunt has a use for it.
    elsewhere.add_entries([1]);
    elsewhere.sql("UPDATE corpus SET added = added + 1000");
    scratch.merge(&elsewhere);
    assert_eq!(scratch.scores(), [4, 3, 1]);
}

#[test]
fn large_entries_are_bounded_by_their_bytes() {
    let scratch = Scratch::new();
    let large = |score| CorpusEntry { layout: vec![0; MAX_CORPUS_ENTRY_BYTES - 4], ..entry(score) };
    let room = (MAX_CORPUS_BYTES / MAX_CORPUS_ENTRY_BYTES) as u32;
    let entries: Vec<_> = (0..=room).map(large).collect();
    scratch.store.update_corpus(&property(), &entries, &[]).unwrap();
    assert_eq!(scratch.scores(), (1..=room).rev().collect::<Vec<_>>());
}

#[test]
fn a_forgotten_corpus_stays_so_and_can_grow_anew() {
    let scratch = Scratch::new();
    scratch.add_entries([1, 2]);
    let old = scratch.copy();
    let corpora = vec![property().key];
    scratch.database().forget(&Selection { corpora, ..Selection::default() }).unwrap();
    scratch.add_entries([3]);
    scratch.merge(&old);
    old.merge(&scratch);
    assert_eq!((scratch.scores(), old.scores()), (vec![3], vec![3]));
}

#[test]
fn a_damaged_entry_is_skipped_and_pruned() {
    let scratch = Scratch::new();
    scratch.add_entries([1, 2]);
    scratch.sql("UPDATE corpus SET choices = x'ff' WHERE score = 1");
    assert_eq!((scratch.scores(), scratch.database().compact().unwrap()), (vec![2], 1));
}

#[test]
fn samples_of_coverage_are_thinned_and_keep_both_ends() {
    let scratch = Scratch::new();
    let sample =
        |n| CoverageSample { elapsed: Duration::from_secs(n), edges: n, ..Default::default() };
    let samples: Vec<_> = (0..2_000).map(sample).collect();
    for some in samples.chunks(700) {
        scratch.store.add_coverage(&property(), some).unwrap();
    }
    let kept = scratch.copy().database().coverage().unwrap().value;
    assert!((MAX_COVERAGE_SAMPLES / 2..=MAX_COVERAGE_SAMPLES).contains(&kept.len()));
    assert_eq!((kept[0].1, kept[kept.len() - 1].1), (sample(0), sample(1_999)));
}

#[test]
fn a_mutant_killer_outlives_its_own_failure_and_newer_regression_examples() {
    let scratch = Scratch::new();
    scratch.store.keep_mutant_killer(&property(), &failure(200), "replace < with <=").unwrap();
    assert_eq!(scratch.loaded(), [(200, Fixed)]);
    scratch.save(200);
    scratch.store.save(&property(), &failure(0), Some(id(200))).unwrap();
    assert!(scratch.loaded().contains(&(200, Failing)));

    scratch.pass(200);
    let newer: Vec<_> = (0..40).map(|choice| scratch.save(choice)).collect();
    scratch.store.mark_passing(&property(), &newer).unwrap();
    let examples = scratch.copy().examples_of(&property());
    assert_eq!(examples.len(), MAX_REGRESSION_EXAMPLES + 1);
    assert!(examples.iter().any(|it| it.id == id(200) && it.kills == "replace < with <="));
}

//! Goes through the corpus that a hunt has stored, where no coverage can be heard: each entry runs as
//! it is, and then mutants of them do.

use super::corpus::Corpus;
use super::guide::{AGE_OF_GAPS, Calibration};
use super::mutator::Mutator;
use crate::random::Rng;
use crate::tape::{Gaps, Plan};
use crate::{Choices, Record, Tape};
use std::sync::Arc;

/// How many entries are kept to be mutated.
const MOST_PARENTS: usize = 1_024;

/// How many entries may turn out to have no mutant, before none is made.
const TRIES: usize = 16;

/// The entries of a stored corpus that have run.
#[derive(Debug)]
pub struct CorpusReplayer {
    corpus: Corpus,
    mutator: Mutator,
    rng: Rng,
    /// How many more entries may be kept.
    room: usize,
}

/// An entry that has begun, with its parts arranged in one way.
#[derive(Debug)]
pub struct RunningEntry {
    calibration: Calibration,
    /// The choices that the entry had.
    stored: Option<Choices>,
}

impl CorpusReplayer {
    /// One that is not `to_mutate` keeps nothing.
    pub fn new(seed: u64, to_mutate: bool) -> CorpusReplayer {
        CorpusReplayer {
            corpus: Corpus::default(),
            mutator: Mutator::default(),
            rng: Rng(seed),
            room: if to_mutate { MOST_PARENTS } else { 0 },
        }
    }

    /// Begins an entry on `tape`. Once it has run, call [`CorpusReplayer::begin_again`].
    pub fn begin_entry(record: Record, tape: &mut Tape) -> RunningEntry {
        let calibration = Calibration::of_record(&record);
        tape.begin(calibration.plan.clone());
        RunningEntry { calibration, stored: record.choices }
    }

    /// Begins the entry that has run on `tape` once more, if its generators have been edited and its
    /// parts belong elsewhere than they have just been put. If not, keeps it if it `was_valid`.
    pub fn begin_again(
        &mut self,
        RunningEntry { calibration, stored }: RunningEntry,
        tape: &mut Tape,
        was_valid: bool,
    ) -> Option<RunningEntry> {
        let is_changed = stored != Some(tape.choices());
        let calibration = is_changed.then(|| calibration.rearranged(tape)).flatten();
        if let Some(calibration) = &calibration {
            tape.begin(calibration.plan.clone());
        } else if was_valid && self.room > 0 {
            self.room -= 1;
            self.corpus.keep_hunted(tape);
        }
        calibration.map(|calibration| RunningEntry { calibration, stored })
    }

    /// Begins a mutant of an entry that has run, or returns `false` if there is none.
    pub fn begin_mutant(&mut self, tape: &mut Tape) -> bool {
        let CorpusReplayer { corpus, mutator, rng, .. } = self;
        let script = (0..TRIES).find_map(|_| corpus.mutant_of(corpus.pick(rng)?, mutator, rng));
        let Some(script) = script.filter(|_| !tape.takes_only_fresh_cases()) else { return false };
        let gaps = Gaps::Fresh { seed: rng.next(), age: rng.below(AGE_OF_GAPS) as u32 };
        tape.begin(Plan::Replay(Arc::new(script), gaps));
        true
    }
}

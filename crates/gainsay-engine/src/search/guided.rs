//! What a [`Search`] does beside the rest when it hears coverage.
//!
//! Only the build of a hunt can hear any. Each way into the guide first asks for `HAS_HOOKS`, so that
//! other builds spend no time on compiling it.

use super::guide::Guide;
use super::{Feature, Origin, Score, Search, Status};
use crate::tape::Plan;
use crate::{Record, Tape};
use gainsay_coverage::{Detail, HAS_HOOKS, Listener};

/// A case of the corpus, as it is stored.
#[derive(Clone, Copy, Debug)]
pub struct KeptCase<'a> {
    /// As [`Record::encode_without_layout`] gives them.
    pub choices: &'a [u8],
    /// Their encoded layout.
    pub layout: &'a [u8],
    /// For how many edges it is kept. It has none if it is kept only for taking some more often.
    pub edges: u32,
}

impl Search {
    /// From now on it expects the scores of edges for every case, and [`Search::hear_comparisons`]
    /// after them. It has [`Search::kept_cases`] only if it `keeps_records`.
    pub fn hear_coverage(&mut self, keeps_records: bool) {
        self.guide = Some(Box::new(Guide::new(keeps_records)));
    }

    /// What to record of the case that has begun.
    #[inline]
    pub fn detail(&self) -> Detail {
        self.guide.as_ref().map_or(Detail::Edges, |guide| guide.detail())
    }

    /// Reads the comparisons of the finished case on `tape`, if it wanted them.
    pub fn hear_comparisons(&mut self, tape: &Tape, listener: &Listener) {
        if HAS_HOOKS
            && let Some(guide) = &mut self.guide
            && guide.detail() == Detail::Comparisons
        {
            listener.read_comparisons(|comparisons| {
                let heard = (comparisons, listener.stack_used());
                guide.hear_comparisons(
                    tape,
                    heard,
                    &mut self.corpus,
                    &mut self.mutator.dictionary,
                    &mut self.rng,
                );
            });
        }
    }

    /// Runs a case of another search next, with everything recorded, and keeps it if it is the smallest
    /// to reach something.
    pub fn calibrate(&mut self, record: &Record) {
        if HAS_HOOKS && let Some(guide) = &mut self.guide {
            guide.calibrate(record);
        }
    }

    /// Whether all that was given to [`Search::calibrate`] has run.
    pub fn has_calibrated_all(&self) -> bool {
        self.guide.as_ref().is_none_or(|guide| guide.has_calibrated_all())
    }

    /// Runs this case before any other that coverage would choose.
    pub fn run_first(&mut self, plan: Plan) {
        if let Some(guide) = &mut self.guide {
            guide.first = Some(plan);
        }
    }

    /// The cases that it keeps for their coverage, and that are fit to store.
    pub fn kept_cases(&self) -> impl Iterator<Item = KeptCase<'_>> {
        self.corpus.smallest_entries().filter_map(|(entry, edges)| {
            let (choices, layout) = entry.record.as_ref()?;
            Some(KeptCase { choices, layout, edges })
        })
    }

    /// How many edges those cases reach.
    pub fn edges(&self) -> usize {
        self.corpus.edges()
    }

    #[inline(never)]
    pub(super) fn begin_guided(&mut self, tape: &mut Tape) -> bool {
        self.origin = Origin::Guided;
        let Search { guide, corpus, mutator, rng, .. } = self;
        guide.as_mut().is_some_and(|guide| guide.begin(tape, corpus, mutator, rng))
    }

    /// Gives the guide the scores of edges, and returns the others.
    pub(super) fn hear_edges<'a>(
        &mut self,
        tape: &Tape,
        status: Status,
        scores: &'a [Score],
    ) -> &'a [Score] {
        if HAS_HOOKS && let Some(guide) = &mut self.guide {
            let is_edge = |score: &Score| matches!(score.feature, Feature::Edge(_));
            let (others, edges) =
                scores.split_at(scores.iter().position(is_edge).unwrap_or(scores.len()));
            guide.hear_edges(tape, (status, !others.is_empty()), edges, &mut self.corpus);
            return others;
        }
        scores
    }
}

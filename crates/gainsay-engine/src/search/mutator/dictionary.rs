//! The *words* that the code under test has been seen to look for. A mutation may put one anywhere.

use crate::literals::{Literal, Literals, Rank};
use crate::random::Rng;
use std::collections::BTreeSet;

/// Of each kind.
const MOST_WORDS: usize = 1_024;
const FEW_WORDS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Word {
    Integer(u64),
    Slice(Box<[u8]>),
}

#[derive(Debug, Default)]
pub(in crate::search) struct Dictionary {
    /// The integers, and the slices. There are far more of the first, and they tell less.
    by_kind: [Vec<Word>; 2],
    known: BTreeSet<Word>,
}

impl Dictionary {
    pub(in crate::search) fn add(&mut self, word: Word) {
        let words = &mut self.by_kind[usize::from(matches!(word, Word::Slice(_)))];
        if words.len() < MOST_WORDS && self.known.insert(word.clone()) {
            words.push(word);
        }
    }

    /// Adds the strings that the source compares with, since some comparisons have no hook.
    pub(in crate::search) fn add_literals(&mut self, literals: &Literals) {
        let sought = literals.of_rank(Rank::Sought).iter().filter_map(|&at| literals.get(at));
        let slices = sought.filter_map(|literal| match literal {
            Literal::Text(text) => Some(text),
            Literal::Int(_) | Literal::Float(_) => None,
        });
        for slice in slices.filter(|slice| slice.len() > 1).take(MOST_WORDS / 2) {
            self.add(Word::Slice(slice.into()));
        }
    }

    /// A slice as often as an integer, once there are a few.
    pub(super) fn any_word(&self, rng: &mut Rng) -> Option<&Word> {
        let weights = self.by_kind.each_ref().map(|words| words.len().min(FEW_WORDS) as u32);
        let words = &self.by_kind[rng.weighted(&weights)?];
        words.get(rng.below(words.len()))
    }
}

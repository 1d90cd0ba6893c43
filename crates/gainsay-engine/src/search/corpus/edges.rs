//! What the corpus knows of each edge. Its hit counts are sorted into *buckets*, since a loop that
//! runs once more is seldom news. The smallest case that falls into a bucket *holds* it.

use super::{Feature, Score};

/// The least hit count of each bucket.
const LEAST_HITS: [u32; BUCKETS] = [1, 2, 3, 4, 8, 16, 32, 128];
const BUCKETS: usize = 8;

/// A case takes another's place if it is smaller by one part in this many, since it has to be
/// calibrated first.
const LEAST_SAVING: u32 = 8;

#[derive(Debug, Default)]
pub(super) struct EdgeTable {
    /// Those of the first edge, then those of the second, and so on.
    buckets: Vec<Bucket>,
    /// The numbers of the buckets that have a holder.
    held: Vec<u32>,
    reached: usize,
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    /// The size of the smallest case that has fallen into it, within [`LEAST_SAVING`].
    smallest: u32,
    /// How many cases have.
    cases: u32,
    /// The position of an entry of the corpus.
    holder: Option<u32>,
}

/// A bucket that has a holder.
pub(super) struct HeldBucket {
    pub(super) holder: usize,
    /// How many cases have fallen into it.
    pub(super) cases: u32,
    /// How many lower buckets of its edge have a holder.
    pub(super) held_below: usize,
}

impl EdgeTable {
    /// How many edges have a holder.
    pub(super) fn reached(&self) -> usize {
        self.reached
    }

    /// Counts a case of this `size`. Returns whether it is the first or the smallest in any bucket,
    /// and no more than `slack` larger than the smallest case of that bucket's edge.
    #[inline]
    pub(super) fn count(&mut self, edges: &[Score], size: u32, slack: u32) -> bool {
        let (mut is_smallest, to_beat) = (false, size + size / LEAST_SAVING);
        for number in edges.iter().map(bucket_of) {
            if number >= self.buckets.len() {
                let empty = Bucket { smallest: u32::MAX, cases: 0, holder: None };
                self.buckets.resize((number + 1).next_multiple_of(BUCKETS), empty);
            }
            let bucket = &mut self.buckets[number];
            bucket.cases = bucket.cases.saturating_add(1);
            if to_beat < bucket.smallest
                && self.of_edge(number).iter().all(|it| size.saturating_sub(slack) <= it.smallest)
            {
                (self.buckets[number].smallest, is_smallest) = (size, true);
            }
        }
        is_smallest
    }

    /// All buckets of the same edge.
    fn of_edge(&self, bucket: usize) -> &[Bucket] {
        &self.buckets[bucket - bucket % BUCKETS..][..BUCKETS]
    }

    pub(super) fn holder(&self, bucket: usize) -> Option<usize> {
        self.buckets[bucket].holder.map(|holder| holder as usize)
    }

    /// Whether no bucket of the same edge has a holder.
    pub(super) fn is_of_new_edge(&self, bucket: usize) -> bool {
        self.of_edge(bucket).iter().all(|bucket| bucket.holder.is_none())
    }

    pub(super) fn set_holder(&mut self, bucket: usize, holder: usize) {
        self.reached += usize::from(self.is_of_new_edge(bucket));
        if self.buckets[bucket].holder.replace(holder as u32).is_none() {
            self.held.push(bucket as u32);
        }
    }

    pub(super) fn held(&self) -> impl ExactSizeIterator<Item = HeldBucket> {
        self.held.iter().map(|&number| {
            let number = number as usize;
            let Bucket { holder, cases, .. } = self.buckets[number];
            let lower = &self.buckets[number - number % BUCKETS..number];
            let held_below = lower.iter().filter(|bucket| bucket.holder.is_some()).count();
            HeldBucket { holder: holder.unwrap_or_default() as usize, cases, held_below }
        })
    }
}

/// The number of the bucket that the score of an edge falls into.
#[inline]
pub(super) fn bucket_of(score: &Score) -> usize {
    const MOST_HITS: usize = LEAST_HITS[BUCKETS - 1] as usize;
    static BY_HITS: [u8; MOST_HITS + 1] = {
        let (mut table, mut hits) = ([0; MOST_HITS + 1], 1);
        while hits < table.len() {
            let below = table[hits - 1];
            table[hits] = below + (hits as u32 == LEAST_HITS[below as usize + 1]) as u8;
            hits += 1;
        }
        table
    };
    let Feature::Edge(edge) = score.feature else { unreachable!("only edges are given") };
    edge * BUCKETS + BY_HITS[(score.value as u32 as usize).min(MOST_HITS)] as usize
}

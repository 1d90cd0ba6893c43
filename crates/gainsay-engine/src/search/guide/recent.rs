//! A set of hashes that may forget some, and so never grows.

#[derive(Debug)]
pub(super) struct Recent<const SIZE: usize>(Box<[u32]>);

impl<const SIZE: usize> Default for Recent<SIZE> {
    fn default() -> Recent<SIZE> {
        Recent(vec![0; SIZE].into())
    }
}

impl<const SIZE: usize> Recent<SIZE> {
    /// Returns whether it is new.
    pub(super) fn insert(&mut self, hash: u64) -> bool {
        let (slot, tag) = (&mut self.0[hash as usize % SIZE], (hash >> 32) as u32 | 1);
        std::mem::replace(slot, tag) != tag
    }
}

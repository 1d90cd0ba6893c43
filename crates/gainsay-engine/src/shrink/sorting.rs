//! Sorts and groups positions for all passes. Neither function is generic, since users compile
//! every instance of a sort or of a `BTreeMap`, and each is large.

use std::cmp::Ordering;

/// Equal positions keep their order.
pub(super) fn sort(positions: &mut [usize], order: &dyn Fn(usize, usize) -> Ordering) {
    positions.sort_by(|&a, &b| order(a, b));
}

/// The positions of each key, in the order of the keys.
pub(super) fn grouped(keyed: Vec<([usize; 3], usize)>) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..keyed.len()).collect();
    sort(&mut order, &|a, b| keyed[a].0.cmp(&keyed[b].0));
    let groups = order.chunk_by(|&a, &b| keyed[a].0 == keyed[b].0);
    groups.map(|group| group.iter().map(|&index| keyed[index].1).collect()).collect()
}

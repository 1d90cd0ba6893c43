//! Failures whose minimum is long. What counts here is how many calls it takes to get there.

use super::problem::{Problem, generated};
use gainsay::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// A derived value with parts of several kinds.
#[derive(Clone, Debug, Default, Generate)]
struct Line {
    id: u32,
    _name: String,
    _quantity: Option<u8>,
}

/// Problems whose minima have about `N` elements.
pub fn problems<const N: usize>() -> Vec<Problem> {
    let keys = || 0..N as u32;
    let (bytes, cut_text) =
        ([vec![155], vec![255; N - 1]].concat(), format!("a{}", "\u{10000}".repeat(N)));
    let lines = [vec![Line::default(); N - 1], vec![Line { id: 1_000, ..Line::default() }]];
    let wide = "\u{10000}".repeat(N);
    vec![
        generated("long_set", any(), BTreeSet::from_iter(keys()), |set| set.len() >= N),
        generated("long_map", any(), BTreeMap::from_iter(keys().zip([0_u8; N])), |map| {
            map.len() >= N
        }),
        generated("long_total", any(), bytes, |bytes: &Vec<u8>| {
            bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() >= 255 * N - 100
        }),
        generated("long_text_cut_within_a_character", any(), cut_text, |text| {
            text.len() > 4 * N && !text.is_char_boundary(4 * N)
        }),
        generated("long_text_and_its_copy", any(), (wide.clone(), wide), |(text, copy)| {
            text.len() >= 4 * N && text == copy
        }),
        generated("long_order", vecs(any::<Line>()).len(N), lines.concat(), |lines| {
            lines.iter().any(|line| line.id >= 1_000)
        }),
    ]
}

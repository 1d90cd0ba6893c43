//! Whether a derived type holds itself, and how to draw it so that it ends.
//! It is worked out once, at the first draw.

use super::Shape;
use super::graph::{ENDLESS, Graph, Term};
use gainsay_engine::vecs::ToVec;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

// Boxed slices, since indexing a `Vec` is several calls in an unoptimised build.
pub(crate) struct Recursion {
    pub(crate) name: &'static str,
    pub(crate) is_recursive: bool,
    pub(crate) is_endless: bool,
    /// Whether it decides how far the recursion goes, and so spends from the budget of nodes.
    pub(crate) is_node: bool,
    /// The same for all types that hold each other.
    pub(crate) tree: u64,
    /// Which fields may lead back to the type, numbered across all variants.
    pub(crate) recursive_fields: Box<[bool]>,
    /// The variants that have such a field.
    pub(crate) branching: Box<[usize]>,
    /// The variants that are nearest to an end.
    pub(crate) ending: Box<[usize]>,
    /// The one of those that takes the fewest choices.
    pub(crate) simplest: usize,
    ending_weights: OnceLock<Vec<u32>>,
}

impl Recursion {
    pub(super) fn of(shape: &Shape) -> Recursion {
        let graph = Graph::of(shape);
        let body = &graph.bodies[0];
        let variants = match body {
            Term::OneOf(variants) => variants,
            _ => std::slice::from_ref(body),
        };
        let variants_where = |is_wanted: &dyn Fn(&Term) -> bool| -> Box<[usize]> {
            (0..variants.len()).filter_to_vec(|&index| is_wanted(&variants[index])).into()
        };
        let recursive_fields = variants.map_to_vec(|variant| match variant {
            Term::All(fields) => fields.map_to_vec(|field| graph.recurses(field)),
            _ => vec![graph.recurses(variant)],
        });
        let depth = graph.depth(body);
        let ending = variants_where(&|variant| graph.depth(variant) == depth);
        let simplest = ending.iter().min_by_key(|&&index| graph.choices(&variants[index]));

        let mut tree = DefaultHasher::new();
        let cycle = (0..graph.names.len())
            .filter_map_to_vec(|it| graph.in_cycle[it].then_some(graph.names[it]));
        cycle.iter().min().hash(&mut tree);
        Recursion {
            name: graph.names[0],
            is_recursive: graph.in_cycle[0],
            is_endless: depth == ENDLESS,
            is_node: decides(&graph, body),
            tree: tree.finish(),
            recursive_fields: recursive_fields.concat().into(),
            branching: variants_where(&|variant| graph.recurses(variant)),
            simplest: simplest.copied().unwrap_or(0),
            ending,
            ending_weights: OnceLock::new(),
        }
    }

    /// The type's `weights`, with zero for each variant that does not end.
    pub(crate) fn ending_weights(&self, weights: &[u32]) -> &[u32] {
        self.ending_weights.get_or_init(|| {
            let kept = |(index, &weight)| if self.ending.contains(&index) { weight } else { 0 };
            weights.iter().enumerate().map_to_vec(kept)
        })
    }
}

/// Whether a choice in `term` itself, and not in another derived type, bears on the recursion.
fn decides(graph: &Graph, term: &Term) -> bool {
    match term {
        Term::Leaf | Term::Type(_) => false,
        Term::All(parts) => parts.iter().any(|part| decides(graph, part)),
        Term::OneOf(_) | Term::Optional(_) | Term::Hidden(_) => graph.recurses(term),
    }
}

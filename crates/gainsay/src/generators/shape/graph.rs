//! The derived types that one type holds, and how far each is from an end.

use super::{Definition, Shape};
use gainsay_engine::vecs::ToVec;

/// The measure of what never ends.
pub(super) const ENDLESS: u32 = u32::MAX;

/// The measure of what cannot be seen into: worse than anything known to end.
const UNKNOWN: u32 = 1 << 16;

/// A [`Shape`] with its definitions numbered.
pub(super) enum Term {
    Leaf,
    All(Vec<Term>),
    OneOf(Vec<Term>),
    Optional(Box<Term>),
    /// It may or may not draw each of the parts.
    Hidden(Vec<Term>),
    Type(usize),
}

/// Type 0 is the one asked about.
pub(super) struct Graph {
    pub(super) names: Vec<&'static str>,
    pub(super) bodies: Vec<Term>,
    /// Which types lead back to type 0.
    pub(super) in_cycle: Vec<bool>,
    depths: Vec<u32>,
    choices: Vec<u32>,
}

impl Graph {
    pub(super) fn of(root: &Shape) -> Graph {
        let mut found = Definitions::default();
        found.add_those_in(root);
        let mut shapes = Vec::new();
        while let Some(body) = found.bodies.get(shapes.len()) {
            let shape = body();
            found.add_those_in(&shape);
            shapes.push(shape);
        }
        let mut graph = Graph {
            bodies: shapes.iter().map_to_vec(|shape| found.term(shape)),
            names: found.names,
            in_cycle: vec![false; shapes.len()],
            depths: vec![ENDLESS; shapes.len()],
            choices: vec![ENDLESS; shapes.len()],
        };
        graph.settle(Graph::recurses, |graph| &mut graph.in_cycle);
        graph.settle(Graph::depth, |graph| &mut graph.depths);
        graph.settle(Graph::choices, |graph| &mut graph.choices);
        graph
    }

    /// Measures every type again and again, until nothing changes.
    fn settle<T: Copy + PartialEq>(
        &mut self,
        measure: fn(&Graph, &Term) -> T,
        known: fn(&mut Graph) -> &mut Vec<T>,
    ) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in (0..self.bodies.len()).rev() {
                let value = measure(self, &self.bodies[index]);
                changed |= std::mem::replace(&mut known(self)[index], value) != value;
            }
        }
    }

    /// Whether it may lead back to type 0.
    pub(super) fn recurses(&self, term: &Term) -> bool {
        match term {
            Term::Leaf => false,
            Term::All(parts) | Term::OneOf(parts) | Term::Hidden(parts) => {
                parts.iter().any(|part| self.recurses(part))
            }
            Term::Optional(part) => self.recurses(part),
            Term::Type(index) => *index == 0 || self.in_cycle[*index],
        }
    }

    /// The fewest types of the cycle that it must hold, one inside another.
    pub(super) fn depth(&self, term: &Term) -> u32 {
        match term {
            Term::All(parts) => parts.iter().fold(0, |most, part| most.max(self.depth(part))),
            Term::OneOf(parts) => self.least(parts, Graph::depth),
            Term::Hidden(_) if self.recurses(term) => UNKNOWN,
            Term::Type(index) if self.in_cycle[*index] => self.depths[*index].saturating_add(1),
            _ => 0,
        }
    }

    fn least(&self, parts: &[Term], measure: fn(&Graph, &Term) -> u32) -> u32 {
        parts.iter().map(|part| measure(self, part)).min().unwrap_or(0)
    }

    /// About the fewest choices that it takes.
    pub(super) fn choices(&self, term: &Term) -> u32 {
        match term {
            Term::Leaf | Term::Optional(_) => 1,
            Term::All(parts) => {
                parts.iter().fold(0, |total, part| total.saturating_add(self.choices(part)))
            }
            Term::OneOf(parts) => self.least(parts, Graph::choices).saturating_add(1),
            Term::Hidden(_) => UNKNOWN,
            Term::Type(index) => self.choices[*index],
        }
    }
}

#[derive(Default)]
struct Definitions {
    all: Vec<Definition>,
    names: Vec<&'static str>,
    bodies: Vec<fn() -> Shape>,
}

impl Definitions {
    fn add_those_in(&mut self, shape: &Shape) {
        if let Shape::Derived(definition, body) = shape
            && !self.all.contains(definition)
        {
            self.all.push(*definition);
            self.names.push(definition.name);
            self.bodies.push(*body);
        }
        shape.parts().iter().for_each(|part| self.add_those_in(part));
    }

    fn term(&self, shape: &Shape) -> Term {
        let parts = || shape.parts().map_to_vec(|part| self.term(part));
        match shape {
            Shape::Opaque(name) => match name.split_once('<') {
                None => Term::Leaf,
                Some((_, arguments)) => {
                    let held = (0..self.names.len())
                        .filter_to_vec(|&i| mentions(arguments, self.names[i]));
                    Term::Hidden(held.map_to_vec(Term::Type))
                }
            },
            Shape::All(_) => Term::All(parts()),
            Shape::OneOf(_) => Term::OneOf(parts()),
            Shape::Optional(part) => Term::Optional(Box::new(self.term(part))),
            Shape::Custom(part) if holds_definition(part) => Term::Hidden(parts()),
            Shape::Custom(part) => self.term(part),
            Shape::Derived(definition, _) => Term::Type(
                self.all.iter().position(|it| it == definition).expect("each has been added"),
            ),
        }
    }
}

fn holds_definition(shape: &Shape) -> bool {
    matches!(shape, Shape::Derived(..)) || shape.parts().iter().any(holds_definition)
}

/// Whether `name` is in `arguments` as a whole path.
fn mentions(arguments: &str, name: &str) -> bool {
    let is_of_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    arguments.match_indices(name).any(|(start, _)| {
        !arguments[..start].ends_with(is_of_path)
            && !arguments[start + name.len()..].starts_with(is_of_path)
    })
}

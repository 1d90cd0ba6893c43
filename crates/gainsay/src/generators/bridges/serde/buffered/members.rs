//! Finds the members that a struct or a tuple must have, by adding the one that it misses until it
//! misses none. The search forks at a tag, and where the variants of an untagged enum disagree.

use super::document::Document;
use super::hole::{Hole, LONGEST_TUPLE, Response, Segment, without};
use super::leaves::leaves;
use super::probe_error::ProbeError;
use super::schema_hints::A_LETTER;
use super::unresolved::Unresolved;
use super::variants::variants_at;
use super::wording::NO_VARIANT;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Map,
    List,
}

#[derive(Clone)]
pub(super) struct Member {
    /// Its name in a map.
    pub(super) key: Option<Document>,
    pub(super) hole: Rc<Hole>,
    pub(super) witness: Document,
    /// Whether the members after it depend on its being this very value.
    pub(super) is_tag: bool,
    /// Whether several variants read it, perhaps as different types.
    pub(super) is_shared: bool,
}

struct Candidate {
    key: Option<Document>,
    hole: Rc<Hole>,
    /// How many variants miss it.
    missed_by: usize,
}

/// Some members, and what the type says of them.
pub(super) struct Layout {
    container: Container,
    pub(super) members: Vec<Member>,
    pub(super) response: Response,
    /// Whether the type missed each of them.
    pub(super) is_required: bool,
    /// What it did not say before the last member was added.
    new_errors: Vec<ProbeError>,
}

fn entries(members: &[Member]) -> Vec<(Document, Document)> {
    let entry = |member: &Member| Some((member.key.clone()?, member.witness.clone()));
    members.iter().filter_map(entry).collect()
}

fn elements(members: &[Member]) -> Vec<Document> {
    members.iter().map(|member| member.witness.clone()).collect()
}

impl Container {
    fn holding(self, members: &[Member]) -> Document {
        match self {
            Container::Map => Document::Map(entries(members).into()),
            Container::List => Document::List(elements(members).into()),
        }
    }
}

impl Layout {
    fn new(hole: &Hole, container: Container, members: Vec<Member>, old: &[ProbeError]) -> Layout {
        let response = hole.probe(&container.holding(&members));
        let new_errors = without(response.errors.clone(), old);
        Layout { container, members, response, is_required: true, new_errors }
    }

    pub(super) fn entries(&self) -> Vec<(Document, Document)> {
        entries(&self.members)
    }

    pub(super) fn accepted(self, hole: &Rc<Hole>) -> Result<Document, Unresolved> {
        if self.response.is_accepted {
            Ok(self.container.holding(&self.members))
        } else {
            Err(self.unresolved(hole))
        }
    }

    /// The whole, with `value` for the member at `index`.
    pub(super) fn with(&self, index: usize, value: &Document) -> Document {
        let mut members = self.members.clone();
        members[index].witness = value.clone();
        self.container.holding(&members)
    }

    fn unresolved(&self, hole: &Rc<Hole>) -> Unresolved {
        Unresolved { hole: hole.clone(), last_error: self.response.errors.first().cloned() }
    }

    /// Whether the variant of an enum is missing among the entries, as it is where the enum is
    /// flattened, or is the content of a tagged variant.
    fn lacks_a_variant(&self) -> bool {
        let says_so = |error: &ProbeError| match error {
            ProbeError::Custom(words) => words.starts_with(NO_VARIANT),
            _ => false,
        };
        let is_after_a_tag = self.members.last().is_some_and(|member| member.is_tag);
        !self.response.is_accepted
            && (self.response.errors.iter().any(says_so)
                || is_after_a_tag && self.response.wants_a_single_key())
    }

    pub(super) fn has(&self, key: &Document) -> bool {
        self.members.iter().any(|member| member.key.as_ref() == Some(key))
    }

    /// The hole of a member that would follow these.
    pub(super) fn next_hole(&self, hole: &Rc<Hole>, key: Option<&Document>) -> Rc<Hole> {
        hole.inner(match key {
            Some(key) => Segment::Field(self.entries(), key.clone()),
            None => Segment::Element(elements(&self.members)),
        })
    }

    /// The key of a missing member, for each variant that misses one.
    fn missing(&self) -> Vec<Option<Document>> {
        let missing = self.new_errors.iter().filter_map(|error| match (error, self.container) {
            (ProbeError::Missing(name), Container::Map) => Some(Some(Document::text(name))),
            (&ProbeError::TooShort(length), Container::List) if length == self.members.len() => {
                Some(None)
            }
            _ => None,
        });
        missing.filter(|key| !key.as_ref().is_some_and(|key| self.has(key))).collect()
    }
}

/// Each set of members that the type accepts, or refuses only for their values; and
/// each member for which no value was found.
pub(super) struct Members<'a> {
    hole: &'a Rc<Hole>,
    witness: &'a dyn Fn(&Rc<Hole>) -> Result<Document, Unresolved>,
    /// The next is last.
    pending: Vec<Result<Layout, Unresolved>>,
}

impl<'a> Members<'a> {
    pub(super) fn of(
        hole: &'a Rc<Hole>,
        container: Container,
        witness: &'a dyn Fn(&Rc<Hole>) -> Result<Document, Unresolved>,
    ) -> Self {
        Members { hole, witness, pending: vec![Ok(Layout::new(hole, container, Vec::new(), &[]))] }
    }

    /// The members to try after those of `layout`.
    fn candidates(&self, layout: &Layout) -> Vec<Candidate> {
        let missing = layout.missing();
        let candidate = |key: Option<Document>| Candidate {
            hole: layout.next_hole(self.hole, key.as_ref()),
            missed_by: missing.iter().filter(|other| **other == key).count(),
            key,
        };
        let is_stuck = !layout.response.is_accepted && layout.response.fits();
        // Further members may have defaults, or be those of a later variant.
        let may_be_longer = layout.response.is_accepted && !layout.members.is_empty();
        let mut unasked = match layout.container {
            Container::List if layout.members.len() == LONGEST_TUPLE => return Vec::new(),
            _ if !missing.is_empty() => {
                let firsts =
                    missing.iter().enumerate().filter(|(at, key)| !missing[..*at].contains(key));
                return firsts.map(|(_, key)| candidate(key.clone())).collect();
            }
            // A list may have to hold something.
            Container::List if is_stuck || may_be_longer => vec![candidate(None)],
            Container::Map if layout.lacks_a_variant() => self.variants_by_name(layout),
            _ => Vec::new(),
        };
        unasked.retain(|candidate| candidate.hole.is_read());
        unasked
    }

    /// The variants that the enum names, or else the user's names, less those of fields.
    fn variants_by_name(&self, layout: &Layout) -> Vec<Candidate> {
        let is_field =
            |name: &Document| (self.witness)(&layout.next_hole(self.hole, Some(name))).is_ok();
        let unknown = [layout.entries(), vec![(Document::text(A_LETTER), Document::Unit)]].concat();
        let mut names = self.hole.probe(&Document::Map(unknown.into())).variants();
        if names.is_empty() {
            names.extend(self.hole.hints().names.iter().map(String::as_str));
        }
        let names = names.into_iter().map(Document::text);
        let variants = names.filter(|name| !layout.has(name) && !is_field(name)).map(|name| {
            let hole = self.hole.inner(Segment::Variant(layout.entries(), name.clone()));
            Candidate { key: Some(name), hole, missed_by: 0 }
        });
        variants.collect()
    }

    /// The layouts that have one more member.
    fn grown(&self, layout: &Layout, candidate: Candidate) -> Result<Vec<Layout>, Unresolved> {
        let Candidate { key, hole, missed_by } = candidate;
        let with = |witness: &Document, is_tag| {
            // An untagged enum in the witness makes errors on the way to accepting it.
            let old = [&layout.response.errors[..], &hole.probe(witness).errors].concat();
            let (key, hole, witness) = (key.clone(), hole.clone(), witness.clone());
            let member = Member { key, hole, witness, is_tag, is_shared: missed_by > 1 };
            let members = [&layout.members[..], &[member]].concat();
            let grown = Layout::new(self.hole, layout.container, members, &old);
            Layout { is_required: layout.is_required && missed_by > 0, ..grown }
        };
        // Where several variants miss the member, it matters which ones a value turns away.
        let differ = |one: &Layout, other: &Layout| {
            one.new_errors != other.new_errors
                || missed_by > 1 && one.response.errors != other.response.errors
        };
        let variants = variants_at(&hole)?;
        if !variants.is_empty() && variants.iter().all(|name| hole.accepts(name)) {
            let tagged: Vec<Layout> = variants.iter().map(|name| with(name, true)).collect();
            let forks = tagged.iter().any(|one| differ(one, &tagged[0]));
            if hole.is_for_a_tag() || forks || self.unlocks(layout, &tagged) {
                return Ok(tagged);
            }
        }
        let mut grown = vec![with(&(self.witness)(&hole)?, false)];
        // A variant that this witness has turned away may take another.
        if missed_by > 1 && grown[0].missing().len() < missed_by {
            for other in leaves(&hole).iter().filter(|leaf| hole.accepts(leaf)) {
                let other = with(other, false);
                if grown.iter().all(|known| differ(known, &other)) {
                    grown.push(other);
                }
            }
        }
        Ok(grown)
    }

    /// Whether the member after the last of `tagged` is read only once that is there, as the
    /// `content` of an enum is.
    fn unlocks(&self, before: &Layout, tagged: &[Layout]) -> bool {
        let missed = tagged.iter().find_map(|layout| Some((layout, layout.missing().pop()??)));
        // The content may be optional, and then is known by its number alone.
        let (after, key) = missed.unwrap_or((&tagged[0], Document::Int(1)));
        let is_read = |layout: &Layout| layout.next_hole(self.hole, Some(&key)).is_read();
        before.container == Container::Map && !is_read(before) && is_read(after)
    }
}

impl Iterator for Members<'_> {
    type Item = Result<Layout, Unresolved>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let layout = match self.pending.pop()? {
                Ok(layout) => layout,
                unresolved => return Some(unresolved),
            };
            let candidates = self.candidates(&layout);
            let is_last = candidates.is_empty();
            for candidate in candidates.into_iter().rev() {
                let is_a_guess = candidate.key.is_none() && candidate.missed_by == 0;
                match self.grown(&layout, candidate) {
                    Ok(grown) => self.pending.extend(grown.into_iter().rev().map(Ok)),
                    Err(_) if is_a_guess && layout.response.is_accepted => {}
                    Err(unresolved) => self.pending.push(Err(unresolved)),
                }
            }
            if layout.response.is_accepted || is_last && layout.response.fits() {
                return Some(if layout.lacks_a_variant() {
                    Err(layout.unresolved(self.hole))
                } else {
                    Ok(layout)
                });
            }
        }
    }
}

//! Compares a stored case with the case that its replay has made.
//!
//! A replay gives each named part the stored part of that name, and each other part the next one in
//! order. It cannot look ahead, so a part that was renamed, or that has moved up, gets the wrong
//! value at first. The comparison sees that, and arranges the stored case for another replay.

use super::tree::{Group, Part, RecordTree};
use crate::Choice;
use crate::trace::SpanKind;
use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

/// How well a replay has rebuilt a stored case.
#[derive(Debug)]
pub struct Comparison {
    /// Why it is not sure to be the same value. It is empty if each stored part is there unchanged.
    pub doubts: Vec<Doubt>,
    /// Whether parts were added, removed, moved or renamed, so that the value prints differently.
    pub is_edited: bool,
    /// Whether the doubts might all come from parts that are nested in another way.
    pub may_be_nesting: bool,
    /// The stored case, with its parts where the replay has shown that they now belong.
    pub rearranged: RecordTree,
}

/// What became of one stored part.
#[derive(Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The names that lead to it, with dots between.
    path: String,
    kind: DoubtKind,
}

#[derive(Debug, PartialEq, Eq)]
enum DoubtKind {
    Gone,
    Renamed(String),
    /// Its value is no longer allowed, or is of another kind.
    Changed,
    /// The draws without names in it could be matched in more than one way.
    Ambiguous,
}

impl Display for Doubt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let part =
            if self.path.is_empty() { "the body".to_owned() } else { format!("`{}`", self.path) };
        match &self.kind {
            DoubtKind::Gone => write!(f, "{part} is gone"),
            DoubtKind::Renamed(name) => {
                write!(f, "{part} is gone, and `{name}` has taken its value")
            }
            DoubtKind::Changed => {
                write!(f, "a draw in {part} no longer gets the value that it had")
            }
            DoubtKind::Ambiguous => {
                write!(f, "{part} has more draws, and those without names cannot be told apart")
            }
        }
    }
}

/// What holds some parts, as far as it bears on how they are matched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Value,
    List,
    /// A body or a step, which a failure cuts short.
    Code,
    /// The code under test decides how many replies it asks for.
    Stream,
}

/// What a part looks like, whatever its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Empty,
    Choice(std::mem::Discriminant<Choice>),
    Variant,
    Fields,
    List,
}

fn kind_of(part: &Part) -> Kind {
    match part {
        Part::Choice(choice, _) => Kind::Choice(std::mem::discriminant(choice)),
        Part::Variant(_) => Kind::Variant,
        Part::Group(group) if group.kind == SpanKind::List => Kind::List,
        Part::Group(group) => match group.parts.iter().find(|part| part.first_leaf().is_some()) {
            Some(first) if first.name().is_some() => Kind::Fields,
            Some(first) => kind_of(first),
            None => Kind::Empty,
        },
    }
}

/// Whether nothing tells the two apart but their values. Steps must be of one rule.
fn are_alike(one: &Part, other: &Part) -> bool {
    kind_of(one) == kind_of(other)
        && match (one.first_leaf(), other.first_leaf()) {
            (Some(Part::Choice(_, first @ 1..)), Some(Part::Choice(_, second @ 1..))) => {
                first == second
            }
            (Some(Part::Variant(first)), Some(Part::Variant(second))) if is_step(one) => {
                first.position_among(&second.alternatives) == Some(second.index)
            }
            _ => true,
        }
}

impl RecordTree {
    /// Compares this stored case with the one that a replay has made.
    pub fn compare(&self, replayed: &RecordTree) -> Comparison {
        let mut walk = Walk::default();
        let main = walk.parts(&self.main.parts, &replayed.main.parts, Holder::Code);
        let mut streams = self.streams.clone();
        // A keyed stream of a double is opened only if that key is asked for.
        let is_optional = |stream: &Part| stream.name().is_some_and(|name| name.contains('/'));
        walk.named(&mut streams, &replayed.streams, Some(Holder::Stream), is_optional);
        let main = Arc::new(Group { parts: main, ..Group::default() });
        let names = replayed.names();
        let may_be_nesting = walk.doubts.iter().all(|Doubt { path, kind }| match kind {
            DoubtKind::Changed => true,
            DoubtKind::Gone => path.rsplit('.').next().is_some_and(|name| names.contains(&name)),
            DoubtKind::Renamed(_) | DoubtKind::Ambiguous => false,
        });
        Comparison {
            may_be_nesting,
            doubts: walk.doubts,
            is_edited: walk.is_edited,
            rearranged: RecordTree { main, streams },
        }
    }
}

#[derive(Default)]
struct Walk {
    path: Vec<String>,
    doubts: Vec<Doubt>,
    is_edited: bool,
}

impl Walk {
    fn doubt(&mut self, name: Option<&str>, kind: DoubtKind) {
        let path = self.path.iter().map(String::as_str).chain(name).collect::<Vec<_>>().join(".");
        let doubt = Doubt { path, kind };
        // Each element of a list may have the same.
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    /// Compares two parts that belong together, and returns the old one rearranged.
    fn pair(&mut self, old: &Part, new: &Part, holder: Option<Holder>) -> Part {
        let Part::Group(group) = (if matches!(old, Part::Group(_)) { old } else { new }) else {
            self.leaves(old, new);
            return old.clone();
        };
        let holder = holder.unwrap_or(match group.kind {
            SpanKind::List => Holder::List,
            SpanKind::Step => Holder::Code,
            _ => Holder::Value,
        });
        let name = new.name().map(Arc::from);
        self.path.extend(new.name().map(str::to_owned));
        let parts = self.parts(old.parts(), new.parts(), holder);
        self.path.truncate(self.path.len() - usize::from(name.is_some()));
        if name.is_none() && parts == old.parts() {
            return old.clone();
        }
        Part::Group(Arc::new(Group { kind: group.kind, name, site: None, parts }))
    }

    fn leaves(&mut self, old: &Part, new: &Part) {
        match (old, new) {
            (Part::Variant(old), Part::Variant(new)) if old.name == new.name => {}
            (Part::Variant(old), Part::Variant(new)) => {
                self.is_edited = true;
                let is_renamed = old.position_among(&new.alternatives) == Some(new.index);
                let kind = if is_renamed {
                    DoubtKind::Renamed(new.name.to_string())
                } else {
                    DoubtKind::Gone
                };
                self.doubt(Some(&old.name), kind);
            }
            _ if old.choice() != new.choice() => self.doubt(None, DoubtKind::Changed),
            _ => {}
        }
    }

    fn parts(&mut self, old: &[Part], new: &[Part], holder: Holder) -> Vec<Part> {
        // The fields of a variant that is gone have nothing to do with those of another.
        if let (Some(first @ Part::Variant(was)), Some(now @ Part::Variant(is))) =
            (old.first(), new.first())
            && holder != Holder::Stream
            && old.len() > 1
            && was.position_among(&is.alternatives) != Some(is.index)
        {
            self.leaves(first, now);
            return old.to_vec();
        }
        let [old_names, new_names] =
            [old, new].map(|all| all.iter().filter_map(Part::name).collect::<Vec<_>>());
        self.is_edited |= match holder {
            Holder::Code => !new_names.starts_with(&old_names),
            _ => new_names != old_names,
        };
        let mut parts = self.unnamed(old, new, holder);
        self.named(&mut parts, new, None, |_| false);
        parts
    }

    /// Matches the named parts of `old` with those of `new`, and rearranges them in place.
    fn named(
        &mut self,
        old: &mut [Part],
        new: &[Part],
        holder: Option<Holder>,
        is_optional: fn(&Part) -> bool,
    ) {
        let mut left: Vec<&Part> = new.iter().filter(|part| part.name().is_some()).collect();
        let mut unmatched = Vec::new();
        for part in old.iter_mut().filter(|part| part.name().is_some()) {
            match left.iter().position(|other| other.name() == part.name()) {
                Some(index) => *part = self.pair(part, left.remove(index), holder),
                None if kind_of(part) == Kind::Empty => {}
                None => unmatched.push(part),
            }
        }
        for part in unmatched {
            let kind = kind_of(part);
            let is_partner =
                |other: &&Part| kind_of(other) == kind && is_optional(other) == is_optional(part);
            match left.iter().position(is_partner) {
                Some(index) => {
                    let other = left.remove(index);
                    self.doubt(
                        part.name(),
                        DoubtKind::Renamed(other.name().unwrap_or_default().to_owned()),
                    );
                    *part = self.pair(part, other, holder);
                }
                None if is_optional(part) => {}
                None => self.doubt(part.name(), DoubtKind::Gone),
            }
        }
    }

    /// Matches the parts without names in order. Where one side has more, it skips those that fit
    /// worst. Returns the old parts, named ones too, with a gap for each new part that was skipped.
    fn unnamed(&mut self, old: &[Part], new: &[Part], holder: Holder) -> Vec<Part> {
        let (mut parts, named): (Vec<Part>, _) =
            (Vec::new(), old.iter().filter(|it| it.name().is_some()));
        let [old, new] =
            [old, new].map(|all| all.iter().filter(|it| it.name().is_none()).collect::<Vec<_>>());
        let (mut old, mut new, mut last_pair) = (&old[..], &new[..], None);
        self.is_edited |= holder == Holder::Value && old.len() != new.len();
        // The steps that are lost say more than the length that they leave.
        if holder == Holder::List && !new.is_empty() && new.len() < old.len() && is_step(old[1]) {
            parts.push(old[0].clone());
            (old, new) = (&old[1..], &new[1..]);
        }
        while let ([was, later_old @ ..], [is, later_new @ ..]) = (old, new) {
            let is_in_step = holder == Holder::Stream || are_alike(was, is);
            let fits_later = |one: &Part, others: &[&Part], spare: usize| {
                let is_of_its_kind = |other: &&Part| kind_of(other) == kind_of(one);
                others[..spare].iter().any(|other| are_alike(one, other))
                    || kind_of(was) != kind_of(is) && others[..spare].iter().any(is_of_its_kind)
            };
            if !is_in_step
                && new.len() > old.len()
                && fits_later(was, later_new, new.len() - old.len())
            {
                if kind_of(was) == kind_of(is) {
                    self.doubt(None, DoubtKind::Ambiguous);
                }
                self.is_edited = true;
                parts.push(Part::Group(Arc::default()));
                new = later_new;
            } else if !is_in_step
                && old.len() > new.len()
                && fits_later(is, later_old, old.len() - new.len())
            {
                self.lose(was);
                // A step that was dropped is dropped again, and keeps the count of its list right.
                parts.extend((holder == Holder::List).then(|| (*was).clone()));
                old = later_old;
            } else {
                parts.push(self.pair(was, is, None));
                (old, new, last_pair) = (later_old, later_new, Some((*was, *is)));
            }
        }
        if holder != Holder::Stream {
            old.iter().for_each(|part| self.lose(part));
            if let Some(pair) = last_pair
                && holder != Holder::List
                && new.iter().any(|extra| may_be_mistaken_for(extra, pair, holder))
            {
                self.doubt(None, DoubtKind::Ambiguous);
            }
        }
        parts.extend(old.iter().copied().chain(named).cloned());
        parts
    }

    fn lose(&mut self, part: &Part) {
        match part.first_leaf() {
            Some(Part::Variant(rule)) if is_step(part) => {
                self.doubt(Some(&rule.name), DoubtKind::Gone)
            }
            Some(_) => self.doubt(None, DoubtKind::Changed),
            None => {}
        }
    }
}

fn is_step(part: &Part) -> bool {
    matches!(part, Part::Group(group) if group.kind == SpanKind::Step)
}

/// Whether the stored part of `pair` may belong to `extra`, which comes later, and not to its partner.
fn may_be_mistaken_for(extra: &Part, (old, partner): (&Part, &Part), holder: Holder) -> bool {
    let site = |part: &Part| match part {
        Part::Group(group) => group.site,
        Part::Choice(..) | Part::Variant(_) => None,
    };
    let is_next_round_of_loop =
        holder == Holder::Code && site(extra).is_some() && site(extra) == site(partner);
    let fits_as_well =
        are_alike(old, extra) || !are_alike(old, partner) && kind_of(old) == kind_of(extra);
    fits_as_well && !is_next_round_of_loop && kind_of(old) != Kind::Empty
}

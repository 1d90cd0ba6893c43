//! Finds the members that a struct or a tuple must have, by adding the one that it misses until it
//! misses none. The search forks at a tag, and where the variants of an untagged enum disagree.

use super::clues::A_LETTER;
use super::complaint::Complaint;
use super::datum::Datum;
use super::gap::Gap;
use super::leaves::leaves;
use super::phrases::NO_VARIANT;
use super::place::{Answer, LONGEST_TUPLE, Place, Step, without};
use super::variants::variants_at;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Map,
    List,
}

#[derive(Clone)]
pub(super) struct Member {
    /// Its name in a map.
    pub(super) key: Option<Datum>,
    pub(super) place: Rc<Place>,
    pub(super) example: Datum,
    /// Whether the members after it depend on its being this very value.
    pub(super) is_tag: bool,
    /// Whether several variants read it, perhaps as different types.
    pub(super) is_shared: bool,
}

struct Candidate {
    key: Option<Datum>,
    place: Rc<Place>,
    /// How many variants miss it.
    askers: usize,
}

/// Some members, and what the type says of them.
pub(super) struct Draft {
    container: Container,
    pub(super) members: Vec<Member>,
    pub(super) answer: Answer,
    /// Whether the type missed each of them.
    pub(super) was_asked_for: bool,
    /// What it did not say before the last member was added.
    news: Vec<Complaint>,
}

fn entries(members: &[Member]) -> Vec<(Datum, Datum)> {
    let entry = |member: &Member| Some((member.key.clone()?, member.example.clone()));
    members.iter().filter_map(entry).collect()
}

fn elements(members: &[Member]) -> Vec<Datum> {
    members.iter().map(|member| member.example.clone()).collect()
}

impl Container {
    fn holding(self, members: &[Member]) -> Datum {
        match self {
            Container::Map => Datum::Map(entries(members).into()),
            Container::List => Datum::List(elements(members).into()),
        }
    }
}

impl Draft {
    fn new(place: &Place, container: Container, members: Vec<Member>, old: &[Complaint]) -> Draft {
        let answer = place.ask(&container.holding(&members));
        let news = without(answer.complaints.clone(), old);
        Draft { container, members, answer, was_asked_for: true, news }
    }

    pub(super) fn entries(&self) -> Vec<(Datum, Datum)> {
        entries(&self.members)
    }

    pub(super) fn accepted(self, place: &Rc<Place>) -> Result<Datum, Gap> {
        if self.answer.is_accepted {
            Ok(self.container.holding(&self.members))
        } else {
            Err(self.gap(place))
        }
    }

    /// The whole, with `value` for the member at `index`.
    pub(super) fn with(&self, index: usize, value: &Datum) -> Datum {
        let mut members = self.members.clone();
        members[index].example = value.clone();
        self.container.holding(&members)
    }

    fn gap(&self, place: &Rc<Place>) -> Gap {
        Gap { place: place.clone(), last_complaint: self.answer.complaints.first().cloned() }
    }

    /// Whether the variant of an enum is missing among the entries, as it is where the enum is
    /// flattened, or is the content of a tagged variant.
    fn lacks_a_variant(&self) -> bool {
        let says_so = |complaint: &Complaint| match complaint {
            Complaint::Worded(words) => words.starts_with(NO_VARIANT),
            _ => false,
        };
        let is_after_a_tag = self.members.last().is_some_and(|member| member.is_tag);
        !self.answer.is_accepted
            && (self.answer.complaints.iter().any(says_so)
                || is_after_a_tag && self.answer.wants_a_single_key())
    }

    pub(super) fn has(&self, key: &Datum) -> bool {
        self.members.iter().any(|member| member.key.as_ref() == Some(key))
    }

    /// The place of a member that would follow these.
    pub(super) fn next_place(&self, place: &Rc<Place>, key: Option<&Datum>) -> Rc<Place> {
        place.inner(match key {
            Some(key) => Step::Field(self.entries(), key.clone()),
            None => Step::Element(elements(&self.members)),
        })
    }

    /// The key of a missing member, for each variant that misses one.
    fn missing(&self) -> Vec<Option<Datum>> {
        let missing = self.news.iter().filter_map(|complaint| match (complaint, self.container) {
            (Complaint::Missing(name), Container::Map) => Some(Some(Datum::text(name))),
            (&Complaint::TooShort(length), Container::List) if length == self.members.len() => {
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
    place: &'a Rc<Place>,
    example: &'a dyn Fn(&Rc<Place>) -> Result<Datum, Gap>,
    /// The next is last.
    pending: Vec<Result<Draft, Gap>>,
}

impl<'a> Members<'a> {
    pub(super) fn of(
        place: &'a Rc<Place>,
        container: Container,
        example: &'a dyn Fn(&Rc<Place>) -> Result<Datum, Gap>,
    ) -> Self {
        Members { place, example, pending: vec![Ok(Draft::new(place, container, Vec::new(), &[]))] }
    }

    /// The members to try after those of `draft`.
    fn candidates(&self, draft: &Draft) -> Vec<Candidate> {
        let missing = draft.missing();
        let candidate = |key: Option<Datum>| Candidate {
            place: draft.next_place(self.place, key.as_ref()),
            askers: missing.iter().filter(|other| **other == key).count(),
            key,
        };
        let is_stuck = !draft.answer.is_accepted && draft.answer.fits();
        // Further members may have defaults, or be those of a later variant.
        let may_be_longer = draft.answer.is_accepted && !draft.members.is_empty();
        let mut unasked = match draft.container {
            Container::List if draft.members.len() == LONGEST_TUPLE => return Vec::new(),
            _ if !missing.is_empty() => {
                let firsts =
                    missing.iter().enumerate().filter(|(at, key)| !missing[..*at].contains(key));
                return firsts.map(|(_, key)| candidate(key.clone())).collect();
            }
            // A list may have to hold something.
            Container::List if is_stuck || may_be_longer => vec![candidate(None)],
            Container::Map if draft.lacks_a_variant() => self.variants_by_name(draft),
            _ => Vec::new(),
        };
        unasked.retain(|candidate| candidate.place.is_read());
        unasked
    }

    /// The variants that the enum names, or else the user's names, less those of fields.
    fn variants_by_name(&self, draft: &Draft) -> Vec<Candidate> {
        let is_field =
            |name: &Datum| (self.example)(&draft.next_place(self.place, Some(name))).is_ok();
        let unknown = [draft.entries(), vec![(Datum::text(A_LETTER), Datum::Unit)]].concat();
        let mut names = self.place.ask(&Datum::Map(unknown.into())).variants();
        if names.is_empty() {
            names.extend(self.place.clues().names.iter().map(String::as_str));
        }
        let names = names.into_iter().map(Datum::text);
        let variants = names.filter(|name| !draft.has(name) && !is_field(name)).map(|name| {
            let place = self.place.inner(Step::Variant(draft.entries(), name.clone()));
            Candidate { key: Some(name), place, askers: 0 }
        });
        variants.collect()
    }

    /// The drafts that have one more member.
    fn grown(&self, draft: &Draft, candidate: Candidate) -> Result<Vec<Draft>, Gap> {
        let Candidate { key, place, askers } = candidate;
        let with = |example: &Datum, is_tag| {
            // An untagged enum in the example complains of it on the way to accepting it.
            let old = [&draft.answer.complaints[..], &place.ask(example).complaints].concat();
            let (key, place, example) = (key.clone(), place.clone(), example.clone());
            let member = Member { key, place, example, is_tag, is_shared: askers > 1 };
            let members = [&draft.members[..], &[member]].concat();
            let grown = Draft::new(self.place, draft.container, members, &old);
            Draft { was_asked_for: draft.was_asked_for && askers > 0, ..grown }
        };
        // Of several askers, it matters which ones a value turns away.
        let differ = |one: &Draft, other: &Draft| {
            one.news != other.news || askers > 1 && one.answer.complaints != other.answer.complaints
        };
        let variants = variants_at(&place)?;
        if !variants.is_empty() && variants.iter().all(|name| place.accepts(name)) {
            let tagged: Vec<Draft> = variants.iter().map(|name| with(name, true)).collect();
            let forks = tagged.iter().any(|one| differ(one, &tagged[0]));
            if place.is_for_a_tag() || forks || self.unlocks(draft, &tagged) {
                return Ok(tagged);
            }
        }
        let mut grown = vec![with(&(self.example)(&place)?, false)];
        // An asker that this example has turned away may take another.
        if askers > 1 && grown[0].missing().len() < askers {
            for other in leaves(&place).iter().filter(|leaf| place.accepts(leaf)) {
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
    fn unlocks(&self, before: &Draft, tagged: &[Draft]) -> bool {
        let missed = tagged.iter().find_map(|draft| Some((draft, draft.missing().pop()??)));
        // The content may be optional, and then is known by its number alone.
        let (after, key) = missed.unwrap_or((&tagged[0], Datum::Int(1)));
        let is_read = |draft: &Draft| draft.next_place(self.place, Some(&key)).is_read();
        before.container == Container::Map && !is_read(before) && is_read(after)
    }
}

impl Iterator for Members<'_> {
    type Item = Result<Draft, Gap>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let draft = match self.pending.pop()? {
                Ok(draft) => draft,
                gap => return Some(gap),
            };
            let candidates = self.candidates(&draft);
            let is_last = candidates.is_empty();
            for candidate in candidates.into_iter().rev() {
                let is_a_guess = candidate.key.is_none() && candidate.askers == 0;
                match self.grown(&draft, candidate) {
                    Ok(grown) => self.pending.extend(grown.into_iter().rev().map(Ok)),
                    Err(_) if is_a_guess && draft.answer.is_accepted => {}
                    Err(gap) => self.pending.push(Err(gap)),
                }
            }
            if draft.answer.is_accepted || is_last && draft.answer.fits() {
                return Some(if draft.lacks_a_variant() {
                    Err(draft.gap(self.place))
                } else {
                    Ok(draft)
                });
            }
        }
    }
}

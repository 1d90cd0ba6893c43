//! Choosing the properties to borrow examples from, so that a rename loses nothing and a test that
//! merely has the same arguments pays next to nothing.

use super::DatabaseView;
use crate::property::identity::{Identity, KeyNames, Likeness, Relative, RenameCheck};
use crate::run::borrowed::Lender;
use gainsay_engine::vecs::{ToVec, sort_by};
use gainsay_store::{Key, State, Timestamp};
use std::cmp::Reverse;
use std::sync::LazyLock;

/// How many properties are borrowed from, and how many examples.
const MOST_LENDERS: usize = 16;
const MOST_EXAMPLES: usize = 64;

/// How many of those examples may be of tests that seem to be still there. Only failures are taken
/// from them, in case the old name has gone to a new test.
const MOST_OF_PRESENT_TESTS: usize = 4;

/// A failure that this process has stored is of a test that is surely still there.
pub(super) static FIRST_USE: LazyLock<Timestamp> = LazyLock::new(Timestamp::now);

/// A stored property that this one may have been.
struct PossibleLender<'a> {
    stored: &'a gainsay_store::Relative,
    relative: Relative<'a>,
    likeness: Likeness,
    is_gone: bool,
}

/// Those of `relatives` that are worth borrowing from, the likeliest first.
fn candidates<'a>(
    identity: &Identity,
    relatives: &'a [gainsay_store::Relative],
) -> Vec<PossibleLender<'a>> {
    if relatives.is_empty() {
        return Vec::new();
    }
    let mut check = RenameCheck::of(identity);
    let mut candidates = relatives.filter_map_to_vec(|stored| {
        let relative = relative_of(stored);
        let likeness = check.likeness_to(&relative)?;
        let is_gone = check.has_outlived(&relative);
        Some(PossibleLender { stored, likeness, is_gone, relative })
    });
    // When a whole module is renamed, each test has a namesake, and the others were never that test.
    if candidates.iter().any(|it| it.is_gone && it.likeness == Likeness::SameName) {
        candidates.iter_mut().for_each(|it| it.is_gone &= it.likeness == Likeness::SameName);
    }
    let mut ranked = candidates.filter_map_to_vec(|it| {
        if !(it.is_gone || it.stored.is_failing && identity.has_arguments_of(&it.relative)) {
            return None;
        }
        let nearness = Reverse(check.nearness_to(&it.relative));
        Some(((!it.is_gone, it.likeness, !it.stored.is_failing, nearness), it))
    });
    sort_by(&mut ranked, &|a, b| a.0.cmp(&b.0));
    ranked.map_to_vec(|(_, candidate)| candidate)
}

impl DatabaseView {
    /// The likeliest property with a corpus that this one was before a rename.
    pub(super) fn lender_of_corpus(&mut self, identity: &Identity) -> Option<(Key, KeyNames)> {
        let relatives = self.with(|store, own| store.relatives_with_corpus(own))?;
        let lender = candidates(identity, &relatives).into_iter().find(|it| it.is_gone)?;
        Some((lender.stored.property.key, lender.relative.names))
    }

    /// The likeliest lenders come first. Call it after `load`.
    pub(crate) fn borrow(&mut self, identity: &Identity) -> Vec<Lender> {
        // The examples under a name of 0.1.0 are the property's own.
        let relatives = std::mem::take(&mut self.relatives)
            .filter_to_vec(|it| self.former.iter().all(|own| own.property.key != it.property.key));

        let (mut lenders, mut room) = (Vec::new(), MOST_EXAMPLES);
        for candidate in candidates(identity, &relatives).into_iter().take(MOST_LENDERS) {
            let PossibleLender { stored, relative, likeness, is_gone } = candidate;
            if !is_gone {
                room = room.min(MOST_OF_PRESENT_TESTS);
            }
            if room == 0 {
                break;
            }
            let lender = &stored.property.key;
            let examples = self.with(|store, own| store.examples_to_borrow(lender, &own.key));
            let mut examples = examples.unwrap_or_default().filter_map_to_vec(|it| {
                let is_lent = is_gone || it.state == State::Failing && it.since < *FIRST_USE;
                if is_lent { super::examples::decode(it).ok() } else { None }
            });
            examples.truncate(room);
            room -= examples.len();
            lenders.push(Lender { names: relative.names, likeness, is_gone, examples });
        }
        lenders
    }
}

fn relative_of(stored: &gainsay_store::Relative) -> Relative<'_> {
    let gainsay_store::Property { package, target, path, location, arguments, .. } =
        &stored.property;
    let printed_name =
        |line| Some(str::split_once(line, " = ")?.0).filter(|it| !it.starts_with("draw "));
    Relative {
        names: KeyNames { package: package.clone(), target: target.clone(), path: path.clone() },
        file: location.as_ref().and_then(|it| it.rsplit_once(':')).map(|(file, _)| file),
        arguments: match arguments {
            Some(known) => known.split_terminator(Identity::BETWEEN_ARGUMENTS).collect_vec(),
            None => stored.sample.lines().map_while(printed_name).collect_vec(),
        },
        may_have_no_arguments: arguments.as_ref().is_none_or(String::is_empty),
    }
}

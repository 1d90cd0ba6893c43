//! What happens to a property's examples: one is found, gains names, is fixed, accepted or evicted.

use rusqlite::Connection;

use crate::error::Cause;
use crate::example::{self, Example, ExampleId, Examples, Failure, State};
use crate::history::{Change, History};
use crate::limits::{MAX_MUTANT_KILLERS, MAX_REGRESSION_EXAMPLES};
use crate::note::InconclusiveReplay;
use crate::property::{Key, Properties, Property};
use crate::time::Timestamp;

/// Splits a property's ranked examples into those within the bounds and those past them.
pub(crate) fn split_at_bounds(ranked: Vec<Example>) -> (Vec<Example>, Vec<Example>) {
    let (mut regressions, mut killers) = (0..MAX_REGRESSION_EXAMPLES, 0..MAX_MUTANT_KILLERS);
    ranked.into_iter().partition(|example| {
        let room = if example.kills.is_empty() { &mut regressions } else { &mut killers };
        example.state == State::Failing || room.next().is_some()
    })
}

fn evict(connection: &Connection, key: &Key) -> Result<(), Cause> {
    let mut examples = Examples::new(connection)?;
    let (_, evicted) = split_at_bounds(example::live(connection, key)?.0);
    // The mark keeps the old time, so it loses to a copy where this has failed again since.
    evicted.iter().try_for_each(|it| examples.put(&it.removed(State::Replaced, it.since)))
}

/// The live example with this id, and the time for a change to it or to its mark.
fn before_change(
    examples: &mut Examples<'_>,
    key: &Key,
    id: ExampleId,
) -> Result<(Option<Example>, Timestamp), Cause> {
    let old = examples.get(key, id)?;
    let now = old.as_ref().map_or_else(Timestamp::now, |old| old.updated.next());
    Ok((old.filter(|old| old.state.is_live()), now))
}

pub(crate) fn save(
    connection: &Connection,
    key: &Key,
    id: ExampleId,
    mut failure: Failure,
    replaces: Option<ExampleId>,
) -> Result<(), Cause> {
    let mut examples = Examples::new(connection)?;
    let replaced = match replaces {
        Some(replaced) => examples.get(key, replaced)?.filter(|example| example.state.is_live()),
        None => None,
    };
    // A smaller form may not kill the same mutant.
    if let Some(replaced) = replaced.as_ref().filter(|it| it.kills.is_empty()) {
        examples.put(&replaced.removed(State::Replaced, replaced.updated.next()))?;
    }

    let (old, now) = before_change(&mut examples, key, id)?;
    let mut since = now;
    if let Some(old) = &old {
        failure.shrunk |= old.failure.shrunk && old.failure.origin == failure.origin;
        if failure.value.is_empty() {
            failure.value.clone_from(&old.failure.value);
        }
        if failure.layout.is_empty() && failure.value == old.failure.value {
            failure.layout.clone_from(&old.failure.layout);
        }
        if old.state == State::Failing {
            if old.failure == failure {
                return Ok(());
            }
            since = old.since;
        }
    }

    let earlier = || old.iter().chain(&replaced);
    if earlier().all(|example| example.state == State::Fixed) {
        let change = if earlier().next().is_some() { Change::Regressed } else { Change::Found };
        History::new(connection)?.add(key, now, change, &failure.origin)?;
    }
    let first_seen = earlier().map(|example| example.first_seen).min().unwrap_or(now);
    let (first_key, kills) = old.map(|old| (old.first_key, old.kills)).unwrap_or_default();
    let new = Example::new(*key, id, State::Failing, now, failure);
    examples.put(&Example { first_seen, since, first_key, kills, ..new })
}

pub(crate) fn mark_passing(
    connection: &Connection,
    key: &Key,
    ids: &[ExampleId],
) -> Result<(), Cause> {
    let mut examples = Examples::new(connection)?;
    let mut history = History::new(connection)?;
    let mut any_fixed = false;
    for id in ids {
        if let Some(old) = examples.get(key, *id)?.filter(|old| old.state == State::Failing) {
            let updated = old.updated.next();
            history.add(key, updated, Change::Fixed, &old.failure.origin)?;
            examples.put(&Example { state: State::Fixed, updated, ..old })?;
            any_fixed = true;
        }
    }
    if any_fixed { evict(connection, key) } else { Ok(()) }
}

/// No time changes, so names outrank no news from another copy. Of two versions that are otherwise
/// the same, a merge keeps the one with a layout.
pub(crate) fn set_layouts(
    connection: &Connection,
    property: &Property,
    layouts: &[(ExampleId, Vec<u8>)],
) -> Result<(), Cause> {
    let mut examples = Examples::new(connection)?;
    for (id, layout) in layouts {
        if let Some(mut example) = examples.get(&property.key, *id)?
            && example.state.is_live()
            && example.failure.layout != *layout
        {
            example.failure.layout.clone_from(layout);
            examples.put(&example)?;
            Properties::new(connection)?.register(property)?;
        }
    }
    Ok(())
}

pub(crate) fn accept(
    connection: &Connection,
    key: &Key,
    replay: &InconclusiveReplay,
) -> Result<(), Cause> {
    let mut examples = Examples::new(connection)?;
    let (old, now) = before_change(&mut examples, key, replay.id)?;
    let Some(old) = old.filter(|old| old.state == State::Failing) else { return Ok(()) };
    History::new(connection)?.add(key, now, Change::Accepted, &old.failure.origin)?;
    examples.put(&old.removed(State::Forgotten, now))?;

    let InconclusiveReplay { value, choices, layout, .. } = replay.clone();
    let id = ExampleId::of(&choices);
    // The new value often has the same choices, and then outranks the mark that was just made.
    let (twin, now) = before_change(&mut examples, key, id)?;
    if !choices.is_empty() && twin.is_none() {
        let first_key = old.first_key.filter(|_| id == old.id);
        let failure = Failure { value, choices, layout, ..old.failure };
        let new = Example::new(*key, id, State::Fixed, now, failure);
        examples.put(&Example {
            first_seen: old.first_seen,
            first_key,
            kills: old.kills,
            ..new
        })?;
    }
    evict(connection, key)
}

pub(crate) fn keep_mutant_killer(
    connection: &Connection,
    key: &Key,
    case: &Failure,
    mutant: &str,
) -> Result<(), Cause> {
    let mut examples = Examples::new(connection)?;
    let id = ExampleId::of(&case.choices);
    let example = match before_change(&mut examples, key, id)? {
        (Some(old), _) if !old.kills.is_empty() => return Ok(()),
        (Some(old), now) => Example { updated: now, ..old },
        (None, now) => Example::new(*key, id, State::Fixed, now, case.clone()),
    };
    examples.put(&Example { kills: mutant.to_owned(), ..example })?;
    evict(connection, key)
}

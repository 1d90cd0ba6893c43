//! Giving what is stored for one property to another, as after a rename.

use rusqlite::Connection;

use crate::corpus::{Corpus, CorpusRow};
use crate::error::Cause;
use crate::example::{Example, Examples, State};
use crate::history::{History, HistoryEntry};
use crate::note::{Note, Notes};
use crate::property::{Key, Properties, Property};
use crate::table::collect;

const OF_KEY: &str = "WHERE key = ?";

pub(crate) fn move_property(
    connection: &Connection,
    from: &Key,
    to: &Property,
) -> Result<(), Cause> {
    if *from == to.key {
        return Ok(());
    }
    let mut properties = Properties::new(connection)?;
    let old_arguments = properties.get(from)?.and_then(|row| row.property.arguments);
    properties
        .register(&Property { arguments: to.arguments.clone().or(old_arguments), ..to.clone() })?;

    let mut examples = Examples::new(connection)?;
    for old in collect::<Example>(connection, OF_KEY, [from])?.0 {
        if old.state.is_live() {
            // The mark keeps the old time, so that it loses to a copy where this was forgotten.
            examples.put(&old.removed(State::Moved, old.since))?;
        }
        let twin = examples.get(&to.key, old.id)?;
        if let Some(arrived) = arrival(old, &to.key, twin) {
            examples.put(&arrived)?;
        }
    }

    let mut corpus = Corpus::new(connection)?;
    let entries = collect::<CorpusRow>(connection, OF_KEY, [from])?.0.into_iter();
    corpus.update(&to.key, &entries.map(|row| row.entry).collect::<Vec<_>>(), &[])?;

    let mut notes = Notes::new(connection)?;
    for Note { kind, body, .. } in collect(connection, OF_KEY, [from])?.0 {
        if notes.get(&to.key, &kind)?.is_none_or(|own| own.body.is_empty()) {
            notes.set(&to.key, &kind, &body)?;
        }
        notes.set(from, &kind, &[])?;
    }
    corpus.forget(from)?;

    let mut history = History::new(connection)?;
    let (entries, _) = collect::<HistoryEntry>(connection, OF_KEY, [from])?;
    entries.iter().try_for_each(|entry| history.add(&to.key, entry.at, entry.change, &entry.origin))
}

/// What is to be stored for `old` under its new key, where `twin` has the same choices. Marks go
/// along too, so that what was forgotten stays so under the new name.
fn arrival(old: Example, key: &Key, twin: Option<Example>) -> Option<Example> {
    if old.state == State::Moved {
        return None;
    }
    let first_key = Some(old.first_key.unwrap_or(old.key)).filter(|first| first != key);
    let (is_live, first_seen) = (old.state.is_live(), old.first_seen);
    let moved = Example { key: *key, first_key: first_key.filter(|_| is_live), ..old };
    match twin {
        // It is moved back, and has to outrank the mark that it left.
        Some(mark) if mark.state == State::Moved && is_live => {
            let now = mark.since.max(moved.updated).next();
            Some(Example { since: now, updated: now, ..moved })
        }
        // The new test has borrowed it, and stored it as its own.
        Some(twin) if twin.state.is_live() && is_live => {
            let updated = twin.updated.max(moved.updated).next();
            let kills = twin.kills.clone().max(moved.kills.clone());
            let later = if twin.version() > moved.version() { twin } else { moved };
            let first_seen = first_seen.min(later.first_seen);
            Some(Example { first_key, first_seen, updated, kills, ..later })
        }
        // A mark of the old test says nothing of a failure that the new one has found.
        Some(twin) if twin.state.is_live() || twin.version() >= moved.version() => None,
        _ => Some(moved),
    }
}

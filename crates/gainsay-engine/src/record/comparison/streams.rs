//! Streams: the replies of doubles, the results of generated functions, and schedules.

use super::Walk;
use crate::record::doubt::DoubtKind;
use crate::record::pairing::Pairing;
use crate::record::tree::{Group, Part};
use crate::vecs::ToVec;
use std::collections::HashMap;

impl Walk {
    /// The places where a draw opened a stream and opens one now. The second function of a case
    /// has the stream `function#2`, so that name changes when two arguments change places.
    pub(super) fn openings(&mut self, old: &Group, new: &Group) -> Part {
        if let (Some(before), Some(now)) = (&old.name, &new.name) {
            self.opened_streams.insert(before.to_string(), now.to_string());
            self.changes.explains_any_text |= before != now;
        }
        old.clone().into()
    }

    /// The streams of two cases. Call it after the main sequences have been compared.
    pub(super) fn streams(&mut self, old: &[Part], new: &[Part]) -> Vec<Part> {
        let opened = std::mem::take(&mut self.opened_streams);
        let old_roots = roots(old);
        let others = match_others(&old_roots, &roots(new), &opened);
        let old_roots = by_name(&old_roots);
        let new = by_name(new);
        let mut streams = Vec::new();
        for stream in old {
            let (root, key) = split(name_of(stream), &old_roots);
            let Some(new_root) = opened.get(root).or(others.get(root)) else {
                self.note_lost(stream);
                streams.extend((!new.contains_key(root)).then(|| stream.clone()));
                continue;
            };
            if new_root != root && others.contains_key(root) && stream.first_leaf().is_some() {
                self.doubt(Some(root), DoubtKind::Renamed(Some(new_root.clone())));
            }
            let name = format!("{new_root}{key}");
            // The code under test decides which keys it asks for.
            let rearranged = new.get(&*name).map(|new| self.replies(stream, new));
            streams.push(rearranged.as_ref().unwrap_or(stream).called(Some(&name)));
        }
        streams
    }

    /// The code under test also decides how many replies it asks for, and where a schedule has a
    /// choice. So only what was printed in this replay is compared.
    fn replies(&mut self, old: &Part, new: &Part) -> Part {
        let Some(stream) = old.group() else { return old.clone() };
        self.path.push(Some(name_of(new).into()));
        let reply = |(position, old): (usize, &Part)| match new.parts().get(position) {
            Some(new) if new.group().is_some_and(|it| it.printed.is_some()) => self.pair(old, new),
            _ => old.clone(),
        };
        let replies = stream.parts.iter().enumerate().map_to_vec(reply);
        self.path.pop();
        stream.with(replies).into()
    }
}

/// For the old name of each stream that is not among those that draws have `opened`, its new name.
fn match_others(
    old: &[Part],
    new: &[Part],
    opened: &HashMap<String, String>,
) -> HashMap<String, String> {
    let (mut by_new_name, mut names) = (by_name(new), HashMap::new());
    for name in opened.values() {
        by_new_name.remove(name.as_str());
    }
    let old = old.to_vec().filter_to_vec(|stream| !opened.contains_key(name_of(stream)));
    let new = new.to_vec().filter_to_vec(|stream| by_new_name.contains_key(name_of(stream)));
    for (new, partner) in new.iter().zip(Pairing::new(&old, &new, true).partners) {
        if let Some(partner) = partner {
            names.insert(name_of(&old[partner]).to_owned(), name_of(new).to_owned());
        }
    }
    names
}

type ByName<'a> = HashMap<&'a str, &'a Part>;

fn by_name(streams: &[Part]) -> ByName<'_> {
    streams.iter().map(|stream| (name_of(stream), stream)).collect()
}

fn name_of(stream: &Part) -> &str {
    stream.name().unwrap_or_default()
}

/// The streams that no other has opened.
fn roots(streams: &[Part]) -> Vec<Part> {
    let names = by_name(streams);
    streams.to_vec().filter_to_vec(|stream| split(name_of(stream), &names).1.is_empty())
}

/// The name of its root and the rest: `send` and `/2` for the replies of `send` to the key 2.
fn split<'a>(name: &'a str, names: &ByName<'_>) -> (&'a str, &'a str) {
    let end = name.match_indices('/').find(|&(end, _)| names.contains_key(&name[..end]));
    name.split_at(end.map_or(name.len(), |(end, _)| end))
}

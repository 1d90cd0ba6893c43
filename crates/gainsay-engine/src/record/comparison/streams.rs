//! Streams: the replies of doubles, the results of generated functions, and schedules.

use super::Walk;
use crate::record::doubt::DoubtKind;
use crate::record::matching::Matching;
use crate::record::tree::{Group, Part};
use std::collections::{HashMap, HashSet};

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
        let (old_roots, new_roots) = (roots(old), roots(new));
        let mut names = std::mem::take(&mut self.opened_streams);
        let taken: HashSet<String> = names.values().cloned().collect();
        let others = |roots: &[&Part], is_done: &dyn Fn(&str) -> bool| -> Vec<Part> {
            roots.iter().filter(|root| !is_done(name_of(root))).map(|&it| it.clone()).collect()
        };
        let before = others(&old_roots, &|name| names.contains_key(name));
        let now = others(&new_roots, &|name| taken.contains(name));
        for (new, partner) in now.iter().zip(Matching::new(&before, &now, true).partners) {
            if let Some(old) = partner.map(|position| &before[position]) {
                names.insert(name_of(old).to_owned(), name_of(new).to_owned());
            }
        }
        let new: HashMap<&str, &Part> = new.iter().map(|it| (name_of(it), it)).collect();
        let old_roots: HashSet<&str> = old_roots.into_iter().map(name_of).collect();
        let was_opened_by_draw = |root: &str| before.iter().all(|other| name_of(other) != root);
        let mut streams = Vec::new();
        for stream in old {
            let (root, key) = split(name_of(stream), &old_roots);
            let has_replies = stream.first_leaf().is_some();
            let Some(new_root) = names.get(root) else {
                self.lose(stream);
                streams.extend((!new.contains_key(root)).then(|| stream.clone()));
                continue;
            };
            if has_replies && new_root != root && !was_opened_by_draw(root) {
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
        let replies = stream.parts.iter().enumerate().map(reply).collect();
        self.path.pop();
        stream.with(replies).into()
    }
}

fn name_of(stream: &Part) -> &str {
    stream.name().unwrap_or_default()
}

/// The streams that no other has opened.
fn roots(streams: &[Part]) -> Vec<&Part> {
    let names: HashSet<&str> = streams.iter().map(name_of).collect();
    streams.iter().filter(|stream| split(name_of(stream), &names).1.is_empty()).collect()
}

/// The name of its root and the rest: `send` and `/2` for the replies of `send` to the key 2.
fn split<'a>(name: &'a str, names: &HashSet<&str>) -> (&'a str, &'a str) {
    let end = name.match_indices('/').map(|(end, _)| end).find(|&end| names.contains(&name[..end]));
    name.split_at(end.unwrap_or(name.len()))
}

//! A history as a table: a column for each client, and time running down.

use super::Model;
use super::entry::HistoryEntry;
use gainsay_engine::vecs::ToVec;

const GAP: &str = "   ";

pub(super) fn timeline<M: Model>(entries: &[HistoryEntry<M>]) -> String {
    let mut clients: Vec<&str> = entries.iter().map(|entry| entry.client.as_str()).collect();
    clients.sort_unstable();
    clients.dedup();
    // A row for each call and reply. Those that nothing came between share one.
    let mut rows = vec![(vec![String::new(); clients.len()], false); 2 * entries.len()];
    for HistoryEntry { client, operation, called, replied } in entries {
        let column = clients.partition_point(|other| *other < client.as_str());
        let end = replied.as_ref().map_or(rows.len(), |(time, _)| *time);
        for (cells, _) in &mut rows[*called..end] {
            cells[column] = "|".to_owned();
        }
        let mut write = |time: usize, text: String| {
            (rows[time].0[column], rows[time].1) = (text, true);
        };
        match replied {
            Some((time, reply)) if *time == called + 1 => {
                write(*called, format!("{operation:?} -> {reply:?}"));
            }
            Some((time, reply)) => {
                write(*called, format!("{operation:?}"));
                write(*time, format!("-> {reply:?}"));
            }
            None => write(*called, format!("{operation:?} (no reply)")),
        }
    }
    let titles = clients.iter().map(ToString::to_string).collect();
    let events = rows.into_iter().filter_map(|(cells, has_event)| has_event.then_some(cells));
    aligned(&[titles].into_iter().chain(events).collect::<Vec<_>>())
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().fold(0, |most, row| row[column].chars().count().max(most));
    let widths = (0..rows[0].len()).map_to_vec(width);
    let line = |row: &Vec<String>| {
        let cells = (0..row.len()).map_to_vec(|column| {
            let padding = widths[column] - row[column].chars().count();
            format!("{}{}{GAP}", row[column], " ".repeat(padding))
        });
        cells.concat().trim_end().to_owned()
    };
    rows.map_to_vec(line).join("\n")
}

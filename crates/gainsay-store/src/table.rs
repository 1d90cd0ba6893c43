//! Reading rows, some of which may be damaged, and writing them.

use rusqlite::{Connection, Params, Row, Statement};

use crate::error::Cause;

/// What a row of one table holds.
pub(crate) trait TableRow: Sized {
    /// The query for all rows, with the columns that [`TableRow::parse`] expects.
    const SELECT: &str;

    /// `None` if the row is damaged.
    fn parse(row: &Row<'_>) -> Option<Self>;
}

/// Calls `visit` on each sound row that `clause` picks, and counts the others.
pub(crate) fn scan<R: TableRow>(
    connection: &Connection,
    clause: &str,
    parameters: impl Params,
    mut visit: impl FnMut(R) -> Result<(), Cause>,
) -> Result<usize, Cause> {
    let mut statement = prepare::<R>(connection, clause)?;
    let mut rows = statement.query(parameters)?;
    let mut bad_records = 0;
    while let Some(row) = rows.next()? {
        match R::parse(row) {
            Some(record) => visit(record)?,
            None => bad_records += 1,
        }
    }
    Ok(bad_records)
}

/// The sound rows that `clause` picks, and the number of others.
pub(crate) fn collect<R: TableRow>(
    connection: &Connection,
    clause: &str,
    parameters: impl Params,
) -> Result<(Vec<R>, usize), Cause> {
    let mut records = Vec::new();
    let bad_records = scan(connection, clause, parameters, |record| {
        records.push(record);
        Ok(())
    })?;
    Ok((records, bad_records))
}

pub(crate) fn prepare<'c, R: TableRow>(
    connection: &'c Connection,
    clause: &str,
) -> Result<Statement<'c>, Cause> {
    Ok(connection.prepare(&format!("{} {clause}", R::SELECT))?)
}

/// The first row of a [`prepare`]d query. A damaged one counts as absent, so a write repairs it.
pub(crate) fn first<R: TableRow>(
    statement: &mut Statement<'_>,
    parameters: impl Params,
) -> Result<Option<R>, Cause> {
    Ok(statement.query(parameters)?.next()?.and_then(R::parse))
}

/// A statement that changes a table. It is prepared at its first use, which spares a reader that
/// work, and lets it read a file of format 1 through views.
pub(crate) struct Update<'c> {
    connection: &'c Connection,
    sql: &'static str,
    prepared: Option<Statement<'c>>,
}

impl<'c> Update<'c> {
    pub fn new(connection: &'c Connection, sql: &'static str) -> Self {
        Self { connection, sql, prepared: None }
    }

    /// Gives the number of rows that changed.
    pub fn execute(&mut self, parameters: impl Params) -> Result<usize, Cause> {
        let statement = match &mut self.prepared {
            Some(statement) => statement,
            unprepared => unprepared.insert(self.connection.prepare(self.sql)?),
        };
        Ok(statement.execute(parameters)?)
    }
}

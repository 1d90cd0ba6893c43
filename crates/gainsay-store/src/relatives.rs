//! Finding the properties that one may have been before a rename. The cost does not grow with the
//! database, since each look-up takes a bounded number of rows from an index.

use rusqlite::{Connection, Row, named_params};

use crate::error::Cause;
use crate::example::{self, Example, Examples, IS_LIVE};
use crate::property::{Key, Property, PropertyRow};
use crate::schema::last_name_of;
use crate::table::{self, TableRow};

/// How many properties each look-up gives at most.
const MOST_ROWS: usize = 48;

/// Another property with examples or a corpus, which has something in common with the one that asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relative {
    /// Its names.
    pub property: Property,
    /// Whether one of its examples is failing.
    pub is_failing: bool,
    /// If its arguments are not known, the start of an example's printed value, which names them.
    pub sample: String,
}

impl TableRow for Relative {
    const SELECT: &str = "
        SELECT key, updated, package, target, path, test, cargo_target, location, arguments,
            EXISTS (SELECT 1 FROM examples WHERE key = own.key AND state = 'failing'),
            CASE WHEN arguments IS NULL THEN
                (SELECT substr(value, 1, 4096) FROM examples WHERE key = own.key AND value != '')
            END
        FROM properties AS own";

    fn parse(row: &Row<'_>) -> Option<Self> {
        Some(Self {
            property: PropertyRow::parse(row)?.property,
            is_failing: row.get(9).ok()?,
            sample: row.get::<_, Option<String>>(10).ok()?.unwrap_or_default(),
        })
    }
}

/// Those with the same last name, in the same file, with the same arguments, or with unknown ones.
pub(crate) fn with_examples(
    connection: &Connection,
    own: &Property,
) -> Result<Vec<Relative>, Cause> {
    having(connection, own, &format!("examples WHERE key = own.key AND {IS_LIVE}"))
}

/// The same among those that have a corpus.
pub(crate) fn with_corpus(connection: &Connection, own: &Property) -> Result<Vec<Relative>, Cause> {
    having(connection, own, "corpus WHERE key = own.key")
}

fn having(connection: &Connection, own: &Property, rows: &str) -> Result<Vec<Relative>, Cause> {
    let file = own.location.as_ref().and_then(|it| it.rsplit_once(':')).map(|(file, _)| file);
    let same_name = format!("{} = {}", last_name_of("path"), last_name_of(":path"));
    let conditions = [
        &same_name,
        // `;` is the character after `:`.
        "location > :file || ':' AND location < :file || ';'",
        "arguments = :arguments",
        "arguments IS NULL",
    ];
    let look_ups = conditions.map(|condition| {
        format!(
            "SELECT * FROM (SELECT key FROM properties AS own WHERE {condition}
                 AND EXISTS (SELECT 1 FROM {rows}) LIMIT {MOST_ROWS})"
        )
    });
    let clause =
        format!("WHERE key IN ({}) AND key != :key ORDER BY key", look_ups.join(" UNION ALL "));
    let parameters = named_params! {
        ":key": own.key, ":path": own.path, ":file": file, ":arguments": own.arguments,
    };
    // A damaged row is its own property's to report.
    Ok(table::collect(connection, &clause, parameters)?.0)
}

/// The examples of `lender` that `borrower` neither has nor has removed.
pub(crate) fn examples_to_borrow(
    connection: &Connection,
    lender: &Key,
    borrower: &Key,
) -> Result<Vec<Example>, Cause> {
    let mut examples = Examples::new(connection)?;
    let mut unknown = Vec::new();
    for example in example::live(connection, lender)?.0 {
        if examples.get(borrower, example.id)?.is_none() {
            unknown.push(example);
        }
    }
    Ok(unknown)
}

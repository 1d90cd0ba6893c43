//! Replay tokens: making one of a stored example, and finding the test of one that is given.

use std::fs;
use std::path::Path;

use gainsay_engine::Record;
use gainsay_engine::token::{Owner, Token};
use gainsay_store::{Example, ExampleId, Failure, Property, State, Timestamp};

use super::attempt::{ReplayRequest, Runner};
use crate::cargo::TestBinary;
use crate::catalog::{StoredProperty, full_name};
use crate::commands::successors::RenameCandidates;
use crate::exit::{CliError, Result};
use crate::output;

/// A shorter word that begins as a token does is taken for a name.
const SHORTEST_TOKEN: usize = 20;

fn owner(property: &Property) -> Owner {
    Owner::new(&property.package, &property.target, &property.path)
}

fn record(example: &Example) -> Option<Record> {
    Record::decode_stored(&example.failure.choices, &example.failure.layout).ok()
}

/// An example's replay token, unless its choices are of a format that this release cannot read.
pub fn token(property: &Property, example: &Example) -> Option<String> {
    Some(Token::new(owner(property), record(example)?).encode())
}

/// The token that `word` is, or that is in the file that it names after an `@`.
pub fn parse(word: &str) -> Option<Result<Token>> {
    let word = word.trim().trim_start_matches("GAINSAY_REPLAY=");
    let text = match word.strip_prefix('@').map(Path::new) {
        Some(file) => {
            fs::read_to_string(file).map_err(|error| CliError::cannot("read", file, error))
        }
        None if word.starts_with("gs") && word.len() >= SHORTEST_TOKEN => Ok(word.to_owned()),
        None => Ok(Token::decode(word).is_ok().then(|| word.to_owned())?),
    };
    Some(text.and_then(|text| {
        Token::decode(&text).map_err(|error| {
            CliError::Usage(format!(
                "the token cannot be read: {error}. Copy the whole of it from the report."
            ))
        })
    }))
}

/// Runs a token on its test, and says for each property that it ran on whether that passed.
/// The cheaper ways to find the test come first.
pub fn replay(
    token: &Token,
    entries: &[StoredProperty],
    runner: &mut Runner<'_>,
) -> Result<Vec<bool>> {
    let stored = entries.iter().map(|entry| &entry.property).find(|it| owner(it) == token.owner);
    let examples = entries.iter().flat_map(|entry| &entry.examples);
    let same_case = examples
        .filter(|it| {
            stored.is_some_and(|stored| [Some(it.key), it.first_key].contains(&Some(stored.key)))
        })
        .find(|it| record(it).is_some_and(|record| record.choices == token.record.choices));
    let run_on = |runner: &mut Runner<'_>, properties: Vec<Property>| {
        let requests = properties.into_iter().map(|property| ReplayRequest {
            token: Some(Token::new(owner(&property), token.record.clone()).encode()),
            is_crash: same_case.is_some_and(|same_case| same_case.failure.crash),
            property,
        });
        requests.filter_map(|request| runner.run(&request).transpose()).collect::<Result<Vec<_>>>()
    };

    let mut results = run_on(runner, stored.cloned().into_iter().collect())?;
    if !results.is_empty() {
        return Ok(results);
    }
    let binaries = runner.build.test_binaries(&[])?;
    let listed = binaries.iter().flat_map(properties_by_name).find(|it| owner(it) == token.owner);
    results = run_on(runner, listed.into_iter().collect())?;
    if !results.is_empty() {
        return Ok(results);
    }

    let gone = as_stored(token, stored, same_case);
    let candidates = RenameCandidates::of(std::slice::from_ref(&gone), &binaries)?;
    let own = candidates.properties.iter().find(|it| owner(it) == token.owner);
    let mut found: Vec<_> = own.cloned().into_iter().collect();
    // With no names in the token and none stored, it would fit any test.
    if found.is_empty() && (stored.is_some() || token.record.layout.is_some()) {
        found = candidates.successors_of(&gone.property.key);
        for property in &found {
            output::status(format!(
                "The token's own test is gone. Its case fits {}.",
                full_name(property)
            ));
        }
    }
    results = run_on(runner, found)?;
    if results.is_empty() {
        return Err(CliError::Usage(
            "there is no test for this token: none has the name that it was made for, and its case \
             fits no other. Check that this is its workspace, and pass the --features that the test needs."
                .to_owned(),
        ));
    }
    Ok(results)
}

/// The property that each listed test has if `#[given]` made it. Its target may have been named
/// after the crate, which has `_` for `-`.
fn properties_by_name(binary: &TestBinary) -> impl Iterator<Item = Property> {
    binary.tests.iter().flat_map(|test| {
        [binary.target.clone(), binary.target.replace('-', "_")].map(|target| Property {
            cargo_target: Some(binary.cargo_target()),
            ..Property::new(&binary.package, &target, test)
        })
    })
}

/// The token as the one example of a property that is gone.
fn as_stored(
    token: &Token,
    stored: Option<&Property>,
    same_case: Option<&Example>,
) -> StoredProperty {
    let unknown = || Property {
        location: Some("(unknown):1".to_owned()),
        ..Property::new("(unknown)", "", "(token)")
    };
    let property = stored.cloned().unwrap_or_else(unknown);
    let failure = same_case.map(|same_case| same_case.failure.clone()).unwrap_or_else(|| Failure {
        choices: token.record.encode_without_layout(),
        layout: token.record.layout.as_ref().map(|it| it.encode()).unwrap_or_default(),
        value: token.record.tree().map(|tree| tree.to_string()).unwrap_or_default(),
        // The case may crash, and must not take the other tests down.
        crash: true,
        ..Failure::default()
    });
    let id = ExampleId::of(&failure.choices);
    let examples = vec![Example::new(property.key, id, State::Failing, Timestamp::now(), failure)];
    StoredProperty { property, examples, inconclusive: Vec::new(), corpus_size: 0 }
}

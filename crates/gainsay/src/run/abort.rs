//! What a test says and stores when a panic is about to abort its process.

use super::caller::Caller;
use super::counterexample::Counterexample;
use super::database::DatabaseView;
use super::fault::{Fault, FaultKind};
use super::finish::token;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::report::LONGEST_TOKEN;
use crate::report::outcome::Provenance;
use crate::report::{console, github};
use crate::run::crash_recorder::{AbortHandler, AbortRecorder, CopyOfMain};
use gainsay_engine::Record;
use std::fmt::Write;

/// Has the cases of `caller`, which is this thread's, saved and reported if they end the process.
pub(super) fn watch(
    caller: &mut Caller<'_>,
    identity: &Identity,
    settings: &Settings,
    database: DatabaseView,
) {
    let on_abort = handler(identity.clone(), database, settings.style.annotations);
    caller.crash_recorder = Some(Box::new(AbortRecorder::new(on_abort).watching_exit()));
    caller.tape().set_journal(Some(Box::new(CopyOfMain)));
}

fn handler(identity: Identity, mut database: DatabaseView, annotates: bool) -> AbortHandler {
    Box::new(move |choices, panics| {
        let mut report = format!(
            "Property `{}` failed, and the process is about to abort.\n\n",
            identity.title()
        );
        for (place, message) in &panics {
            let place = place.as_ref().map(|place| format!("\n  at {place}")).unwrap_or_default();
            let _ = writeln!(report, "{message}{place}");
        }
        let token = token(&identity, Record::of_choices(choices.clone()));
        let (place, message) = panics.into_iter().next().unwrap_or_default();
        let annotation = github::abort(&identity, place.as_ref(), &message).filter(|_| annotates);
        let fault = Fault::new(FaultKind::Signal, place, message);
        if database.save(&Counterexample::new(fault, choices, Provenance::Token), None).is_some() {
            let _ = write!(report, "\nSaved in {}: it runs first next time.", database.file());
        }
        let file = (token.len() > LONGEST_TOKEN).then(|| database.save_token(&token, 0)).flatten();
        let token = file.map_or(token, |file| format!("@{file}"));
        console::print_uncaptured(format_args!(
            "{report}\nReplay it: {}",
            identity.command().with("GAINSAY_REPLAY", token)
        ));
        annotation.iter().for_each(|command| console::write_line(command));
    })
}

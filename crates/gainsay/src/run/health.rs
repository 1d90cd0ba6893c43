//! Judges a search that found no failure: the health checks, and whether anything was tested.

use super::Run;
use super::executor::{FailedHealthCheck, Searched};
use crate::property::identity::Identity;
use crate::report::console::print_uncaptured;
use crate::report::warning::{self, HealthLevel};
use crate::{Failure, Verbosity, Warning};

impl Run<'_> {
    /// Gives the checks that fired and are not allowed.
    pub(super) fn check_health(&mut self, searched: &Searched) -> Vec<Warning> {
        let mut fired = Vec::new();
        for FailedHealthCheck(warning) in &searched.failed_checks {
            match warning.check.and_then(|check| self.settings.health.get(check)) {
                Some(HealthLevel::Allow) => continue,
                _ if searched.valid == 0 => {}
                Some(HealthLevel::Deny) => {
                    let message =
                        format!("A health check that is set to deny fired: {}", warning.text);
                    self.refusals.push(Failure {
                        message,
                        place: warning.place.clone(),
                        case: None,
                    });
                }
                _ => self.warnings.push(warning.clone()),
            }
            fired.push(warning.clone());
        }
        if searched.valid == 0 {
            self.refusals.push(nothing_tested(searched, self.identity));
        }
        fired
    }

    /// The text names no property, so that a profile for stored examples alone says it only once.
    pub(super) fn warn_that_nothing_ran(&mut self) {
        let text = "a property passed without running any case, since `phases` leaves out `search` \
                    and there was no example to run.\n  \
                    To test it, add `search` to `phases` or to GAINSAY_PHASES.";
        let place = Some(self.identity.site.into());
        self.warnings.push(Warning { check: None, place, text: text.to_owned() });
    }

    /// A token that was left in the environment would keep the property to one case for good.
    pub(super) fn say_that_only_a_token_ran(&self) {
        if self.counterexamples.is_empty() && self.settings.shows(Verbosity::Normal) {
            print_uncaptured(format_args!(
                "gainsay: `{}` ran only the case in GAINSAY_REPLAY. Unset that to run the others.",
                self.identity.title()
            ));
        }
    }
}

fn nothing_tested(searched: &Searched, identity: &Identity) -> Failure {
    let pickiest = searched.pickiest.clone().filter(|_| searched.discarded >= searched.too_large);
    let (cause, place, remedy) = match pickiest {
        Some(place) => (
            format!(
                "all {} were discarded (filter_too_much)",
                searched.discarded + searched.too_large
            ),
            place,
            "Build valid values directly, with a narrower range, `map` or `flat_map`.",
        ),
        None => (
            format!("they went past {} (too_large)", warning::limits()),
            identity.site.into(),
            warning::BOUND_IT,
        ),
    };
    let message =
        format!("No valid case: {cause}, so nothing was tested.\n  at {place}\n  {remedy}");
    Failure { message, place: Some(place), case: None }
}

//! The findings of `cargo gainsay mutants` and `coverage` that a report shows.

use maud::{Markup, html};

use super::{lines, mutants};
use crate::audit::saved::Saved;
use crate::commands::coverage::findings::Findings as CoverageFindings;
use crate::commands::mutants::findings::Findings as MutantsFindings;
use crate::storage::Storage;
use crate::text::printable;

pub struct Audits {
    mutants: Option<MutantsFindings>,
    coverage: Option<CoverageFindings>,
    filter: String,
}

impl Audits {
    /// `filter` chooses among the properties. The totals stay those of the whole run.
    pub fn load(storage: &Storage, filter: Option<&str>) -> Self {
        let filter = filter.unwrap_or_default().to_owned();
        Self { mutants: Saved::load(storage), coverage: Saved::load(storage), filter }
    }

    pub fn is_empty(&self) -> bool {
        self.mutants.is_none() && self.coverage.is_none()
    }

    /// The full names of the properties that are shown, with repeats.
    pub fn properties(&self) -> impl Iterator<Item = String> {
        let tested = self.mutants.iter().flat_map(|it| &it.properties).map(|it| &it.name);
        let measured = self.coverage.iter().flat_map(|it| &it.properties).map(|it| &it.name);
        tested.chain(measured).filter(|name| name.contains(&self.filter)).map(|it| printable(it))
    }

    pub fn sections(&self) -> Markup {
        html! {
            @if let Some(findings) = &self.mutants { (mutants::section(findings, &self.filter)) }
            @if let Some(findings) = &self.coverage { (lines::section(findings, &self.filter)) }
        }
    }
}

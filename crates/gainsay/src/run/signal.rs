//! One thing that a case has said of itself, as the search is given it.

use gainsay_engine::Site;

#[derive(Clone, Debug)]
pub(crate) enum Signal {
    /// The class is empty for an event that is only a name.
    Event {
        name: String,
        class: String,
    },
    /// An event that the statistics list even if no case has it.
    Possible {
        name: String,
        class: String,
    },
    Measure {
        name: String,
        value: f64,
    },
    Cover {
        label: String,
        percent: f64,
        is_met: bool,
        site: Site,
    },
    Score {
        label: String,
        score: f64,
    },
}

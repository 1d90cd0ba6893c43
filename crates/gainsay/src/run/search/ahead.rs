//! How the search gets its next finished case when it has several threads: it picks cases ahead of
//! their feedback, and hears of them in the order in which it picked them.

use super::{NotableEnding, SearchLoop};
use crate::run::caller::Caller;
use crate::run::threads::Window;
use gainsay_engine::search::PendingCase;

impl SearchLoop<'_> {
    /// Puts the oldest case that is out on the caller's tape. `None` if the search is over.
    #[inline(never)]
    pub(super) fn next_of_several(&mut self, caller: &mut Caller<'_>) -> Option<NotableEnding> {
        let mut window = self.window.take()?;
        while self.has_room_in(&window) && self.pick(caller.tape()) {
            let pending = self.search.hand_out(caller.tape());
            window.send(caller, pending, self.to_observe());
        }
        let back = self.window.insert(window).receive(caller)?;
        self.search.take_back(back.pending);
        self.take_in(back.observed);
        Some(Some(Box::new(back.ending)))
    }

    fn has_room_in(&self, window: &Window<'_, PendingCase>) -> bool {
        let is_full = match self.search.is_climbing() {
            true => window.has_case_for_each_thread(),
            false => window.is_full(),
        };
        window.len() == 0 || !is_full && self.search.can_go_ahead(window.len())
    }
}

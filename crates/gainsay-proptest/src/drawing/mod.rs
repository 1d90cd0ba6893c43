//! How a strategy gets its choices from gainsay.
//!
//! A generator is handed a `Source`, but a strategy is handed a `TestRunner`, which can borrow
//! nothing. So the source is [lent](lending) to the thread while strategies draw. This file begins
//! and ends their draws, and [`choices`] has what they draw with.

pub(crate) mod choices;
pub(crate) mod lending;
pub(crate) mod replay;

use crate::strategy::{NewTree, Strategy};
use crate::test_runner::{Config, Reason, TestRng, TestRunner};
use gainsay::__proptest::{is_running, new_source, tape};
use gainsay::Source;
use gainsay_engine::tape::{Focus, Label, Plan, Stop};
use gainsay_engine::Site;
use lending::{lend, with_tape};
use rand::Rng;
use std::any::type_name;
use std::mem::replace;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe, Location};

/// The first cases of a search are small. A value outside any search is drawn as a late one.
const AGE_OF_A_SAMPLE: u32 = 1_000;

/// In a replay, a loop in a user's strategy may be given the same value for ever. So its case is
/// discarded after this many tries: values that it rejects, and draws that the replay has nothing for.
const MOST_TRIES_IN_A_CASE: u32 = 2_000;

/// What a runner keeps track of while its strategies draw.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    /// Where the property is, if the runner draws for the cases of one.
    pub(crate) property: Option<Site>,
    tries_in_case: u32,
    /// Why a strategy last came to no value.
    pub(crate) refusal: Option<Reason>,
    /// Whether any strategy was another crate's, and so may have its own way to shrink.
    pub(crate) has_met_foreign_tree: bool,
    is_in_users_draw: bool,
}

impl Drawing {
    /// Counts a try, and says whether the case may have another.
    pub(crate) fn may_try_again(&mut self) -> bool {
        self.tries_in_case += 1;
        self.tries_in_case < MOST_TRIES_IN_A_CASE
    }
}

impl TestRunner {
    /// A runner that draws for the cases of the property at `site`.
    pub(crate) fn for_cases(config: Config, site: Site) -> TestRunner {
        let mut runner = TestRunner::new_with_rng(config, TestRng::drawn());
        runner.drawing.property = Some(site);
        runner
    }

    /// Whether it draws for a running case. A clone does not, since it has random numbers of its own.
    pub(crate) fn is_in_case(&self) -> bool {
        self.drawing.property.is_some() && self.rng.is_drawn()
    }

    pub(crate) fn begin_case(&mut self) {
        (self.drawing.tries_in_case, self.drawing.is_in_users_draw) = (0, false);
        self.rng = TestRng::drawn();
    }

    /// Draws a part of a value, in a span of its own.
    #[track_caller]
    pub(crate) fn draw<S: Strategy + ?Sized>(&mut self, strategy: &S) -> NewTree<S> {
        self.draw_as(type_name::<S::Value>, strategy)
    }

    #[track_caller]
    pub(crate) fn draw_as<S: Strategy + ?Sized>(
        &mut self,
        label: Label,
        strategy: &S,
    ) -> NewTree<S> {
        let site = Location::caller();
        with_tape(|tape| tape.enter(label, site));
        let tree = strategy.__generate(self);
        with_tape(|tape| tape.leave());
        tree
    }

    /// What `new_tree` does when other code calls it, in a test or outside one.
    pub(crate) fn draw_for_user<S: Strategy + ?Sized>(&mut self, strategy: &S) -> NewTree<S> {
        if !self.rng.is_drawn() {
            return self.sample(strategy);
        }
        let is_nested = replace(&mut self.drawing.is_in_users_draw, true);
        if !is_nested {
            // The user may call this in a loop, whose later values the size budget would cut short.
            with_tape(|tape| tape.expect_elements(type_name::<S::Value>, 1));
        }
        let (is_gap, start) = with_tape(|tape| (tape.gives_only_simplest(), tape.drawn()));
        let tree = self.draw(strategy);
        self.drawing.is_in_users_draw = is_nested;
        if is_gap && with_tape(|tape| tape.drawn()) > start && !self.drawing.may_try_again() {
            self.discard_case();
        }
        tree
    }

    /// The body of a generator that stands for `strategy`. If that gives no tree, the case ends.
    pub(crate) fn generate_from<S: Strategy, T>(
        &mut self,
        source: &mut Source,
        strategy: &S,
        finish: impl FnOnce(S::Tree) -> T,
    ) -> T {
        lend(source, || match strategy.__generate(self) {
            Ok(tree) => finish(tree),
            Err(reason) => {
                self.drawing.refusal = Some(reason);
                self.discard_case()
            }
        })
    }

    fn discard_case(&self) -> ! {
        let site = self.drawing.property.unwrap_or(Location::caller());
        with_tape(|tape| tape.stop(Stop::Filtered(site)))
    }

    /// A uniform value that belongs to no case. All that it takes from the runner's RNG is a seed.
    fn sample<S: Strategy + ?Sized>(&mut self, strategy: &S) -> NewTree<S> {
        let (mut source, seed) = (new_source(), self.rng.next_u64());
        tape(&mut source).make_uniform();
        let plan = Plan::Fresh { seed, age: AGE_OF_A_SAMPLE, focus: Focus::None, traced: false };
        tape(&mut source).begin(plan);
        let own_rng = replace(&mut self.rng, TestRng::drawn());
        let own_drawing = std::mem::take(&mut self.drawing);
        let drawn = catch_unwind(AssertUnwindSafe(|| lend(&mut source, || self.draw(strategy))));
        let refusal = replace(&mut self.drawing, own_drawing).refusal;
        self.rng = own_rng;
        drawn.unwrap_or_else(|payload| match tape(&mut source).finish() {
            None => resume_unwind(payload),
            Some(Stop::TooManyChoices | Stop::TooDeep) => {
                Err("The value is past gainsay's limits on size and depth".into())
            }
            Some(_) => Err(refusal.unwrap_or(Reason::TOO_MANY_LOCAL_REJECTS)),
        })
    }
}

/// Ends the making of a strategy that has no values, such as an empty range.
///
/// The search tries the bounds first, so it soon meets the `n` that makes `0..n` empty, which chance
/// may never do. There is no input to test then, and the case is only discarded.
#[track_caller]
pub(crate) fn refuse_empty(what: std::fmt::Arguments<'_>) -> ! {
    if lending::is_drawing() && is_running() {
        gainsay::reject()
    }
    panic!("Invalid use of empty {what}. Give it at least one value.")
}

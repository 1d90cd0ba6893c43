//! How long a fresh run is, and how likely each rule is in it. None of this is in the stored format.
//!
//! An even mix of rules wanders near the empty state, since `pop` undoes `push`. So most runs leave
//! some rules out and favour others, and a few long ones repeat one rule before they use the rest.
//! If that rule cannot run at first, as `pop` cannot, some runs first repeat the one that lets it.

use super::{Blueprint, Rule};
use gainsay_engine::Tape;
use gainsay_engine::vecs::ToVec;

/// The most steps in a usual run, by case.
static LONGEST_USUAL: [usize; 8] = [8, 16, 24, 32, 40, 48, 64, 96];

/// One case in this many is a long run. They go by turns and not by chance, so that each rule is
/// sure to get some.
const LONG_RUN_PERIOD: usize = 7;

/// No run is long before this many cases, so that a bug that short runs show is found short.
const WARM_UP: usize = 23;

/// One rule runs more than 256 times in a long run of this length, which most of them exceed.
const LEAST_LONG: usize = 400;

/// With more rules than this, the last would get no turn in a default number of cases.
const MOST_IN_TURN: usize = 12;

/// How much likelier the repeated rule is than all those that only look at the state.
const FOCUS: u64 = 8;

#[derive(Debug, Default)]
pub(super) struct Mix {
    /// The weights in this part of the run.
    usual: Vec<u64>,
    /// The same, without the rules that the present state has turned down.
    open: Vec<u64>,
    total: u64,
    is_narrowed: bool,
    /// From this step on, all rules have their declared weights.
    focus_ends: usize,
    stage: Stage,
    /// The rules to try once each from that step on, the last first.
    tour: Vec<usize>,
    is_touring: bool,
}

/// How far a run has got with preparing the state for its repeated `rule`.
#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// It has done so, or is not to.
    #[default]
    Ready,
    /// It waits for `rule` to run. The `latest` one that changed the state before it is taken to have let it.
    Waiting { rule: usize, latest: Option<usize> },
    /// That `enabler` is repeated in its place.
    Filling { rule: usize, enabler: usize },
}

impl Mix {
    /// The mix of one run, and its length.
    pub(super) fn draw(tape: &mut Tape, blueprint: &Blueprint) -> (Mix, usize) {
        let (age, most) = (tape.age() as usize, blueprint.max_steps);
        let mut mix = Mix { focus_ends: usize::MAX, ..Mix::default() };
        let turn = age.checked_sub(WARM_UP).filter(|since| since.is_multiple_of(LONG_RUN_PERIOD));
        let turn = turn.map(|since| since / LONG_RUN_PERIOD);
        let steps = match turn {
            None => {
                let longest = LONGEST_USUAL[tape.random_below(LONGEST_USUAL.len())];
                1 + tape.random_below(longest.min(age.saturating_add(2)).min(most))
            }
            Some(_) if tape.random_below(8) == 0 => most,
            Some(_) => most.min(LEAST_LONG + tape.random_below(LEAST_LONG / 4)),
        };
        match turn {
            // Every fourth is mixed, for bugs that need several rules many times.
            Some(turn) if turn % 4 != 3 => {
                let (rule, lap);
                (mix.usual, rule, lap) = focused(tape, blueprint.rules, turn - turn / 4);
                if lap % 2 == 1 {
                    mix.stage = Stage::Waiting { rule, latest: None };
                }
                // By turns the state gets as large as it can, or is used for longer once it is large.
                mix.focus_ends = if lap % 2 == 0 { steps - steps / 4 } else { steps.div_ceil(3) };
                // With both orders, each rule sees a large state before any one other can clear it.
                let rules = blueprint.rules;
                mix.tour = (0..rules.len()).filter(|&index| rules[index].weight > 0).collect();
                if lap / 2 % 2 == 0 {
                    mix.tour.reverse();
                }
            }
            _ => mix.usual = swarm(tape, blueprint.rules),
        }
        mix.reopen();
        (mix, steps)
    }

    /// A rule that has not been turned down, if there is one.
    #[inline]
    pub(super) fn suggest(&mut self, tape: &mut Tape) -> Option<usize> {
        if self.is_touring
            && let Some(rule) = self.tour.pop()
        {
            return Some(rule);
        }
        if self.total == 0 {
            return None;
        }
        let weights = self.open.as_slice();
        let fraction = tape.random_below(u32::MAX as usize) as u128;
        let mut point = ((fraction * self.total as u128) >> u32::BITS) as u64;
        let mut rule = 0;
        while point >= weights[rule] {
            point -= weights[rule];
            rule += 1;
        }
        Some(rule)
    }

    /// Leaves `rule` out until the state changes.
    #[inline]
    pub(super) fn turn_down(&mut self, rule: usize, rules: &[Rule]) {
        // Rules that only look at the state could otherwise take all of its turns.
        if matches!(self.stage, Stage::Waiting { .. }) && !self.is_narrowed {
            self.open_to_all(rules);
        }
        self.total -= std::mem::take(&mut self.open[rule]);
        self.is_narrowed = true;
    }

    /// Lets in every rule until the state changes, for when none of the mix can run.
    pub(super) fn open_to_all(&mut self, rules: &[Rule]) {
        self.open.clear();
        self.open.extend(declared(rules));
        self.total = self.open.iter().sum();
        self.is_narrowed = true;
    }

    /// Takes note that `rule` has run as the last of `steps` steps, and so has made a new state.
    #[inline]
    pub(super) fn advance(&mut self, (rule, steps): (usize, usize), rules: &[Rule]) {
        if steps == self.focus_ends {
            self.end_focus(rules);
        } else if let Stage::Waiting { rule: awaited, latest } = self.stage {
            self.stage = match latest {
                _ if rule != awaited => {
                    let only_looks = self.usual[rule] > 0;
                    Stage::Waiting {
                        rule: awaited,
                        latest: if only_looks { latest } else { Some(rule) },
                    }
                }
                Some(enabler) => {
                    self.usual.swap(rule, enabler);
                    Stage::Filling { rule, enabler }
                }
                None => Stage::Ready,
            };
        } else if !self.is_narrowed {
            return;
        }
        self.reopen();
    }

    fn end_focus(&mut self, rules: &[Rule]) {
        match std::mem::take(&mut self.stage) {
            // The rule gets a few more steps than its enabler had, and so can undo all of its work.
            Stage::Filling { rule, enabler } => {
                self.usual.swap(rule, enabler);
                self.focus_ends = 2 * self.focus_ends + self.focus_ends / 8;
            }
            _ => (self.usual, self.is_touring) = (declared(rules), true),
        }
    }

    fn reopen(&mut self) {
        self.open.clone_from(&self.usual);
        self.total = self.open.iter().sum();
        self.is_narrowed = false;
    }
}

fn declared(rules: &[Rule]) -> Vec<u64> {
    rules.map_to_vec(|rule| rule.weight.into())
}

/// A quarter of all runs keep the declared weights. The others drop some rules and favour some.
fn swarm(tape: &mut Tape, rules: &[Rule]) -> Vec<u64> {
    let factors: &[u64] = match tape.random_below(4) {
        0 => &[1],
        1 => &[0, 0, 1, 2],
        _ => &[0, 1, 1, 3],
    };
    rules.map_to_vec(|rule| u64::from(rule.weight) * factors[tape.random_below(factors.len())])
}

/// One rule that changes the state, and a little of each that cannot undo its work. Also gives
/// which rule that is, and how often each has had its turn.
fn focused(tape: &mut Tape, rules: &[Rule], turn: usize) -> (Vec<u64>, usize, usize) {
    // Where no rule takes `&mut self`, the state is behind a lock and any of them may change it.
    let any_mutates = rules.iter().any(|rule| rule.mutates);
    let only_looks = |rule: &Rule| any_mutates && !rule.mutates;
    let mut weights = rules.map_to_vec(|rule| u64::from(rule.weight > 0 && only_looks(rule)));
    let changing = (0..rules.len())
        .filter_to_vec(|&index| rules[index].weight > 0 && !only_looks(&rules[index]));
    let (chosen, lap) = match changing.len() {
        0 => return (weights, 0, 0),
        count @ ..=MOST_IN_TURN => (turn % count, turn / count),
        count => (tape.random_below(count), turn / count),
    };
    weights[changing[chosen]] = FOCUS * weights.iter().sum::<u64>().max(1);
    (weights, changing[chosen], lap)
}

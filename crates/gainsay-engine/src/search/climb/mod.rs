//! Raises the scores that cases give themselves, by changing the best case so far.
//!
//! It takes most of the cases while that pays and half once it does not, so the plain search goes
//! on beside it, and hands it any better case that chance finds.

mod line;
mod moves;
mod terrain;

use crate::random::Rng;
use crate::tape::{Gaps, Plan};
use crate::{Choices, Script, Tape, Trace};
use line::Line;
use moves::Move;
use std::cmp::Ordering;
use std::sync::Arc;
use terrain::Terrain;

/// How many scored cases are left to chance before a climb, to choose its start from.
const SCOUTING_CASES: u32 = 20;

/// After this many tries with no gain, the climb takes fewer cases.
const STALL: u32 = 100;

/// After this many it starts again elsewhere, and waits twice as long the next time.
const FIRST_PATIENCE: u32 = 400;

/// A climb makes no case larger than this many choices. A score often rises with size alone.
const LARGEST_CASE: usize = 2_000;

/// How much of its record a kind of move keeps at each try, so that the mix follows the terrain.
const MEMORY: f64 = 0.85;

/// The weight of a kind of move that never gains, where one that always does has 1 more.
const LEAST_WEIGHT: f64 = 0.02;

/// Climbs for any number of scores, which are told apart by their position.
#[derive(Debug)]
pub struct Climber {
    rng: Rng,
    climbs: Vec<Climb>,
    /// Whose case is running, and by what move unless it only traces the summit.
    running: Option<(usize, Option<Move>)>,
}

#[derive(Debug)]
struct Climb {
    summit: Option<Summit>,
    scouting: u32,
    tries_since_gain: u32,
    patience: u32,
    line: Option<Line>,
    terrain: Terrain,
    /// How often each kind of move has gained of late.
    gains: [f64; Move::ALL.len()],
}

#[derive(Debug)]
struct Summit {
    score: f64,
    case: Case,
}

#[derive(Debug)]
enum Case {
    /// A plain case records no spans, so it must run again before it can be changed.
    Plain(Choices),
    Traced(Trace),
}

impl Climber {
    /// A climber that has seen no score, and so takes no case.
    pub fn new(seed: u64) -> Climber {
        Climber { rng: Rng(!seed), climbs: Vec::new(), running: None }
    }

    /// Perhaps begins a case of its own on `tape`, in the place of the one that was begun.
    pub fn begin_next(&mut self, tape: &mut Tape) -> bool {
        if self.climbs.is_empty() {
            return false;
        }
        let index = self.rng.below(self.climbs.len());
        let Some((script, made_by)) = self.climbs[index].propose(&mut self.rng) else {
            return false;
        };
        let gaps = Gaps::Fresh { seed: self.rng.next(), age: u32::MAX };
        tape.begin(Plan::Replay(Arc::new(script), gaps));
        self.running = Some((index, made_by));
        true
    }

    /// Takes note of the finished case on `tape`, whoever began it. A discarded one has no scores.
    pub fn observe(&mut self, tape: &Tape, scores: &[Option<f64>]) {
        if self.climbs.len() < scores.len() {
            self.climbs.resize_with(scores.len(), || Climb::new(FIRST_PATIENCE));
        }
        let running = self.running.take();
        for (index, climb) in self.climbs.iter_mut().enumerate() {
            let score = scores.get(index).copied().flatten();
            match running {
                Some((own, Some(made_by))) if own == index => climb.judge(tape, score, made_by),
                Some((own, None)) if own == index => {
                    climb.summit = score.map(|score| Summit::of(tape, score));
                }
                _ => climb.consider(tape, score),
            }
        }
    }
}

impl Summit {
    fn of(tape: &Tape, score: f64) -> Summit {
        let is_traced = tape.is_traced();
        let case = if is_traced { Case::Traced(tape.trace()) } else { Case::Plain(tape.choices()) };
        Summit { score, case }
    }
}

impl Climb {
    fn new(patience: u32) -> Climb {
        Climb {
            summit: None,
            scouting: SCOUTING_CASES,
            tries_since_gain: 0,
            patience,
            line: None,
            terrain: Terrain::default(),
            // Most scores are smooth in some number, and a short run has no time to learn that.
            gains: Move::ALL.map(|kind| if kind == Move::Slide { 0.8 } else { 0.1 }),
        }
    }

    fn propose(&mut self, rng: &mut Rng) -> Option<(Script, Option<Move>)> {
        let takes_turn = !rng.one_in(if self.tries_since_gain > STALL { 2 } else { 4 });
        let trace = match &self.summit.as_ref().filter(|_| self.scouting == 0 && takes_turn)?.case {
            Case::Plain(choices) => return Some((choices.into(), None)),
            Case::Traced(trace) => trace,
        };
        if let Some(edit) = self.line.as_mut().and_then(|line| line.edit(trace)) {
            return Some((trace.script(vec![edit]), Some(Move::Slide)));
        }
        self.line = None;
        let mut weights = self.gains.map(|gain| gain + LEAST_WEIGHT);
        for _ in Move::ALL {
            let kind = Move::ALL[weighted(&weights, rng)];
            if let Some(script) = kind.apply(trace, &self.terrain, rng, &mut self.line) {
                return Some((script, Some(kind)));
            }
            weights[kind as usize] = 0.0;
        }
        None
    }

    /// Takes in a case that was not made for this score.
    fn consider(&mut self, tape: &Tape, score: Option<f64>) {
        let Some(score) = score else { return };
        self.scouting = self.scouting.saturating_sub(1);
        if self.summit.as_ref().is_none_or(|summit| score > summit.score) {
            (self.summit, self.line) = (Some(Summit::of(tape, score)), None);
            self.tries_since_gain = 0;
        }
    }

    fn judge(&mut self, tape: &Tape, score: Option<f64>, made_by: Move) {
        let Some(Summit { score: height, case: Case::Traced(trace) }) = &self.summit else {
            return;
        };
        let size = trace.span(0).choices.len();
        let score = score.filter(|_| tape.drawn() <= size.max(LARGEST_CASE));
        let change = score.and_then(|score| score.partial_cmp(height)).unwrap_or(Ordering::Less);
        self.terrain.probe(trace, tape.drawn_since(0), change.is_lt());
        if change.is_gt() {
            self.terrain.leave(trace);
        }
        // Level steps cross a plateau, but must not pile up choices that do nothing.
        let is_level_step = change.is_eq() && tape.drawn() <= size + size / 8 + 2;
        if let Some(score) = score.filter(|_| change.is_gt() || is_level_step) {
            self.summit = Some(Summit::of(tape, score));
        }
        self.line = self.line.take().and_then(|line| line.after(change));
        let gain = &mut self.gains[made_by as usize];
        *gain = *gain * MEMORY + if change.is_gt() { 1.0 - MEMORY } else { 0.0 };
        self.tries_since_gain = if change.is_gt() { 0 } else { self.tries_since_gain + 1 };
        if self.tries_since_gain > self.patience {
            *self = Climb::new(self.patience.saturating_mul(2));
        }
    }
}

fn weighted(weights: &[f64], rng: &mut Rng) -> usize {
    const GRAIN: usize = 1 << 20;
    let mut left = weights.iter().sum::<f64>() * rng.below(GRAIN) as f64 / GRAIN as f64;
    let passed = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(passed).unwrap_or(0)
}

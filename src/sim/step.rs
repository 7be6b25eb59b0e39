//! The whole update, from top to bottom:
//!
//! ```text
//! for step in schedule { spawn; mark; for tile { fill gaps; forces; integrate; shade; write } }
//! ```
//!
//! It comes in two halves. The count is final after `begin`, so a caller can lay out a buffer before `finish` moves the
//! particles and writes them in one pass. Without features, the schedule is one step and the hooks compile to nothing.
#![allow(unsafe_code)]

use std::ops::Range;

use super::canvas::Canvas;
use super::event::record_births_and_deaths;
use super::history::History;
use super::hooks::{HookSet, Hooks, Step, Surroundings};
use super::integrate::integrate;
use super::interpolate::{wind_back, wind_on};
use super::progress::Progress;
use super::random::next_seed;
use super::rules::{Behavior, Rules};
use super::schedule::{Schedule, Spread, Timing};
use super::shade::{self, ShadeSpace};
use super::spawn::{self, Births, Parents};
use super::sprite::{self, SpriteSpace};
use super::tile::{Seconds, Tile};
use crate::config::DrawOrder;
use crate::jobs::Crew;
use crate::output::prefetch::{CacheMode, Lookahead, Upcoming, Vertices};
use crate::output::{Sink, TileSink};
use crate::particles::column::ColumnSet;
use crate::particles::{Demand, Particles, Tiles};
use crate::simd::{Lanes, Register, Scratch, Task};

/// What every update reads, side by side.
#[repr(C)]
pub(crate) struct State {
    pub particles: Particles,
    pub progress: Progress,
    /// The seed of the next births.
    pub seed: u64,
    /// The length of a step that has begun, but not yet moved its particles.
    pub pending: Option<f32>,
    pub rules: Rules,
    /// Without features it is neither read nor kept.
    pub history: History,
}

impl State {
    pub fn new(particles: Particles, rules: Rules, seed: u64) -> Self {
        Self { particles, progress: Progress::START, seed, pending: None, rules, history: History::default() }
    }

    /// The first half of an update: every step but the last, and then that one's births and deaths.
    #[inline(always)]
    pub fn begin<H: HookSet>(&mut self, features: H, mut timing: Option<&mut Timing>, dt: f32, crew: &Crew) {
        self.finish_unseen(features, crew);
        let schedule = Schedule::new(timing.as_deref(), self.progress, &self.rules, &self.particles, dt);
        schedule.commit(timing.as_deref_mut(), &mut self.progress, &self.rules);
        let timing = timing.as_deref();
        if let (Some(Surroundings { log, .. }), Some(timing)) = (features.surroundings(), timing) {
            log.clear();
            self.history.stepped = schedule.own_seconds();
            (self.history.interpolated_step, self.history.lag) =
                if features.needs().previous_positions.is_some() { timing.step_and_lag() } else { (0.0, 0.0) };
        }

        for number in 0..schedule.steps() {
            if number > 0 {
                self.finish_unseen(features, crew);
            }
            let (dt, before, count) = (schedule.dt(number), self.progress, self.particles.count());
            let due = schedule.tick(timing, &mut self.progress, &self.rules, count, dt);
            let spread = timing.filter(|_| features.needs().delays && dt > 0.0);
            let spread = spread.map(|timing| schedule.spread(timing, number, before, &self.rules, count, due.at_rate));

            self.particles.truncate(due.kept);
            self.spawn(features, timing, due.at_rate, spread.as_ref().map_or(Cause::Plain, Cause::Spread), crew);
            self.spawn(features, timing, due.in_bursts, Cause::Plain, crew);
            self.record(features, schedule.follows_prewarm(number), dt);

            self.particles.mark(dt, self.rules.isa, crew);
            if !features.members().is_empty() {
                // A cohort closes its gaps member by member.
            } else if features.needs().order != DrawOrder::Engine {
                self.particles.compact(self.rules.isa);
            } else if self.rules.behavior == Behavior::EngineExact {
                self.particles.lose_as_the_engine();
            }
            self.pending = Some(dt);
        }
    }

    /// Records the births since the last step, and the deaths that this one will mark.
    #[inline(always)]
    fn record<H: HookSet>(&mut self, features: H, forgets_earlier: bool, dt: f32) {
        let Some(Surroundings { log, .. }) = features.surroundings() else { return };
        let newborn = std::mem::take(&mut self.history.newborn) as usize;
        if forgets_earlier {
            log.clear_events();
        }
        if log.kinds.births || log.kinds.deaths {
            record_births_and_deaths(&Tile::all(&mut self.particles, &self.rules, features.needs()), newborn, dt, log);
        }
    }

    #[inline(always)]
    pub fn spawn<H: HookSet>(
        &mut self,
        features: H,
        timing: Option<&Timing>,
        births: usize,
        cause: Cause,
        crew: &Crew,
    ) {
        if births > 0 {
            let (first, demand) = (self.particles.count(), spawn::demand(&self.rules, cause.spread()));
            let per_particle_origin = demand.per_particle_origin || matches!(cause, Cause::Parents(_));
            self.particles.admit(Demand { per_particle_origin, ..demand }, first + births);
            self.give_birth(features, timing, first, true, cause, crew);
            self.seed = next_seed(self.seed);
        }
    }

    /// Adds some `births` to a system without features, from an engine's random values.
    #[cfg(feature = "cocos2dx")]
    #[inline(always)]
    pub fn spawn_drawn(&mut self, births: usize, drawn: super::Drawn) {
        let first = self.particles.count();
        self.particles.admit(spawn::demand(&self.rules, None), first + births);
        let (rules, columns) = (&self.rules, self.particles.columns());
        self.particles.fill_in(first, &Crew::alone(), |slots| {
            Births { rules, slots, columns, seed: 0, spread: None, velocity: [0.0; 2], earlier: 0, parents: None }
                .spawn_from(drawn);
        });
    }

    /// Lets features rework the particles from number `first` on, which an engine has given birth to.
    #[cfg(feature = "cocos2dx")]
    pub fn rework<H: HookSet>(&mut self, features: H, timing: Option<&Timing>, first: usize) {
        self.particles.admit(spawn::demand(&self.rules, None), 0);
        self.give_birth(features, timing, first, false, Cause::Plain, &Crew::alone());
    }

    /// Fills in the particles from number `first` on. Unless `from_scratch`, they have the engine's values already.
    #[inline(always)]
    fn give_birth<H: HookSet>(
        &mut self,
        features: H,
        timing: Option<&Timing>,
        first: usize,
        from_scratch: bool,
        cause: Cause,
        crew: &Crew,
    ) {
        let (spread, parents) =
            (cause.spread(), if let Cause::Parents(parents) = cause { Some(parents) } else { None });
        let earlier = if H::IS_EMPTY { 0 } else { self.history.count_births(self.particles.count() - first) };
        let (rules, columns, seed) = (&self.rules, self.particles.columns(), self.seed);
        let velocity = timing.map_or([0.0; 2], |timing| timing.path.velocity);
        self.particles.fill_in(first, crew, |slots| {
            let births = &Births { rules, slots, columns, seed, spread, velocity, earlier, parents };
            if from_scratch {
                rules.isa.run(Spawn(births));
            }
            if !H::IS_EMPTY {
                rules.isa.run(Rework(births, features));
            }
        });
    }

    /// The second half: moves the particles, if a step has begun, and sends them to the sink.
    #[inline(never)]
    pub fn finish<H: HookSet>(&mut self, features: H, sink: &mut Sink, crew: &Crew, lookahead: &Lookahead) {
        if features.needs().draws && !matches!(sink, Sink::Nowhere) {
            self.finish_unseen(features, crew);
            let Self { particles, rules, history, .. } = self;
            return features.hooks().draw(&mut Canvas { features, rules, history, particles, sink, crew });
        }
        let (dt, particles) = (self.pending.take(), &mut self.particles);
        if dt.is_none() && matches!(sink, Sink::Nowhere) {
            return;
        }
        let (count, columns, shared_origin) = (particles.count(), particles.columns(), particles.shared_origin());
        let (rules, history) = (&self.rules, &self.history);
        let sweep = &Sweep { features, rules, history, dt, count, columns, shared_origin, sink, lookahead };
        particles.sweep(crew, |tiles| {
            sweep.rules.isa.run(SweepJob { sweep, tiles });
            lookahead.mode.publish();
        });
        particles.note_step(dt.unwrap_or(0.0));
        if let (Some(Surroundings { log, .. }), Some(dt)) = (features.surroundings(), dt) {
            log.end_pass();
            self.history.time += f64::from(dt);
        }
    }

    /// Completes a step that has begun, without writing it anywhere.
    #[inline(always)]
    fn finish_unseen<H: HookSet>(&mut self, features: H, crew: &Crew) {
        if self.pending.is_some() {
            self.finish(features, &mut Sink::Nowhere, crew, &Lookahead::alone(CacheMode::Cached));
        }
    }
}

/// What else there is to know about some births.
#[derive(Clone, Copy)]
pub(crate) enum Cause<'a> {
    Plain,
    Spread(&'a Spread),
    Parents(&'a Parents<'a>),
}

impl<'a> Cause<'a> {
    #[inline(always)]
    fn spread(self) -> Option<&'a Spread> {
        if let Self::Spread(spread) = self { Some(spread) } else { None }
    }
}

/// What the jobs of one `finish` share.
struct Sweep<'a, H> {
    features: H,
    rules: &'a Rules,
    history: &'a History,
    dt: Option<f32>,
    count: usize,
    columns: ColumnSet,
    shared_origin: [f32; 2],
    sink: &'a Sink<'a>,
    lookahead: &'a Lookahead,
}

struct SweepJob<'a, 't, H> {
    sweep: &'a Sweep<'a, H>,
    tiles: &'a mut Tiles<'t>,
}

impl<H: HookSet> Task for SweepJob<'_, '_, H> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        let &Sweep { features, rules, history, dt, count, columns, shared_origin, sink, lookahead } = self.sweep;
        let (needs, mut shading, mut sprites) = (features.needs(), ShadeSpace::new(), SpriteSpace::new());
        let is_shaded = !matches!(sink, Sink::Nowhere);
        let fetcher = lookahead.fetcher(is_shaded);
        while let Some((span, numbers)) = self.tiles.next::<L::Wide>() {
            let places = places(numbers.clone(), count, needs.order);
            let vertices =
                (!H::IS_EMPTY).then(|| Vertices::new(sink.addresses(&rules.output, &places), lookahead.mode));
            let (particles, system) = (self.tiles.following(), fetcher.due(count - numbers.start));
            let upcoming = Upcoming { particles, system, vertices: vertices.as_ref() };
            let tile =
                Tile { span, count: numbers.len(), rules, columns, shared_origin, own_axes: needs.own_axes, upcoming };
            if let Some(dt) = dt {
                move_tile(features, tile, dt, history, numbers.start);
            }
            if is_shaded {
                // SAFETY: `finish` has the sink to itself, no two tiles of a sweep share a particle, and all have one order.
                let sink = unsafe { TileSink::new(sink, &rules.output, places, lookahead.mode, upcoming) };
                let mut scratch = Scratch::new();
                let now = wind_back(tile, needs, history, &mut scratch);
                let shaded = shade::shade(
                    features,
                    tile,
                    numbers.start,
                    dt.is_none() || needs.kills,
                    !sink.takes_instances(),
                    &mut shading,
                );
                sprite::send::<L, H>(shaded, &mut sprites, sink);
                wind_on(tile, now);
            }
        }
    }
}

#[inline(always)]
fn move_tile<L: Lanes, H: HookSet>(features: H, tile: Tile<L>, dt: f32, history: &History, first: usize) {
    let (hooks, mut seconds) = (features.hooks(), Seconds { whole: dt, each: None, paced: None });
    let Some(surroundings) = features.surroundings() else { return integrate(tile, seconds) };
    let (mut scratch, mut for_pace) = (Scratch::new(), Scratch::new());
    if features.needs().delays {
        seconds.each = Some(scratch.fill(
            tile.vectors(),
            #[inline(always)]
            |vector| {
                let mut seconds = L::splat(dt);
                hooks.delay(tile, vector, &mut seconds);
                [seconds]
            },
        ));
    }
    if features.needs().paces {
        seconds.paced = Some(for_pace.fill(
            tile.vectors(),
            #[inline(always)]
            |vector| {
                let mut paced = seconds.of::<L>(vector);
                hooks.pace(tile, vector, &mut paced);
                [paced]
            },
        ));
    }
    let step = Step { seconds, history, surroundings, first };
    hooks.force(tile, step);
    integrate(tile, seconds);
    hooks.collide(tile, step);
}

/// Where particles with these `numbers`, out of `count`, go in the output.
#[inline(always)]
pub(super) fn places(numbers: Range<usize>, count: usize, order: DrawOrder) -> Range<usize> {
    if order == DrawOrder::NewestFirst { count - numbers.end..count - numbers.start } else { numbers }
}

struct Spawn<'a>(&'a Births<'a>);

impl Task for Spawn<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        self.0.spawn::<L>();
    }
}

struct Rework<'a, H>(&'a Births<'a>, H);

impl<H: HookSet> Task for Rework<'_, H> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        self.1.hooks().birth::<L>(self.0);
    }
}

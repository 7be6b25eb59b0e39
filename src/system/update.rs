//! An update's three phases: plan, advance and write.

use super::System;
use super::clock::{Plan, Tick};
use crate::config::MAX_SECONDS;
use crate::error::check_range;
use crate::jobs::Crew;
use crate::kernel::{Moment, Outlook, SHORTEST_TIME, next_seed};
use crate::lanes::DefaultFloatMode;
use crate::{Bounds, Buffer, Error, Result};

/// A negative step counts as 0.
#[inline(always)]
pub(super) fn checked_step(dt: f32) -> Result<f32> {
    check_range("dt", dt, f64::NEG_INFINITY, MAX_SECONDS)?;
    Ok(if dt < SHORTEST_TIME { 0.0 } else { dt })
}

impl System {
    /// What a step of `dt` seconds would do. It changes nothing.
    #[inline]
    pub fn plan(&self, dt: f32) -> Result<Plan> {
        let _float_mode = DefaultFloatMode::enter();
        Ok(self.tick(checked_step(dt)?).plan)
    }

    /// Steps `dt` seconds, writes the live particles to the start of `buffer`, and returns their count.
    ///
    /// The buffer must have room for the plan's bound. A step of 0 is an ordinary one, and a negative one counts as 0.
    #[inline]
    pub fn update<'a>(&mut self, dt: f32, buffer: impl Into<Buffer<'a>>) -> Result<usize> {
        self.step(dt, Some(&buffer.into()))
    }

    /// Steps without writing anything, as for an effect that is off screen. Returns the live count.
    #[inline]
    pub fn advance(&mut self, dt: f32) -> Result<usize> {
        self.step(dt, None)
    }

    /// Writes the live particles without stepping, and returns their count.
    pub fn write<'a>(&mut self, buffer: impl Into<Buffer<'a>>) -> Result<usize> {
        let buffer = buffer.into();
        self.check_room(self.count(), &buffer)?;
        let _float_mode = DefaultFloatMode::enter();
        let outlook = self.outlook(self.count());
        self.particles.write(&self.rules, &buffer, &Crew::gather(self.count()), &outlook);
        Ok(self.count())
    }

    /// The box around the quads that [`write`](Self::write) would give, if there are any.
    pub fn bounds(&mut self) -> Option<Bounds> {
        let _float_mode = DefaultFloatMode::enter();
        self.particles.bounds(&self.rules)
    }

    /// Adds `count` particles now, or as many as there is room for, and returns how many. It works after a stop too,
    /// but not while paused.
    pub fn emit(&mut self, count: usize) -> usize {
        let births = self.clock.admit(self.config(), self.count(), count);
        let _float_mode = DefaultFloatMode::enter();
        self.spawn_at(Moment::at(self.rules.view.origin), births, &Crew::gather(births));
        births
    }

    #[inline]
    fn step(&mut self, dt: f32, buffer: Option<&Buffer>) -> Result<usize> {
        let dt = checked_step(dt)?;
        if self.count() == 0 && !self.clock.is_running(self.config()) && self.rules.extended().is_none() {
            return Ok(0);
        }
        self.step_running(dt, buffer)
    }

    fn step_running(&mut self, dt: f32, buffer: Option<&Buffer>) -> Result<usize> {
        let _float_mode = DefaultFloatMode::enter();
        let tick = self.tick(dt);
        if let Some(buffer) = buffer {
            self.check_room(tick.plan.bound, buffer)?;
        }
        let crew = Crew::gather(tick.plan.bound);
        self.cadence.note_update();
        let outlook = self.outlook(tick.plan.bound);
        if outlook.prefetches() {
            self.particles.upcoming().prefetch_start();
        }
        self.begin_step(&tick, &crew);
        self.finish_step(&tick, buffer, &crew, &outlook);
        Ok(self.count())
    }

    #[inline(always)]
    pub(super) fn tick(&self, dt: f32) -> Tick {
        match self.rules.extended() {
            None => self.clock.tick(self.config(), self.rules.behavior, self.count(), dt),
            Some(extended) => Tick { dt, plan: self.plan_paced(extended, dt), clock: self.clock },
        }
    }

    #[inline(always)]
    pub(super) fn check_room(&self, bound: usize, buffer: &Buffer) -> Result<()> {
        match bound.checked_mul(self.bytes_per_particle()) {
            Some(bytes) if bytes <= buffer.bytes() => Ok(()),
            _ => Err(Error::BufferTooSmall { bound, room: buffer.bytes() / self.bytes_per_particle() }),
        }
    }

    #[inline(always)]
    fn outlook(&self, particles: usize) -> Outlook {
        Outlook::of(self.footprint(particles), self.cadence.is_cold())
    }

    /// Roughly the bytes that an update of this many particles touches.
    #[inline(always)]
    pub(super) fn footprint(&self, particles: usize) -> usize {
        const STATE_BYTES: usize = 64;
        particles.saturating_mul(STATE_BYTES + self.bytes_per_particle())
    }

    #[inline(always)]
    fn spawn(&mut self, births: usize, crew: &Crew) {
        if births > 0 {
            self.particles.spawn(&self.rules, births, self.seed, crew);
            self.seed = next_seed(self.seed);
        }
    }

    pub(super) fn spawn_at(&mut self, moment: Moment, births: usize, crew: &Crew) {
        if births > 0 {
            self.particles.spawn_at(moment, &self.rules, births, self.seed, crew);
            self.seed = next_seed(self.seed);
        }
    }

    /// Births and deaths, after which the count is final.
    #[inline(always)]
    pub(super) fn begin_step(&mut self, tick: &Tick, crew: &Crew) {
        if self.rules.extended().is_some() {
            return self.begin_paced(tick.dt, crew);
        }
        self.clock = tick.clock;
        self.particles.truncate(tick.plan.bound);
        self.spawn(tick.plan.births, crew);
        if self.count() > 0 {
            self.particles.begin_step(&self.rules, tick.dt, crew);
        }
    }

    #[inline(always)]
    pub(super) fn finish_step(&mut self, tick: &Tick, buffer: Option<&Buffer>, crew: &Crew, outlook: &Outlook) {
        if self.rules.extended().is_some() {
            return self.finish_paced(buffer, crew, outlook);
        }
        self.particles.finish_step(&self.rules, tick.dt, buffer, crew, outlook);
    }
}

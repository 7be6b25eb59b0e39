//! Planning, stepping and writing one system.

use std::mem::offset_of;
use std::sync::{Mutex, PoisonError};

use super::extension::with_features;
use super::system::System;
use crate::error::{Error, Result};
use crate::jobs::{self, Crew};
use crate::output::prefetch::{self, CacheMode, Lookahead};
use crate::output::{Bounds, Buffer, Output, Sink};
use crate::particles::Particles;
use crate::sim::{Cause, Obstacle, Plan, checked_step};
use crate::simd::DefaultFloatMode;

impl System {
    /// The bytes at its start that every update reads.
    pub(crate) const HOT_BYTES: usize = offset_of!(Self, state.rules.output) + size_of::<u64>();
    pub(crate) const NEEDS_QUADS: Error = Error::Invalid {
        field: "instances",
        reason: "cannot show ribbons, stretch, a pivot, a curve for one axis or a rotated image: write quads",
    };

    /// What a step of `dt` seconds would do. It changes nothing.
    #[inline]
    pub fn plan(&self, dt: f32) -> Result<Plan> {
        let _float_mode = DefaultFloatMode::enter();
        Ok(self.plan_checked(checked_step(dt)?))
    }

    /// Steps `dt` seconds, writes the live particles to the start of `buffer`, and returns their count.
    ///
    /// Each segment of a ribbon counts as a particle, here and wherever a buffer's size is given.
    /// The buffer must have room for the plan's bound. A step of 0 is an ordinary one, and a negative one counts as 0.
    #[inline]
    pub fn update<'a>(&mut self, dt: f32, buffer: impl Into<Buffer<'a>>) -> Result<usize> {
        self.step(dt, &mut Sink::Buffer(buffer.into()))
    }

    /// Steps without writing anything, as for an effect that is off screen. Returns the live count.
    #[inline]
    pub fn advance(&mut self, dt: f32) -> Result<usize> {
        self.step(dt, &mut Sink::Nowhere)
    }

    /// Writes the live particles without stepping, and returns their count.
    pub fn write<'a>(&mut self, buffer: impl Into<Buffer<'a>>) -> Result<usize> {
        self.write_before(buffer.into(), None)
    }

    /// As `write`, fetching the particles of the system that is written next meanwhile.
    #[inline]
    pub(crate) fn write_before(&mut self, buffer: Buffer, next: Option<&Self>) -> Result<usize> {
        let count = self.quad_count();
        self.check_buffer(count, &buffer)?;
        let _float_mode = DefaultFloatMode::enter();
        let next = next.map(|next| next.particles().live_region()).unwrap_or_default();
        self.finish(
            &mut Sink::Buffer(buffer),
            None,
            &Crew::gather(count),
            &Lookahead { next, ..self.lookahead(count) },
        );
        Ok(count)
    }

    /// The box around the quads that [`write`](Self::write) would give, if there are any.
    pub fn bounds(&mut self) -> Option<Bounds> {
        let (_float_mode, bounds) = (DefaultFloatMode::enter(), Mutex::new(Bounds::empty()));
        self.finish(&mut Sink::Bounds(&bounds), None, &Crew::alone(), &self.lookahead(0));
        (self.count() > 0).then(|| bounds.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds `count` particles now, or as many as there is room for, and returns how many. It works after a stop too,
    /// but not while paused.
    pub fn emit(&mut self, count: usize) -> usize {
        let _float_mode = DefaultFloatMode::enter();
        self.finish_update();
        let births = self.state.progress.admit(self.config(), self.count(), count);
        let (state, crew) = (&mut self.state, &Crew::gather(births));
        with_features!(self, None, |features, timing| state.spawn(
            features,
            timing.as_deref(),
            births,
            Cause::Plain,
            crew
        ));
        births
    }

    #[inline]
    fn step(&mut self, dt: f32, sink: &mut Sink) -> Result<usize> {
        let dt = checked_step(dt)?;
        if self.count() == 0 && !self.is_active() && self.extension.is_none() {
            return Ok(0);
        }
        self.step_running(dt, sink)
    }

    fn step_running(&mut self, dt: f32, sink: &mut Sink) -> Result<usize> {
        let _float_mode = DefaultFloatMode::enter();
        prefetch::births_and_deaths(self.particles());
        let buffer = if let Sink::Buffer(buffer) = &*sink { Some(buffer) } else { None };
        let check = |bound| buffer.map_or(Ok(()), |buffer| self.check_buffer(bound, buffer));
        // The capacity is a bound too, and the plan's closer one matters only to threads and to a tight buffer.
        let mut bound = self.capacity();
        if jobs::is_large(bound) || check(bound).is_err() {
            bound = self.plan_checked(dt).bound;
            check(bound)?;
        }
        let crew = &Crew::gather(bound);
        self.begin(dt, None, crew);
        self.finish(sink, None, crew, &self.lookahead(bound));
        Ok(if matches!(sink, Sink::Nowhere) { self.count() } else { self.quad_count() })
    }

    #[inline(always)]
    pub(crate) fn plan_checked(&self, dt: f32) -> Plan {
        let state = &self.state;
        match self.extension() {
            None => Plan::of(None, state.progress, &state.rules, &state.particles, dt),
            Some(extension) => {
                let plan = Plan::timed(&extension.timing, state.progress, &state.rules, &state.particles, dt);
                Plan { bound: self.in_quads(plan.bound), ..plan }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn check_buffer(&self, bound: usize, buffer: &Buffer) -> Result<()> {
        self.check_form()?;
        match bound.checked_mul(self.bytes_per_particle()) {
            Some(bytes) if bytes <= buffer.bytes() => Ok(()),
            _ => Err(Error::BufferTooSmall { bound, room: buffer.bytes() / self.bytes_per_particle() }),
        }
    }

    #[inline(always)]
    pub(crate) fn check_form(&self) -> Result<()> {
        match cfg!(feature = "extras") && self.needs_quads && self.output().takes_instances() {
            true => Err(Self::NEEDS_QUADS),
            false => Ok(()),
        }
    }

    /// Starts fetching what an update reads besides the `HOT_BYTES`, which must have arrived.
    #[inline(always)]
    pub(crate) fn prefetch_extension(&self) {
        if let Some(extension) = self.extension() {
            prefetch::bytes(extension, size_of_val(extension));
            prefetch::bytes(
                &raw const self.state.rules.placement,
                size_of::<Self>() - offset_of!(Self, state.rules.placement),
            );
        }
    }

    /// The same for a cohort's members, once the extension has arrived.
    #[inline(always)]
    pub(crate) fn prefetch_members(&self) {
        if let Some(extension) = self.extension() {
            prefetch::bytes(extension.members.as_ptr(), size_of_val(&extension.members[..]));
        }
    }

    /// Births and deaths, after which the count is final. Whatever needs the particles next moves them first.
    #[inline(never)]
    pub(crate) fn begin(&mut self, dt: f32, obstacles: Option<&[Obstacle]>, crew: &Crew) {
        let state = &mut self.state;
        with_features!(self, obstacles, |features, timing| state.begin(features, timing, dt, crew));
    }

    #[inline(always)]
    pub(crate) fn finish(
        &mut self,
        sink: &mut Sink,
        obstacles: Option<&[Obstacle]>,
        crew: &Crew,
        lookahead: &Lookahead,
    ) {
        let state = &mut self.state;
        with_features!(self, obstacles, |features, _| state.finish(features, sink, crew, lookahead));
    }

    /// Moves the particles of an update that has only begun.
    #[inline(always)]
    pub(crate) fn finish_update(&mut self) {
        if self.state.pending.is_some() {
            self.finish_unseen();
        }
    }

    #[inline(never)]
    fn finish_unseen(&mut self) {
        let _float_mode = DefaultFloatMode::enter();
        self.finish(&mut Sink::Nowhere, None, &Crew::gather(self.count()), &self.lookahead(0));
    }

    #[inline(always)]
    fn lookahead(&self, particles: usize) -> Lookahead {
        Lookahead::alone(CacheMode::of(prefetch::footprint(particles, self.bytes_per_particle())))
    }

    #[inline(always)]
    pub(crate) fn particles(&self) -> &Particles {
        &self.state.particles
    }

    #[inline(always)]
    pub(crate) fn output(&self) -> &Output {
        &self.state.rules.output
    }
}

/// For an adapter, which does births and deaths in the engine's update and the rest as the node is drawn.
#[cfg(feature = "cocos2dx")]
impl System {
    /// The first half of an update. Returns the final count. The next `write` moves the particles on its way.
    #[inline]
    pub(crate) fn begin_update(&mut self, dt: f32) -> Result<usize> {
        let _float_mode = DefaultFloatMode::enter();
        let dt = checked_step(dt)?;
        let work = if jobs::is_large(self.capacity()) { self.plan_checked(dt).births } else { 0 };
        self.finish_update();
        self.begin(dt, None, &Crew::gather(work));
        Ok(self.count())
    }

    /// The seconds that each particle has left, in the order of the slots. No update may be half done.
    pub(crate) fn lives(&mut self) -> &[f32] {
        self.state.particles.column_mut(crate::particles::column::LIFE)
    }

    /// Starts fetching what `begin_update` touches.
    #[inline]
    pub(crate) fn prefetch_births_and_deaths(&self) {
        prefetch::births_and_deaths(self.particles());
    }

    /// Starts fetching what the next update or write touches first.
    #[inline]
    pub(crate) fn prefetch(&self) {
        self.prefetch_births_and_deaths();
        prefetch::first_tile(self.particles());
    }

    /// Adds `births` from Axmol's random `values`, unless there is no room for them or the system has features.
    #[inline(always)]
    pub(crate) fn emit_drawn(&mut self, births: usize, values: &[f32]) {
        let _float_mode = DefaultFloatMode::enter();
        self.finish_update();
        if self.extension.is_none() && (1..=self.capacity() - self.count()).contains(&births) {
            self.state.spawn_drawn(births, crate::sim::Drawn::of(values, self.config(), births));
        }
    }

    /// Lets features rework the particles from slot `first` on, which the engine gave birth to.
    pub(crate) fn finish_births(&mut self, first: usize, seed: u64) {
        let _float_mode = DefaultFloatMode::enter();
        self.finish_update();
        if self.extension.is_some() && first < self.count() {
            let (kept, state) = (std::mem::replace(&mut self.state.seed, seed), &mut self.state);
            with_features!(self, None, |features, timing| state.rework(features, timing.as_deref(), first));
            self.state.seed = kept;
        }
    }
}

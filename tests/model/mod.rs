//! The oracle: the particle model in plain scalar code, one particle at a time, sharing no logic with the kernel.
#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

mod birth;
mod draw;
mod extras;
mod motion;
mod random;

use extras::{inverse, minus, plus, times};
use quadspark::{Behavior, Config, Extras, Particle, Placement, PositionType};

#[derive(Clone, Copy)]
pub struct Live {
    pub particle: Particle,
    /// 0..1, for picking an atlas frame.
    chance: f32,
    /// The seconds of the coming step before its birth.
    delay: f32,
    /// The emitter's node-to-world matrix at its birth.
    orientation: [f32; 4],
}

impl From<Particle> for Live {
    fn from(particle: Particle) -> Self {
        Self { particle, chance: 0.0, delay: 0.0, orientation: [1.0, 0.0, 0.0, 1.0] }
    }
}

#[derive(Default)]
pub struct Model {
    pub config: Config,
    pub placement: Placement,
    pub behavior: Behavior,
    pub seed: u64,
    pub active: bool,
    pub paused: bool,
    pub particles: Vec<Live>,
    elapsed: f32,
    counter: f32,
    has_extras: bool,
    extras: Extras,
    pub points: Vec<[f32; 2]>,
    pub absorbed: [usize; 4],
    saved_time: f32,
    last_origin: Option<[f32; 2]>,
    emitter_velocity: [f32; 2],
}

impl Model {
    pub fn new(config: Config, behavior: Behavior, seed: u64) -> Self {
        Self { config, behavior, seed, active: true, ..Self::default() }
    }

    pub fn set_extras(&mut self, extras: Extras) {
        (self.extras, self.has_extras) = (extras, true);
    }

    fn forget_path(&mut self) {
        (self.last_origin, self.emitter_velocity) = (None, [0.0; 2]);
    }

    fn is_exact(&self) -> bool {
        self.behavior == Behavior::EngineExact
    }

    pub fn set_config(&mut self, config: Config) {
        if config.emitter_mode != self.config.emitter_mode {
            self.particles.clear();
        }
        if config.position_type != self.config.position_type {
            self.forget_path();
        }
        self.config = config;
    }

    pub fn stop(&mut self) {
        (self.active, self.elapsed, self.counter) = (false, self.config.duration, 0.0);
    }

    pub fn reset(&mut self) {
        (self.active, self.elapsed) = (true, 0.0);
        self.forget_path();
        if self.is_exact() {
            self.particles.iter_mut().for_each(|live| live.particle.life = 0.0)
        } else {
            self.particles.clear()
        }
    }

    fn room(&self) -> i32 {
        (self.config.total_particles as f32 * self.config.capacity_factor) as i32 - self.particles.len() as i32
    }

    pub fn emit(&mut self, count: usize) {
        if !self.paused {
            self.spawn(count.min(self.room().max(0) as usize));
        }
    }

    /// One update, which extras can turn into several steps or none.
    pub fn step(&mut self, dt: f32) {
        let (Extras { fixed_step, max_steps, prewarm, .. }, origin) = (self.extras, self.origin());
        let (mut dt, mut steps) = (dt.max(0.0) * self.extras.time_scale, 1);
        if fixed_step > 0.0 {
            let due = ((self.saved_time + dt) / fixed_step + 1e-3) as u32;
            self.saved_time = if due > max_steps { 0.0 } else { self.saved_time + dt - due as f32 * fixed_step };
            (dt, steps) = (fixed_step, due.min(max_steps));
        }
        let from = self.last_origin.unwrap_or(origin);
        if steps as f32 * dt > 0.0 {
            (self.last_origin, self.emitter_velocity) =
                (Some(origin), times(minus(origin, from), 1.0 / (steps as f32 * dt)));
        }
        self.absorbed = [0; 4];
        if prewarm > 0.0 && self.active && self.elapsed == 0.0 {
            let steps = (prewarm / if fixed_step > 0.0 { fixed_step } else { 1.0 / 60.0 }).round().max(1.0);
            (0..steps as u32).for_each(|_| self.one_step(prewarm / steps, origin, origin));
        }
        let on_path = |step| plus(from, times(minus(origin, from), step as f32 / steps as f32));
        (0..steps).for_each(|step| self.one_step(dt, on_path(step), on_path(step + 1)));
    }

    fn one_step(&mut self, dt: f32, from: [f32; 2], to: [f32; 2]) {
        let emits = self.config.emission_rate != 0.0;
        if self.active && emits {
            self.emit_at_the_rate(dt, from, to);
        }
        if self.active && (emits || self.extras.burst_count > 0 || self.extras.prewarm > 0.0) {
            let start = self.elapsed;
            self.elapsed = (self.elapsed + dt).max(0.0);
            self.emit(self.particles_in_bursts(start));
            if self.config.duration != -1.0 && self.config.duration < self.elapsed {
                self.stop();
            }
        }
        self.expire(dt);
        self.move_particles(dt);
    }

    fn particles_in_bursts(&self, start: f32) -> usize {
        let (period, duration) = (self.extras.burst_period, self.config.duration);
        let fired = |time: f32| {
            let times = (0..if period > 0.0 { u32::MAX } else { 1 }).map(|repeat| time + repeat as f32 * period);
            times
                .take_while(|&at| at < self.elapsed)
                .filter(|&at| at >= start && (duration == -1.0 || at <= duration))
                .count()
        };
        self.extras.bursts().iter().map(|burst| fired(burst.time) * burst.count as usize).sum()
    }

    fn emit_at_the_rate(&mut self, dt: f32, from: [f32; 2], to: [f32; 2]) {
        let (interval, room, saved) = (1.0 / self.config.emission_rate, self.room(), self.counter);
        if room > 0 {
            self.counter = (self.counter + dt).max(0.0);
        }
        let due = (self.counter / interval).min(room as f32) as i32;
        let due = if self.is_exact() { due } else { due.max(0) };
        self.counter -= interval * due as f32;
        if self.paused {
            return;
        }
        self.particles.truncate(self.particles.len().saturating_add_signed(due.min(0) as isize));
        let first = self.particles.len();
        self.spawn(due.max(0) as usize);
        if self.extras.smooth_births && dt > 0.0 {
            for (number, live) in (1..).zip(&mut self.particles[first..]) {
                let on_time = saved < interval && due < room;
                let share = if on_time { (number as f32 * interval - saved) / dt } else { number as f32 / due as f32 };
                live.delay = share.clamp(0.0, 1.0) * dt;
                live.particle.life += live.delay;
                live.particle.origin = plus(from, times(minus(to, from), share));
            }
        }
    }

    fn origin(&self) -> [f32; 2] {
        match self.config.position_type {
            PositionType::Free => [self.placement.world[4], self.placement.world[5]],
            PositionType::Relative => self.placement.position,
            PositionType::Grouped => [0.0; 2],
        }
    }

    fn node_to_world(&self) -> [f32; 4] {
        let [a, b, c, d, ..] = self.placement.world;
        [a, b, c, d]
    }

    fn movement_to_node(&self) -> [f32; 4] {
        match self.config.position_type {
            PositionType::Free => inverse(self.node_to_world()),
            PositionType::Relative => [1.0, 0.0, 0.0, 1.0],
            PositionType::Grouped => [0.0; 4],
        }
    }

    fn is_in_world_space(&self) -> bool {
        self.extras.world_space && self.config.position_type == PositionType::Free
    }
}

//! The oracle: the particle model in plain scalar code, one particle at a time, sharing no logic with the kernel.
#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

mod birth;
pub mod collide;
mod draw;
mod extras;
mod features;
mod motion;
mod random;
mod ribbon;

use extras::{Location, apply, inverse, minus, plus, times};
use quadspark::{Behavior, Config, EmitterMode, Extras, FeatureSettings, Particle, Placement, PositionType};

#[derive(Clone, Copy)]
pub struct Live {
    pub particle: Particle,
    /// 0..1, for picking an atlas frame.
    chance: f32,
    /// The seconds of the coming step before its birth.
    delay: f32,
    /// The emitter's node-to-world matrix at its birth.
    orientation: [f32; 4],
    /// Among all births.
    number: u32,
    /// Itself before the latest step, once it has had one.
    before: Option<Particle>,
}

impl From<Particle> for Live {
    fn from(particle: Particle) -> Self {
        Self { particle, chance: 0.0, delay: 0.0, orientation: [1.0, 0.0, 0.0, 1.0], number: 0, before: None }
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
    /// The emitter at the latest update, and at the end of the latest step.
    path: Option<[Location; 2]>,
    emitter_velocity: [f32; 2],
    pub features: FeatureSettings,
    /// Since the start: the seconds stepped, those that have passed of the delay, and the births.
    time: f64,
    waited: f32,
    born: u32,
    /// With ribbons: where each particle has been, and when.
    ways: Vec<Vec<(f64, [f32; 2])>>,
}

impl Model {
    pub fn new(config: Config, behavior: Behavior, seed: u64) -> Self {
        Self { config, behavior, seed, active: true, ..Self::default() }
    }

    pub fn set_extras(&mut self, extras: Extras) {
        (self.extras, self.has_extras) = (extras, true);
    }

    fn forget_path(&mut self) {
        (self.path, self.emitter_velocity) = (None, [0.0; 2]);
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
        if !self.is_exact() && config.emission_rate != self.config.emission_rate {
            let counter = (self.counter * self.config.emission_rate).clamp(0.0, 1.0) / config.emission_rate;
            self.counter = if counter.is_finite() { counter } else { 0.0 };
        }
        self.config = config;
    }

    pub fn stop(&mut self) {
        (self.active, self.elapsed, self.counter) = (false, self.config.duration, 0.0);
    }

    pub fn reset(&mut self) {
        (self.active, self.elapsed, self.saved_time) = (true, 0.0, 0.0);
        (self.time, self.waited, self.born) = (0.0, 0.0, 0);
        self.forget_path();
        if self.is_exact() {
            self.particles.iter_mut().for_each(|live| live.particle.life = 0.0)
        } else {
            self.particles.clear();
            self.counter = 0.0;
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
        let Extras { fixed_step, max_steps, .. } = self.extras;
        let (seconds, now) =
            (dt.max(0.0) * self.extras.time_scale, Location { origin: self.origin(), axes: self.node_to_world() });
        // Each step's length, and the share of the update that it ends at.
        let mut steps = vec![(seconds, 1.0)];
        if fixed_step > 0.0 {
            let (saved, due) = (self.saved_time, ((self.saved_time + seconds) / fixed_step + 1e-3) as u32);
            self.saved_time = if due > max_steps { 0.0 } else { saved + seconds - due as f32 * fixed_step };
            let end = |step: f32| {
                if due > max_steps { step / max_steps as f32 } else { (step * fixed_step - saved) / seconds }
            };
            steps = (1..=due.min(max_steps)).map(|step| (fixed_step, end(step as f32).min(1.0))).collect();
        }
        let moved = self.path.filter(|_| seconds > 0.0);
        let [from, mut stepped] = moved.unwrap_or([now; 2]);
        if moved.is_some() {
            self.emitter_velocity = times(minus(now.origin, from.origin), 1.0 / seconds);
        }
        self.absorbed = [0; 4];
        let (delay, is_at_start) = (self.features.layering.delay, self.active && self.elapsed == 0.0);
        let waits = is_at_start && self.waited + seconds / 2.0 < delay;
        self.waited += seconds;
        if self.extras.prewarm > 0.0 && is_at_start && !waits {
            self.prewarm(now);
        }
        for (dt, share) in steps {
            let end = from.towards(now, share);
            let start = std::mem::replace(&mut stepped, end);
            if !waits {
                self.give_birth(dt, start, end);
            }
            self.live_through(dt);
        }
        self.path = Some([now, stepped]);
    }

    /// Over two lives, only the last is played.
    fn prewarm(&mut self, now: Location) {
        let Extras { fixed_step, prewarm, .. } = self.extras;
        let mut steps = (prewarm / if fixed_step > 0.0 { fixed_step } else { 1.0 / 60.0 }).round().max(1.0) as u32;
        let (dt, longest) = (prewarm / steps as f32, (self.config.life + self.config.life_var.abs()).max(0.0));
        let longest = self.particles.iter().fold(longest, |longest, live| live.particle.life.max(longest));
        let in_life = (longest / dt) as u32 + 2;
        if steps / 2 > in_life {
            self.elapsed = (steps - in_life) as f32 * dt;
            let counter = (self.counter + self.elapsed) % (1.0 / self.config.emission_rate);
            (self.counter, steps) =
                (if counter.is_finite() && self.config.emission_rate != 0.0 { counter } else { 0.0 }, in_life);
            if self.config.duration != -1.0 && self.config.duration < self.elapsed {
                self.stop();
            }
        }
        for _ in 0..steps {
            self.give_birth(dt, now, now);
            self.live_through(dt);
        }
    }

    fn give_birth(&mut self, dt: f32, from: Location, to: Location) {
        let emits = self.config.emission_rate != 0.0;
        if self.active && emits {
            self.emit_at_the_rate(dt, from, to);
        }
        if self.active
            && (emits
                || (!self.is_exact() && self.config.duration != -1.0)
                || self.extras.burst_count > 0
                || self.extras.prewarm > 0.0)
        {
            let start = self.elapsed;
            self.elapsed = (self.elapsed + dt).max(0.0);
            self.emit(self.particles_in_bursts(start));
            if self.config.duration != -1.0 && self.config.duration < self.elapsed {
                self.stop();
            }
        }
    }

    fn live_through(&mut self, dt: f32) {
        self.expire(dt);
        self.move_particles(dt);
        self.time += f64::from(dt);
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

    fn emit_at_the_rate(&mut self, dt: f32, from: Location, to: Location) {
        let (interval, room, saved) = (1.0 / self.config.emission_rate, self.room(), self.counter);
        if room > 0 {
            self.counter = if self.is_exact() { self.counter } else { self.counter.min(interval) };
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
            let inherited = times(
                self.emitter_velocity,
                self.extras.inherit_velocity * self.config.y_coord_flipped.signum() as f32,
            );
            let turns_inherited =
                self.is_in_world_space() && inherited != [0.0; 2] && self.config.emitter_mode == EmitterMode::Gravity;
            let in_node = apply(self.movement_to_node(), inherited);
            for (number, live) in (1..).zip(&mut self.particles[first..]) {
                let on_time = saved < interval && due < room;
                let share = if on_time { (number as f32 * interval - saved) / dt } else { number as f32 / due as f32 };
                live.delay = share.clamp(0.0, 1.0) * dt;
                live.particle.life += live.delay;
                Location { origin: live.particle.origin, axes: live.orientation } =
                    from.towards(to, share.clamp(0.0, 1.0));
                if turns_inherited {
                    let p = &mut live.particle;
                    p.velocity = plus(minus(p.velocity, in_node), apply(inverse(live.orientation), inherited));
                    if self.config.rotation_is_dir {
                        p.spin = -(p.velocity[1] + 0.0).atan2(p.velocity[0] + 0.0).to_degrees();
                    }
                }
            }
        }
    }

    fn origin(&self) -> [f32; 2] {
        match self.config.position_type {
            PositionType::Free => plus(
                [self.placement.world[4], self.placement.world[5]],
                apply(self.node_to_world(), self.features.layering.offset),
            ),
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

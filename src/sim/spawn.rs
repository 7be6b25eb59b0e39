//! Births. The order of the draws is the engine's, and must not change.

use super::random::{EngineRandom, Random, StandardRandom, next_seed};
use super::rules::{Behavior, Rules};
use super::schedule::Spread;
use crate::config::{Config, EmitterMode, SHORTEST_TIME};
use crate::particles::color::{self, Color};
use crate::particles::column::{self, ColumnSet};
use crate::particles::{Demand, NewSlots, Slots, size};
use crate::simd::math::{self, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE};
use crate::simd::{Lanes, Register};

/// The columns that particles born by these rules need.
#[inline(always)]
pub(super) fn demand(rules: &Rules, spread: Option<&Spread>) -> Demand {
    let (config, origin) = (&rules.config, rules.view.origin);
    let launched = config.emitter_mode == EmitterMode::Gravity;
    let spins = [config.start_spin, config.start_spin_var, config.end_spin, config.end_spin_var];
    let accels = [config.radial_accel, config.radial_accel_var, config.tangential_accel, config.tangential_accel_var];
    Demand {
        longest_life: config.longest_life() + spread.map_or(0.0, |spread| spread.dt),
        spin: spins != [0.0; 4] || (launched && config.rotation_is_dir),
        accel: launched && accels != [0.0; 4],
        origin,
        per_particle_origin: spread.is_some_and(|spread| spread.from.origin != origin || spread.to.origin != origin),
    }
}

/// One job's share of the particles that are born together.
pub(crate) struct Births<'a> {
    pub rules: &'a Rules,
    pub slots: NewSlots<'a>,
    pub columns: ColumnSet,
    pub seed: u64,
    /// When in the step they come, unless they all come ahead of it.
    pub spread: Option<&'a Spread>,
    /// The emitter's, in points per second in the space of the origins.
    pub velocity: [f32; 2],
    /// How many were born before these.
    pub earlier: u32,
    pub parents: Option<&'a Parents<'a>>,
}

/// The particles of another layer that births come from.
pub(crate) struct Parents<'a> {
    pub list: &'a [Parent],
    pub births_each: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Parent {
    /// What its births remember as their origin.
    pub origin: [f32; 2],
    /// In node space.
    pub velocity: [f32; 2],
    pub color: [u8; 4],
}

impl Births<'_> {
    /// Calls `rework(number, slots)` for each vector, with the number of its first birth.
    #[inline(always)]
    pub fn for_each<L: Register>(&self, mut rework: impl FnMut(usize, Slots<L>)) {
        let mut number = self.slots.numbers().start;
        while number < self.slots.numbers().end {
            rework(number, self.slots.vector(number));
            number += L::WIDTH;
        }
    }

    /// Random values for the vector of births from `number` on, starting at draw number `first_draw` of the features'
    /// stream. Each feature has draws of its own there, so switching one on changes nothing else about an effect.
    #[inline(always)]
    pub fn random<L: Lanes>(&self, number: usize, first_draw: usize) -> impl Random<L> + use<L> {
        let mut random = StandardRandom::new(next_seed(self.seed.rotate_left(32)), number, 0);
        for _ in 0..first_draw {
            random.draw();
        }
        random
    }

    /// Changes the velocity that a vector of births is launched with.
    #[inline(always)]
    pub fn relaunch<L: Register>(&self, slots: Slots<L>, velocity: [L; 2]) {
        slots.set(column::VELOCITY, velocity);
        if self.rules.config.rotation_is_dir {
            slots.set([column::SPIN[0]], [spin_towards(velocity)]);
        }
    }

    /// Gives each birth the values that the engine draws.
    #[inline(always)]
    pub(super) fn spawn<L: Register>(&self) {
        match self.rules.behavior {
            Behavior::Standard => self.spawn_with::<L, StandardRandom<L>>(),
            Behavior::EngineExact => self.spawn_with::<L, EngineRandom<L>>(),
        }
    }

    #[inline(always)]
    fn spawn_with<L: Register, R: Random<L>>(&self) {
        self.spawn_from(R::new(self.seed, self.slots.numbers().start, self.slots.total()));
    }

    #[inline(always)]
    pub(super) fn spawn_from<L: Register>(&self, mut random: impl Random<L>) {
        let numbers = self.slots.numbers();
        let mut first = numbers.start;
        loop {
            self.spawn_vector(&mut random, self.slots.vector(first));
            first += L::WIDTH;
            // Most steps have one vector of births, and need no values for a second.
            if first >= numbers.end {
                break;
            }
            random.next_vector();
        }
    }

    #[inline(always)]
    fn spawn_vector<L: Register>(&self, random: &mut impl Random<L>, slots: Slots<L>) {
        let config = &self.rules.config;
        let life = random.vary(config.life, config.life_var).max(L::zero());
        let divisor = life.max(L::splat(SHORTEST_TIME));
        let per_life = L::splat(1.0) / divisor;
        slots.set([column::LIFE, column::AGEING], [life, color::ageing(life)]);

        let x = random.vary(config.source_position[0], config.pos_var[0]);
        let y = random.vary(config.source_position[1], config.pos_var[1]);
        slots.set(column::POSITION, [x, y]);

        let color = draw_color(random, &config.start_color, &config.start_color_var);
        slots.set(column::COLOR, color.to_columns());
        let end_color = draw_color(random, &config.end_color, &config.end_color_var);
        slots.set(column::COLOR_CHANGE, color.change_to(end_color).to_columns());

        let size = random.vary(config.start_size, config.start_size_var).max(L::zero());
        let end_size = match config.end_size {
            Config::SAME_AS_START => size,
            end_size => random.vary(end_size, config.end_size_var).max(L::zero()),
        };
        slots.set(column::HALF_SIZE, size::to_columns(size, end_size, per_life));

        let spin = random.vary(config.start_spin, config.start_spin_var);
        let end_spin = random.vary(config.end_spin, config.end_spin_var);
        if self.columns.spin() {
            slots.set(column::SPIN, [spin, (end_spin - spin) / divisor]);
        }
        if self.columns.per_particle_origin() {
            slots.set(column::ORIGIN, L::splat2(self.rules.view.origin));
        }
        match config.emitter_mode {
            EmitterMode::Gravity => self.launch(random, slots),
            EmitterMode::Radius => orbit(config, random, divisor, slots),
        }
    }

    #[inline(always)]
    fn launch<L: Register>(&self, random: &mut impl Random<L>, slots: Slots<L>) {
        let config = &self.rules.config;
        let radial = random.vary(config.radial_accel, config.radial_accel_var);
        let tangential = random.vary(config.tangential_accel, config.tangential_accel_var);
        if self.columns.accel() {
            slots.set(column::ACCEL, [radial, tangential]);
        }

        let [angle, speed] = random.draw_pair();
        let angle = (L::splat(config.angle) + L::splat(config.angle_var) * angle) * L::splat(RADIANS_PER_DEGREE);
        let speed = L::splat(config.speed) + L::splat(config.speed_var) * speed;
        let needs_every_bit = self.columns.accel() || config.rotation_is_dir;
        let [sine, cosine] = if needs_every_bit && self.rules.behavior == Behavior::EngineExact {
            math::sin_cos_as_glibc(angle)
        } else {
            math::sin_cos(angle)
        };
        let [vx, vy] = [cosine * speed, sine * speed];
        slots.set(column::VELOCITY, [vx, vy]);
        if config.rotation_is_dir {
            slots.set([column::SPIN[0]], [math::atan2(vy, vx) * L::splat(-DEGREES_PER_RADIAN)]);
        }
    }
}

#[inline(always)]
fn draw_color<L: Lanes>(random: &mut impl Random<L>, base: &[f32; 4], variance: &[f32; 4]) -> Color<L> {
    Color::from_channels([
        random.vary(base[0], variance[0]),
        random.vary(base[1], variance[1]),
        random.vary(base[2], variance[2]),
        random.vary(base[3], variance[3]),
    ])
}

#[inline(always)]
fn orbit<L: Register>(config: &Config, random: &mut impl Random<L>, life: L, slots: Slots<L>) {
    let radius = random.vary(config.start_radius, config.start_radius_var);
    let angle = random.vary(config.angle, config.angle_var) * L::splat(RADIANS_PER_DEGREE);
    let turning = random.vary(config.rotate_per_second, config.rotate_per_second_var) * L::splat(RADIANS_PER_DEGREE);
    let widening = match config.end_radius {
        Config::SAME_AS_START => L::zero(),
        end_radius => (random.vary(end_radius, config.end_radius_var) - radius) / life,
    };
    slots.set(column::POSITION, [angle, radius]);
    slots.set(column::VELOCITY, [turning, widening]);
}

/// The spin that points an image's right along a velocity.
#[inline(always)]
pub(crate) fn spin_towards<L: Lanes>([x, y]: [L; 2]) -> L {
    // Adding zero turns -0 into 0, so that a particle at rest faces right.
    math::atan2(y + L::zero(), x + L::zero()) * L::splat(-DEGREES_PER_RADIAN)
}

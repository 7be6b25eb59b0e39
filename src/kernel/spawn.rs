//! Births. The order of the draws is the engine's, and must not change.

use std::ops::Range;

use super::color::{self, Color};
use super::features::{Features, Newcomers};
use super::random::{EngineRandom, Random, StandardRandom};
use super::store::{Cradle, column};
use super::{Behavior, Rules, SHORTEST_TIME};
use crate::lanes::math::{self, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE};
use crate::lanes::{Lanes, Register};
use crate::{Config, EmitterMode};

/// One call's births.
#[derive(Clone, Copy)]
pub(super) struct Births<'a> {
    pub rules: &'a Rules,
    pub features: Features,
    pub seed: u64,
    pub total: usize,
}

#[inline(always)]
pub(super) fn newcomers(rules: &Rules) -> Newcomers {
    let config = &rules.config;
    let launched = config.emitter_mode == EmitterMode::Gravity;
    let spins = [config.start_spin, config.start_spin_var, config.end_spin, config.end_spin_var];
    let accels = [config.radial_accel, config.radial_accel_var, config.tangential_accel, config.tangential_accel_var];
    Newcomers {
        longest_life: config.life + config.life_var.abs(),
        spin: spins != [0.0; 4] || (launched && config.rotation_is_dir),
        accel: launched && accels != [0.0; 4],
        origin: rules.view.origin,
        trail: false,
    }
}

/// Work on newborn particles.
pub(super) trait BirthStage: Sync {
    /// Works on the births with these `numbers`. `cradle` gives the place of the vector that starts at a number.
    fn run<'s, L: Register>(&self, numbers: Range<usize>, cradle: impl Fn(usize) -> Cradle<'s, L>);
}

impl BirthStage for Births<'_> {
    #[inline(always)]
    fn run<'s, L: Register>(&self, numbers: Range<usize>, cradle: impl Fn(usize) -> Cradle<'s, L>) {
        match self.rules.behavior {
            Behavior::Standard => self.spawn_with::<L, StandardRandom<L>>(numbers, cradle),
            Behavior::EngineExact => self.spawn_with::<L, EngineRandom<L>>(numbers, cradle),
        }
    }
}

impl Births<'_> {
    #[inline(always)]
    fn spawn_with<'s, L: Register, R: Random<L>>(
        &self,
        numbers: Range<usize>,
        cradle: impl Fn(usize) -> Cradle<'s, L>,
    ) {
        let (mut random, mut first) = (R::new(self.seed, numbers.start, self.total), numbers.start);
        loop {
            self.spawn_vector(&mut random, cradle(first));
            first += L::WIDTH;
            // Most steps have one vector of births, and need no values for a second.
            if first >= numbers.end {
                break;
            }
            random.next_vector();
        }
    }

    #[inline(always)]
    fn spawn_vector<L: Register>(&self, random: &mut impl Random<L>, cradle: Cradle<L>) {
        let config = &self.rules.config;
        let life = random.vary(config.life, config.life_var).max(L::zero());
        let divisor = life.max(L::splat(SHORTEST_TIME));
        let per_life = L::splat(1.0) / divisor;
        cradle.set([column::LIFE, column::AGEING], [life, per_life * L::splat(color::STEPS)]);

        let x = random.vary(config.source_position[0], config.pos_var[0]);
        let y = random.vary(config.source_position[1], config.pos_var[1]);
        cradle.set(column::POSITION, [x, y]);

        let color = draw_color(random, &config.start_color, &config.start_color_var);
        cradle.set(column::COLOR, color.to_columns());
        let end_color = draw_color(random, &config.end_color, &config.end_color_var);
        cradle.set(column::COLOR_CHANGE, color.change_to(end_color).to_columns());

        let size = random.vary(config.start_size, config.start_size_var).max(L::zero());
        let end_size = match config.end_size {
            Config::SAME_AS_START => size,
            end_size => random.vary(end_size, config.end_size_var).max(L::zero()),
        };
        cradle.set(column::HALF_SIZE, [end_size * L::splat(0.5), (size - end_size) * L::splat(0.5) * per_life]);

        let spin = random.vary(config.start_spin, config.start_spin_var);
        let end_spin = random.vary(config.end_spin, config.end_spin_var);
        if self.features.spin {
            cradle.set(column::SPIN, [spin, (end_spin - spin) / divisor]);
        }
        if self.features.trail {
            cradle.set(column::ORIGIN, L::splat2(self.rules.view.origin));
        }
        match config.emitter_mode {
            EmitterMode::Gravity => self.launch(random, cradle),
            EmitterMode::Radius => orbit(config, random, divisor, cradle),
        }
    }

    #[inline(always)]
    fn launch<L: Register>(&self, random: &mut impl Random<L>, cradle: Cradle<L>) {
        let config = &self.rules.config;
        let radial = random.vary(config.radial_accel, config.radial_accel_var);
        let tangential = random.vary(config.tangential_accel, config.tangential_accel_var);
        if self.features.accel {
            cradle.set(column::ACCEL, [radial, tangential]);
        }

        let [angle, speed] = random.draw_pair();
        let angle = (L::splat(config.angle) + L::splat(config.angle_var) * angle) * L::splat(RADIANS_PER_DEGREE);
        let speed = L::splat(config.speed) + L::splat(config.speed_var) * speed;
        let needs_every_bit = self.features.accel || config.rotation_is_dir;
        let [sine, cosine] = if needs_every_bit && self.rules.behavior == Behavior::EngineExact {
            math::sin_cos_as_glibc(angle)
        } else {
            math::sin_cos(angle)
        };
        let [vx, vy] = [cosine * speed, sine * speed];
        cradle.set(column::VELOCITY, [vx, vy]);
        if config.rotation_is_dir {
            cradle.set([column::SPIN[0]], [math::atan2(vy, vx) * L::splat(-DEGREES_PER_RADIAN)]);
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
fn orbit<L: Register>(config: &Config, random: &mut impl Random<L>, life: L, cradle: Cradle<L>) {
    let radius = random.vary(config.start_radius, config.start_radius_var);
    let angle = random.vary(config.angle, config.angle_var) * L::splat(RADIANS_PER_DEGREE);
    let turning = random.vary(config.rotate_per_second, config.rotate_per_second_var) * L::splat(RADIANS_PER_DEGREE);
    let widening = match config.end_radius {
        Config::SAME_AS_START => L::zero(),
        end_radius => (random.vary(end_radius, config.end_radius_var) - radius) / life,
    };
    cradle.set(column::POSITION, [angle, radius]);
    cradle.set(column::VELOCITY, [turning, widening]);
}

//! Reworks particles that the base kernel has just spawned. It draws from a stream of its own, so switching an extra
//! on changes nothing else about an effect.

use std::ops::Range;

use super::{Extended, hsv, shape, spin_towards};
use crate::kernel::color::{Color, STEPS};
use crate::kernel::features::Features;
use crate::kernel::random::{Random, StandardRandom};
use crate::kernel::spawn::BirthStage;
use crate::kernel::store::{Cradle, column};
use crate::kernel::view::{Matrix, minus, plus};
use crate::kernel::{Rules, SHORTEST_TIME, next_seed};
use crate::lanes::math::{self, RADIANS_PER_DEGREE};
use crate::lanes::{Bits, LANE_NUMBERS, Register};
use crate::{EmitterMode, Shape};

/// When in a step births happen, and where the emitter is meanwhile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub dt: f32,
    /// The share of the step that passes before the first birth, and between births.
    pub first: f32,
    pub spacing: f32,
    /// The origin at the start of the step, and at its end.
    pub from: [f32; 2],
    pub to: [f32; 2],
}

impl Moment {
    /// All at once, ahead of the step, as in the engine.
    pub fn at(origin: [f32; 2]) -> Self {
        Self { dt: 0.0, first: 0.0, spacing: 0.0, from: origin, to: origin }
    }
}

/// The extras' part in one call's births.
pub(in crate::kernel) struct Refinement<'a> {
    pub rules: &'a Rules,
    pub extended: &'a Extended,
    pub features: Features,
    pub seed: u64,
    pub moment: Moment,
}

impl BirthStage for Refinement<'_> {
    #[inline(always)]
    fn run<'s, L: Register>(&self, numbers: Range<usize>, cradle: impl Fn(usize) -> Cradle<'s, L>) {
        let extras = &self.extended.settings;
        let mut random = StandardRandom::<L>::new(next_seed(self.seed.rotate_left(32)), numbers.start, 0);
        for first in numbers.step_by(L::WIDTH) {
            let (cradle, spot, chance) = (cradle(first), random.draw_pair(), random.draw());
            if extras.changes_launch() && self.rules.config.emitter_mode == EmitterMode::Gravity {
                self.relaunch(cradle, spot);
            }
            if extras.varies_hsv() {
                self.recolor(cradle, &mut random);
            }
            let columns = usize::from(self.features.columns);
            if columns > column::CHANCE {
                cradle.set([column::CHANCE], [chance * L::splat(0.5) + L::splat(0.5)]);
            }
            if columns > column::DELAY {
                self.delay(cradle, first);
            }
            if columns == column::MOST {
                cradle.set(column::ORIENTATION, Matrix::splat(self.extended.world.node_to_world).0);
            }
            random.next_vector();
        }
    }
}

impl Refinement<'_> {
    pub fn has_work(&self) -> bool {
        let extras = &self.extended.settings;
        self.features.columns > column::BASE as u8 || extras.changes_launch() || extras.varies_hsv()
    }

    #[inline(always)]
    fn relaunch<L: Register>(&self, cradle: Cradle<L>, spot: [L; 2]) {
        let (Rules { config, view, .. }, extras) = (self.rules, &self.extended.settings);
        let position = plus(cradle.get(column::POSITION), shape::place(self.extended, spot));
        cradle.set(column::POSITION, position);
        let mut velocity = cradle.get(column::VELOCITY);
        // The engine multiplies all motion by this, which must not turn these two directions round.
        let forwards = config.y_coord_flipped.signum() as f32;
        if extras.outward {
            let [x, y] = match extras.shape {
                Shape::Line => L::splat2([-extras.shape_size[1], extras.shape_size[0]]),
                _ => minus(position, L::splat2(config.source_position)),
            };
            let square = x * x + y * y;
            let scale = L::splat(forwards) / square.max(L::splat(f32::MIN_POSITIVE)).sqrt();
            // Turns the launch from `angle` to the outward direction, so that it keeps its variance.
            let [sine, cosine] = math::sin_cos(L::splat(config.angle * RADIANS_PER_DEGREE));
            let spread = Matrix([cosine, sine.negate(), sine, cosine]).apply(velocity);
            let turned = Matrix([x * scale, y * scale, (y * scale).negate(), x * scale]).apply(spread);
            for axis in 0..2 {
                velocity[axis] = L::zero().if_less(square, turned[axis], velocity[axis]);
            }
        }
        let emitter = Matrix::<L>::splat(view.movement_to_node).apply(L::splat2(self.extended.pace.velocity));
        for axis in 0..2 {
            let limit = crate::config::MAX_MAGNITUDE as f32;
            velocity[axis] =
                velocity[axis] + (emitter[axis] * L::splat(extras.inherit_velocity * forwards)).clamp(-limit, limit);
        }
        cradle.set(column::VELOCITY, velocity);
        if config.rotation_is_dir {
            cradle.set([column::SPIN[0]], [spin_towards(velocity)]);
        }
    }

    #[inline(always)]
    fn recolor<L: Register>(&self, cradle: Cradle<L>, random: &mut StandardRandom<L>) {
        let extras = &self.extended.settings;
        let hue = random.vary(0.0, extras.hue_var / 60.0);
        let shifts = [hue, random.vary(0.0, extras.saturation_var), random.vary(0.0, extras.value_var)];
        let start = Color::from_columns(cradle.get(column::COLOR));
        let mut colors = [start, start.fully_changed(Color::from_columns(cradle.get(column::COLOR_CHANGE)))];
        for color in &mut colors {
            *color = Color::from_channels(hsv::shift(color.to_channels(), shifts));
        }
        cradle.set(column::COLOR, colors[0].to_columns());
        cradle.set(column::COLOR_CHANGE, colors[0].change_to(colors[1]).to_columns());
    }

    /// A particle born part-way through a step sits out that part of it.
    #[inline(always)]
    fn delay<L: Register>(&self, cradle: Cradle<L>, first: usize) {
        let Moment { dt, from, to, .. } = self.moment;
        let numbers = math::whole_from_bits::<L>(L::Bits::load(&LANE_NUMBERS)) + L::splat(first as f32);
        let share = (L::splat(self.moment.first) + L::splat(self.moment.spacing) * numbers).clamp(0.0, 1.0);
        let delay = share * L::splat(dt);
        let [life, ageing] = cradle.get([column::LIFE, column::AGEING]);
        let life = life + delay;
        // Rounding may leave a very short life longer than it began, which must not run its colour backwards.
        let ageing = ageing.min(L::splat(STEPS) / (life - L::splat(dt)).max(L::splat(SHORTEST_TIME)));
        cradle.set([column::LIFE, column::AGEING, column::DELAY], [life, ageing, delay]);
        if self.features.trail {
            let [x, y] = L::splat2([to[0] - from[0], to[1] - from[1]]);
            cradle.set(column::ORIGIN, plus(L::splat2(from), [x * share, y * share]));
        }
    }
}

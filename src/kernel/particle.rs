//! Particles one at a time, for import and export.

use bytemuck::{Pod, Zeroable};

use super::color::{FULL, STEPS, pack, unpack};
use super::features::Newcomers;
use super::store::column;
use super::{Particles, Rules, SHORTEST_TIME};
use crate::config::MAX_SECONDS;
use crate::error::check_range;
use crate::{EmitterMode, Result};

/// A live particle as cocos2d-x holds one: present values, and their rates per second.
///
/// The fields of the emitter mode that is not in use are ignored, and exported as 0. So is all of a particle whose
/// `life` is not above 0. An overwritten particle keeps its atlas frame and its orientation in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// Seconds left.
    pub life: f32,
    /// Seconds from birth to death. Less than `life` means that the particle is newborn.
    pub lifetime: f32,
    /// Where the emitter was at the birth: in the world if free, in its parent if relative.
    pub origin: [f32; 2],
    /// Red, green, blue and alpha, 0..1.
    pub color: [f32; 4],
    /// Per second. One that would leave 0..1 before the death is slowed to arrive just then.
    pub color_rate: [f32; 4],
    /// Points.
    pub size: f32,
    /// Points per second.
    pub size_rate: f32,
    /// Degrees clockwise.
    pub spin: f32,
    /// Degrees per second.
    pub spin_rate: f32,
    /// Gravity mode: points from `origin`, along the node's axes with y up.
    pub position: [f32; 2],
    /// Gravity mode: points per second.
    pub velocity: [f32; 2],
    /// Gravity mode: points per second squared.
    pub radial_accel: f32,
    /// Gravity mode: points per second squared.
    pub tangential_accel: f32,
    /// Radius mode: radians.
    pub angle: f32,
    /// Radius mode: radians per second.
    pub angle_rate: f32,
    /// Radius mode: points.
    pub radius: f32,
    /// Radius mode: points per second.
    pub radius_rate: f32,
}

impl Particle {
    /// The bounds admit whatever valid settings lead to in practice, and still rule out overflow.
    pub(crate) fn validate(&self, mode: EmitterMode) -> Result<()> {
        check_range("life", self.life, f64::NEG_INFINITY, 2.0 * MAX_SECONDS)?;
        if self.life <= 0.0 {
            return Ok(());
        }
        let within = |field, values: &[f32], bound: f64| {
            values.iter().try_for_each(|&value| check_range(field, value, -bound, bound))
        };
        within("lifetime", &[self.lifetime], 3.0 * MAX_SECONDS)?;
        within("origin", &self.origin, 1e9)?;
        within("color", &self.color, 1e9)?;
        within("color_rate", &self.color_rate, 1e18)?;
        within("size", &[self.size], 1e12)?;
        within("size_rate", &[self.size_rate], 1e12 / f64::from(self.life))?;
        within("spin", &[self.spin], 1e8)?;
        within("spin_rate", &[self.spin_rate], 1e8 / f64::from(self.life))?;
        match mode {
            EmitterMode::Gravity => {
                within("position", &self.position, 1e28)?;
                within("velocity", &self.velocity, 1e18)?;
                within("radial_accel", &[self.radial_accel], 1e8)?;
                within("tangential_accel", &[self.tangential_accel], 1e8)
            }
            EmitterMode::Radius => {
                within("angle", &[self.angle], 1e18)?;
                within("angle_rate", &[self.angle_rate], 1e18)?;
                within("radius", &[self.radius], 1e18)?;
                within("radius_rate", &[self.radius_rate], 1e18)
            }
        }
    }

    /// The colour `seconds` from now, in the kernel's fixed point but not yet rounded or clamped.
    fn color_after(&self, seconds: f32) -> [f32; 4] {
        std::array::from_fn(|channel| (self.color[channel] + self.color_rate[channel] * seconds) * FULL as f32)
    }
}

impl Particles {
    /// Overwrites the particle at `index`, or appends one if that is the count.
    pub fn import(&mut self, index: usize, particle: &Particle, rules: &Rules) {
        let mode = rules.config.emitter_mode;
        let dead = Particle { origin: self.horizons.origin, ..Particle::default() };
        let particle = if particle.life > 0.0 { particle } else { &dead };
        let (spin, accel) = ([particle.spin, particle.spin_rate], [particle.radial_accel, particle.tangential_accel]);
        let newcomers = Newcomers {
            longest_life: particle.life,
            spin: spin != [0.0; 2],
            accel: mode == EmitterMode::Gravity && accel != [0.0; 2],
            origin: particle.origin,
            trail: false,
        };
        self.horizons.admit(newcomers, &mut self.store, self.count);
        if index == self.count {
            self.count += 1;
            self.initialize_extras(rules, column::BASE, index..index + 1);
        }

        // Columns hold the colour at birth. If this one cannot have come from any, the particle starts afresh.
        let lived = (particle.lifetime - particle.life).max(0.0);
        let possible = particle.color_after(-lived).iter().all(|channel| (-1.0..FULL as f32 + 1.0).contains(channel));
        let lived = if possible { lived } else { 0.0 };
        let lifetime = (particle.life + lived).max(SHORTEST_TIME);
        let fixed =
            |seconds| particle.color_after(seconds).map(|channel| (channel.clamp(0.0, FULL as f32) + 0.5) as i16);
        let (start, end) = (fixed(-lived), fixed(particle.life));
        let (position, velocity) = match mode {
            EmitterMode::Gravity => (particle.position, particle.velocity),
            EmitterMode::Radius => ([particle.angle, particle.radius], [particle.angle_rate, particle.radius_rate]),
        };
        for (columns, values) in [
            ([column::LIFE, column::AGEING], [particle.life, STEPS / lifetime]),
            (column::POSITION, position),
            (column::VELOCITY, velocity),
            (column::COLOR, pack(start)),
            (column::COLOR_CHANGE, pack(std::array::from_fn(|channel| 2 * (end[channel] - start[channel])))),
            (
                column::HALF_SIZE,
                [0.5 * (particle.size + particle.size_rate * particle.life) + 0.0, -0.5 * particle.size_rate],
            ),
            (column::SPIN, spin),
            (column::ACCEL, accel),
            (column::ORIGIN, particle.origin),
        ] {
            self.store.column_mut(columns[0])[index] = values[0];
            self.store.column_mut(columns[1])[index] = values[1];
        }
    }

    pub fn export(&self, index: usize, mode: EmitterMode) -> Particle {
        let read = |columns: [usize; 2]| columns.map(|column| self.store.column(column)[index]);
        let [life, ageing] = read([column::LIFE, column::AGEING]);
        if life <= 0.0 {
            return Particle::default();
        }
        let features = self.horizons.features(&self.store);
        let ageing = ageing / STEPS;
        let age = 1.0 - life * ageing;
        let start = unpack(read(column::COLOR)).map(|channel| f32::from(channel) / FULL as f32);
        let change = unpack(read(column::COLOR_CHANGE)).map(|channel| f32::from(channel) / (2 * FULL) as f32);
        let [last_size, shrinking] = read(column::HALF_SIZE).map(|half| 2.0 * half);
        let [spin, spin_rate] = if features.spin { read(column::SPIN) } else { [0.0; 2] };
        let common = Particle {
            life,
            lifetime: 1.0 / ageing,
            origin: if features.trail { read(column::ORIGIN) } else { self.horizons.origin },
            color: std::array::from_fn(|channel| start[channel] + change[channel] * age),
            color_rate: change.map(|change| change * ageing),
            size: (last_size + shrinking * life).max(0.0),
            size_rate: -shrinking,
            spin,
            spin_rate,
            ..Particle::default()
        };
        let (position, velocity) = (read(column::POSITION), read(column::VELOCITY));
        match mode {
            EmitterMode::Gravity => {
                let [radial_accel, tangential_accel] = if features.accel { read(column::ACCEL) } else { [0.0; 2] };
                Particle { position, velocity, radial_accel, tangential_accel, ..common }
            }
            EmitterMode::Radius => {
                let ([angle, radius], [angle_rate, radius_rate]) = (position, velocity);
                Particle { angle, radius, angle_rate, radius_rate, ..common }
            }
        }
    }
}

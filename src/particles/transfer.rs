//! Import and export: between the columns and present values with their rates.

use std::array::from_fn;
use std::ops::Range;

use super::color::{self, Color, FULL, STEPS};
use super::four::{FourParticles, Mask, lowest_lane};
use super::set::Particles;
use super::usage::Demand;
use super::{column, size};
use crate::config::EmitterMode;
use crate::simd::{Lanes, Portable};

impl Particles {
    /// Overwrites the `lanes` of four `particles`, and appends those past the count, whose lanes must be given.
    #[inline(always)]
    pub fn import(&mut self, particles: Range<usize>, mut four: FourParticles, lanes: Mask, mode: EmitterMode) {
        four.clear_unused(mode);
        let shared_origin = self.admit(self.demand(&four, lanes & four.alive()), particles.end);

        let FourParticles { life, size: [size, size_rate], orbit: [angle, angle_rate, radius, radius_rate], .. } = four;
        let color_after = |seconds| from_fn(|channel| four.color[channel] + four.color_rate[channel] * seconds);
        // Columns hold the colour at birth. If this one cannot have come from any, the particle starts afresh.
        let lived = (four.lifetime - life).fast_max(Portable::ZERO);
        let is_possible = |channel: Portable| (channel - 0.5).abs().simd_lt(Portable::splat(0.5 + 1.0 / FULL as f32));
        let lived = color_after(-lived).into_iter().fold(lived, |lived, channel| lived & is_possible(channel));
        let (start, end) = (Color::from_channels(color_after(-lived)), Color::from_channels(color_after(life)));
        let (position, velocity) = match mode {
            EmitterMode::Gravity => (four.position, four.velocity),
            EmitterMode::Radius => ([angle, radius], [angle_rate, radius_rate]),
        };
        let origin = from_fn(|axis| four.alive().select(four.origin[axis], shared_origin[axis].into()));
        let (in_use, slots) = (self.columns(), self.four_mut(particles.start));
        let set = std::convert::identity(
            #[inline(always)]
            |columns: [usize; 2], new: [Portable; 2]| {
                let old = slots.get(columns);
                slots.set(columns, from_fn(|index| lanes.select(new[index], old[index])));
            },
        );
        set(
            [column::LIFE, column::AGEING],
            [life, color::ageing(lived.simd_gt(Portable::ZERO).select(four.lifetime, life))],
        );
        set(column::POSITION, position);
        set(column::VELOCITY, velocity);
        set(column::COLOR, start.to_columns());
        set(column::COLOR_CHANGE, start.change_to(end).to_columns());
        set(column::HALF_SIZE, size::columns_now(size, size_rate, life));
        // The others are not in the cache, and are filled when they open.
        if in_use.spin() {
            set(column::SPIN, four.spin);
        }
        if in_use.accel() {
            set(column::ACCEL, four.accel);
        }
        if in_use.per_particle_origin() {
            set(column::ORIGIN, origin);
        }
    }

    #[inline(always)]
    fn demand(&self, four: &FourParticles, alive: Mask) -> Demand {
        let differs = |[a, b]: [Portable; 2], from: [f32; 2]| {
            (alive & (a.simd_ne(Portable::splat(from[0])) | b.simd_ne(Portable::splat(from[1])))).any()
        };
        let origin =
            if alive.any() { four.origin.map(|axis| axis.lanes()[lowest_lane(alive)]) } else { self.shared_origin() };
        Demand {
            longest_life: (four.life & alive).to_array().into_iter().fold(0.0, f32::max),
            spin: differs(four.spin, [0.0; 2]),
            accel: differs(four.accel, [0.0; 2]),
            origin,
            per_particle_origin: differs(four.origin, origin),
        }
    }

    /// The four particles from number `first` on. Lanes past the count mean nothing.
    #[inline(always)]
    pub fn export(&self, first: usize, mode: EmitterMode) -> FourParticles {
        let (in_use, zeros) = (self.columns(), [Portable::ZERO; 2]);
        let read = |columns| self.four(columns, first);
        let [life, ageing] = read([column::LIFE, column::AGEING]);
        let (lifetime, ageing) = (STEPS / ageing, ageing / STEPS);
        let age = 1.0 - life * ageing;
        let start = Color::from_columns(read(column::COLOR)).to_channels();
        let change = Color::from_columns(read(column::COLOR_CHANGE)).to_changes();
        let half_size = read(column::HALF_SIZE);
        let (position, velocity) = (read(column::POSITION), read(column::VELOCITY));
        let mut four = FourParticles {
            life,
            lifetime,
            origin: if in_use.per_particle_origin() {
                read(column::ORIGIN)
            } else {
                Portable::splat2(self.shared_origin())
            },
            color: from_fn(|channel| start[channel] + change[channel] * age),
            color_rate: change.map(|change| change * ageing),
            size: [size::half(half_size, life) * 2.0, half_size[1] * -2.0],
            spin: if in_use.spin() { read(column::SPIN) } else { zeros },
            position,
            velocity,
            accel: if in_use.accel() { read(column::ACCEL) } else { zeros },
            orbit: [position[0], velocity[0], position[1], velocity[1]],
        };
        four.clear_unused(mode);
        four
    }
}

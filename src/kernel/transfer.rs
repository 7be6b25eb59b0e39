//! Import and export: between the columns and present values with their rates.

use std::array::from_fn;
use std::ops::Range;

use super::color::{Color, FULL, STEPS};
use super::features::Newcomers;
use super::group::{Group, Mask, lowest_lane};
use super::store::column;
use super::{Particles, Rules, SHORTEST_TIME};
use crate::EmitterMode;
use crate::lanes::{Lanes, Portable};

impl Particles {
    /// Overwrites the `lanes` of a group of `particles`, and appends those past the count, whose lanes must be given.
    #[inline(always)]
    pub fn import(&mut self, particles: Range<usize>, mut group: Group, lanes: Mask, rules: &Rules) {
        let mode = rules.config.emitter_mode;
        group.clear_unused(mode);
        self.horizons.admit(self.newcomers(&group, lanes & group.alive()), &mut self.store, self.count);
        if particles.end > self.count {
            let added = self.count..particles.end;
            self.count = particles.end;
            self.initialize_extras(rules, column::BASE, added);
        }

        let Group { life, size: [size, size_rate], orbit: [angle, angle_rate, radius, radius_rate], .. } = group;
        let color_after = |seconds| from_fn(|channel| group.color[channel] + group.color_rate[channel] * seconds);
        // Columns hold the colour at birth. If this one cannot have come from any, the particle starts afresh.
        let lived = (group.lifetime - life).fast_max(Portable::ZERO);
        let is_possible = |channel: Portable| (channel - 0.5).abs().simd_lt(Portable::splat(0.5 + 1.0 / FULL as f32));
        let lived = color_after(-lived).into_iter().fold(lived, |lived, channel| lived & is_possible(channel));
        let (start, end) = (Color::from_channels(color_after(-lived)), Color::from_channels(color_after(life)));
        let (position, velocity) = match mode {
            EmitterMode::Gravity => (group.position, group.velocity),
            EmitterMode::Radius => ([angle, radius], [angle_rate, radius_rate]),
        };
        let origin = from_fn(|axis| group.alive().select(group.origin[axis], self.horizons.origin[axis].into()));
        let cradle = self.store.group_mut(particles.start);
        let set = std::convert::identity(
            #[inline(always)]
            |columns: [usize; 2], new: [Portable; 2]| {
                let old = cradle.get(columns);
                cradle.set(columns, from_fn(|index| lanes.select(new[index], old[index])));
            },
        );
        set([column::LIFE, column::AGEING], [life, STEPS / (life + lived).fast_max(SHORTEST_TIME.into())]);
        set(column::POSITION, position);
        set(column::VELOCITY, velocity);
        set(column::COLOR, start.to_columns());
        set(column::COLOR_CHANGE, start.change_to(end).to_columns());
        // Adding zero turns -0 into 0.
        set(column::HALF_SIZE, [(size + size_rate * life) * 0.5 + 0.0, size_rate * -0.5]);
        set(column::SPIN, group.spin);
        set(column::ACCEL, group.accel);
        set(column::ORIGIN, origin);
    }

    #[inline(always)]
    fn newcomers(&self, group: &Group, alive: Mask) -> Newcomers {
        let differs = |[a, b]: [Portable; 2], from: [f32; 2]| {
            (alive & (a.simd_ne(Portable::splat(from[0])) | b.simd_ne(Portable::splat(from[1])))).any()
        };
        let origin =
            if alive.any() { group.origin.map(|axis| axis.lanes()[lowest_lane(alive)]) } else { self.horizons.origin };
        Newcomers {
            longest_life: (group.life & alive).to_array().into_iter().fold(0.0, f32::max),
            spin: differs(group.spin, [0.0; 2]),
            accel: differs(group.accel, [0.0; 2]),
            origin,
            trail: differs(group.origin, origin),
        }
    }

    /// The group that starts at particle number `first`. Its lanes past the count mean nothing.
    #[inline(always)]
    pub fn export(&self, first: usize, mode: EmitterMode) -> Group {
        let (features, zeros) = (self.horizons.features(&self.store), [Portable::ZERO; 2]);
        let read = |columns| self.store.group(columns, first);
        let [life, ageing] = read([column::LIFE, column::AGEING]);
        let ageing = ageing / STEPS;
        let age = 1.0 - life * ageing;
        let start = Color::from_columns(read(column::COLOR)).to_channels();
        let change = Color::from_columns(read(column::COLOR_CHANGE)).to_changes();
        let [last_size, shrinking] = read(column::HALF_SIZE).map(|half| half + half);
        let (position, velocity) = (read(column::POSITION), read(column::VELOCITY));
        let mut group = Group {
            life,
            lifetime: 1.0 / ageing,
            origin: if features.trail { read(column::ORIGIN) } else { Portable::splat2(self.horizons.origin) },
            color: from_fn(|channel| start[channel] + change[channel] * age),
            color_rate: change.map(|change| change * ageing),
            size: [(last_size + shrinking * life).fast_max(Portable::ZERO), -shrinking],
            spin: if features.spin { read(column::SPIN) } else { zeros },
            position,
            velocity,
            accel: if features.accel { read(column::ACCEL) } else { zeros },
            orbit: [position[0], velocity[0], position[1], velocity[1]],
        };
        group.clear_unused(mode);
        group
    }
}

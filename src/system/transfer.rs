//! Reading and overwriting a system's particles.

use std::ops::Range;

use super::System;
use crate::error::check_range;
use crate::kernel::{Group, Mask};
use crate::lanes::DefaultFloatMode;
use crate::{Particle, Result};

impl System {
    /// The live particles, in drawing order.
    pub fn export(&self) -> impl ExactSizeIterator<Item = Particle> + '_ {
        self.export_from(0)
    }

    /// The live particles from number `first` on.
    pub fn export_from(&self, first: usize) -> impl ExactSizeIterator<Item = Particle> + '_ {
        let (mut group, mut held) = ([Particle::default(); Group::LANES], first..first);
        (first..self.count()).map(move |index| {
            if !held.contains(&index) {
                let _float_mode = DefaultFloatMode::enter();
                self.export_group(index).copy_to(&mut group);
                held = index..index + Group::LANES;
            }
            group[index - held.start]
        })
    }

    /// Overwrites the particles from number `first` on, adding any that go past the count. Pass the count to append.
    pub fn import(&mut self, first: usize, particles: &[Particle]) -> Result<()> {
        let _float_mode = DefaultFloatMode::enter();
        check_range("first", first as f64, 0.0, self.count() as f64)?;
        check_range("the number of particles", particles.len() as f64, 0.0, (self.capacity() - first) as f64)?;
        let (mode, parts) = (self.config().emitter_mode, particles.chunks(Group::LANES));
        for part in parts.clone() {
            Group::of(part).find_fault(Group::first_lanes(part.len()), mode).map_err(|(_, error)| error)?;
        }
        for (range, part) in Group::ranges(first..first + particles.len()).zip(parts) {
            self.import_group(range, Group::of(part), Group::first_lanes(part.len()));
        }
        Ok(())
    }

    /// The group that starts at live particle number `first`.
    #[inline(always)]
    pub(crate) fn export_group(&self, first: usize) -> Group {
        self.particles.export(first, self.config().emitter_mode)
    }

    /// Takes `lanes` that have no fault, into `particles` that fit and leave no gap.
    #[inline(always)]
    pub(crate) fn import_group(&mut self, particles: Range<usize>, group: Group, lanes: Mask) {
        self.particles.import(particles, group, lanes, &self.rules);
    }
}

//! Reading and overwriting a system's particles.

use std::ops::Range;

use super::system::System;
use crate::error::{Result, check_range};
use crate::particles::{FourParticles, Mask, Particle};
use crate::simd::DefaultFloatMode;

impl System {
    /// The live particles, in drawing order.
    pub fn export(&self) -> impl ExactSizeIterator<Item = Particle> + '_ {
        self.export_from(0)
    }

    /// The live particles from number `first` on.
    pub fn export_from(&self, first: usize) -> impl ExactSizeIterator<Item = Particle> + '_ {
        let (mut four, mut held) = ([Particle::default(); FourParticles::LANES], first..first);
        (first..self.count()).map(move |index| {
            if !held.contains(&index) {
                let _float_mode = DefaultFloatMode::enter();
                self.export_group(index).copy_to(&mut four);
                held = index..index + FourParticles::LANES;
            }
            four[index - held.start]
        })
    }

    /// Overwrites the particles from number `first` on, adding any that go past the count. Pass the count to append.
    pub fn import(&mut self, first: usize, particles: &[Particle]) -> Result<()> {
        let _float_mode = DefaultFloatMode::enter();
        check_range("first", first as f64, 0.0, self.count() as f64)?;
        check_range("the number of particles", particles.len() as f64, 0.0, (self.capacity() - first) as f64)?;
        let (mode, parts) = (self.config().emitter_mode, particles.chunks(FourParticles::LANES));
        for part in parts.clone() {
            FourParticles::of(part)
                .find_fault(FourParticles::first_lanes(part.len()), mode)
                .map_err(|(_, error)| error)?;
        }
        for (range, part) in FourParticles::ranges(first..first + particles.len()).zip(parts) {
            self.import_group(range, FourParticles::of(part), FourParticles::first_lanes(part.len()));
        }
        Ok(())
    }

    /// Removes the particles from number `count` on.
    pub fn truncate(&mut self, count: usize) {
        self.truncate_slots(count);
    }

    /// The same, in the order of the slots whatever the drawing order.
    #[inline]
    pub(crate) fn truncate_slots(&mut self, count: usize) {
        self.state.particles.truncate(count);
    }

    /// The four particles from slot `first` on. No update may be half done.
    #[inline(always)]
    pub(crate) fn export_group(&self, first: usize) -> FourParticles {
        self.state.particles.export(first, self.config().emitter_mode)
    }

    /// Takes `lanes` that have no fault, into `slots` that fit and leave no gap.
    #[inline(always)]
    pub(crate) fn import_group(&mut self, slots: Range<usize>, four: FourParticles, lanes: Mask) {
        self.finish_update();
        let count = self.count();
        self.state.particles.import(slots, four, lanes, self.state.rules.config.emitter_mode);
        if self.extension.is_some() {
            self.adopt(0, count);
        }
    }
}

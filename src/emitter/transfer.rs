//! Reading and overwriting a system's particles.

use std::ops::Range;

use super::system::System;
use crate::config::DrawOrder;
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
        let (mut four, mut held) = ([Particle::default(); FourParticles::LANES], None);
        let (count, is_reversed) = (self.count(), self.is_reversed());
        (first..count).map(move |number| {
            let slot = if is_reversed { count - 1 - number } else { number };
            let lane = slot % FourParticles::LANES;
            if held.replace(slot - lane) != Some(slot - lane) {
                let _float_mode = DefaultFloatMode::enter();
                self.export_group(slot - lane).copy_to(&mut four);
            }
            four[lane]
        })
    }

    /// Overwrites the particles from number `first` on, in drawing order, adding any that go past the count. Pass the
    /// count to append.
    pub fn import(&mut self, first: usize, particles: &[Particle]) -> Result<()> {
        let _float_mode = DefaultFloatMode::enter();
        check_range("first", first as f64, 0.0, self.count() as f64)?;
        check_range("the number of particles", particles.len() as f64, 0.0, (self.slots() - first) as f64)?;
        let (mode, parts) = (self.config().emitter_mode, particles.chunks(FourParticles::LANES));
        for part in parts.clone() {
            FourParticles::of(part)
                .find_fault(FourParticles::first_lanes(part.len()), mode)
                .map_err(|(_, error)| error)?;
        }
        if !self.is_reversed() {
            self.import_parts(first, parts.map(|part| (FourParticles::of(part), part.len())));
            return Ok(());
        }
        let count = self.count();
        let (overwriting, added) = particles.split_at(particles.len().min(count - first));
        self.import_parts(count - first - overwriting.len(), backwards(overwriting));
        if !added.is_empty() {
            // They are drawn last, so they belong in the first slots.
            self.import_parts(count, backwards(added));
            self.state.particles.rotate(count);
        }
        Ok(())
    }

    fn import_parts(&mut self, mut slot: usize, parts: impl Iterator<Item = (FourParticles, usize)>) {
        for (four, length) in parts {
            self.import_group(slot..slot + length, four, FourParticles::first_lanes(length));
            slot += length;
        }
    }

    /// Whether the last slot is drawn first.
    fn is_reversed(&self) -> bool {
        self.extras_ref().is_some_and(|extras| extras.draw_order == DrawOrder::NewestFirst)
    }

    /// Removes the particles from number `count` on, in drawing order.
    pub fn truncate(&mut self, count: usize) {
        if self.is_reversed() && count < self.count() {
            self.state.particles.rotate(self.count() - count);
        }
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
        if self.extension().is_some() {
            self.adopt(0, count);
        }
    }
}

/// From the last particle to the first: each four, and how many of them there are.
fn backwards(particles: &[Particle]) -> impl Iterator<Item = (FourParticles, usize)> {
    particles.rchunks(FourParticles::LANES).map(|part| {
        let four: [_; FourParticles::LANES] =
            std::array::from_fn(|lane| part.iter().nth_back(lane).copied().unwrap_or_default());
        (FourParticles::of(&four), part.len())
    })
}

//! Four particles side by side, which is how they are imported and exported.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_mut, cast_ref};

use super::particle::Particle;
use crate::config::{EmitterMode, MAX_SECONDS};
use crate::error::Error;
use crate::simd::{Lanes, Portable};

const FIELDS: usize = size_of::<Particle>() / size_of::<f32>();

/// The four, one after another.
type Rows = [[f32; FIELDS]; FourParticles::LANES];
/// Where the 4 × 4 blocks start that rows are transposed in. The last two overlap.
const BLOCKS: [usize; 7] = [0, 4, 8, 12, 16, 20, FIELDS - 4];

/// The fields of a [`Particle`], in its order, with a particle in each lane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FourParticles {
    pub life: Portable,
    pub lifetime: Portable,
    pub origin: [Portable; 2],
    pub color: [Portable; 4],
    pub color_rate: [Portable; 4],
    /// Each of these two is a value and its rate.
    pub size: [Portable; 2],
    pub spin: [Portable; 2],
    pub position: [Portable; 2],
    pub velocity: [Portable; 2],
    /// Radial and tangential.
    pub accel: [Portable; 2],
    /// The angle and its rate, and the radius and its rate.
    pub orbit: [Portable; 4],
}

/// All bits set in the lanes that are meant, and none in the others.
pub(crate) type Mask = Portable;

impl FourParticles {
    pub const LANES: usize = Portable::WIDTH;

    /// Splits `particles` into fours.
    #[cfg(feature = "cocos2dx")]
    #[inline(always)]
    pub fn ranges(particles: std::ops::Range<usize>) -> impl Iterator<Item = std::ops::Range<usize>> {
        let end = particles.end;
        particles.step_by(Self::LANES).map(move |first| first..end.min(first + Self::LANES))
    }

    #[inline(always)]
    pub fn first_lanes(count: usize) -> Mask {
        Portable::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(Portable::splat(count as f32))
    }

    /// Lanes past the last particle are dead.
    #[inline(always)]
    pub fn of(particles: &[Particle]) -> Self {
        let padded: [Particle; Self::LANES];
        let particles = match particles.first_chunk() {
            Some(whole) => whole,
            None => {
                padded = from_fn(|lane| particles.get(lane).copied().unwrap_or_default());
                &padded
            }
        };
        let (rows, mut four): (&Rows, _) = (cast_ref(particles), Self::zeroed());
        for first in BLOCKS {
            let block = from_fn(|lane| Portable::from_array(from_fn(|field| rows[lane][first + field])));
            four.fields_mut()[first..][..4].copy_from_slice(&Portable::transpose(block));
        }
        four
    }

    #[inline(always)]
    pub fn copy_to(&self, particles: &mut [Particle; Self::LANES]) {
        let rows: &mut Rows = cast_mut(particles);
        for first in BLOCKS {
            let block = Portable::transpose(from_fn(|field| self.fields()[first + field]));
            rows.iter_mut().zip(block).for_each(|(row, part)| row[first..][..4].copy_from_slice(part.lanes()));
        }
    }

    #[inline(always)]
    fn fields(&self) -> &[Portable; FIELDS] {
        cast_ref(self)
    }

    #[inline(always)]
    fn fields_mut(&mut self) -> &mut [Portable; FIELDS] {
        cast_mut(self)
    }

    #[inline(always)]
    pub fn alive(&self) -> Mask {
        self.life.simd_gt(Portable::ZERO)
    }

    /// Zeroes all of each dead particle, and the fields of the mode that is not in use.
    #[inline(always)]
    pub fn clear_unused(&mut self, mode: EmitterMode) {
        let alive = self.alive();
        self.fields_mut().iter_mut().for_each(|field| *field &= alive);
        match mode {
            EmitterMode::Gravity => self.orbit = Zeroable::zeroed(),
            EmitterMode::Radius => [self.position, self.velocity, self.accel] = Zeroable::zeroed(),
        }
    }

    #[cfg(feature = "cocos2dx")]
    #[inline(always)]
    pub fn differs_from(&self, other: &Self) -> Mask {
        self.fields().iter().zip(other.fields()).fold(Mask::ZERO, |differs, (a, &b)| differs | a.simd_ne(b))
    }

    /// Finds a lane with an unusable value. The bounds admit whatever valid settings lead to in practice, and still
    /// rule out overflow.
    #[inline(always)]
    pub fn find_fault(&self, lanes: Mask, mode: EmitterMode) -> Result<(), Fault> {
        let (longest, alive) = (2.0 * MAX_SECONDS, lanes & self.alive());
        let too_long = lanes & !self.life.simd_le(Portable::splat(longest as f32));
        if too_long.any() {
            let lane = lowest_lane(too_long);
            let value = self.life.lanes()[lane].into();
            return Err((lane, Error::OutOfRange { field: "life", value, min: f64::NEG_INFINITY, max: longest }));
        }
        let within = |field, values: &[Portable], bound| check(field, values, Portable::ONE, bound, alive);
        within("lifetime", &[self.lifetime], 3.0 * MAX_SECONDS)?;
        within("origin", &self.origin, 1e9)?;
        within("color", &self.color, 1e9)?;
        within("color_rate", &self.color_rate, 1e18)?;
        within("size", &self.size[..1], 1e12)?;
        check("size_rate", &self.size[1..], self.life, 1e12, alive)?;
        within("spin", &self.spin[..1], 1e8)?;
        check("spin_rate", &self.spin[1..], self.life, 1e8, alive)?;
        match mode {
            EmitterMode::Gravity => {
                within("position", &self.position, 1e28)?;
                within("velocity", &self.velocity, 1e18)?;
                within("radial_accel", &self.accel[..1], 1e8)?;
                within("tangential_accel", &self.accel[1..], 1e8)
            }
            EmitterMode::Radius => (["angle", "angle_rate", "radius", "radius_rate"].into_iter().zip(self.orbit))
                .try_for_each(|(field, value)| within(field, &[value], 1e18)),
        }
    }
}

/// A lane, and what is wrong with it.
type Fault = (usize, Error);

/// Checks that each of `values`, times `scale`, is within `bound` of zero.
#[inline(always)]
fn check(field: &'static str, values: &[Portable], scale: Portable, bound: f64, lanes: Mask) -> Result<(), Fault> {
    for &value in values {
        let faulty = lanes & !(value * scale).abs().simd_le(Portable::splat(bound as f32));
        if faulty.any() {
            return Err(fault(field, value, scale, bound, lowest_lane(faulty)));
        }
    }
    Ok(())
}

#[cold]
fn fault(field: &'static str, value: Portable, scale: Portable, bound: f64, lane: usize) -> Fault {
    let max = bound / f64::from(scale.lanes()[lane]);
    (lane, Error::OutOfRange { field, value: value.lanes()[lane].into(), min: -max, max })
}

#[inline(always)]
pub(super) fn lowest_lane(lanes: Mask) -> usize {
    lanes.to_bitmask().trailing_zeros() as usize
}

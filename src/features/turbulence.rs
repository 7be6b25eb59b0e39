//! Curl noise: a push at right angles to the slope of gradient noise, which therefore neither gathers nor scatters.

use super::feature::Feature;
use crate::config::{self, EmitterMode, Extras, FeatureSettings};
use crate::particles::column;
use crate::sim::{ByMember, Hooks, Step, Tile};
use crate::simd::geometry::{self, Matrix, dot, plus};
use crate::simd::{Bits, Lanes, math};

/// The cosine and sine of each octave's grid, so that neither the grids nor their drifts line up.
const TURNS: [[f32; 2]; 3] = [[1.0, 0.0], [-0.6, 0.8], [0.28, -0.96]];
/// What a step along each axis of the grid adds to a corner's number.
const STRIDES: [u32; 2] = [0x8da6_b343, 0xd816_3841];

#[derive(Clone, Default)]
pub(crate) struct Turbulence(config::Turbulence);

impl Feature for Turbulence {
    fn is_active(&self) -> bool {
        self.0.strength != 0.0
    }

    fn configure(&mut self, _: &Extras, settings: &FeatureSettings) {
        self.0 = settings.turbulence;
    }
}

impl Hooks for Turbulence {
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        let (config, velocities) = (&tile.rules.config, tile.span.pair(column::VELOCITY));
        if config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        for (octave, [cosine, sine]) in TURNS.into_iter().enumerate().take(self.0.octaves as usize) {
            let fineness = (1 << octave) as f32;
            let (scale, strength) = (fineness / self.0.size, self.0.strength * config.forwards() / fineness);
            let to_grid = [cosine * scale, sine * scale, -sine * scale, cosine * scale];
            // From a slope on the grid, back to the particles' axes and a quarter turn on.
            let to_push = Matrix::<L>::splat([-sine, -cosine, cosine, -sine].map(|entry| entry * strength));
            let has_own_shifts = tile.own_axes.is_none() && tile.columns.per_particle_origin();
            let shift = if tile.own_axes.is_none() { tile.shared_shift() } else { [0.0; 2] };
            let start = |head_start, shift| self.start(step.history.time + head_start, shift, to_grid, octave as u32);
            let mut starts = ByMember::new(step.surroundings.members, step.first, start(0.0, shift), |member| {
                start(member.head_start, member.shift)
            });
            for vector in 0..tile.vectors() {
                tile.upcoming.while_looping::<L>(vector);
                let mut position = tile.span.pair(column::POSITION).get(vector);
                if has_own_shifts {
                    position = plus(position, tile.shift(vector));
                }
                let [first_corner, x, y] = starts.next::<L>();
                let [x, y] = plus(Matrix::splat(to_grid).apply(position), [x, y]);
                let [x, y] = to_push.apply(slope([x.clamp(-1e6, 1e6), y.clamp(-1e6, 1e6)], first_corner.to_bits()));
                let seconds = step.seconds.of::<L>(vector);
                velocities.set(vector, plus(velocities.get(vector), [x * seconds, y * seconds]));
            }
        }
    }
}

impl Turbulence {
    /// Where on an octave's grid a position of 0 is, for particles with this `shift`. First come the whole cells that the
    /// grid has drifted, as the bits of a corner's number, so that no precision is lost however long it runs.
    #[inline(always)]
    fn start(&self, time: f64, shift: [f32; 2], to_grid: [f32; 4], octave: u32) -> [f32; 3] {
        let scale = (1 << octave) as f32 / self.0.size;
        let (mut corner, mut rest) = (octave.wrapping_mul(0x9e37_79b9), [0.0; 2]);
        for axis in 0..2 {
            // The start is off the grid's corners, where every particle of a point emitter would begin.
            let cells = 0.375 - f64::from(self.0.drift[axis] * scale) * time;
            corner = corner.wrapping_add((cells as i64 as u32).wrapping_mul(STRIDES[axis]));
            rest[axis] = ((cells - cells as i64 as f64) as f32).clamp(-1.0, 1.0);
        }
        let [x, y] = geometry::apply(to_grid, shift);
        [f32::from_bits(corner), rest[0] + x, rest[1] + y]
    }
}

/// The slope of noise that is 0, with a random gradient, at each corner of a grid.
#[inline(always)]
fn slope<L: Lanes>(point: [L; 2], first_corner: L::Bits) -> [L; 2] {
    let ([across, up], one) = ([L::Bits::splat(STRIDES[0]), L::Bits::splat(STRIDES[1])], L::splat(1.0));
    let cell = [point[0] - L::splat(0.5), point[1] - L::splat(0.5)];
    let corner = math::round_to_bits(cell[0]) * across + math::round_to_bits(cell[1]) * up + first_corner;
    let [x, y] = [point[0] - math::round(cell[0]), point[1] - math::round(cell[1])];
    let [a, b, c, d]: [[L; 2]; 4] =
        [gradient(corner), gradient(corner + across), gradient(corner + up), gradient(corner + across + up)];
    let heights = [dot(a, [x, y]), dot(b, [x - one, y]), dot(c, [x, y - one]), dot(d, [x - one, y - one])];
    let ([u, du], [v, dv]) = (ease(x), ease(y));
    let twist = heights[0] - heights[1] - heights[2] + heights[3];
    [
        mix(mix(a[0], b[0], u), mix(c[0], d[0], u), v) + du * (heights[1] - heights[0] + twist * v),
        mix(mix(a[1], b[1], u), mix(c[1], d[1], u), v) + dv * (heights[2] - heights[0] + twist * u),
    ]
}

/// Each part is 0.5 to 1 with either sign, so that it leans towards the diagonals as Perlin's do.
#[inline(always)]
fn gradient<L: Lanes>(corner: L::Bits) -> [L; 2] {
    let hash = (corner ^ (corner >> 15)) * L::Bits::splat(0x2c1b_3c6d);
    let (sign_and_fraction, half) = (L::Bits::splat(0x807f_ffff), L::splat(0.5).to_bits());
    [L::from_bits((hash & sign_and_fraction) | half), L::from_bits(((hash << 7) & sign_and_fraction) | half)]
}

/// A smooth step from 0 to 1, and its slope.
#[inline(always)]
fn ease<L: Lanes>(t: L) -> [L; 2] {
    let square = t * t;
    [square * (L::splat(3.0) - t - t), (t - square) * L::splat(6.0)]
}

#[inline(always)]
fn mix<L: Lanes>(from: L, to: L, share: L) -> L {
    from + (to - from) * share
}

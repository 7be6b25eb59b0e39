//! What changes a particle's colour and size as it is drawn: the gradient, the size curve, fading and scaling in, and
//! the whole effect's tint and opacity.

use super::curve::Curve;
use super::feature::Feature;
use super::profile::Profile;
use crate::config::{Extras, FeatureSettings};
use crate::particles::color::Color;
use crate::sim::{Hooks, Needs, Rules, Shade, Tile};
use crate::simd::{Bits, Lanes, Portable};

#[derive(Clone, Default)]
pub(crate) struct OverLife {
    is_on: bool,
    /// One over the seconds of fading in and of scaling in, or 0 for none.
    rise_rates: [f32; 2],
    /// With the tint and opacity folded in.
    profile: Profile,
}

impl OverLife {
    /// One particle's colour bytes after the gradient.
    pub fn graded(&self, color: u32, age: f32) -> [u8; 4] {
        let color = Color::<Portable>::from_bytes(Bits::splat(color));
        color.dimmed(self.profile.dimming(Portable::splat(age))).to_bytes().to_array()[0].to_le_bytes()
    }
}

impl Feature for OverLife {
    fn is_active(&self) -> bool {
        self.is_on
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        let whole = [extras.tint[0], extras.tint[1], extras.tint[2], extras.opacity];
        let size = Curve::of_factors(extras.size_stops().iter().map(|stop| (stop.at, stop.scale)));
        let rises = [extras.fade_in, extras.scale_in];
        *self = Self {
            is_on: extras.color_stop_count + extras.size_stop_count > 0 || whole != [1.0; 4] || rises != [0.0; 2],
            rise_rates: rises.map(|seconds| if seconds > 0.0 { 1.0 / seconds.max(1e-9) } else { 0.0 }),
            profile: Profile::new(extras.color_stops(), whole, size),
        };
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.shades |= self.is_on;
    }
}

impl Hooks for OverLife {
    #[inline(always)]
    fn shade<L: Lanes>(&self, tile: Tile<L>, vector: usize, shade: &mut Shade<L>) {
        let rises = [risen(tile, vector, self.rise_rates[0]), risen(tile, vector, self.rise_rates[1])];
        self.profile.apply(tile.age(vector), rises, tile.rules, shade);
    }
}

#[inline(always)]
fn risen<L: Lanes>(tile: Tile<L>, vector: usize, rate: f32) -> Option<L> {
    if rate > 0.0 { Some((tile.seconds_lived(vector) * L::splat(rate)).clamp(0.0, 1.0)) } else { None }
}

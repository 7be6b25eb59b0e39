//! What changes a particle's colour and size as it is drawn: the gradient, the size curve, fading and scaling in, and
//! the whole effect's tint and opacity.

use super::curve::Curve;
use super::feature::Feature;
use crate::config::{Extras, Fade};
use crate::particles::color::{self, Dimming};
use crate::sim::{Hooks, Needs, Rules, Shade, Tile};
use crate::simd::Lanes;

#[derive(Clone, Default)]
pub(crate) struct OverLife {
    is_on: bool,
    /// One over the seconds of fading in and of scaling in, or 0 for none.
    rise_rates: [f32; 2],
    /// What each channel loses, with the tint and opacity folded in.
    color: Curve<[i16; 4]>,
    size: Curve<f32>,
}

impl Feature for OverLife {
    fn configure(&mut self, extras: &Extras) {
        let whole = [extras.tint[0], extras.tint[1], extras.tint[2], extras.opacity];
        let losses = |color: [f32; 4]| std::array::from_fn(|channel| color::loss_of(color[channel] * whole[channel]));
        let color_stops = extras.color_stops().iter().map(|stop| (stop.at, losses(stop.color)));
        let rise = |to: [i16; 4], from: [i16; 4]| std::array::from_fn(|channel| 2 * (to[channel] - from[channel]));
        let rises = [extras.fade_in, extras.scale_in];
        *self = Self {
            is_on: extras.color_stop_count + extras.size_stop_count > 0 || whole != [1.0; 4] || rises != [0.0; 2],
            rise_rates: rises.map(|seconds| if seconds > 0.0 { 1.0 / seconds.max(1e-9) } else { 0.0 }),
            color: Curve::new(color_stops, losses([1.0; 4]), rise),
            size: Curve::new(extras.size_stops().iter().map(|stop| (stop.at, stop.scale)), 1.0, |to, from| to - from),
        };
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.shades |= self.is_on;
    }
}

impl Hooks for OverLife {
    #[inline(always)]
    fn shade<L: Lanes>(&self, tile: Tile<L>, vector: usize, shade: &mut Shade<L>) {
        if !self.is_on {
            return;
        }
        let (age, [fade_rate, scale_rate]) = (tile.age(vector), self.rise_rates);
        let (mut dimming, mut scale) = (Dimming::<L>::splat(self.color.first), L::splat(self.size.first));
        for ramp in self.color.ramps() {
            dimming = dimming.changed(ramp.rise, ramp.climbed(age));
        }
        for ramp in self.size.ramps() {
            scale = scale + ramp.climbed(age) * L::splat(ramp.rise);
        }
        shade.color = shade.color.dimmed(dimming);
        let mut opacity = dimming.alpha_factor();
        if fade_rate > 0.0 {
            let risen = risen(tile, vector, fade_rate);
            (shade.color, opacity) = (shade.color.dimmed(Dimming::of_alpha(risen)), opacity * risen);
        }
        match tile.rules.fade {
            // Premultiplying would do it a second time.
            Fade::Color if !tile.rules.config.opacity_modify_rgb => {
                shade.color = shade.color.dimmed(Dimming::of_rgb(opacity))
            }
            Fade::Size => scale = scale * opacity.sqrt(),
            Fade::Alpha | Fade::Color => {}
        }
        if scale_rate > 0.0 {
            scale = scale * risen(tile, vector, scale_rate);
        }
        shade.half_size = shade.half_size * scale.abs();
    }
}

#[inline(always)]
fn risen<L: Lanes>(tile: Tile<L>, vector: usize, rate: f32) -> L {
    (tile.seconds_lived(vector) * L::splat(rate)).clamp(0.0, 1.0)
}

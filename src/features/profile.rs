//! A gradient and a size curve, which multiply a particle's colour and size over its life or along its ribbon.

use super::curve::Curve;
use crate::config::{ColorStop, Fade};
use crate::particles::color::{self, Dimming};
use crate::sim::{Rules, Shade};
use crate::simd::Lanes;

#[derive(Clone, Default)]
pub(super) struct Profile {
    /// What each channel loses.
    color: Curve<[i16; 4]>,
    size: Curve<f32>,
}

impl Profile {
    /// `whole` multiplies every colour.
    pub fn new(color_stops: &[ColorStop], whole: [f32; 4], size: Curve<f32>) -> Self {
        let losses = |color: [f32; 4]| [0, 2, 1, 3].map(|channel| color::loss_of(color[channel] * whole[channel]));
        let rise = |to: [i16; 4], from: [i16; 4]| std::array::from_fn(|channel| 2 * (to[channel] - from[channel]));
        let stops = color_stops.iter().map(|stop| (stop.at, losses(stop.color)));
        Self { color: Curve::new(stops, losses([1.0; 4]), rise), size }
    }

    #[inline(always)]
    pub fn dimming<L: Lanes>(&self, at: L) -> Dimming<L> {
        let mut dimming = Dimming::<L>::splat(self.color.first);
        for ramp in self.color.ramps() {
            dimming = dimming.changed(ramp.rise, ramp.climbed(at));
        }
        dimming
    }

    /// `rises` are further factors of the alpha and of the size.
    #[inline(always)]
    pub fn apply<L: Lanes>(&self, at: L, rises: [Option<L>; 2], rules: &Rules, shade: &mut Shade<L>) {
        let (dimming, mut scale) = (self.dimming(at), self.size.at(at));
        shade.color = shade.color.dimmed(dimming);
        let mut opacity = dimming.alpha_factor();
        if let Some(risen) = rises[0] {
            (shade.color, opacity) = (shade.color.dimmed(Dimming::of_alpha(risen)), opacity * risen);
        }
        match rules.fade {
            // Premultiplying would do it a second time.
            Fade::Color if !rules.config.opacity_modify_rgb => {
                shade.color = shade.color.dimmed(Dimming::of_rgb(opacity))
            }
            Fade::Size => scale = scale * opacity.sqrt(),
            Fade::Alpha | Fade::Color => {}
        }
        if let Some(risen) = rises[1] {
            scale = scale * risen;
        }
        shade.half_size = shade.half_size * scale.abs();
    }
}

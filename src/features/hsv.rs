//! One random shift of hue, saturation and value, to both the start and the end colour of each birth.

use super::feature::Feature;
use crate::config::{Extras, FeatureSettings};
use crate::particles::color::Color;
use crate::particles::column;
use crate::sim::{Births, Hooks, Random};
use crate::simd::{Lanes, Register, math};

/// It takes draws 3 to 5 of the features' random stream.
const FIRST_DRAW: usize = 3;

#[derive(Clone, Default)]
pub(crate) struct HsvVariance {
    /// Hue is in sixths of a turn.
    variances: [f32; 3],
}

impl Feature for HsvVariance {
    fn is_active(&self) -> bool {
        self.variances != [0.0; 3]
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        self.variances = [extras.hue_var / 60.0, extras.saturation_var, extras.value_var];
    }
}

impl Hooks for HsvVariance {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let (mut random, [hue, saturation, value]) = (births.random::<L>(number, FIRST_DRAW), self.variances);
                let shifts = [random.vary(0.0, hue), random.vary(0.0, saturation), random.vary(0.0, value)];
                let start = Color::from_columns(slots.get(column::COLOR));
                let mut colors = [start, start.fully_changed(Color::from_columns(slots.get(column::COLOR_CHANGE)))];
                for color in &mut colors {
                    *color = Color::from_channels(shift(color.to_channels(), shifts));
                }
                slots.set(column::COLOR, colors[0].to_columns());
                slots.set(column::COLOR_CHANGE, colors[0].change_to(colors[1]).to_columns());
            },
        );
    }
}

/// Adds `hue` (in sixths of a turn), `saturation` and `value` to a colour's own. Grey counts as red with no saturation.
#[inline(always)]
fn shift<L: Lanes>([red, green, blue, alpha]: [L; 4], [hue, saturation, value]: [L; 3]) -> [L; 4] {
    let tiny = L::splat(1e-9);
    let highest = red.max(green).max(blue);
    let chroma = highest - red.min(green).min(blue);
    let sector = red.if_equal(highest, L::zero(), green.if_equal(highest, L::splat(2.0), L::splat(4.0)));
    let lean = red.if_equal(highest, green - blue, green.if_equal(highest, blue - red, red - green));
    let hue = sector + lean / chroma.max(tiny) + hue;
    let value = (highest + value).clamp(0.0, 1.0);
    let chroma = value * (chroma / highest.max(tiny) + saturation).clamp(0.0, 1.0);
    let mut color = [alpha; 4];
    for (channel, own_hue) in color.iter_mut().zip([0.0, 2.0, 4.0]) {
        // A channel is full within one sixth of its own hue, and lowest from two sixths away.
        let turns = (hue - L::splat(own_hue)) * L::splat(1.0 / 6.0);
        let sixths_away = (turns - math::round(turns)).abs() * L::splat(6.0);
        *channel = value - chroma * (sixths_away - L::splat(1.0)).clamp(0.0, 1.0);
    }
    color
}

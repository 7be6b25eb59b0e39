use crate::lanes::{Lanes, math};

/// Adds `hue` (in sixths of a turn), `saturation` and `value` to a colour's own. Grey counts as red with no saturation.
#[inline(always)]
pub(super) fn shift<L: Lanes>([red, green, blue, alpha]: [L; 4], [hue, saturation, value]: [L; 3]) -> [L; 4] {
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

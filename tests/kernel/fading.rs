//! Opacity and fades under every pair of blend factors.

use quadspark::config::blend_factor::*;
use quadspark::{Blend, ColorStop, Config, Extras, System};

use crate::support::*;

const FACTORS: [u32; 10] = [
    ZERO,
    ONE,
    SRC_COLOR,
    ONE_MINUS_SRC_COLOR,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
    DST_COLOR,
    ONE_MINUS_DST_COLOR,
];

/// How much one particle changes an opaque grey background's red, over its area.
fn ink(system: &mut System, blend: Blend) -> f32 {
    const BACKGROUND: f32 = 0.3;
    let [left, _, right, _] = update(system, 0.5)[0].vertices;
    let [red, .., alpha] = left.color.map(|byte| f32::from(byte) / 255.0);
    let factor = |factor| {
        let values = [0.0, 1.0, red, 1.0 - red, alpha, 1.0 - alpha, 1.0, 0.0, BACKGROUND, 1.0 - BACKGROUND];
        values[FACTORS.iter().position(|known| *known == factor).unwrap()]
    };
    let drawn = red * factor(blend.source) + BACKGROUND * factor(blend.destination);
    (drawn - BACKGROUND) * (right.position[0] - left.position[0]).powi(2) / 256.0
}

fn one_particle(opacity_modify_rgb: bool) -> Config {
    Config { opacity_modify_rgb, start_color: [0.8; 4], end_color: [0.8; 4], ..still(1, f32::INFINITY) }
}

/// Each way to have `share` of the particle left after half a second.
fn fades(share: f32) -> [Extras; 3] {
    let mut gradient = Extras::default();
    gradient.set_color_stops(&[ColorStop { at: 0.0, color: [1.0, 1.0, 1.0, share] }]).unwrap();
    [
        Extras { opacity: share, ..Extras::default() },
        Extras { fade_in: 0.5 / share.max(1e-6), ..Extras::default() },
        gradient,
    ]
}

fn ink_with(extras: Extras, blend: Blend, premultiplied: bool) -> f32 {
    let mut system = with(one_particle(premultiplied), extras);
    system.set_blend(blend);
    ink(&mut system, blend)
}

#[test]
fn a_faded_particle_leaves_no_mark_under_any_blend() {
    for blend in FACTORS.into_iter().flat_map(|source| FACTORS.map(|destination| Blend { source, destination })) {
        for (extras, premultiplied) in fades(0.0).into_iter().flat_map(|extras| [(extras, false), (extras, true)]) {
            assert!(ink_with(extras, blend, premultiplied).abs() < 0.004, "{blend:?}");
        }
    }
}

#[test]
fn half_the_opacity_is_half_the_mark_under_the_usual_blends() {
    let straight =
        [(ONE, ONE), (SRC_ALPHA, ONE), (SRC_ALPHA, ONE_MINUS_SRC_ALPHA), (ONE, ONE_MINUS_SRC_ALPHA), (ONE, ZERO)];
    let straight =
        straight.into_iter().chain([(ONE, ONE_MINUS_SRC_COLOR), (DST_COLOR, ZERO)]).map(|pair| (pair, false));
    for ((source, destination), premultiplied) in
        straight.chain([((ONE, ONE_MINUS_SRC_ALPHA), true), ((ONE, ONE), true)])
    {
        let blend = Blend { source, destination };
        let whole = ink_with(Extras::default(), blend, premultiplied);
        for extras in fades(0.5) {
            assert!(
                whole.abs() > 0.05 && (ink_with(extras, blend, premultiplied) - whole / 2.0).abs() < 0.008,
                "{blend:?}"
            );
        }
    }
}

#[cfg(feature = "formats")]
#[test]
fn a_system_from_an_effect_knows_its_blend() {
    let blend = Blend { source: ONE, destination: ONE };
    let mut effect = quadspark::Effect::new(one_particle(false), blend);
    effect.extras.opacity = 0.0;
    assert_eq!(ink(&mut System::from_effect(&effect).unwrap(), blend), 0.0);
}

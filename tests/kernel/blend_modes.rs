//! The nearest named blend mode.

use quadspark::BlendMode::{self, *};
use quadspark::config::blend_factor::*;
use quadspark::{Blend, NearestMode};

fn nearest(source: u32, destination: u32, modes: &[BlendMode]) -> (BlendMode, bool) {
    let NearestMode { mode, exact } = Blend { source, destination }.nearest_mode(modes.iter().copied()).unwrap();
    (mode, exact)
}

#[test]
fn only_a_modes_own_equation_is_exact() {
    let factors = || [ZERO, ONE, 2, 711].into_iter().chain(SRC_COLOR..=SRC_ALPHA_SATURATE);
    for blend in factors().flat_map(|source| factors().map(move |destination| Blend { source, destination })) {
        let expected = match (blend.source, blend.destination) {
            (ZERO, SRC_COLOR) => Some(Modulate),
            (ONE_MINUS_DST_COLOR, ONE) => Some(Screen),
            (ONE_MINUS_DST_COLOR, SRC_COLOR) => Some(Replace),
            _ => BlendMode::all().into_iter().find(|mode| mode.blend() == blend),
        };
        let (mode, exact) = nearest(blend.source, blend.destination, &BlendMode::all());
        assert_eq!(exact.then_some(mode), expected, "{blend:?}");
    }
}

#[test]
fn the_odd_pairs_of_real_files_get_the_mode_that_looks_like_them() {
    for (source, destination, expected) in [
        (SRC_ALPHA, DST_ALPHA, Add),
        (DST_ALPHA, ONE_MINUS_SRC_ALPHA, AlphaPremultiplied),
        (DST_ALPHA, DST_ALPHA, AddPremultiplied),
        (DST_COLOR, ONE, Add),
        (2, ONE, AddPremultiplied),
    ] {
        assert_eq!(nearest(source, destination, &BlendMode::usual()), (expected, false), "{source}, {destination}");
    }
}

#[test]
fn it_chooses_among_the_modes_that_a_renderer_has() {
    assert_eq!(nearest(ONE, ONE, &[Alpha, Add]), (Add, false));
    assert_eq!(nearest(ONE, ONE_MINUS_SRC_ALPHA, &[Alpha, Modulate]), (Alpha, false));
    assert_eq!(nearest(DST_COLOR, ZERO, &[Add, Multiply]), (Multiply, false));
    assert_eq!(Add.blend().nearest_mode([]), None);
}

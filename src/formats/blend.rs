//! The names that files give blend factors, and the pairs that Egret draws with.

use crate::Blend;
use crate::config::blend_factor::*;

pub(super) const ADD: Blend = Blend { source: ONE, destination: ONE };
pub(super) const ERASE: Blend = Blend { source: ZERO, destination: ONE_MINUS_SRC_ALPHA };

/// The pair that each of Egret's `blendMode` numbers draws with.
pub(super) const EGRET_MODES: [Blend; 3] = [Blend::NORMAL, ADD, ERASE];

pub(super) const EGRET_KEYS: [&str; 2] = ["blendFactorSource", "blendFactorDestination"];

const FACTOR_NAMES: [(u32, &str); 10] = [
    (ZERO, "zero"),
    (ONE, "one"),
    (SRC_COLOR, "sourceColor"),
    (ONE_MINUS_SRC_COLOR, "oneMinusSourceColor"),
    (SRC_ALPHA, "sourceAlpha"),
    (ONE_MINUS_SRC_ALPHA, "oneMinusSourceAlpha"),
    (DST_ALPHA, "destinationAlpha"),
    (ONE_MINUS_DST_ALPHA, "oneMinusDestinationAlpha"),
    (DST_COLOR, "destinationColor"),
    (ONE_MINUS_DST_COLOR, "oneMinusDestinationColor"),
];

pub(super) fn factor_name(factor: u32) -> Option<&'static str> {
    FACTOR_NAMES.iter().find(|(number, _)| *number == factor).map(|(_, name)| *name)
}

/// The factor that a name stands for, in Stage3D's spelling or OpenGL's: `oneMinusSourceAlpha`,
/// `ONE_MINUS_SOURCE_ALPHA` or `GL_ONE_MINUS_SRC_ALPHA`.
pub(super) fn factor_named(name: &str) -> Option<u32> {
    let name = name.trim().to_ascii_lowercase().replace(['_', ' ', '-'], "");
    let name = name.trim_start_matches("gl").replace("src", "source").replace("dst", "destination");
    let mut names = FACTOR_NAMES.into_iter().chain([(SRC_ALPHA_SATURATE, "sourceAlphaSaturate")]);
    names.find(|(_, known)| known.eq_ignore_ascii_case(&name)).map(|(factor, _)| factor)
}

/// A warning for each factor that OpenGL ES would refuse.
pub(super) fn warnings(blend: Blend) -> impl Iterator<Item = String> {
    [("blendFuncSource", blend.source, true), ("blendFuncDestination", blend.destination, false)]
        .into_iter()
        .filter(|&(_, factor, is_source)| factor_name(factor).is_none() && !(is_source && factor == SRC_ALPHA_SATURATE))
        .map(|(key, factor, _)| format!("{key} is {factor}, which is not a valid OpenGL blend factor"))
}

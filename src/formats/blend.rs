//! OpenGL's blend factors and the names that Egret gives them.

use crate::Blend;

pub(super) const ONE: u32 = 1;
const SOURCE_ALPHA_SATURATE: u32 = 776;

pub(super) const NORMAL: Blend = Blend { source: ONE, destination: 771 };
pub(super) const ADD: Blend = Blend { source: ONE, destination: ONE };
pub(super) const ERASE: Blend = Blend { source: 0, destination: 771 };

/// The pair that each of Egret's `blendMode` numbers draws with.
pub(super) const EGRET_MODES: [Blend; 3] = [NORMAL, ADD, ERASE];

pub(super) const EGRET_KEYS: [&str; 2] = ["blendFactorSource", "blendFactorDestination"];

pub(super) const FACTOR_NAMES: [(u32, &str); 10] = [
    (0, "zero"),
    (1, "one"),
    (768, "sourceColor"),
    (769, "oneMinusSourceColor"),
    (770, "sourceAlpha"),
    (771, "oneMinusSourceAlpha"),
    (772, "destinationAlpha"),
    (773, "oneMinusDestinationAlpha"),
    (774, "destinationColor"),
    (775, "oneMinusDestinationColor"),
];

pub(super) fn factor_name(factor: u32) -> Option<&'static str> {
    FACTOR_NAMES.iter().find(|(number, _)| *number == factor).map(|(_, name)| *name)
}

/// A warning for each factor that OpenGL ES would refuse.
pub(super) fn warnings(blend: Blend) -> impl Iterator<Item = String> {
    [("blendFuncSource", blend.source, true), ("blendFuncDestination", blend.destination, false)]
        .into_iter()
        .filter(|&(_, factor, is_source)| {
            factor_name(factor).is_none() && !(is_source && factor == SOURCE_ALPHA_SATURATE)
        })
        .map(|(key, factor, _)| format!("{key} is {factor}, which is not a valid OpenGL blend factor"))
}

//! Blend factors, through every reader and writer.

use image::{GrayAlphaImage, ImageFormat, LumaA};
use quadspark::formats::{Alpha, Target};
use quadspark::{Blend, Effect};
use serde_json::json;

use crate::support::*;

const FACTORS: [(&str, u32); 10] = [
    ("zero", 0),
    ("one", 1),
    ("sourceColor", 768),
    ("oneMinusSourceColor", 769),
    ("sourceAlpha", 770),
    ("oneMinusSourceAlpha", 771),
    ("destinationAlpha", 772),
    ("oneMinusDestinationAlpha", 773),
    ("destinationColor", 774),
    ("oneMinusDestinationColor", 775),
];

fn blended(source: u32, destination: u32) -> Effect {
    let [source, destination] = [source, destination].map(|factor| format!("<integer>{factor}</integer>"));
    read(plist_with(&[("blendFuncSource", &source), ("blendFuncDestination", &destination)]))
}

fn state(blend: Blend, multiplies: bool) -> (u32, u32, bool) {
    (blend.source, blend.destination, multiplies)
}

#[test]
fn every_pair_of_names_becomes_its_numbers_and_comes_back() {
    for ((source_name, source), (name, destination)) in FACTORS.into_iter().flat_map(|a| FACTORS.map(|b| (a, b))) {
        let egret = json_with(EGRET, json!({ "blendFactorSource": source_name, "blendFactorDestination": name }));
        let (plist, _) = convert(&read(egret), Target::Plist);
        let keys = plist_keys(&plist);
        assert_eq!([&keys["blendFuncSource"], &keys["blendFuncDestination"]], [&source.into(), &destination.into()]);

        let (egret, notes) = convert(&read(plist), Target::Egret);
        let egret = json(&egret);
        assert_eq!([&egret["blendFactorSource"], &egret["blendFactorDestination"]], [source_name, name]);
        let is_egrets = [(1, 771), (1, 1), (0, 771)].contains(&(source, destination));
        assert_eq!(notes.contains("cannot blend"), !is_egrets, "{notes}");
        assert_eq!(egret["blendMode"] == 1, destination == 1);
    }
}

#[test]
fn a_blend_mode_outranks_the_names() {
    for (mode, expected) in [(0, (1, 771, true)), (1, (1, 1, true)), (2, (0, 771, false)), (7, (770, 1, false))] {
        let effect = read(json_with(EGRET, json!({ "blendMode": mode })));
        assert_eq!(state(effect.blend, effect.config.opacity_modify_rgb), expected);
        assert_eq!(effect.config.start_color, [1.0, 0.8, 0.2, 0.9]);
        assert_eq!(effect.value_warnings.len(), usize::from(mode == 7));
        assert_eq!(convert(&effect, Target::Plist).1.contains("blendFactorSource"), mode != 7);
        let rewritten = convert(&effect, Target::Egret).0;
        assert_eq!(json(&rewritten)["blendFactorSource"], "sourceAlpha");
        assert!(mode == 7 || read(rewritten).blend == effect.blend);
    }
}

#[test]
fn an_additive_egret_effect_still_fades_as_a_plist_and_is_white_again_in_egret() {
    let original = read(r#"{"maxParticles": 5, "lifespan": 500, "startAlpha": 0.8, "endAlpha": 0, "blendMode": 1}"#);
    let (plist, notes) = convert(&original, Target::Plist);
    assert_says(notes, "multiplied by their alpha");
    let folded = read(plist);
    assert_eq!((folded.config.start_color, folded.config.end_color), ([0.8; 4], [0.0; 4]));
    assert_eq!(state(folded.blend, folded.config.opacity_modify_rgb), (1, 1, false));

    let (egret, notes) = convert(&folded, Target::Egret);
    assert_eq!((read(egret).config, notes.contains("tint")), (original.config, false));
}

#[test]
fn invalid_factors_are_warnings() {
    assert_says(&blended(2, 1).warnings()[0], "blendFuncSource is 2");
    assert_says(&blended(1, 711).warnings()[0], "blendFuncDestination is 711");
    assert_says(&read(json_with(EGRET, json!({ "blendFactorSource": "add" }))).warnings()[0], "blendFactorSource");
}

#[test]
fn pixels_come_with_the_factors_and_vertex_colours_that_suit_them() {
    let cases = [
        ((1, 771), [(770, 771, false), (1, 771, true), (1, 771, true)]),
        ((770, 771), [(770, 771, false), (1, 771, true), (770, 771, false)]),
        ((770, 1), [(770, 1, false); 3]),
        ((1, 1), [(770, 1, false), (1, 1, false), (1, 1, false)]),
    ];
    for ((source, destination), expected) in cases {
        let mut effect = blended(source, destination);
        effect.supply_texture(png(1, 1)).unwrap();
        let pixels = [Alpha::Straight, Alpha::Premultiplied, Alpha::AsCocos].map(|alpha| effect.pixels(alpha).unwrap());
        assert_eq!(pixels.map(|pixels| state(pixels.blend, pixels.opacity_modify_rgb)), expected);
    }
}

#[test]
fn cocos_leaves_a_grey_png_straight() {
    let mut effect = blended(1, 771);
    effect.supply_texture(encode(GrayAlphaImage::from_pixel(1, 1, LumaA([200, 128])), ImageFormat::Png)).unwrap();
    let pixels = effect.pixels(Alpha::AsCocos).unwrap();
    assert_eq!((state(pixels.blend, pixels.opacity_modify_rgb), pixels.rgba[0]), ((770, 771, false), 200));
}

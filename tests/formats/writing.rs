//! Written plists and Egret JSON, checked with other readers than ours where that is possible.

use quadspark::config::Settings;
use quadspark::formats::{Alpha, Encoding, ImagePlace, Target};
use quadspark::{Config, Effect, Preset, Quad, System};
use serde_json::json;

use crate::support::*;

#[test]
fn every_format_becomes_the_sample_plist() {
    for sample in SAMPLES {
        let keys = plist_keys(&convert(&read(sample), Target::Plist).0);
        for (key, expected) in plist_keys(PLIST) {
            let whole = keys[&key].as_signed_integer().map(|number| plist::Value::Real(number as f64));
            assert_eq!(whole.as_ref().unwrap_or(&keys[&key]), &expected, "{key}");
        }
        assert!(!keys.contains_key("textureImageData"));
    }
}

#[test]
fn the_sample_plist_becomes_the_egret_sample() {
    let (egret, notes) = convert(&read(PLIST), Target::Egret);
    assert_eq!(json(&egret), json(&json_with(EGRET, json!({ "blendMode": 1 }))));
    ["770 / 1", "tint", "start(2500)"].into_iter().for_each(|words| assert_says(&notes, words));
}

#[test]
fn a_new_plist_has_the_keys_that_only_creator_reads() {
    let keys = plist_keys(&convert(&read(EGRET), Target::Plist).0);
    assert_eq!([&keys["emissionRate"], &keys["positionType"]], [&25.0.into(), &0.into()]);
    assert_eq!([&keys["rotationIsDir"], &keys["minRadiusVariance"]], [&false.into(), &40.0.into()]);
    let burst = read(edit(PEX, r#"Span value="1.6""#, r#"Span value="0""#));
    assert!(plist_keys(&convert(&burst, Target::Plist).0)["emissionRate"].as_real().unwrap().is_finite());
}

#[test]
fn other_keys_stay_within_a_format_and_are_listed_otherwise() {
    let effect = read(plist_with(&[("emissionRate", "<real>3.5</real>"), ("metaData", "<dict/>")]));
    let (plist, notes) = convert(&effect, Target::Plist);
    assert_eq!(plist_keys(&plist)["emissionRate"], 3.5.into());
    assert_eq!((&plist_keys(&plist)["metaData"], &*notes), (&plist::Dictionary::new().into(), ""));
    assert_says(convert(&effect, Target::Egret).1, r#"left out: "emissionRate", "metaData""#);

    let clipped = read(json_with(EGRET, json!({ "emitterRect": { "x": 1, "width": 2 } })));
    assert_eq!(json(&convert(&clipped, Target::Egret).0)["emitterRect"], json!({ "x": 1, "width": 2 }));
    assert_says(convert(&clipped, Target::Plist).1, "emitterRect");
}

#[test]
fn keys_that_would_come_back_changed_are_listed() {
    let odd = json!({ "v1.2": "x", "a": 5, "a.b": 1, "c.d": { "e": 1 }, "empty": {}, "id": 9_007_199_254_740_993_u64 });
    let (written, notes) = convert(&read(json_with(EGRET, odd)), Target::Egret);
    ["v1.2", "a.b", "c.d", "empty", "id"].into_iter().for_each(|key| assert_says(&notes, &format!("{key:?}")));
    let written = json(&written);
    assert!(written["a"] == 5 && ["v1", "c", "id"].iter().all(|key| written.get(key).is_none()));
}

#[test]
fn settings_that_a_format_lacks_are_listed() {
    let config = Config { rotation_is_dir: true, aspect_ratio: 2.0, capacity_factor: 0.5, ..Preset::Snow.config() };
    let effect = Effect::new(config, Preset::Snow.blend());
    let notes = convert(&effect, Target::Plist).1;
    ["emissionRate", "aspectRatio", "capacityFactor"].into_iter().for_each(|name| assert_says(&notes, name));
    assert_says(convert(&effect, Target::Egret).1, "rotationIsDir");
    assert_says(convert(&read(plist_with(&[("emitterType", "<real>1</real>")])), Target::Egret).1, "radius mode");
}

#[test]
fn names_stay_text() {
    let mut effect = read(PLIST);
    effect.texture_name = r#"<a> & "b" 'é' ]]>.png"#.into();
    assert_eq!(plist_keys(&convert(&effect, Target::Plist).0)["textureFileName"], effect.texture_name.as_str().into());
    assert_eq!(json(&convert(&effect, Target::Egret).0)["texture"], effect.texture_name);

    effect.texture_name = "a\u{1}b.png".into();
    let (plist, notes) = convert(&effect, Target::Plist);
    assert_eq!(read(plist).texture_name, "a_b.png");
    assert_says(notes, "a_b.png");
}

#[test]
fn a_tiff_becomes_a_png_with_the_same_pixels() {
    let effect = read(edit(&plist_embedding(&gzip(&tiff(ORANGE, 2))), "spark.png", "spark.tiff"));
    let written = read(convert(&effect, Target::Plist).0);
    let pixels = written.pixels(Alpha::Straight).unwrap();
    assert_eq!((pixels.encoding, pixels.rgba, &*written.texture_name), (Encoding::Png, ORANGE.into(), "spark.png"));
    assert!(effect.convert(Target::Egret).unwrap().to_bytes(ImagePlace::Embedded).is_err());
}

#[test]
fn another_formats_tiff_is_drawn_the_same_from_a_plist() {
    for (alpha, kind) in (1..=255).flat_map(|alpha| [(alpha, 1), (alpha, 2)]) {
        let (mut effect, full) = (read(EGRET), if kind == 1 { alpha } else { 255 });
        effect.supply_texture(tiff([full, full / 2, full / 7, alpha], kind)).unwrap();
        let written = read(convert(&effect, Target::Plist).0);
        let [before, after] = [effect, written].map(|effect| effect.pixels(Alpha::AsCocos).unwrap());
        assert_eq!((after.encoding, after.rgba), (Encoding::Png, before.rgba));
    }
}

#[test]
fn colour_that_a_png_cannot_hold_is_named() {
    for (red, is_named) in [(100, false), (115, true)] {
        let mut effect = read(EGRET);
        effect.supply_texture(tiff([red, 50, 0, 100], 1)).unwrap();
        let notes = convert(&effect, Target::Plist).1;
        assert_eq!((notes.contains("more colour than alpha"), notes.contains("up to 15 of")), (is_named, is_named));
    }
}

#[test]
fn a_plist_pads_an_image_that_egret_drew_in_its_own_shape() {
    for ([width, height], growth, painted) in [([2, 4], 2.0, [1, 0]), ([4, 2], 1.0, [0, 1])] {
        let mut effect = read(EGRET);
        effect.supply_texture(png(width, height)).unwrap();
        let (plist, notes) = convert(&effect, Target::Plist);
        assert_says(notes, "padded");
        let written = read(plist);
        let Config { start_size, start_size_var, end_size, end_size_var, .. } = written.config;
        assert_eq!([start_size, start_size_var, end_size, end_size_var], [24.0, 8.0, 10.0, 2.0].map(|s| s * growth));
        let mut expected = image::RgbaImage::new(4, 4);
        image::imageops::replace(
            &mut expected,
            &image::load_from_memory(&png(width, height)).unwrap(),
            painted[0],
            painted[1],
        );
        assert_eq!(written.pixels(Alpha::Straight).unwrap().rgba, expected.into_raw());
    }
    assert_says(convert(&read(plist_embedding(&png(2, 4))), Target::Egret).1, "keeps the shape");
}

#[test]
fn a_flip_and_a_kept_size_are_spelt_out_for_egret() {
    let corners = |mut config: Config| {
        for variance in Config::TABLE.iter().filter(|setting| setting.name.ends_with("Var")) {
            (0..variance.components).for_each(|component| variance.set(&mut config, component, 0.0).unwrap());
        }
        let mut system = System::new(&config).unwrap();
        let mut quads = vec![Quad::default(); system.capacity()];
        let count = (0..40).map(|_| system.update(1.0 / 60.0, &mut quads[..]).unwrap()).last().unwrap();
        quads[..count].iter().flat_map(|quad| quad.vertices[0].position).collect::<Vec<_>>()
    };
    for mode in ["<real>0</real>", "<real>1</real>"] {
        let effect = read(plist_with(&[
            ("emitterType", mode),
            ("yCoordFlipped", "<real>-1</real>"),
            ("finishParticleSize", "<real>-1</real>"),
        ]));
        let (before, after) = (corners(effect.config), corners(read(convert(&effect, Target::Egret).0).config));
        assert!(before.len() > 30 && before.len() == after.len());
        assert!(before.iter().zip(&after).all(|(a, b)| (a - b).abs() < 0.01), "{before:?}\n{after:?}");
    }
}

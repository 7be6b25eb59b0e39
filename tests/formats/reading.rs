//! What each format's keys mean.

use quadspark::formats::{FileErrorKind, Format};
use quadspark::{Blend, Config, EmitterMode};
use serde_json::json;

use crate::support::*;

fn sparks() -> Config {
    Config {
        total_particles: 40,
        duration: 2.5,
        emission_rate: 25.0,
        life: 1.6,
        life_var: 0.4,
        angle: 60.0,
        angle_var: 12.0,
        start_size: 24.0,
        start_size_var: 8.0,
        end_size: 10.0,
        end_size_var: 2.0,
        start_spin: 30.0,
        start_spin_var: 9.0,
        end_spin: 200.0,
        end_spin_var: 13.0,
        speed: 120.5,
        speed_var: 15.0,
        radial_accel: -11.0,
        radial_accel_var: 3.0,
        tangential_accel: 25.0,
        tangential_accel_var: 4.0,
        start_radius: 80.5,
        start_radius_var: 14.0,
        end_radius: 50.5,
        end_radius_var: 40.0,
        rotate_per_second: 45.5,
        rotate_per_second_var: 16.0,
        gravity: [7.0, -90.0],
        pos_var: [5.0, 6.0],
        start_color: [1.0, 0.8, 0.2, 0.9],
        start_color_var: [0.0, 0.2, 0.4, 0.1],
        end_color: [0.6, 0.4, 0.0, 0.25],
        end_color_var: [0.2, 0.6, 0.8, 0.05],
        ..Config::blank()
    }
}

#[test]
fn every_format_gives_the_same_effect() {
    let files = [
        (PLIST.into(), Format::Plist),
        (binary_plist(PLIST), Format::Plist),
        (EGRET.into(), Format::Egret),
        (PEX.into(), Format::Pex),
        (DESIGNER.into(), Format::DesignerJson),
    ];
    for (bytes, format) in files {
        let effect = read(bytes);
        assert_eq!((effect.format, effect.config), (format, sparks()));
        assert_eq!(effect.blend, Blend { source: 770, destination: 1 });
        assert_eq!((effect.node_position, &*effect.texture_name), ([160.0, -240.0], "spark.png"));
        assert_eq!(effect.value_warnings, [""; 0]);
    }
}

#[test]
fn missing_plist_keys_are_zero_and_the_capacity_is_truncated() {
    let config = read("<dict><key>maxParticles</key><real>7.9</real></dict>").config;
    assert_eq!(config, Config { total_particles: 7, emission_rate: f32::INFINITY, ..Config::blank() });
}

#[test]
fn a_life_of_zero_is_a_burst_whatever_its_sign() {
    for life in ["<real>0</real>", "<real>-0</real>", "<real>-1e-60</real>"] {
        assert_eq!(read(plist_with(&[("particleLifespan", life)])).config.emission_rate, f32::INFINITY);
    }
}

#[test]
fn the_engine_ignores_creators_keys() {
    let text = plist_with(&[("emissionRate", "<real>3</real>"), ("positionType", "<integer>2</integer>")]);
    assert_eq!(read(text).config, sparks());
}

#[test]
fn a_config_name_truncates_three_radius_values_in_a_plist_only() {
    let radii = |text: String| {
        let config = read(text).config;
        assert_eq!(config.emitter_mode, EmitterMode::Radius);
        [config.start_radius, config.end_radius, config.rotate_per_second]
    };
    let named = |name| plist_with(&[("emitterType", "<real>1.0</real>"), ("configName", name)]);
    assert_eq!(radii(named("<string>ring</string>")), [80.0, 50.0, 45.0]);
    assert_eq!(radii(named("<string/>")), [80.5, 50.5, 45.5]);
    assert_eq!(radii(json_with(DESIGNER, json!({ "emitterType": 1 }))), [80.5, 50.5, 45.5]);
}

#[test]
fn a_plist_keeps_its_flip_and_flags() {
    for flag in ["<true/>", "<integer>1</integer>", "<string>true</string>"] {
        let config = read(plist_with(&[("yCoordFlipped", "<integer>-1</integer>"), ("rotationIsDir", flag)])).config;
        assert_eq!(config, Config { y_coord_flipped: -1, rotation_is_dir: true, ..sparks() });
    }
    assert_eq!(read(plist_with(&[("rotationIsDir", "<string>false</string>")])).config, sparks());
}

#[test]
fn nested_keys_are_not_settings() {
    let text = plist_with(&[("metaData", "<dict><key>speed</key><real>1</real><key>a</key><array/></dict>")]);
    assert_eq!(read(&text).config, sparks());
    assert_eq!(read(binary_plist(&text)).config, sparks());
    assert_eq!(read(json_with(EGRET, json!({ "editor": { "speed": 1, "a": { "speed": 2 } } }))).config, sparks());
}

#[test]
fn a_silent_egret_file_is_white_endless_and_normally_blended() {
    let effect = read(r#"{"maxParticles": 5, "lifespan": 500, "startAlpha": 0.5}"#);
    assert_eq!((effect.config.start_color, effect.config.end_color), ([1.0, 1.0, 1.0, 0.5], [1.0, 1.0, 1.0, 0.0]));
    assert_eq!((effect.config.duration, effect.blend), (-1.0, Blend { source: 1, destination: 771 }));
}

#[test]
fn egrets_special_values() {
    let with = |changes| read(json_with(EGRET, changes)).config;
    assert_eq!(with(json!({ "duration": -1 })).duration, -1.0);
    assert_eq!(with(json!({ "lifespan": 0 })).life, 1e-5);
    assert_eq!(with(json!({ "endSize": -1, "endSizeVariance": 0 })).end_size, 0.0);
    assert!((-0.99999 - with(json!({ "endSize": -1 })).end_size).abs() < 1e-4);
    assert_ne!(with(json!({ "endSize": -1 })).end_size, -1.0);
    assert_eq!(with(json!({ "engGreenVariance": null, "endGreenVariance": 153 })), sparks());
    assert_says(&read(json_with(EGRET, json!({ "useEmitterRect": true }))).value_warnings[0], "not clipped");
}

#[test]
fn solar2d_needs_a_particle_and_a_life() {
    let empty = read(json_with(DESIGNER, json!({ "maxParticles": 0, "particleLifespan": 0 }))).config;
    assert_eq!((empty.total_particles, empty.life), (1, 0.05));
}

#[test]
fn a_pex_without_a_duration_is_endless() {
    assert_eq!(read(edit(PEX, r#"<duration value="2.5"/>"#, "")).config.duration, -1.0);
}

#[test]
fn starling_mirrors_a_pex_once_and_keeps_the_images_shape() {
    let mut effect = read(PEX);
    effect.supply_texture(png(8, 2)).unwrap();
    assert_eq!(effect.config, sparks());
    effect.read_as_starling();
    effect.read_as_starling();
    let mirrored = Config { angle: -60.0, gravity: [7.0, 90.0], tangential_accel: -25.0, ..sparks() };
    let expected = Config { rotate_per_second: -45.5, aspect_ratio: 0.25, emission_rate: 39.0 / 1.6, ..mirrored };
    assert_eq!((effect.format, effect.config), (Format::StarlingPex, expected));

    let mut plist = read(PLIST);
    plist.read_as_starling();
    assert_eq!(plist.config, sparks());
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let sheet = "<plist><dict><key>frames</key><dict/><key>metadata</key><dict/></dict></plist>";
    let files: [(Vec<u8>, _); 10] = [
        (sheet.into(), "sprite sheet"),
        (binary_plist(sheet), "sprite sheet"),
        (r#"{"frames": {"a.png": {}}}"#.into(), "sprite sheet"),
        ("<plist><array/></plist>".into(), "no dictionary"),
        ("<plist><dict/></plist>".into(), "maxParticles"),
        ("<svg/>".into(), "\"svg\""),
        ("[1, 2]".into(), "JSON"),
        (" \n".into(), "empty"),
        ("hello".into(), "neither"),
        (png(1, 1), "binary"),
    ];
    for (bytes, words) in files {
        let error = refusal(bytes);
        assert_eq!(error.kind, FileErrorKind::NotAnEffect);
        assert_says(&error, "not a particle effect");
        assert_says(&error, words);
    }
}

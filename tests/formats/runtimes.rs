//! Each format means what its own runtime makes of it.

use quadspark::formats::{Alpha, Format, Target};
use quadspark::{Blend, Effect, PositionType};
use serde_json::json;

use crate::support::*;

fn with_image(file: impl AsRef<[u8]>) -> Effect {
    let mut effect = read(file);
    effect.supply_texture(png(2, 2)).unwrap();
    effect
}

#[test]
fn solar2d_has_y_down_whatever_the_flag_says_and_a_doubt_is_a_warning() {
    for flag in [json!(null), json!(1), json!(0)] {
        let mut effect = with_image(json_with(DESIGNER, json!({ "yCoordFlipped": flag })));
        assert_eq!(effect.config, read(DESIGNER).config);
        assert_says(effect.warnings().concat(), "--y-up");
        effect.read_as_y_up();
        assert_eq!((effect.format, effect.config.angle, effect.config.gravity), (Format::YUpJson, -60.0, [7.0, 90.0]));
        assert_eq!(effect.warnings(), [""; 0]);
    }
    let mut exported = with_image(DESIGNER);
    assert_eq!(exported.warnings(), [""; 0]);
    exported.read_as_y_up();
    assert_eq!((exported.format, exported.config.angle), (Format::DesignerJson, 60.0));
}

#[test]
fn solar2d_does_not_multiply_colour_by_alpha() {
    let effect = with_image(json_with(DESIGNER, json!({ "blendFuncSource": 1, "blendFuncDestination": 771 })));
    assert!(!effect.config.opacity_modify_rgb && !effect.pixels(Alpha::AsCocos).unwrap().opacity_modify_rgb);
    assert_says(convert(&effect, Target::Plist).1, "fading particles are darker");
}

#[test]
fn solar2d_carries_particles_along_with_absolute_position() {
    let position_type = |flag| read(json_with(DESIGNER, json!({ "absolutePosition": flag }))).config.position_type;
    assert_eq!([true, false].map(position_type), [PositionType::Grouped, PositionType::Free]);
}

#[test]
fn a_pex_may_name_its_blend_factors() {
    let source = |name: &str| read(edit(PEX, r#"Source value="770""#, &format!(r#"Source value="{name}""#)));
    let names = [
        ("ONE_MINUS_SOURCE_ALPHA", 771),
        ("oneMinusDestinationColor", 775),
        ("GL_ONE_MINUS_DST_ALPHA", 773),
        (" src_color ", 768),
        ("GL_SRC_ALPHA_SATURATE", 776),
        ("ONE", 1),
        ("0x302", 770),
    ];
    for (name, factor) in names {
        assert_eq!((source(name).blend.source, source(name).value_warnings.len()), (factor, 0), "{name}");
    }
    assert_says(source("GLOW").value_warnings.concat(), r#"blendFuncSource is "GLOW""#);
}

#[test]
fn creator_reads_its_own_keys_and_a_difference_is_a_warning() {
    let mut effect = with_image(plist_with(&[("emissionRate", "<real>4</real>"), ("positionType", "<real>2</real>")]));
    assert_eq!((effect.config.emission_rate, effect.config.position_type), (25.0, PositionType::Free));
    assert_says(&effect.warnings()[0], "cocos2d-x plays 25 particles a second, and Cocos Creator 4");
    assert_says(&effect.warnings()[1], "free in cocos2d-x, and grouped in Cocos Creator");
    effect.read_as_creator();
    assert_eq!((effect.config.emission_rate, effect.config.position_type), (4.0, PositionType::Grouped));
    assert_eq!((effect.format, effect.node_position, effect.warnings().len()), (Format::CreatorPlist, [0.0; 2], 0));
    assert_eq!(read(convert(&effect, Target::Plist).0).config.emission_rate, 4.0);

    for agreeing in ["<real>25.0001</real>", "<real>0</real>", "<string>none</string>"] {
        let effect = with_image(plist_with(&[("emissionRate", agreeing), ("positionType", "<integer>0</integer>")]));
        assert_eq!(effect.warnings(), [""; 0]);
    }
}

#[test]
fn creator_has_other_defaults_and_none_of_cocos2dxs_quirks() {
    let mut effect = read(plist_with(&[
        ("emitterType", "<real>1</real>"),
        ("configName", "<string>ring</string>"),
        ("yCoordFlipped", "<real>-1</real>"),
        ("blendFuncSource", "<real>0</real>"),
        ("blendFuncDestination", "<real>0</real>"),
    ]));
    effect.read_as_creator();
    let config = effect.config;
    assert_eq!((config.emission_rate, config.position_type), (25.0, PositionType::Relative));
    assert_eq!((config.start_radius, config.y_coord_flipped), (80.5, 1));
    assert_eq!(effect.blend, Blend { source: 770, destination: 771 });
}

#[test]
fn creators_size_is_the_images_longer_side() {
    let mut effect = read(PLIST);
    effect.read_as_creator();
    for ([width, height], expected) in [([2, 4], (12.0, 2.0)), ([4, 2], (24.0, 0.5)), ([1, 4], (6.0, 4.0))] {
        effect.supply_texture(png(width, height)).unwrap();
        assert_eq!((effect.config.start_size, effect.config.aspect_ratio), expected);
        assert_eq!(read(convert(&effect, Target::Plist).0).config.start_size, 24.0);
    }
}

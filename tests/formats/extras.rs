//! The keys that start with "qs".

use quadspark::config::{Kind, Settings};
use quadspark::formats::{Alpha, Target};
use quadspark::{Attractor, Burst, ColorStop, DrawOrder, Effect, Extras, Shape, SizeStop, System};

use crate::support::*;

/// The sample, with every extra away from its default.
fn with_every_extra() -> Effect {
    let mut effect = read(PLIST);
    let extras = &mut effect.extras;
    for (row, setting) in Extras::TABLE.iter().enumerate() {
        for component in 0..setting.plist_keys.len() {
            let value = match setting.kind {
                Kind::Real => 0.9 - 0.02 * row as f64 - 0.003 * component as f64,
                Kind::Count | Kind::Integer => row as f64,
                Kind::Flag | Kind::Choice(_) => setting.max,
            };
            assert_ne!(setting.get(extras, component), value);
            setting.set(extras, component, value).unwrap();
        }
    }
    let stops = [0.1, 0.7].map(|at| ColorStop { at, color: [0.0, 0.2, at, 0.4] });
    extras.set_color_stops(&stops).unwrap();
    extras.set_size_stops(&[SizeStop::default(), SizeStop { at: 0.3, scale: 2.5 }]).unwrap();
    extras.set_bursts(&[Burst { time: 0.25, count: 7 }; 8]).unwrap();
    let attractor = Attractor { position: [1.0, -2.0], strength: -3.0, range: 4.0, absorb_radius: 5.0 };
    extras.set_attractors(&[attractor, Attractor::default()]).unwrap();
    effect.spawn_points = vec![[1.5, -2.0], [0.1, 3.0], [0.0; 2]];
    effect
}

fn both_syntaxes(changes: &[(&str, &str)]) -> [Vec<u8>; 2] {
    let xml = plist_with(changes);
    [binary_plist(&xml), xml.into()]
}

#[test]
fn every_extra_is_written_and_read_back() {
    let effect = with_every_extra();
    let (text, _) = convert(&effect, Target::Plist);
    assert_eq!(plist_keys(&text)["qsDrawOrder"].as_string(), Some("newestFirst"));
    for written in [read(&text), read(binary_plist(&text))] {
        assert_eq!((written.extras, &written.spawn_points), (effect.extras, &effect.spawn_points));
        assert_eq!((written.config, &written.value_warnings), (effect.config, &vec![]));
        let system = System::from_effect(&written).unwrap();
        assert_eq!((system.extras(), system.spawn_points()), (effect.extras, &*effect.spawn_points));
    }
}

#[test]
fn only_extras_that_differ_are_written_or_reported_lost() {
    let mut effect = read(PLIST);
    assert!(!convert(&effect, Target::Plist).0.contains("<key>qs"));
    assert!(!convert(&effect, Target::Egret).1.contains("extras"));
    (effect.extras.tint[1], effect.spawn_points) = (0.5, vec![[1.0; 2]]);
    assert_eq!(convert(&effect, Target::Plist).0.matches("<key>qs").count(), 2);
    let (text, notes) = convert(&effect, Target::Egret);
    assert!(!text.contains("qs"));
    assert_says(notes, "these are lost: qsTintGreen, qsSpawnPoints");
}

#[test]
fn extras_are_read_as_people_write_them() {
    for file in both_syntaxes(&[
        ("qsShape", "<integer>1</integer>"),
        ("qsDrawOrder", "<string> oldestFirst </string>"),
        ("qsDrag", "<string>2.5</string>"),
        ("qsBursts", "<array/>"),
        ("layers", "<array><dict><key>qsOpacity</key><real>9</real></dict></array>"),
        ("qsColorStops", "<array><dict><!-- clear --><key>alpha</key><integer>0</integer></dict></array>"),
        ("qsOutward", "<integer>1</integer>"),
    ]) {
        let (shape, draw_order) = (Shape::Circle, DrawOrder::OldestFirst);
        let mut expected = Extras { shape, draw_order, drag: 2.5, outward: true, ..Extras::default() };
        expected.set_color_stops(&[ColorStop { at: 0.0, color: [1.0, 1.0, 1.0, 0.0] }]).unwrap();
        let effect = read(file);
        assert_eq!((effect.extras, effect.value_warnings), (expected, vec![]));
    }
}

#[test]
fn a_bad_extra_is_refused_by_its_key() {
    let stop = |at: &f32| format!("<dict><key>at</key><real>{at}</real></dict>");
    let stops = |places: &[f32]| format!("<array>{}</array>", places.iter().map(stop).collect::<String>());
    for (key, element, words) in [
        ("qsOpacity", "<real>2</real>", "qsOpacity is 2.0, but must be a number from 0 to 1"),
        ("qsTintBlue", "<string>pale</string>", "qsTintBlue is \"pale\""),
        ("qsDrag", "<array/>", "qsDrag is neither"),
        ("qsShape", "<string>blob</string>", "qsShape is \"blob\", but must be one of none, circle"),
        ("qsOutward", "<string>yes</string>", "qsOutward is \"yes\", but must be true or false"),
        ("qsShapeInnerRadius", "<real>2</real>", "qsShapeInnerRadius is more than qsShapeRadius"),
        ("qsBursts", "<dict/>", "qsBursts must be an array of dictionaries"),
        ("qsSpawnPoints", "<array><real>1</real></array>", "qsSpawnPoints must be an array of dictionaries"),
        ("qsSpawnPoints", "<array><dict><key>y</key><real>1e9</real></dict></array>", "y in item 1 of qsSpawnPoints"),
        ("qsSizeStops", &stops(&[0.0, 3.0]), "at in item 2 of qsSizeStops is 3.0"),
        ("qsSizeStops", &stops(&[1.0, 0.0]), "qsSizeStops must be in order"),
        ("qsColorStops", &stops(&[0.0; 9]), "qsColorStops has more items than the limit of 8"),
    ] {
        both_syntaxes(&[(key, element)]).into_iter().for_each(|file| assert_says(refusal(file), words));
    }
    assert_says(refusal(plist_with(&[("qsBursts", "<array/><key>qsBursts</key><array/>")])), "more than once");
}

#[test]
fn a_misspelt_key_gets_a_warning() {
    for (key, element, words) in [
        ("qsDarg", "<real>2</real>", "\"qsDarg\" is no key"),
        ("QsDrag", "<real>2</real>", "\"QsDrag\" is no key"),
        ("qsColourStops", "<array><dict/></array>", "\"qsColourStops\" is no key"),
        ("qsBursts", "<array><dict><key>cuont</key><array><dict/></array></dict></array>", "\"cuont\" in item 1 of"),
        ("qsShape", "<string>points</string>", "no qsSpawnPoints"),
    ] {
        for file in both_syntaxes(&[(key, element)]) {
            assert_says(read(file).value_warnings.concat(), words);
        }
    }
    let json = read(json_with(EGRET, serde_json::json!({ "qsDrag": 2 })));
    assert_says(json.value_warnings.concat(), "only a plist holds extras");

    let repeated = read(plist_with(&[("qsDrag", "<real>-1</real><key>qsDrag</key><real>3</real>")]));
    assert_eq!(repeated.extras.drag, 3.0);
    assert_says(repeated.value_warnings.concat(), "qsDrag is given more than once");
}

#[test]
fn a_file_can_state_its_emission_rate() {
    let effect = read(plist_with(&[("qsEmissionRate", "<real>3</real>")]));
    assert_eq!((effect.config.emission_rate, &effect.value_warnings), (3.0, &vec![]));
    assert_eq!(read(convert(&effect, Target::Plist).0).config.emission_rate, 3.0);
    assert_says(convert(&effect, Target::Egret).1, "emissionRate cannot be kept");
    assert_says(refusal(plist_with(&[("qsEmissionRate", "<real>-3</real>")])), "qsEmissionRate is -3.0");

    let mut bursts_alone = with_every_extra();
    bursts_alone.config.emission_rate = 0.0;
    assert_eq!(read(convert(&bursts_alone, Target::Plist).0).config.emission_rate, 0.0);
}

#[test]
fn an_atlas_is_padded_frame_by_frame() {
    let mut effect = read(EGRET);
    // Two frames of 2 x 4 pixels, or of 1.5 x 4.
    for width in [4, 3] {
        effect.supply_texture(png(width, 4)).unwrap();
        (effect.extras.atlas_columns, effect.config.aspect_ratio) = (2, 2.0);
        let pixels = read(convert(&effect, Target::Plist).0).pixels(Alpha::Straight).unwrap();
        let alphas: Vec<_> = pixels.rgba.chunks(4).take(8).map(|pixel| pixel[3]).collect();
        assert_eq!((pixels.size, alphas), ([8, 4], [0, 128, 128, 0].repeat(2)));
    }
    assert_says(convert(&effect, Target::Egret).1, "whole atlas");
}

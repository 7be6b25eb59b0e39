//! Layers and the features beyond the extras, in every command.

use image::{ImageFormat, Rgb, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::Folder;
use crate::extras::{burst_at, draw, middle};
use crate::render::{picture, still};
use crate::support::*;
use crate::visibility::painted;

const BORN_AT_DEATH: (&str, f32) = ("qsTrigger", 4.0);
const BORN_AT_HITS: (&str, f32) = ("qsTrigger", 3.0);

fn with(layer: &str, key: &str, element: &str) -> String {
    format!("{}<key>{key}</key>{element}</dict>", layer.strip_suffix("</dict>").unwrap())
}

fn layered(layers: &[&str]) -> String {
    with(layers[0], "qsLayers", &format!("<array>{}</array>", layers[1..].concat()))
}

fn plain_image(colour: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(2, 2, Rgba(colour)), ImageFormat::Png)
}

fn embedding(layer: &str, name: &str, colour: [u8; 4]) -> String {
    with(&naming(layer, name), "textureImageData", &format!("<string>{}</string>", base64(&gzip(&plain_image(colour)))))
}

fn warnings(file: &str) -> String {
    Folder::with(&[("a.plist", &file), ("spark.png", &png(2, 2))]).inspect("a.plist")["warnings"].to_string()
}

#[test]
fn each_layer_is_drawn_in_order_with_its_own_image_blend_offset_and_delay() {
    let added = [("blendFuncDestination", 1.0), ("qsOffsetX", 8.0), ("qsDelay", 0.5)];
    let file = layered(&[
        &burst_at(0.0, &[]),
        &embedding(&burst_at(0.0, &[("qsOffsetY", 8.0)]), "green.png", [0, 255, 0, 255]),
        &embedding(&burst_at(0.0, &added), "blue.png", [0, 0, 255, 255]),
    ]);
    let colours_at = |time| {
        let picture = draw(&file, &plain_image([255, 0, 0, 255]), &format!("--scale 1 --time {time}"));
        [(28, 36), (28, 28), (36, 36), (44, 36)].map(|place| picture[place].0)
    };
    assert_eq!(colours_at(0.4), [[255, 0, 0], [0, 255, 0], [255, 0, 0], [0; 3]]);
    assert_eq!(colours_at(0.6), [[255, 0, 0], [0, 255, 0], [255, 0, 255], [0, 0, 255]]);
}

#[test]
fn render_waits_for_a_sub_emitter_of_an_unseen_layer() {
    let rocket = burst_at(0.0, &[("startParticleSize", 0.0), ("speed", 4.0), ("particleLifespan", 5.0)]);
    let file = layered(&[&rocket, &still(&[BORN_AT_DEATH, ("particleLifespan", 0.1)])]);
    assert_eq!(middle(&draw(&file, &png(2, 2), "--scale 1")), Some([20, 0]));
    assert_eq!(middle(&draw(&file, &png(2, 2), "--scale 1 --prewarm 5.05 --time 0")), Some([20, 0]));
    assert_eq!(warnings(&file), "[]");
}

#[test]
fn repeat_starts_a_finished_effect_again() {
    let at = |options| painted(&draw(&burst_at(0.0, &[]), &png(2, 2), options));
    assert_eq!([at("--scale 1 --time 2.5"), at("--scale 1 --time 2.5 --repeat")], [0, 256]);
}

#[test]
fn a_ribbon_has_no_seams_and_blends_its_colours() {
    let keys = [("qsRibbon", 1.0), ("qsRibbonLength", 0.5), ("blendFuncDestination", 1.0), ("startParticleSize", 8.0)];
    let grey = plain_image([100, 100, 100, 255]);
    // Added twice, a pixel would be 200. Missed, it would leave a hole in its column.
    let orbit = [("emitterType", 1.0), ("maxRadius", 24.0), ("minRadius", -1.0), ("rotatePerSecond", 200.0)];
    let arc = draw(&burst_at(0.0, &[&keys[..], &orbit, &[("angle", 300.0)]].concat()), &grey, "--scale 1 --time 0.8");
    assert!(arc.pixels().all(|pixel| [0, 100].contains(&pixel[0])));
    let area = 8.0 * 24.0 * 100_f32.to_radians();
    assert!((painted(&arc) as f32 / area - 1.0).abs() < 0.05, "{}", painted(&arc));
    for x in 0..64 {
        assert!((1..64).filter(|&y| arc[(x, y)] != arc[(x, y - 1)]).count() <= 2, "column {x}");
    }

    let straight = burst_at(0.0, &[&keys[..], &[("speed", 40.0), ("qsRibbonSegments", 2.0)]].concat());
    let stops = "<array><dict><key>at</key><real>0</real></dict><dict><key>at</key><real>1</real><key>red</key><real>0</real></dict></array>";
    let picture = draw(&with(&straight, "qsRibbonColorStops", stops), &grey, "--scale 1 --time 0.75");
    // It runs from 10 to 30 points, and its red rises 5 levels with each.
    for x in 42..62 {
        let Rgb([red, green, _]) = picture[(x, 32)];
        assert!(green == 100 && (f32::from(red) - 5.0 * (x as f32 - 41.5)).abs() <= 1.5, "{red} at {x}");
    }
}

#[test]
fn a_ribbon_through_a_still_emitter_asks_for_an_orbit() {
    let file = still(&[("qsRibbon", 2.0), ("maxParticles", 30.0)]);
    let folder = Folder::with(&[("a.plist", &file), ("spark.png", &png(2, 2))]);
    assert_says(folder.run("render a.plist -o a.png --size 16", 0).1, "move it with --orbit");
    assert!(painted(&picture(&folder, "a.plist --size 64 --orbit 60 --background black")) > 100);
    assert_eq!(warnings(&file), "[]");
}

#[test]
fn inspect_shows_each_layer_and_its_features() {
    let sparks = with(&still(&[BORN_AT_DEATH, ("qsStretch", 0.5)]), "qsName", "<string>sparks</string>");
    let sparks = with(&sparks, "qsSpeedStops", "<array><dict><key>scale</key><real>2</real></dict></array>");
    let folder = Folder::with(&[("a.plist", &layered(&[&still(&[]), &sparks])), ("spark.png", &png(2, 2))]);
    let (text, _) = folder.run("inspect a.plist --strict", 0);
    assert_says(&text, "\nlayer 1\nname                \"sparks\"\n");
    assert_says(&text, "trigger             death\nspeedStop           at 0; scale 2\nstretch             0.5 s\n");
    let report = folder.inspect("a.plist");
    let layer = &report["layers"][0];
    assert_eq!((&report["features"]["trigger"], &layer["features"]["trigger"]), (&"none".into(), &"death".into()));
    assert_eq!(layer["features"]["speedStops"], json!([{ "at": 0, "scale": 2 }]));
    assert_eq!((&layer["name"], &layer["texture"]["size"]), (&"sparks".into(), &json!([2, 2])));
}

#[test]
fn inspect_points_out_layers_that_cannot_work() {
    let floor = |role: &str, end: f32| {
        let keys = format!("<key>role</key><string>{role}</string><key>x</key><real>{}</real>", -end);
        format!("<array><dict>{keys}<key>endX</key><real>{end}</real></dict></array>")
    };
    let falling = still(&[("gravityy", -100.0), ("qsOffsetY", 5.0)]);
    let (splash, on_floor) = (still(&[BORN_AT_HITS]), with(&falling, "qsColliders", &floor("solid", 9.0)));
    let in_world = still(&[("qsCollidesWithWorld", 1.0)]);
    for source in [&on_floor, &in_world] {
        assert_eq!(warnings(&layered(&[source, &splash])), "[]");
    }
    let rising = with(&still(&[("qsOffsetY", 5.0), ("gravityy", 9.0)]), "qsColliders", &floor("solid", 9.0));
    for (source, layer, words) in [
        (&falling, splash.clone(), "layer 1: it is born at hits, but layer 0 has nothing to hit"),
        (&with(&falling, "qsColliders", &floor("killInside", 9.0)), splash.clone(), "has nothing to hit"),
        (&rising, splash.clone(), "layer 1: it is never visible: its source layer never sets it off"),
        (&falling, still(&[("qsOpacity", 0.0)]), "layer 1: it is never visible"),
        (&falling, still(&[BORN_AT_DEATH, ("qsTriggerCount", 2.0)]), "qsTriggerCount of 2 is more"),
        (&falling, burst_at(0.0, &[BORN_AT_DEATH]), "does not use its qsBursts"),
        (&falling, still(&[("qsTriggerCount", 2.0)]), "without qsTrigger"),
        (&falling, still(&[("emitterType", 1.0), ("qsTurbulence", 5.0), ("qsWindX", 1.0)]), "mode: turbulence, wind"),
        (&falling, with(&still(&[("emitterType", 1.0)]), "qsColliders", &floor("solid", 9.0)), "mode: colliders"),
        (&falling, with(&falling, "qsColliders", &floor("solid", 0.0)), "item 1 of qsColliders has no size"),
        (&falling, still(&[("qsBounce", 1.0)]), "without qsColliders"),
        (&falling, still(&[("qsRibbonLength", 1.0)]), "without qsRibbon"),
        (&falling, still(&[("qsRibbon", 1.0), ("qsStretch", 1.0)]), "takes no stretch"),
        (&falling, still(&[("qsTurbulenceSize", 9.0)]), "while qsTurbulence is 0"),
        (&falling, still(&[("qsInterpolate", 1.0)]), "without qsFixedStep"),
    ] {
        assert_says(warnings(&layered(&[source, &layer])), words);
    }
}

#[test]
fn convert_puts_each_layers_image_beside_it_and_back() {
    let colours = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let layer = |x: f32| burst_at(0.0, &[("qsOffsetX", x)]);
    let file = layered(&[
        &embedding(&layer(-24.0), "one.png", colours[0]),
        &embedding(&layer(-8.0), "two.png", colours[1]),
        &naming(&layer(8.0), "one.png"),
        &embedding(&layer(24.0), "three.png", colours[2]),
    ]);
    // Other images have two of the names already.
    let folder = Folder::with(&[("a.plist", &file), ("out/one.png", &png(1, 1)), ("out/two.png", &png(1, 1))]);
    assert_says(
        folder.run("convert a.plist out/b.plist --image beside", 0).0,
        "layer 1: the image is called \"b-2.png\"",
    );
    assert_eq!(folder.names_in("out"), ["b-2.png", "b.plist", "b.png", "one.png", "three.png", "two.png"]);
    folder.run("convert out/b.plist c.plist", 0);
    assert_eq!(String::from_utf8(folder.bytes("c.plist")).unwrap().matches("textureImageData").count(), 3);
    let [source, beside, embedded] =
        ["a", "out/b", "c"].map(|name| picture(&folder, &format!("{name}.plist --size 64 --scale 1 --time 0.5")));
    assert_eq!([8, 24, 40, 56].map(|x| source[(x, 32)].0), [[255, 0, 0], [0, 255, 0], [255, 0, 0], [0, 0, 255]]);
    assert!(source == beside && source == embedded);
    assert_says(folder.run("convert a.plist a.json", 0).0, "all but the first of the 4 are lost");
}

#[test]
fn bench_plays_every_layer() {
    let ribbons = burst_at(0.0, &[("qsRibbon", 1.0), ("qsRibbonSegments", 4.0)]);
    let folder = Folder::with(&[("a.plist", &layered(&[&burst_at(0.0, &[]), &ribbons]))]);
    let report = json(&folder.run("bench a.plist --particles 200 --emitters 3 --json", 0).0);
    assert_eq!(report["emitters"], 6);
    assert!((1350.0..=1500.0).contains(&report["live_particles"].as_f64().unwrap()), "{report}");
    assert_says(folder.run("bench a.plist --engine-exact", 1).1, "a.plist: --engine-exact plays only one layer");
    assert_says(folder.run("bench a.plist --layout instances", 1).1, "instances cannot show");
}

/// Both files are as quadspark 0.1 wrote them, with every extra: one by `convert`, and one by `inspect --json`.
#[test]
fn a_plist_stored_before_layers_reads_and_converts_as_it_did() {
    let stored = include_str!("../formats/samples/stored.plist");
    let Value::Object(before) = json(include_str!("../formats/samples/stored-report.json")) else { panic!() };
    let folder = Folder::with(&[("a.plist", &stored), ("binary.plist", &binary_plist(stored))]);
    let now = folder.inspect("a.plist");
    before.iter().for_each(|(key, value)| assert_eq!(now[key], *value, "{key}"));
    for name in ["a", "binary"] {
        folder.run(&format!("convert {name}.plist out/{name}.plist"), 0);
        assert_eq!(str::from_utf8(&folder.bytes(&format!("out/{name}.plist"))), Ok(stored));
    }
}

//! Extras in every command.

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::json;

use crate::Folder;
use crate::render::{picture, still};
use crate::support::*;

/// The particle of [`still`], born in a burst and at no other time.
pub fn burst_at(time: f32, keys: &[(&str, f32)]) -> String {
    let burst = format!("<dict><key>time</key><real>{time}</real><key>count</key><integer>1</integer></dict>");
    let file = still(&[keys, &[("qsEmissionRate", 0.0)]].concat());
    edit(&file, "</dict>", &format!("<key>qsBursts</key><array>{burst}</array></dict>"))
}

pub fn draw(file: &str, image: &[u8], options: &str) -> RgbImage {
    let folder = Folder::with(&[("a.plist", &file), ("spark.png", &image)]);
    picture(&folder, format!("a.plist --size 64 --background black {options}").trim_end())
}

/// The middle of what is painted, in pixels from the picture's, with y up.
pub fn middle(picture: &RgbImage) -> Option<[i32; 2]> {
    let painted = || picture.enumerate_pixels().filter(|(_, _, pixel)| **pixel != Rgb([0; 3]));
    let x = painted().map(|(x, ..)| x).min()? + painted().map(|(x, ..)| x).max()? + 1;
    let y = painted().map(|(_, y, _)| y).min()? + painted().map(|(_, y, _)| y).max()? + 1;
    Some([x as i32 / 2 - 32, 32 - y as i32 / 2])
}

#[test]
fn inspect_shows_the_extras_in_use() {
    let folder = Folder::with(&[("a.plist", &burst_at(0.5, &[("qsShape", 1.0), ("qsDrag", 2.5)]))]);
    let (text, _) = folder.run("inspect a.plist", 0);
    assert_says(
        &text,
        "shape               circle\ndrag                2.5 /s\nburst               time 0.5 s; count 1\n",
    );
    assert!(!text.contains("timeScale"));
    let extras = &folder.inspect("a.plist")["extras"];
    let expected =
        json!({ "shape": "circle", "timeScale": 1, "bursts": [{ "time": 0.5, "count": 1 }], "spawnPoints": [] });
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(extras[name], *value));
}

#[test]
fn inspect_points_out_extras_that_cannot_work() {
    let keys = [("emitterType", 1.0), ("qsDrag", 1.0), ("qsAtlasRows", 3.0), ("duration", 1.0), ("maxParticles", 0.0)];
    let folder = Folder::with(&[("a.plist", &burst_at(2.0, &keys)), ("spark.png", &png(4, 4))]);
    let warnings = &folder.inspect("a.plist")["warnings"];
    for words in ["radius mode: drag", "1 x 3 frames", "burst of 1 is more", "burst at 2 s never"] {
        assert_says(warnings, words);
    }
}

#[test]
fn convert_keeps_extras_or_lists_them() {
    let folder = Folder::with(&[("a.plist", &burst_at(0.5, &[("qsDrag", 2.5)]))]);
    folder.run("convert a.plist b.plist", 0);
    let [source, written] = ["a.plist", "b.plist"].map(|name| folder.inspect(name));
    assert_eq!((&written["extras"], &written["config"]), (&source["extras"], &source["config"]));
    let (out, errors) = folder.run("convert a.plist b.json", 0);
    assert_says(out + &errors, "lost: qsDrag, qsBursts");
}

#[test]
fn a_prewarm_plays_before_the_first_frame() {
    let rising = [("angle", 90.0), ("speed", 40.0)];
    let at = |keys: &[(&str, f32)], options| middle(&draw(&burst_at(0.0, keys), &png(2, 2), options));
    assert_eq!(at(&rising, "--scale 1 --time 0 --prewarm 0.5"), Some([0, 20]));
    let prewarmed = [rising[0], rising[1], ("qsPrewarm", 0.25)];
    assert_eq!(at(&prewarmed, "--scale 1 --time 0.25"), Some([0, 20]));
    assert_eq!(at(&prewarmed, "--scale 1 --time 0.25 --prewarm 0"), Some([0, 10]));
}

#[test]
fn late_brief_and_slowed_bursts_are_found() {
    for (time, keys) in
        [(40.0, [("particleLifespan", 0.1)]), (1.0, [("qsTimeScale", 0.05)]), (9.0, [("qsTimeScale", 9.0)])]
    {
        assert_eq!(middle(&draw(&burst_at(time, &keys), &png(2, 2), "")), Some([0, 0]), "{keys:?}");
    }
    let folder = Folder::with(&[("a.plist", &burst_at(7.0, &[])), ("spark.png", &png(2, 2))]);
    assert_eq!(folder.run("render a.plist -o a.gif --size 8 --fps 5", 0).1, "");
}

#[test]
fn an_orbit_moves_and_turns_the_emitter() {
    // Born at about (10, 0) and flying along x, it is drawn a quarter of a lap later.
    let at = |world_space| {
        let file = burst_at(0.0, &[("speed", 12.0), ("particleLifespan", 9.0), ("qsWorldSpace", world_space)]);
        middle(&draw(&file, &png(2, 2), "--scale 1 --time 1 --orbit 10 --lap 4"))
    };
    assert_eq!([at(0.0), at(1.0)], [Some([10, 12]), Some([22, 1])]);
}

#[test]
fn an_atlas_keeps_its_detail_and_the_dot_stays_whole() {
    // Frames 4 pixels wide, of which only the first is green, in a strip far wider than the picture.
    let strip = RgbaImage::from_fn(1024, 4, |x, _| Rgba(if x < 4 { [0, 255, 0, 255] } else { [255, 0, 0, 255] }));
    let file = burst_at(0.0, &[("qsAtlasColumns", 256.0), ("qsAtlasFrames", 1.0)]);
    assert_eq!(draw(&file, &encode(strip, ImageFormat::Png), "")[(32, 32)], Rgb([0, 255, 0]));
    assert!(draw(&file, b"", "") == draw(&burst_at(0.0, &[]), b"", ""));
}

#[test]
fn bench_scales_and_restarts_bursts() {
    let folder = Folder::with(&[("a.plist", &burst_at(0.0, &[]))]);
    let report = json(&folder.run("bench a.plist --particles 500 --json", 0).0);
    assert!((450.0..=500.0).contains(&report["live_particles"].as_f64().unwrap()), "{report}");
}

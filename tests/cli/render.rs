use std::collections::BTreeMap;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::Folder;
use crate::support::*;

/// One white particle, 16 points wide, that is born after a second and lives for another.
pub fn still(keys: &[(&str, f32)]) -> String {
    let timing = [("maxParticles", 1.0), ("particleLifespan", 1.0), ("duration", -1.0)];
    let size = [("startParticleSize", 16.0), ("finishParticleSize", -1.0)];
    let blend = [("blendFuncSource", 1.0), ("blendFuncDestination", 771.0)];
    let colours = ["start", "finish"].map(|end| ["Red", "Green", "Blue", "Alpha"].map(|c| format!("{end}Color{c}")));
    let mut text = String::from("<dict><key>textureFileName</key><string>spark.png</string>");
    let white = colours.as_flattened().iter().map(|key| (key.as_str(), 1.0));
    let all = timing.into_iter().chain(size).chain(blend).chain(white).chain(keys.iter().copied());
    for (key, value) in all.collect::<BTreeMap<_, _>>() {
        text += &format!("<key>{key}</key><real>{value}</real>");
    }
    text + "</dict>"
}

pub fn picture(folder: &Folder, arguments: &str) -> RgbImage {
    folder.run(&format!("render {arguments} -o out.png --force"), 0);
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

fn draw_still(keys: &[(&str, f32)], image: &[u8]) -> RgbImage {
    let folder = Folder::with(&[("a.plist", &still(keys)), ("spark.png", &image)]);
    picture(&folder, "a.plist --time 1.5 --scale 1 --size 64 --background 404040")
}

#[test]
fn pixels_follow_the_blend_factors() {
    // The texture premultiplied is 100, 50, 20 with alpha 128, on a background of 64.
    let cases =
        [((1, 771), [132, 82, 52]), ((1, 1), [164, 114, 84]), ((770, 1), [114, 89, 74]), ((774, 0), [25, 13, 5])];
    for ((source, destination), expected) in cases {
        let keys = [("blendFuncSource", source as f32), ("blendFuncDestination", destination as f32)];
        let picture = draw_still(&keys, &png(2, 2));
        assert_eq!(picture[(32, 32)], Rgb(expected));
        assert_eq!(picture.pixels().filter(|pixel| **pixel != Rgb([64; 3])).count(), 16 * 16);
    }
}

#[test]
fn y_is_up_the_image_is_upright_and_spin_is_clockwise() {
    let (red, blue) = ([255, 0, 0], [0, 0, 255]);
    let red_on_top = RgbaImage::from_fn(8, 8, |_, y| Rgba(if y < 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }));
    let image = encode(red_on_top, ImageFormat::Png);
    let risen = draw_still(&[("angle", 90.0), ("speed", 40.0)], &image);
    assert_eq!([risen[(32, 7)].0, risen[(32, 16)].0, risen[(32, 32)].0], [red, blue, [64; 3]]);
    let turned = draw_still(&[("rotationStart", 90.0), ("rotationEnd", 90.0)], &image);
    assert_eq!([turned[(37, 32)].0, turned[(27, 32)].0], [red, blue]);
}

#[test]
fn an_effect_without_a_texture_is_a_soft_dot_framed_in_the_middle() {
    let folder = Folder::with(&[("a.plist", &still(&[("speed", 5000.0)]))]);
    let picture = picture(&folder, "a.plist --size 64 --background black");
    let brightness = [32, 44, 63].map(|x| picture[(x, 32)][0]);
    assert!(brightness[0] > 250 && (100..230).contains(&brightness[1]) && brightness[2] == 0, "{brightness:?}");
}

#[test]
fn the_seed_decides_the_picture() {
    let folder = Folder::with(&[]);
    let [first, again, other] = [1, 1, 2].map(|seed| picture(&folder, &format!("fire --size 60x40 --seed {seed}")));
    assert_eq!(first.dimensions(), (60, 40));
    assert!(first == again && first != other);
}

#[test]
fn a_gif_moves_and_keeps_time() {
    let frames_of = |timing: &str| -> Vec<_> {
        let folder = Folder::with(&[]);
        folder.run(&format!("render galaxy -o a.gif --size 48 {timing}"), 0);
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.read_info(&folder.bytes("a.gif")[..]).unwrap().into_iter().map(Result::unwrap).collect()
    };
    let (frames, late) = (frames_of("--time 2"), frames_of("--start 3 --time 0.1"));
    let painted = |frame: &gif::Frame| frame.buffer.chunks(4).filter(|pixel| pixel[2] != 0x28).count();
    assert!(late.len() == 3 && painted(&late[0]) > 3 * painted(&frames[0]));
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (60, 200));
    assert_ne!(frames[10].buffer, frames[59].buffer);
    assert_eq!(frames[0].buffer[..4], [0x20, 0x20, 0x28, 255]);
}

#[test]
fn a_folder_becomes_a_labelled_sheet() {
    let folder =
        Folder::with(&[("in/a.plist", &PLIST), ("in/b.json", &EGRET), ("in/c.pex", &PEX), ("in/d.json", &"{}")]);
    let sheet = picture(&folder, "in --size 80 --columns 3");
    assert_eq!(sheet.dimensions(), (4 + 3 * 84, 4 + 98));
    let part =
        |column: u32, top, height| image::imageops::crop_imm(&sheet, 4 + 84 * column, top, 80, height).to_image();
    assert!(part(0, 4, 80) == picture(&folder, "in/a.plist --size 80") && part(0, 4, 80) == part(2, 4, 80));
    assert!(part(0, 88, 8) != part(1, 88, 8));
}

#[test]
fn bad_requests_leave_nothing_behind() {
    let folder = Folder::with(&[("spark.png", &png(1, 1))]);
    assert_says(folder.run("render fire -o spark.png", 1).1, "--force");
    assert_says(folder.run("render fire -o a.jpg", 1).1, ".gif or .png");
    assert_says(folder.run("render missing.plist -o a.gif", 1).1, "missing.plist");
    assert_says(folder.run("render . -o a.png", 1).1, "no particle effect");
    for option in
        ["--size 0", "--time nan", "--background 12345", "--scale 0", "--fps 0", "--prewarm 601", "--orbit nan"]
    {
        assert_says(folder.run(&format!("render fire -o a.gif {option}"), 2).1, "invalid value");
    }
    assert_eq!(folder.names_in(""), ["spark.png"]);
}

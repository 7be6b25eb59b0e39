//! Effects that show nothing, or nearly nothing, in `inspect` and `render`.

use image::{ImageFormat, RgbImage, Rgba, RgbaImage};

use crate::Folder;
use crate::render::{picture, still};
use crate::support::*;

const BLACK: [(&str, f32); 6] = [
    ("startColorRed", 0.0),
    ("startColorGreen", 0.0),
    ("startColorBlue", 0.0),
    ("finishColorRed", 0.0),
    ("finishColorGreen", 0.0),
    ("finishColorBlue", 0.0),
];
const CLEAR: [(&str, f32); 2] = [("startColorAlpha", 0.0), ("finishColorAlpha", 0.0)];
const ADDED: (&str, f32) = ("blendFuncDestination", 1.0);

/// The pixels of a picture on black that are not.
pub fn painted(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0 != [0; 3]).count()
}

fn folder_of(keys: &[(&str, f32)]) -> Folder {
    Folder::with(&[("a.plist", &still(keys)), ("spark.png", &png(2, 2))])
}

#[test]
fn both_commands_say_why_an_effect_is_never_visible() {
    let clear_image = encode(RgbaImage::from_pixel(2, 2, Rgba([255, 255, 255, 0])), ImageFormat::Png);
    let cases = [
        (folder_of(&[("maxParticles", 0.0)]), "maxParticles is 0"),
        (folder_of(&[("duration", 0.9)]), "ends before its first birth"),
        (folder_of(&[("particleLifespan", 1e4)]), "no particle is born in 600 s"),
        (folder_of(&[("particleLifespan", 0.01)]), "lifespan ends"),
        (folder_of(&[("particleLifespan", 0.0)]), "lifespan ends"),
        (folder_of(&[("startParticleSize", 0.0)]), "no size"),
        (folder_of(&[("startParticleSize", -9.0), ("startParticleSizeVariance", 8.0)]), "no size"),
        (folder_of(&CLEAR), "change no pixel"),
        (folder_of(&[&BLACK[..], &[ADDED]].concat()), "change no pixel"),
        (folder_of(&[("blendFuncSource", 0.0), ADDED]), "change no pixel"),
        (folder_of(&[("qsOpacity", 0.0)]), "change no pixel"),
        (Folder::with(&[("a.plist", &still(&[])), ("spark.png", &clear_image)]), "change no pixel"),
    ];
    for (folder, words) in cases {
        assert_says(&folder.inspect("a.plist")["warnings"], words);
        assert_says(folder.run("render a.plist -o a.png --size 16", 0).1, words);
    }
}

#[test]
fn an_effect_that_shows_anything_gets_no_such_warning() {
    let cases: [&[_]; 6] = [
        &BLACK,
        &[CLEAR[0], CLEAR[1], ADDED],
        &[CLEAR[0], ("particleLifespan", 90.0)],
        &[CLEAR[0], CLEAR[1], ("finishColorVarianceAlpha", 0.1)],
        &[("startParticleSize", -6.0), ("startParticleSizeVariance", 8.0), ("duration", 1.1)],
        &[("maxParticles", 5000.0), ("particleLifespan", 0.0), ("particleLifespanVariance", 0.1), ("duration", 0.001)],
    ];
    for keys in cases {
        folder_of(keys).run("inspect a.plist --strict", 0);
    }
}

#[test]
fn render_finds_what_is_late_rare_or_tiny() {
    let cases: [&[_]; 4] = [
        &[("particleLifespan", 90.0)],
        &[("startParticleSize", -7.0), ("startParticleSizeVariance", 8.0), ("duration", 1.1)],
        &[("startParticleSize", 0.15), ("maxParticles", 9.0), ("speed", 50.0)],
        &[("maxParticles", 16e6), ("particleLifespan", 1e5), ("duration", 0.1)],
    ];
    for keys in cases {
        let folder = folder_of(keys);
        assert!(painted(&picture(&folder, "a.plist --size 64 --background black")) >= 4, "{keys:?}");
        assert_eq!(folder.run("render a.plist -o a.gif --size 16 --fps 10", 0).1, "", "{keys:?}");
    }
}

#[test]
fn render_says_which_choice_left_the_picture_blank() {
    let cases: [(&[_], _, _); 3] = [
        (&[], "--time 0.5", "the first is at 1.0"),
        (&BLACK, "--background black", "choose another --background"),
        (&[("speed", 900.0)], "--scale 1 --time 1.5", "outside the picture"),
    ];
    for (keys, options, words) in cases {
        assert_says(folder_of(keys).run(&format!("render a.plist -o a.png --size 16 {options}"), 0).1, words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_or_full_stderr_stops_nothing() {
    for stderr in ["2>&-", "2>/dev/full"] {
        let folder = Folder::with(&[("in/a.plist", &PLIST), ("in/sheet.json", &"{}")]);
        let status = |arguments: &str| folder.shell(&format!(r#""$0" {arguments} {stderr}"#)).0;
        let commands =
            ["render in/a.plist -o a.png", "render in -o b.png", "convert in out", "inspect in", "inspect no.pex"];
        assert_eq!(commands.map(status), [0, 0, 0, 0, 1].map(Some));
        assert_eq!(folder.names_in(""), ["a.png", "b.png", "in", "out"]);
    }
}

//! A plist that is written back plays as it did, in cocos2d-x and in Cocos Creator.

use image::{ImageFormat, Rgba, RgbaImage};
use quadspark::formats::{Alpha, Encoding, ImagePlace, Target};

use crate::support::*;

fn rewritten(file: impl AsRef<[u8]>) -> String {
    convert(&read(file), Target::Plist).0
}

#[test]
fn it_gains_no_key_that_creator_reads() {
    for file in [PLIST.into(), plist_with(&[("qsEmissionRate", "<real>3</real>")])] {
        let keys = plist_keys(&rewritten(file));
        assert!(!keys.contains_key("emissionRate") && !keys.contains_key("positionType"));
    }
}

#[test]
fn numbers_stay_what_each_engine_made_of_them() {
    let named = plist_with(&[("emitterType", "<real>1</real>"), ("configName", "<string>ring</string>")]);
    let keys = plist_keys(&rewritten(&named));
    assert_eq!([&keys["maxRadius"], &keys["configName"]], [&80.5.into(), &"ring".into()]);

    let mut changed = read(named);
    changed.config.end_radius = 0.25;
    assert_eq!(read(convert(&changed, Target::Plist).0).config, changed.config);

    let (cut, notes) = convert(&read(plist_with(&[("speed", "<integer>120.5</integer>")])), Target::Plist);
    assert_eq!(plist_keys(&cut)["speed"], 120.0.into());
    assert_says(notes, "120.5 becomes 120");
}

#[test]
fn an_editors_keys_stay_whatever_they_hold() {
    let others = [
        ("metaData", "<dict><key>layers</key><array><true/><string>a &amp; b</string><dict/></array></dict>"),
        ("saved", "<date>2020-02-03T04:05:06Z</date>"),
        ("thumbnail", "<data>AAEC</data>"),
        ("remark", "<string>one\n\ttwo</string>"),
    ];
    let file = plist_with(&others);
    for written in [rewritten(&file), rewritten(binary_plist(&file))] {
        others.iter().for_each(|(key, _)| assert_eq!(plist_keys(&written)[key], plist_keys(&file)[key]));
    }
}

#[test]
fn an_image_that_is_missing_or_cannot_be_decoded_keeps_its_name_and_bytes() {
    for name in ["img/spark.tiff", r"img\spark.png", "../spark", "/Users/someone/spark.png"] {
        assert_eq!(plist_keys(&rewritten(naming(PLIST, name)))["textureFileName"], name.into());
    }
    for packed in [gzip(&pvr()), gzip(b"scrambled by the game"), gzip(&png(4, 4))[..30].into()] {
        let file = naming(&plist_embedding(&packed), "img/spark.tiff");
        let conversion = read(&file).convert(Target::Plist).unwrap();
        for place in [ImagePlace::Embedded, ImagePlace::Beside] {
            let written = plist_keys(str::from_utf8(&conversion.to_bytes(place).unwrap()).unwrap());
            ["textureFileName", "textureImageData"]
                .iter()
                .for_each(|key| assert_eq!(written[key], plist_keys(&file)[key]));
        }
    }
    assert_eq!(read(plist_embedding(&gzip(&pvr()))).convert(Target::Egret).unwrap().image, Some(pvr()));
}

#[test]
fn cocos_makes_the_same_texture_of_a_converted_image() {
    let image = RgbaImage::from_fn(256, 256, |x, y| Rgba([x as u8, !x as u8, 255, y as u8]));
    let straight_tiff = tiff_of(
        [64, 64],
        &image.as_raw()[..].chunks(4).step_by(16).collect::<Vec<_>>().concat(),
        &[(258, &[8]), (262, &[2]), (277, &[4]), (338, &[2])],
    );
    let cases = [
        (straight_tiff, Encoding::Png),
        (tiff([100, 50, 20, 128], 1), Encoding::Png),
        // No PNG gives more colour than alpha.
        (tiff(ORANGE, 1), Encoding::Tiff),
        (encode(image.clone(), ImageFormat::Tga), Encoding::Tga),
        (encode(image, ImageFormat::WebP), Encoding::WebP),
    ];
    for (image, encoding) in cases {
        let file = plist_embedding(&gzip(&image));
        let [before, after] = [&file, &rewritten(&file)].map(|file| read(file).pixels(Alpha::AsCocos).unwrap());
        assert!(after == quadspark::formats::Pixels { encoding, ..before }, "{encoding:?}");
    }
}

#[test]
fn converting_a_converted_plist_changes_no_byte() {
    let odd = plist_with(&[("version", "<integer>1.5</integer>")]);
    for once in SAMPLES.into_iter().chain([&*odd]).map(rewritten) {
        assert_eq!(rewritten(&once), once);
    }
}

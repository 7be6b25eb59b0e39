//! Which image an effect gets, and its pixels.

use std::fs;
use std::io::Write;

use image::{ImageFormat, Rgb, RgbImage};
use quadspark::Effect;
use quadspark::formats::{Alpha, Encoding, TextureSource};

use crate::support::*;

fn load_beside(effect: &str, image: &[u8]) -> (Effect, tempfile::TempDir) {
    let folder = tempfile::Builder::new().prefix("効果 é").tempdir().unwrap();
    fs::write(folder.path().join("effect"), effect).unwrap();
    fs::write(folder.path().join("spark.png"), image).unwrap();
    (Effect::load(folder.path().join("effect")).unwrap(), folder)
}

#[test]
fn an_embedded_image_is_found_however_it_is_packed() {
    let image = png(3, 2);
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&image).unwrap();
    let text = base64(&gzip(&image));
    let lines: Vec<_> = text.as_bytes().chunks(20).map(|line| str::from_utf8(line).unwrap()).collect();
    let wrapped = plist_with(&[("textureImageData", &format!("<data>\r\n\t{}\r\n</data>", lines.join("\r\n\t")))]);
    let files: [Vec<u8>; 8] = [
        plist_with(&[("textureImageData", &format!("<string>{}</string>", lines.join("*")))]).into(),
        plist_embedding(&gzip(&image)).into(),
        plist_embedding(&zlib.finish().unwrap()).into(),
        plist_embedding(&image).into(),
        binary_plist(&wrapped),
        wrapped.into(),
        edit(PEX, r#".png""#, &format!(r#".png" data="{}""#, lines.join("\n"))).into(),
        json_with(DESIGNER, serde_json::json!({ "textureImageData": text.trim_end_matches('=') })).into(),
    ];
    for bytes in files {
        let texture = read(bytes).texture().unwrap();
        assert_eq!((&texture.bytes, texture.size, texture.source), (&image, [3, 2], TextureSource::Embedded));
    }
}

#[test]
fn a_supplied_image_comes_first_then_the_file_then_the_embedded_one() {
    let found = |effect: &Effect| effect.pixels(Alpha::Straight).map(|pixels| (pixels.source, pixels.size[0])).unwrap();
    let (mut effect, folder) = load_beside(&plist_embedding(&png(1, 1)), &png(2, 2));
    assert_eq!(found(&effect), (TextureSource::File, 2));

    fs::write(folder.path().join("spark.png"), &png(2, 2)[..45]).unwrap();
    assert_eq!(found(&effect), (TextureSource::Embedded, 1));
    assert_says(&effect.warnings()[0], r#"the texture file "spark.png" is unusable"#);

    fs::remove_file(folder.path().join("spark.png")).unwrap();
    assert_eq!((found(&effect), effect.warnings().len()), ((TextureSource::Embedded, 1), 0));

    effect.supply_texture(png(3, 3)).unwrap();
    assert_says(effect.supply_texture(b"not an image at all".into()).unwrap_err(), "not a PNG");
    assert_eq!(found(&effect), (TextureSource::Supplied, 3));
}

#[test]
fn a_bad_image_is_a_warning_that_names_the_cause() {
    let packed = gzip(&png(4, 4));
    let apple = [&png(1, 1)[..8], b"\0\0\0\x04CgBI\0\0\0\0\0\0\0\0", &png(1, 1)[8..]].concat();
    let cases = [
        (PLIST.into(), r#""spark.png" was not supplied"#),
        (plist_with(&[("textureImageData", "<string>not base64</string>")]), "base64"),
        (plist_embedding(&packed[..packed.len() - 20]), "cut short"),
        (plist_embedding(&gzip(&apple)), "CgBI"),
        (plist_embedding(&png(4, 4)[..45]), "corrupt"),
    ];
    for (text, words) in cases {
        let effect = read(text);
        assert_eq!(effect.config, read(PLIST).config);
        assert_says(effect.warnings().concat(), words);
        assert_says(effect.pixels(Alpha::Straight).unwrap_err(), words);
    }
}

#[test]
fn a_name_never_leaves_the_effects_folder() {
    let (_, outer) = load_beside(PLIST, &png(1, 1));
    let (outside, path) = (outer.path().join("spark.png"), outer.path().join("inner/effect.plist"));
    fs::create_dir(outer.path().join("inner")).unwrap();
    for name in ["../spark.png", r"..\spark.png", outside.to_str().unwrap(), "..", "."] {
        fs::write(&path, edit(PLIST, "spark.png", name)).unwrap();
        let mut effect = Effect::load(&path).unwrap();
        assert_says(effect.texture().unwrap_err(), "is not beside the effect");
        effect.texture_name = name.into();
        assert_says(effect.texture().unwrap_err(), "is not beside the effect");
    }
    #[cfg(unix)]
    {
        fs::write(&path, PLIST).unwrap();
        std::os::unix::fs::symlink(&outside, path.with_file_name("spark.png")).unwrap();
        assert_says(Effect::load(&path).unwrap().texture().unwrap_err(), "link to outside");
    }
}

#[test]
fn only_egret_and_starling_keep_an_images_shape() {
    let aspect_ratio = |sample| load_beside(sample, &png(4, 6)).0.config.aspect_ratio;
    assert_eq!(SAMPLES.map(aspect_ratio), [1.0, 1.5, 1.0, 1.0]);
    let mut from_bytes = read(EGRET);
    from_bytes.supply_texture(png(4, 6)).unwrap();
    assert_eq!(from_bytes.config.aspect_ratio, 1.5);
}

#[test]
fn each_encoding_decodes_to_straight_or_premultiplied_pixels() {
    let premultiplied = [100, 50, 20, 128];
    let images =
        [(png(1, 1), Encoding::Png), (tiff(ORANGE, 2), Encoding::Tiff), (tiff(premultiplied, 1), Encoding::Tiff)];
    for (image, encoding) in images {
        let effect = read(plist_embedding(&gzip(&image)));
        for (alpha, expected) in [(Alpha::Straight, ORANGE), (Alpha::Premultiplied, premultiplied)] {
            let pixels = effect.pixels(alpha).unwrap();
            assert_eq!((pixels.encoding, pixels.rgba), (encoding, expected.into()));
            assert_eq!(pixels.premultiplied, alpha == Alpha::Premultiplied);
        }
    }
    let jpeg = encode(RgbImage::from_pixel(2, 1, Rgb([90; 3])), ImageFormat::Jpeg);
    assert_eq!(read(plist_embedding(&jpeg)).pixels(Alpha::Straight).unwrap().rgba, [90, 90, 90, 255].repeat(2));
}

#[test]
fn every_colour_and_alpha_is_premultiplied_as_in_cocos() {
    let image = image::RgbaImage::from_fn(257, 257, |x, y| [x as u8, !x as u8, (x * 7) as u8, !y as u8].into());
    let mut effect = read(PLIST);
    effect.supply_texture(encode(image.clone(), ImageFormat::Png)).unwrap();
    let expected = image.pixels().flat_map(|&image::Rgba([red, green, blue, alpha])| {
        let scale = |channel: u8| (u32::from(channel) * (u32::from(alpha) + 1) / 256) as u8;
        [scale(red), scale(green), scale(blue), alpha]
    });
    assert!(effect.pixels(Alpha::Premultiplied).unwrap().rgba.into_iter().eq(expected));
}

//! The kinds of image that cocos2d-x reads beyond plain PNGs, JPEGs and TIFFs.

use std::io::Write;

use image::{ImageFormat, Rgba, RgbaImage};
use quadspark::formats::{Alpha, Encoding, Pixels};

use crate::support::*;

const BITS: u16 = 258;
const COLOURS: u16 = 262;
const ORIENTATION: u16 = 274;
const SAMPLES_A_PIXEL: u16 = 277;
const COLOUR_MAP: u16 = 320;
const EXTRA_SAMPLES: u16 = 338;

fn pixels(image: &[u8], alpha: Alpha) -> Pixels {
    read(plist_embedding(&gzip(image))).pixels(alpha).unwrap()
}

#[test]
fn palette_tiffs() {
    let [red, green, blue] = [[0, 200, 0, 0], [0, 100, 0, 9], [0, 40, 0, 0]];
    for scale in [257, 1] {
        let map: Vec<u16> = [red, green, blue].as_flattened().iter().map(|value| value * scale).collect();
        let image = tiff_of([2, 1], &[0b0111_0000], &[(BITS, &[2]), (COLOURS, &[3]), (COLOUR_MAP, &map)]);
        assert_eq!(pixels(&image, Alpha::Straight).rgba, [200, 100, 40, 255, 0, 9, 0, 255]);
    }
    let short = tiff_of([2, 1], &[0, 0], &[(BITS, &[8]), (COLOURS, &[3]), (COLOUR_MAP, &[1, 2, 3])]);
    assert_says(read(plist_embedding(&short)).warnings().concat(), "palette");
}

#[test]
fn grey_tiffs_of_any_depth() {
    // One pixel in each of two rows, which start on whole bytes.
    let cases: [(u16, &[u8], [u8; 2]); 4] =
        [(1, &[0x80, 0], [255, 0]), (4, &[0x30, 0xf0], [51, 255]), (8, &[7, 9], [7, 9]), (16, &[7, 255, 9, 0], [7, 9])];
    for (bits, strip, greys) in cases {
        for (colours, greys) in [(1, greys), (0, greys.map(|grey| !grey))] {
            let image = tiff_of([1, 2], strip, &[(BITS, &[bits]), (COLOURS, &[colours])]);
            assert_eq!(pixels(&image, Alpha::Straight).rgba, greys.map(|grey| [grey, grey, grey, 255]).concat());
        }
    }
}

#[test]
fn cocos_takes_a_grey_tiffs_colour_as_premultiplied_even_if_it_is_straight() {
    let tags: [(_, &[_]); 4] = [(BITS, &[8]), (COLOURS, &[1]), (SAMPLES_A_PIXEL, &[2]), (EXTRA_SAMPLES, &[2])];
    let image = tiff_of([1, 1], &[200, 128], &tags);
    let greys = [Alpha::Straight, Alpha::Premultiplied, Alpha::AsCocos].map(|alpha| pixels(&image, alpha).rgba);
    assert_eq!(greys, [200, 100, 200].map(|grey| [grey, grey, grey, 128]));
}

#[test]
fn a_tiffs_orientation_and_unlabelled_alpha_count() {
    let upwards = tiff_of([1, 2], &[7, 9], &[(BITS, &[8]), (COLOURS, &[1]), (ORIENTATION, &[4])]);
    assert_eq!(pixels(&upwards, Alpha::Straight).rgba[0], 9);
    assert_eq!(pixels(&tiff([100, 50, 20, 128], 0), Alpha::Premultiplied).rgba, [100, 50, 20, 128]);
}

#[test]
fn tga_and_webp() {
    let image = RgbaImage::from_fn(1, 2, |_, y| Rgba(if y == 0 { ORANGE } else { [255; 4] }));
    let [tga, webp] = [ImageFormat::Tga, ImageFormat::WebP].map(|format| encode(image.clone(), format));
    for (file, encoding) in [(&tga, Encoding::Tga), (&webp, Encoding::WebP)] {
        let straight = pixels(file, Alpha::Straight);
        assert_eq!((straight.encoding, straight.size, &straight.rgba), (encoding, [1, 2], image.as_raw()));
    }
    assert_eq!(pixels(&webp, Alpha::AsCocos).rgba[..4], [100, 50, 20, 128]);
    // cocos2d-x leaves a TGA straight, and upside down.
    let as_cocos = pixels(&tga, Alpha::AsCocos);
    assert_eq!((&as_cocos.rgba[4..], as_cocos.premultiplied), (&ORANGE[..], false));
}

#[test]
fn a_gpu_format_is_named_however_it_is_packed() {
    let ccz = |inner: &[u8]| {
        let mut zlib = flate2::write::ZlibEncoder::new(b"CCZ!\0\0\0\x02\0\0\0\0\0\0\0\0".to_vec(), <_>::default());
        zlib.write_all(inner).unwrap();
        zlib.finish().unwrap()
    };
    let cases = [
        (pvr(), "a PVR"),
        (ccz(&pvr()), "a PVR"),
        (gzip(&[&[0; 44], b"PVR!".as_slice()].concat()), "a PVR"),
        (b"CCZp".into(), "an encrypted PVR"),
        (b"PKM 10".into(), "an ETC"),
        (b"DDS |".into(), "an S3TC"),
        (b"\xabKTX 11".into(), "a KTX"),
    ];
    for (image, name) in cases {
        let warnings = read(plist_embedding(&gzip(&image))).warnings().concat();
        assert_says(&warnings, &format!("is not checked: it is {name}"));
    }
    assert_eq!(pixels(&ccz(&png(3, 1)), Alpha::Straight).size, [3, 1]);
}

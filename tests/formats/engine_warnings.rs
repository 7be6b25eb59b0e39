//! Files that quadspark reads and their own engine does not.

use image::{GrayImage, ImageFormat};
use quadspark::formats::Target;
use serde_json::json;

use crate::support::*;

#[test]
fn each_is_a_warning_that_converting_mends() {
    let sound = plist_embedding(&gzip(&png(1, 1)));
    let unpadded = (1..9).map(|side| base64(&gzip(&png(side, 1)))).find(|text| text.ends_with('=')).unwrap();
    let image = |element: String| plist_with(&[("textureImageData", &element)]).into_bytes();
    let utf16 = "\u{feff}".encode_utf16().chain(sound.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, _); 11] = [
        (binary_plist(&sound), "binary plist"),
        (utf16, "UTF-16"),
        (format!("max{sound}").into(), "text before its first tag"),
        (edit(&sound, "120.5", "<![CDATA[120.5]]>").into(), "CDATA"),
        (plist_embedding(&png(1, 1)).into(), "not compressed"),
        (image(format!("<data>{}</data>", base64(&gzip(&png(1, 1))))), "<data>"),
        (image(format!("<string>{}</string>", unpadded.trim_end_matches('='))), "lacks the ="),
        (naming(&sound, r"img\\spark.png").into(), "backslash"),
        (naming(&sound, "spark.png ").into(), "space"),
        (edit(&sound, "<real>120.5</real>", "<integer>120.5</integer>").into(), r#""speed" is an <integer>"#),
        (plist_embedding(&gzip(&encode(GrayImage::new(9, 9), ImageFormat::Tga))).into(), "kind of TGA"),
    ];
    assert_eq!(read(&sound).engine_warnings(), [""; 0]);
    for (file, words) in cases {
        let effect = read(file);
        assert_says(effect.engine_warnings().concat(), words);
        let mended = read(convert(&effect, Target::Plist).0);
        assert_eq!([mended.engine_warnings(), mended.warnings()].concat(), [""; 0], "{words}");
    }
}

#[test]
fn a_damaged_embedded_image_fails_the_load_unless_a_file_comes_first() {
    let damaged = plist_embedding(&gzip(&png(4, 4))[..30]);
    assert_says(read(&damaged).engine_warnings().concat(), "`create` returns null");
    let folder = folder_with(&[("a.plist", &damaged), ("spark.png", &png(1, 1))]);
    assert_eq!(quadspark::Effect::load(folder.path().join("a.plist")).unwrap().engine_warnings(), [""; 0]);
    assert_eq!(read(plist_embedding(&gzip(&pvr()))).engine_warnings(), [""; 0]);
}

#[test]
fn solar2d_needs_the_image_file() {
    let effect = read(json_with(DESIGNER, json!({ "textureImageData": base64(&gzip(&png(1, 1))) })));
    assert_says(effect.engine_warnings().concat(), "Solar2D ignores the embedded image");
}

use std::io::{Cursor, Write};

use base64::Engine;
use flate2::Compression;
use flate2::write::GzEncoder;
use image::{ImageFormat, Rgba, RgbaImage};
use quadspark::Effect;
use quadspark::formats::{FileError, ImagePlace, Target};

pub const PLIST: &str = include_str!("samples/sparks.plist");
pub const EGRET: &str = include_str!("samples/sparks-egret.json");
pub const PEX: &str = include_str!("samples/sparks.pex");
pub const DESIGNER: &str = include_str!("samples/sparks-designer.json");
pub const SAMPLES: [&str; 4] = [PLIST, EGRET, PEX, DESIGNER];

pub const ORANGE: [u8; 4] = [200, 100, 40, 128];

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> Effect {
    Effect::from_bytes(bytes.as_ref()).unwrap()
}

#[track_caller]
pub fn refusal(bytes: impl AsRef<[u8]>) -> FileError {
    Effect::from_bytes(bytes.as_ref()).unwrap_err()
}

#[track_caller]
pub fn assert_says(message: impl ToString, words: &str) {
    let message = message.to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

/// Replaces text that must be there.
#[track_caller]
pub fn edit(text: &str, from: &str, to: &str) -> String {
    assert_says(text, from);
    text.replace(from, to)
}

/// The sample plist with an element under a key, in place of any that was there.
pub fn plist_with(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(PLIST.into(), |text, (key, element)| {
        let key = format!("<key>{key}</key>");
        match text.lines().find(|line| line.starts_with(&key)) {
            Some(line) => text.replace(line, &(key + element)),
            None => text.replace("</dict>\n</plist>", &format!("{key}{element}\n</dict>\n</plist>")),
        }
    })
}

/// A JSON sample with keys changed. A null removes its key.
pub fn json_with(sample: &str, changes: serde_json::Value) -> String {
    let mut keys: serde_json::Map<_, _> = serde_json::from_str(sample).unwrap();
    keys.extend(changes.as_object().unwrap().clone());
    keys.retain(|_, value| !value.is_null());
    serde_json::Value::Object(keys).to_string()
}

pub fn plist_embedding(packed: &[u8]) -> String {
    plist_with(&[("textureImageData", &format!("<string>{}</string>", base64(packed)))])
}

pub fn binary_plist(xml: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    plist::Value::from_reader_xml(xml.as_bytes()).unwrap().to_writer_binary(&mut bytes).unwrap();
    bytes
}

pub fn base64(bytes: &[u8]) -> String {
    base64::prelude::BASE64_STANDARD.encode(bytes)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn encode(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    encode(RgbaImage::from_pixel(width, height, Rgba(ORANGE)), ImageFormat::Png)
}

/// One pixel as Particle Designer writes it: big-endian and uncompressed. An `alpha_kind` of 2 is straight.
pub fn tiff(pixel: [u8; 4], alpha_kind: u16) -> Vec<u8> {
    tiff_of([1, 1], &pixel, &[(258, &[8]), (262, &[2]), (277, &[4]), (338, &[alpha_kind])])
}

/// A TIFF of one uncompressed strip, with these tags besides.
pub fn tiff_of([width, height]: [u16; 2], strip: &[u8], tags: &[(u16, &[u16])]) -> Vec<u8> {
    let layout: [(u16, &[u16]); 6] =
        [(256, &[width]), (257, &[height]), (259, &[1]), (273, &[8]), (278, &[height]), (279, &[strip.len() as u16])];
    let mut tags = [&layout, tags].concat();
    tags.sort();
    let (mut bytes, mut directory) = ([b"MM\0*\0\0\0\0", strip].concat(), vec![tags.len() as u16]);
    for (tag, values) in tags {
        let value = if let [value] = values { [*value, 0] } else { [0, bytes.len() as u16] };
        directory.extend([tag, 3, 0, values.len() as u16].into_iter().chain(value));
        bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
    }
    let directory_offset = bytes.len() as u32;
    bytes[4..8].copy_from_slice(&directory_offset.to_be_bytes());
    bytes.extend(directory.into_iter().chain([0, 0]).flat_map(u16::to_be_bytes));
    bytes
}

/// The header of a PVR texture, which is all that quadspark looks at.
pub fn pvr() -> Vec<u8> {
    [b"PVR\x03".as_slice(), &[0; 60]].concat()
}

/// A scratch folder that holds these files.
pub fn folder_with(files: &[(&str, &dyn AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

/// A sample that gives its image another name.
pub fn naming(sample: &str, name: &str) -> String {
    edit(sample, "spark.png", name)
}

/// The written file, and the conversion's notes as one text.
pub fn convert(effect: &Effect, target: Target) -> (String, String) {
    let conversion = effect.convert(target).unwrap();
    let place = if target == Target::Plist { ImagePlace::Embedded } else { ImagePlace::Beside };
    (String::from_utf8(conversion.to_bytes(place).unwrap()).unwrap(), conversion.notes.join("\n"))
}

pub fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// A plist's keys, as a strict reader other than ours sees them.
pub fn plist_keys(text: &str) -> plist::Dictionary {
    plist::Value::from_reader_xml(text.as_bytes()).unwrap().into_dictionary().unwrap()
}

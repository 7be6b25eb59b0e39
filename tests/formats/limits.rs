//! Damaged files, and files past a limit.

use std::io::Write;

use quadspark::Effect;
use quadspark::formats::FileErrorKind;
use serde_json::json;

use crate::support::*;

#[test]
fn no_truncated_file_loads() {
    let files = SAMPLES.map(|sample| sample.trim_end().as_bytes().to_vec());
    for bytes in files.into_iter().chain([binary_plist(PLIST)]) {
        for length in 0..bytes.len() {
            let error = refusal(&bytes[..length]);
            if length > 200 {
                assert_says(&error, "truncated");
                assert_eq!(error.to_string().contains("line "), !bytes.starts_with(b"bplist"), "{error}");
            }
        }
    }
}

#[test]
fn damage_is_placed_by_line() {
    assert_says(refusal(edit(PLIST, "120.5</real>", "120.5</string>")), "line 12");
    assert_says(refusal(edit(PLIST, "120.5</real>", "120.5")), "line 13");
    assert_says(refusal(edit(EGRET, "120.5,", "120,5,")), "line 10");
    assert_says(refusal(edit(EGRET, "120.5", "NaN")), r#"line 10 column 12, in "\"speed\": NaN,""#);
    assert_says(refusal(format!("// sparks\n{EGRET}")), r#"line 1 column 1, in "// sparks""#);
}

#[test]
fn unusable_values_are_named() {
    let cases = [
        ("maxParticles", "16777217", "line 5: maxParticles is 16777217, but must be from 0 to 16777216"),
        ("maxParticles", "-3", "maxParticles is -3"),
        ("emitterType", "2", "emitterType is 2"),
        ("speed", "1e30", "speed is 1e30"),
        ("sourcePositionx", "inf", "sourcePositionx is inf"),
        ("particleLifespan", "-1", "particleLifespan is -1"),
    ];
    for (key, number, words) in cases {
        assert_says(refusal(plist_with(&[(key, &format!("<real>{number}</real>"))])), words);
    }
    assert_says(refusal(json_with(EGRET, json!({ "emitAngle": 1e9 }))), "emitAngle is 1000000000");
    assert_eq!(read(plist_with(&[("maxParticles", "<real>16777216</real>")])).config.total_particles, 1 << 24);
}

#[test]
fn nesting_stops_at_64_levels() {
    let nested = |open: &str, close: &str, levels: usize| open.repeat(levels) + &close.repeat(levels);
    let xml = |levels: usize| plist_with(&[("deep", &nested("<array>", "</array>", levels - 1))]);
    let pex = |levels: usize| edit(PEX, "<texture", &format!("{}<texture", nested("<a>", "</a>", levels - 1)));
    let json = |levels: usize| EGRET.replacen('{', &format!(r#"{{"deep": {},"#, nested("[", "]", levels - 1)), 1);
    let files = |levels| [xml(levels).into(), binary_plist(&xml(levels)), pex(levels).into(), json(levels).into()];
    files(64).into_iter().for_each(|bytes| assert_eq!(read(bytes).config.total_particles, 40));
    files(65).into_iter().for_each(|bytes| assert_says(refusal(bytes), "limit of 64 levels"));
    assert_says(refusal("[".repeat(1_000_000)), "limit of 64 levels");
}

#[test]
fn a_file_past_64_mib_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert_says(Effect::load(file.path()).unwrap_err(), "limit of 64 MiB");
    assert_says(refusal(vec![0; (64 << 20) + 1]), "limit of 64 MiB");
}

#[test]
fn a_missing_file_is_named() {
    let error = Effect::load("no/such.plist").unwrap_err();
    assert_eq!(error.kind, FileErrorKind::Io);
    assert_says(error, "no/such.plist");
}

#[test]
fn a_binary_plist_of_shared_arrays_is_not_unfolded() {
    // {"k": a1}, where each array holds the next one twice: 2^50 leaves in 300 bytes.
    let mut objects = vec![vec![0xd1, 1, 2], vec![0x51, b'k']];
    objects.extend((3..53).map(|next| vec![0xa2, next, next]));
    objects.push(vec![0x09]);
    let (mut bytes, mut offsets) = (b"bplist00".to_vec(), Vec::new());
    for object in &objects {
        offsets.push(bytes.len() as u8);
        bytes.extend(object);
    }
    let trailer = [0x0101, objects.len() as u64, 0, bytes.len() as u64];
    bytes.extend(offsets.into_iter().chain(trailer.into_iter().flat_map(u64::to_be_bytes)));
    assert_says(refusal(bytes), "unfold past");
}

#[test]
fn xml_entities_are_not_expanded() {
    let text = edit(PLIST, r#"PropertyList-1.0.dtd">"#, r#"PropertyList-1.0.dtd" [<!ENTITY big "other">]>"#);
    assert_eq!(read(edit(&text, "spark.png", "&big;")).texture_name, "&big;");
}

#[test]
fn a_decompression_bomb_costs_only_the_texture() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&png(1, 1)).unwrap();
    (0..256).for_each(|_| encoder.write_all(&vec![0; 1 << 20]).unwrap());
    let effect = read(plist_embedding(&encoder.finish().unwrap()));
    assert_eq!(effect.config.total_particles, 40);
    assert_says(effect.texture().unwrap_err(), "limit of 256 MiB");
}

#[test]
fn a_large_image_below_the_limit_inflates_whole() {
    let mut file = png(1, 1);
    file.resize(17 << 20, 7);
    assert!(read(plist_embedding(&gzip(&file))).texture().unwrap().bytes == file);
}

#[test]
fn an_image_stops_at_8192_pixels_a_side() {
    assert_eq!(read(plist_embedding(&png(8192, 1))).warnings(), [""; 0]);
    assert_says(&read(plist_embedding(&png(1, 8193))).warnings()[0], "1 x 8193");
}

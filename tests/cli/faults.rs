//! The files in `faults/`, each of which stands for a kind that real games have.

use std::fs;

use serde_json::json;

use crate::Folder;
use crate::render::picture;
use crate::support::*;
use crate::visibility::painted;

/// A copy of the folder, or of one inside it.
fn faults(inner: &str) -> Folder {
    let (copy, source) = (Folder::with(&[]), format!("tests/cli/faults/{inner}"));
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = copy.0.path().join(entry.path().strip_prefix(&source).unwrap());
        if entry.path().is_dir() { fs::create_dir_all(path) } else { fs::copy(entry.path(), path).map(drop) }.unwrap();
    }
    copy
}

#[test]
fn converting_in_place_keeps_images_and_their_names() {
    let folder = faults("");
    let cases = [
        ("subfolder/effect.plist", &["textureFileName"][..]),
        ("pvr/embedded.plist", &["textureFileName", "textureImageData"]),
        ("pvr/beside.plist", &["textureFileName", "textureImageData"]),
        ("creator-rate.plist", &["emissionRate", "positionType"]),
    ];
    for (file, keys) in cases {
        let before = folder.plist_keys(file);
        folder.run(&format!("convert {file} {file} --force"), 0);
        let after = folder.plist_keys(file);
        let text = |value: Option<&plist::Value>| {
            value.map(|value| value.as_signed_integer().map_or(value.clone(), |whole| (whole as f64).into()))
        };
        keys.iter().for_each(|key| assert_eq!(text(after.get(key)), text(before.get(key)), "{file}: {key}"));
    }
    assert_eq!(folder.names_in("pvr"), ["beside.plist", "dot.pvr.ccz", "embedded.plist"]);
}

#[test]
fn inspect_finds_and_decodes_the_images() {
    let reports = [
        faults("").inspect("subfolder/effect.plist"),
        faults("solar2d").inspect("fx/effect.json"),
        faults("").inspect("tiff/palette.plist"),
    ];
    for report in reports {
        assert_eq!(report["texture"]["source"], "file");
        assert!(["missing", "corrupt"].iter().all(|word| !report["warnings"].to_string().contains(word)));
    }
}

#[test]
fn inspect_warns() {
    let folder = faults("");
    let cases = [
        ("solar2d-without-flag.json", "with y down"),
        ("creator-rate.plist", "cocos2d-x plays 200 particles a second, and Cocos Creator 10"),
        ("binary.plist", "only on Apple systems: elsewhere it makes an empty node"),
        ("plain-base64.plist", "`create` returns null"),
        ("alpha-zero.plist", "never visible"),
        ("never-emits.plist", "ends before its first birth"),
        ("pvr/beside.plist", "it is a PVR texture"),
    ];
    for (file, words) in cases {
        assert_says(&folder.inspect(file)["warnings"], words);
    }
    folder.run("inspect blank-sparse.plist blank-far.plist named-blend.pex --strict", 0);
}

#[test]
fn each_reading_is_its_runtimes() {
    let folder = faults("");
    let setting = |arguments, name: &str| folder.inspect(arguments)["config"][name].clone();
    assert_eq!(setting("solar2d-without-flag.json", "angle"), 90);
    assert_eq!(setting("solar2d-without-flag.json --y-up", "angle"), -90);
    assert_eq!(setting("creator-rate.plist --creator", "emissionRate"), 10);
    assert_eq!(setting("named-blend.pex", "blendFunc"), json!([770, 771]));
    assert!(picture(&folder, "named-blend.pex").pixels().filter(|pixel| pixel.0 == [255; 3]).count() > 1000);
}

#[test]
fn render_shows_sparse_effects_legibly() {
    let folder = faults("");
    for (file, seed) in ["blank-sparse", "blank-far"].into_iter().flat_map(|file| (1..=5).map(move |seed| (file, seed)))
    {
        let pixels = painted(&picture(&folder, &format!("{file}.plist --seed {seed} --background black")));
        assert!(pixels > 100, "{file} with seed {seed} paints {pixels} pixels");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn render_refuses_a_huge_effect() {
    let (status, errors) = faults("").shell(r#"ulimit -v 4000000 && exec "$0" render huge.plist -o x.png"#);
    assert_eq!(status, Some(1));
    assert_says(errors, "16777216 particles at once are past render's limit");
}

use serde_json::json;

use crate::Folder;
use crate::support::*;

#[test]
fn json_has_the_settings_and_the_texture() {
    let folder = Folder::with(&[("火.txt", &EGRET), ("spark.png", &png(2, 3))]);
    let report = folder.inspect("火.txt");
    assert_eq!((&report["format"], &report["warnings"]), (&json!("egret"), &json!([])));
    assert_eq!(report["texture"], json!({ "size": [2, 3], "source": "file", "encoding": "png" }));
    let expected = json!({ "life": 1.6, "gravity": [7, -90], "emitterMode": "gravity", "nodePosition": [160, -240] });
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(report["config"][name], *value));
}

#[test]
fn text_shows_the_mode_in_use_with_units() {
    let (out, _) = Folder::with(&[("a.pex", &PEX)]).run("inspect a.pex --starling", 0);
    assert_says(&out, "gravity             7, 90 pt/s²\n");
    assert!(!out.contains("startRadius"));
}

#[test]
fn what_will_hurt_in_a_game_is_pointed_out() {
    let changes = [
        ("maxParticles", "<real>10923</real>"),
        ("blendFuncSource", "<real>2</real>"),
        ("particleLifespan", "<real/>"),
    ];
    let folder = Folder::with(&[("a.plist", &plist_with(&changes)), ("b.plist", &plist_embedding(&tiff(ORANGE, 2)))]);
    let report = folder.inspect("a.plist");
    ["10922", "blendFuncSource", "spark.png"].into_iter().for_each(|words| assert_says(&report["warnings"], words));
    assert_eq!((&report["texture"], &report["config"]["emissionRate"]), (&json!(null), &json!("inf")));
    assert_says(folder.run("inspect b.plist", 0).0, "warning: the texture is a TIFF");
}

#[test]
fn presets_and_bad_arguments() {
    let folder = Folder::with(&[("cut.plist", &&PLIST[..400])]);
    assert_eq!(folder.inspect("snow")["config"]["totalParticles"], 700);
    assert_says(folder.run("inspect sleet", 1).1, "fire, fireworks");
    assert_says(folder.run("inspect cut.plist", 1).1, "error: cut.plist: line ");
}

#[test]
fn an_image_past_the_limit_stops_every_command() {
    let folder = Folder::with(&[("a.plist", &plist_embedding(&png(8193, 1)))]);
    for command in ["inspect a.plist", "convert a.plist b.plist", "render a.plist -o b.png"] {
        assert_says(folder.run(command, 1).1, "a.plist: the embedded texture is unusable: it is 8193 x 1");
    }
    assert_eq!(folder.names_in(""), ["a.plist"]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_image_that_does_not_fit_in_memory_is_an_error() {
    let mut header_only = png(1, 1);
    header_only[16..24].copy_from_slice(&[8192u32.to_be_bytes(); 2].concat());
    let folder = Folder::with(&[("a.plist", &plist_embedding(&header_only))]);
    let (status, errors) = folder.shell(r#"ulimit -v 200000 && exec "$0" inspect a.plist"#);
    assert_eq!(status, Some(1));
    assert_says(errors, "out of memory");
}

#[test]
fn the_example_effects_have_no_warnings() {
    let examples = std::path::absolute("examples/effects").unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_quadspark"))
        .args(["inspect", "--strict"])
        .arg(examples)
        .output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn folders_are_checked_and_strict_makes_warnings_fail() {
    let sheet = r#"{"frames": []}"#;
    let files: [(_, &dyn AsRef<[u8]>); 4] =
        [("fx/a.plist", &PLIST), ("fx/spark.png", &png(2, 2)), ("fx/deep/b.pex", &PEX), ("fx/sheet.json", &sheet)];
    let folder = Folder::with(&files);
    let (out, errors) = folder.run("inspect fx", 0);
    assert_says(&out, "b.pex: warning: the texture is missing");
    assert_says(out + &errors, "effects inspected: 2, with warnings: 1\nskipped");
    assert_says(folder.run("inspect fx --strict", 1).1, "1 of 2 effects have warnings");
    assert_eq!(folder.run("inspect fx/deep/b.pex --strict --json", 1).0.matches("missing").count(), 1);
    folder.run("inspect fx --strict --allow missing", 0);
    folder.run("inspect fx/a.plist fire --strict", 0);

    let reports = folder.inspect("fx");
    assert_eq!((reports.as_array().unwrap().len(), &reports[1]["format"]), (2, &json!("pex")));
    assert_says(&reports[1]["file"], "b.pex");

    std::fs::write(folder.path("fx/cut.plist"), &PLIST[..400]).unwrap();
    assert_says(folder.run("inspect fx", 1).1, "1 of 3 effects could not be read");
    std::fs::create_dir(folder.path("empty")).unwrap();
    assert_says(folder.run("inspect empty --strict", 1).1, "no particle effect");
}

#[test]
fn the_root_is_named_or_is_the_folder_given() {
    let (effect, image) = (naming(DESIGNER, "art/spark.png"), png(2, 2));
    let folder = Folder::with(&[("game/fx/a.json", &effect), ("game/art/spark.png", &image)]);
    assert_says(&folder.inspect("game/fx/a.json")["warnings"], "--root");
    folder.run("inspect game/fx/a.json --root game --strict", 0);
    folder.run("inspect game --strict", 0);
    assert_says(folder.run("inspect game/fx/a.json --root nowhere", 1).1, "the search root nowhere");
}

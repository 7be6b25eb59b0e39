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
    let script = ["-c", r#"ulimit -v 200000 && exec "$0" inspect a.plist"#, env!("CARGO_BIN_EXE_quadspark")];
    let output = std::process::Command::new("sh").args(script).current_dir(folder.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(String::from_utf8_lossy(&output.stderr), "out of memory");
}

#[test]
fn the_example_effects_have_no_warnings() {
    for entry in
        walkdir::WalkDir::new("examples/effects").into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file())
    {
        let bytes = std::fs::read(entry.path()).unwrap();
        assert_eq!(Folder::with(&[("effect", &bytes)]).inspect("effect")["warnings"], json!([]));
    }
}

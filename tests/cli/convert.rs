use serde_json::json;

use crate::Folder;
use crate::support::*;

#[test]
fn the_image_is_embedded_or_saved_beside() {
    let folder = Folder::with(&[("a.json", &EGRET), ("spark.png", &png(2, 2))]);
    folder.run("convert a.json in/a.plist", 0);
    folder.run("convert a.json by/ --image beside", 0);
    assert_says(folder.run("convert in/a.plist back/a.json", 0).0, "note: the colours are written");
    assert_eq!(folder.names_in("in"), ["a.plist"]);
    for (name, source) in [("in/a.plist", "embedded"), ("by/a.plist", "file"), ("back/a.json", "file")] {
        let report = folder.inspect(name);
        assert_eq!((&report["texture"]["source"], &report["config"]["angle"]), (&json!(source), &json!(60)));
    }
    assert_eq!(folder.bytes("back/spark.png"), png(2, 2));
}

#[test]
fn nothing_is_overwritten_or_left_half_done() {
    let folder =
        Folder::with(&[("a.plist", &plist_embedding(&png(1, 1))), ("b.json", &"mine"), ("cut.pex", &&PEX[..90])]);
    assert_says(folder.run("convert a.plist b.json", 1).1, "--force");
    assert_says(folder.run("convert cut.pex b.json --force", 1).1, "truncated");
    assert_says(folder.run("convert a.plist c.txt", 1).1, "--to");
    assert_says(folder.run("convert a.plist c.json --image embed", 1).1, "cannot embed");
    assert_says(folder.run("convert a.plist b.json/c.plist", 1).1, "cannot write");
    assert_eq!(folder.names_in(""), ["a.plist", "b.json", "cut.pex"]);
    assert_eq!(folder.bytes("b.json"), b"mine");

    folder.run("convert a.plist b.json --force", 0);
    assert_eq!(folder.inspect("b.json")["format"], "egret");
    let permissions = |name| folder.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("b.json"), permissions("a.plist"));
}

#[cfg(unix)]
#[test]
fn a_file_overwritten_through_a_link_keeps_the_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("a.plist", &plist_embedding(&png(1, 1))), ("private/b.json", &"mine")]);
    std::fs::set_permissions(folder.path("private/b.json"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("private/b.json", folder.path("link.json")).unwrap();
    folder.run("convert a.plist link.json --force", 0);
    assert!(folder.path("link.json").is_symlink());
    assert_eq!(folder.inspect("private/b.json")["format"], "egret");
    assert_eq!(folder.path("private/b.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_padded_image_is_not_hidden_by_the_original_beside_it() {
    let folder = Folder::with(&[("a.json", &EGRET), ("spark.png", &png(2, 4))]);
    folder.run("convert a.json a.plist", 0);
    folder.run("convert a.json spark.plist --image beside --force", 0);
    assert_eq!(folder.inspect("a.plist")["texture"]["size"], json!([4, 4]));
    assert_eq!(folder.inspect("spark.plist")["texture"]["size"], json!([4, 4]));
    assert_eq!(folder.bytes("spark.png"), png(2, 4));
}

#[test]
fn effects_that_share_an_image_name_each_keep_their_own_image() {
    let (one, two) = (plist_embedding(&png(1, 1)), plist_embedding(&png(2, 2)));
    let folder = Folder::with(&[("in/a.plist", &one), ("in/b.plist", &two), ("in/none.plist", &PLIST)]);
    folder.run("convert in out --to egret", 0);
    let size = |name| folder.inspect(name)["texture"]["size"].clone();
    assert_eq!(["out/a.json", "out/b.json", "out/none.json"].map(size), [json!([1, 1]), json!([2, 2]), json!(null)]);
}

#[test]
fn a_folder_keeps_its_tree_and_goes_on_past_bad_files() {
    let folder = Folder::with(&[
        ("in/a.json", &EGRET),
        ("in/a.plist", &PLIST),
        ("in/._a.plist", &"junk"),
        ("in/cut.plist", &&PLIST[..400]),
        ("in/deep/b.PEX", &PEX),
        ("in/sheet.json", &r#"{"frames": []}"#),
    ]);
    for _ in 0..2 {
        let (_, errors) = folder.run("convert in in/out --force", 1);
        ["skipped", "sprite sheet", "cut.plist", "1 of 4"].into_iter().for_each(|words| assert_says(&errors, words));
        assert_eq!(folder.names_in("in/out"), ["a.json.plist", "a.plist", "deep"]);
        assert_eq!(folder.names_in("in/out/deep"), ["b.plist"]);
    }
}

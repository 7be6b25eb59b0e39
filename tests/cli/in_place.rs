//! Converting among a game's own files changes no effect's image, and can be repeated.

use serde_json::json;

use crate::Folder;
use crate::support::*;

fn embedding(side: u32) -> String {
    plist_embedding(&gzip(&png(side, side)))
}

#[test]
fn a_folder_converted_onto_itself_again_is_unchanged() {
    for options in ["", " --image beside", " --to egret"] {
        let folder = Folder::with(&[
            ("fx/egret.json", &naming(EGRET, "tall.png")),
            ("fx/tall.png", &png(2, 4)),
            ("fx/alone.pex", &PEX),
            ("fx/both.pex", &PEX),
            ("fx/both.xml", &PEX),
            ("fx/own.pex", &PEX),
            ("fx/own.plist", &embedding(3)),
            ("fx/deep/solar.json", &DESIGNER),
            ("fx/deep/tiff.plist", &naming(&plist_embedding(&gzip(&tiff(ORANGE, 2))), "a.tiff")),
        ]);
        let contents = [(); 3].map(|()| {
            folder.run(&format!("convert fx ./fx/ --force{options}"), 0);
            folder.contents()
        });
        let names = contents.each_ref().map(|files| files.iter().map(|(name, _)| name).collect::<Vec<_>>());
        assert!(contents[0] == contents[1] && contents[1] == contents[2], "{options}: {names:#?}");
        assert_eq!(folder.inspect("fx/own.plist")["texture"]["size"], json!([3, 3]));
    }
}

#[test]
fn a_written_image_hides_no_neighbours_embedded_one() {
    for command in ["a.plist a.plist --image beside", "a.plist a.json", ". . --image beside"] {
        let folder = Folder::with(&[("a.plist", &embedding(1)), ("b.plist", &embedding(2))]);
        folder.run(&format!("convert {command} --force"), 0);
        let size = |name| folder.inspect(name)["texture"]["size"][0].clone();
        assert_eq!(["a.plist", "b.plist"].map(size), [1, 2], "{command}");
    }
}

#[test]
fn an_embedded_image_that_a_file_hides_is_kept() {
    let folder = Folder::with(&[("a.plist", &embedding(1)), ("spark.png", &png(2, 2))]);
    folder.run("convert a.plist a.plist --force", 0);
    assert_eq!(folder.inspect("a.plist")["texture"]["size"][0], 2);
    assert_eq!(read(folder.bytes("a.plist")).texture().unwrap().bytes, png(1, 1));
}

#[test]
fn a_mended_name_does_not_lead_to_another_image() {
    let folder = Folder::with(&[("a.plist", &naming(&embedding(1), r"img\spark.png")), ("spark.png", &png(2, 2))]);
    folder.run("convert a.plist a.plist --force", 0);
    let report = folder.inspect("a.plist");
    assert_eq!((&report["texture"]["size"][0], &report["warnings"]), (&json!(1), &json!([])));
}

#[test]
fn an_image_file_that_cannot_be_decoded_goes_along_but_no_other_file_does() {
    let folder = Folder::with(&[
        ("in/a.plist", &naming(PLIST, "img/a.pvr")),
        ("in/img/a.pvr", &pvr()),
        ("in/b.plist", &naming(PLIST, "keys.txt")),
        ("in/keys.txt", &"not for shipping"),
    ]);
    folder.run("convert in out", 0);
    assert_eq!(folder.names_in("out"), ["a.plist", "b.plist", "img"]);
    assert_eq!(
        (folder.bytes("out/img/a.pvr"), &folder.plist_keys("out/a.plist")["textureFileName"]),
        (pvr(), &"img/a.pvr".into())
    );
    assert!(!folder.plist_keys("out/b.plist").contains_key("textureImageData"));
}

#[test]
fn a_tiff_that_may_or_may_not_be_drawn_keeps_its_name_until_the_root_is_named() {
    let folder = Folder::with(&[("a.plist", &naming(&embedding(2), "img/a.tif")), ("img/a.tif", &tiff(ORANGE, 2))]);
    for (options, name) in [("", "img/a.tif"), (" --root .", "a.png")] {
        folder.run(&format!("convert a.plist a.plist --force{options}"), 0);
        assert_eq!(folder.plist_keys("a.plist")["textureFileName"], name.into());
    }
}

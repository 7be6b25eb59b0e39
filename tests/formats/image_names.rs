//! Folders in an image's name, and the search root. Each image is told by its width.

use quadspark::Effect;
use quadspark::formats::FileError;
use tempfile::TempDir;

use crate::support::*;

fn load(folder: &TempDir, effect: &str, root: Option<&str>) -> Effect {
    let mut effect = Effect::load(folder.path().join(effect)).unwrap();
    if let Some(root) = root {
        effect.set_search_root(folder.path().join(root)).unwrap();
    }
    effect
}

fn width(effect: &Effect) -> Result<u32, FileError> {
    effect.texture().map(|texture| texture.size[0])
}

#[test]
fn cocos_keeps_the_folder_only_for_a_plist_at_the_root() {
    let plist = naming(PLIST, "img/spark.png");
    let folder = folder_with(&[("fx/a", &plist), ("fx/img/spark.png", &png(1, 1)), ("fx/spark.png", &png(2, 2))]);
    let [at_root, below, unknown] = [Some("fx"), Some(""), None].map(|root| load(&folder, "fx/a", root));
    assert_eq!([&at_root, &below, &unknown].map(width), [Ok(1), Ok(2), Ok(1)]);
    assert_eq!((&*unknown.texture_name, unknown.texture_path()), ("spark.png", "img/spark.png"));
    assert!(at_root.engine_warnings().is_empty() && below.engine_warnings().is_empty());
    assert_says(unknown.engine_warnings().concat(), "name the root");
}

#[test]
fn a_file_that_cocos_would_not_find_comes_after_the_embedded_image_and_is_a_warning() {
    let [bare, embedding] = [PLIST, &plist_embedding(&gzip(&png(2, 2)))].map(|file| naming(file, "img/spark.png"));
    let folder = folder_with(&[("fx/a", &bare), ("fx/b", &embedding), ("img/spark.png", &png(1, 1))]);
    let [bare, embedding] = ["fx/a", "fx/b"].map(|name| load(&folder, name, Some("")));
    assert_eq!([&bare, &embedding].map(width), [Ok(1), Ok(2)]);
    assert_says(bare.engine_warnings().concat(), "does not look for the image");
    assert!(embedding.engine_warnings().is_empty());
}

#[test]
fn solar2d_names_are_relative_to_the_project() {
    let folder = folder_with(&[("fx/a", &DESIGNER), ("spark.png", &png(1, 1)), ("fx/spark.png", &png(2, 2))]);
    assert_eq!([Some(""), None].map(|root| width(&load(&folder, "fx/a", root))), [Ok(1), Ok(2)]);
}

#[test]
fn an_egret_effect_takes_its_shape_from_an_image_under_the_root() {
    let folder = folder_with(&[("fx/a", &naming(EGRET, "art/spark.png")), ("art/spark.png", &png(1, 2))]);
    assert_eq!(load(&folder, "fx/a", Some("")).config.aspect_ratio, 2.0);
}

#[test]
fn a_name_never_leaves_the_root() {
    let folder = folder_with(&[("game/fx/a", &""), ("game/in.png", &png(1, 1)), ("out/spark.png", &png(2, 2))]);
    let named = |name: &str| {
        std::fs::write(folder.path().join("game/fx/a"), naming(PEX, name)).unwrap();
        width(&load(&folder, "game/fx/a", Some("game")))
    };
    assert_eq!(named("../in.png"), Ok(1));
    let absolute = folder.path().join("out/spark.png");
    for name in ["../out/spark.png", "../../out/spark.png", r"fx\..\..\out\spark.png", absolute.to_str().unwrap()] {
        assert_says(named(name).unwrap_err(), "is not beside the effect or under the search root");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../out", folder.path().join("game/link")).unwrap();
        assert_says(named("link/spark.png").unwrap_err(), "link to outside");
    }
}

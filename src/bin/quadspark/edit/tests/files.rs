//! Saving, exporting, the questions before work is put away, and files that change or are damaged.

use std::fs;

use eframe::egui::ViewportEvent;
use quadspark::formats::{Alpha, Format, Target};

use super::*;
use crate::edit::commands::Command;
use crate::edit::dialogs::Purpose;

fn changed_fire() -> (TempDir, PathBuf, Window) {
    let (folder, path) = copy_of(FIRE);
    let mut window = Window::open(&path);
    window.enter("Life", "7");
    (folder, path, window)
}

fn life_in(path: &Path) -> f32 {
    Effect::load(path).unwrap().config.life
}

fn change_on_disk(path: &Path, before_the_end: &str) {
    fs::write(path, fs::read_to_string(path).unwrap().replace("</dict>", &format!("{before_the_end}</dict>"))).unwrap();
}

#[test]
fn saving_keeps_the_edits_a_rate_of_its_own_and_unknown_keys() {
    let (folder, path) = copy_of(FIRE);
    change_on_disk(&path, "<key>studio</key><array><string>a &amp; b</string></array>");
    let mut window = Window::open(&path);
    window.enter("Rate", "12");
    window.enter("Name of the layer", "<hot> & \"bright\"");
    window.keys(Modifiers::COMMAND, Key::S);
    let saved = Effect::load(&path).unwrap();
    assert_eq!((saved.config, &*saved.name), (window.effect().config, "<hot> & \"bright\""));
    assert_eq!(saved.config.emission_rate, 12.0);
    assert!(fs::read_to_string(&path).unwrap().contains("<string>a &amp; b</string>"));
    assert!(!window.shows("not saved"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    window.click("Undo");
    assert!(window.shows("not saved"));
}

#[test]
fn every_starter_is_saved_as_it_is_shown() {
    use crate::edit::starters::{SHOWCASE, Starter};
    let folder = tempfile::tempdir().unwrap();
    for starter in Starter::presets().chain(SHOWCASE.iter().copied()) {
        let (document, path) = (Document::new(starter.effect().unwrap(), ""), folder.path().join("new.plist"));
        assert_eq!(document.write(&path, Target::Plist).unwrap(), [""; 0], "{}", starter.name());
        assert_same(&document.effect(), &Effect::load(&path).unwrap(), starter.name());
    }
}

#[test]
fn closing_with_changes_asks_and_each_answer_does_what_it_says() {
    for (answer, closes, life) in
        [("Cancel", false, life_in(FIRE.as_ref())), ("Discard", true, life_in(FIRE.as_ref())), ("Save", true, 7.0)]
    {
        let (_folder, path, mut window) = changed_fire();
        window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        window.frames(4);
        assert!(window.requests.contains(&ViewportCommand::CancelClose) && !window.has_closed());
        window.click(answer);
        assert_eq!((window.has_closed(), life_in(&path)), (closes, life), "{answer}");
    }
    let mut unchanged = Window::open(FIRE);
    unchanged.keys(Modifiers::COMMAND, Key::Q);
    assert!(unchanged.has_closed());
}

#[test]
fn opening_or_starting_another_effect_asks_first() {
    let (_folder, _, mut window) = changed_fire();
    window.drop_file(FIREWORKS.as_ref());
    window.click("Cancel");
    window.keys(Modifiers::COMMAND, Key::N);
    window.click("Preset snow");
    assert!(window.shows("Save the changes?") && window.effect().config.life == 7.0);
    window.click("Discard");
    assert_eq!(window.effect().config.life, quadspark::Preset::Snow.config().life);
}

#[test]
fn a_new_effect_is_not_put_away_until_it_has_been_given_a_file() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::open("fire"));
    window.harness.state_mut().last_folder = Some(folder.path().into());
    window.enter("Life", "7");
    window.keys(Modifiers::COMMAND, Key::Q);
    window.click("Save");
    window.click("🚫 Cancel");
    assert!(window.editor().chooser.is_none() && !window.has_closed());

    window.keys(Modifiers::COMMAND, Key::Q);
    window.click("Save");
    window.name_file("mine");
    assert!(window.has_closed() && life_in(&folder.path().join("mine.plist")) == 7.0);
}

#[test]
fn a_save_that_fails_says_so_and_does_not_quit() {
    let (_folder, path, mut window) = changed_fire();
    window.keys(Modifiers::COMMAND, Key::Q);
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    window.click("Save");
    window.click("Overwrite");
    assert!(window.shows("is not an ordinary file") && window.shows("not saved") && !window.has_closed());
}

#[test]
fn a_file_that_changes_is_reloaded_unless_there_are_edits() {
    let (_folder, path) = copy_of(FIRE);
    let mut window = Window::open(&path);
    change_on_disk(&path, "<key>qsDrag</key><real>3</real>");
    window.until(|own| own.effect().extras.drag == 3.0);
    assert!(!window.shows("not saved"));

    window.enter("Life", "7");
    change_on_disk(&path, "<key>qsFadeIn</key><real>1</real>");
    window.until(|own| own.shows("Reload the file?"));
    window.click("Keep mine");
    window.keys(Modifiers::COMMAND, Key::S);
    assert!(window.shows("Overwrite the other changes?") && life_in(&path) != 7.0);
    window.click("Overwrite");
    assert_eq!(life_in(&path), 7.0);
}

#[test]
fn a_damaged_file_or_image_is_reported_and_loses_nothing() {
    let (folder, path) = copy_of(FIRE);
    let (mut window, before) = (Window::open(&path), Effect::load(&path).unwrap());
    let image = before.texture().unwrap().bytes;
    for (name, bytes) in [("cut.plist", &fs::read(FIRE).unwrap()[..300]), ("cut.png", &image[..image.len() / 2])] {
        fs::write(folder.path().join(name), bytes).unwrap();
        window.drop_file(&folder.path().join(name));
        assert!(window.shows(name));
        window.click("OK");
    }
    fs::write(&path, "<plist><dict><key>").unwrap();
    window.until(|own| own.shows("cannot be read"));
    assert_same(&before, &window.effect(), FIRE);
    window.keys(Modifiers::COMMAND, Key::Q);
    assert!(window.shows("Save the changes?"));
}

#[test]
fn a_missing_image_is_named_and_a_dropped_one_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let [path, image] = ["lost.plist", "red.png"].map(|name| folder.path().join(name));
    let keys = "<key>maxParticles</key><real>5</real><key>textureFileName</key><string>gone.png</string>";
    fs::write(&path, format!("<plist><dict>{keys}</dict></plist>")).unwrap();
    let mut window = Window::open(&path);
    window.click("Image tab");
    assert!(window.shows("\"gone.png\" is not beside the effect"));
    window.editor().document.write(&path, Target::Plist).unwrap();
    assert_eq!(Effect::load(&path).unwrap().texture_name, "gone.png");

    image::RgbaImage::from_pixel(4, 4, [255, 0, 0, 255].into()).save(&image).unwrap();
    window.drop_file(&image);
    assert!(window.shows("4 x 4 pixels"));
    window.editor().document.write(&path, Target::Plist).unwrap();
    fs::remove_file(image).unwrap();
    assert_eq!(Effect::load(&path).unwrap().pixels(Alpha::Straight).unwrap().rgba, [255, 0, 0, 255].repeat(16));
}

#[test]
fn exports_hold_the_edits_and_leave_them_unsaved() {
    let (folder, _, mut window) = changed_fire();
    window.enter("Max particles", "4");
    window.enter("Life", "0.25");
    window.pick("File", "Export GIF…");
    window.name_file("fire.gif");
    window.until(|own| own.shows("Exported"));
    let mut gif = gif::Decoder::new(fs::File::open(folder.path().join("fire.gif")).unwrap()).unwrap();
    let mut frames = std::iter::from_fn(|| Some(gif.read_next_frame().unwrap()?.buffer.to_vec()));
    assert!(frames.nth(10).unwrap() != frames.next().unwrap());

    window.pick("File", "Export Egret JSON…");
    window.name_file("fire");
    let egret = Effect::load(folder.path().join("fire.json")).unwrap();
    assert_eq!((egret.format, egret.config.life), (Format::Egret, 0.25));
    assert!(egret.texture().is_ok() && window.shows("not saved"));
}

#[test]
fn egret_json_is_saved_in_place_until_it_has_extras() {
    let (_folder, path) = copy_of("tests/formats/samples/sparks-egret.json");
    let mut window = Window::open(&path);
    window.enter("Life", "7");
    window.keys(Modifiers::COMMAND, Key::S);
    assert_eq!((Effect::load(&path).unwrap().format, life_in(&path)), (Format::Egret, 7.0));
    window.harness.state_mut().question = None;
    window.frames(2);
    window.click("Smooth births");
    window.keys(Modifiers::COMMAND, Key::S);
    window.name_file("sparks");
    assert!(Effect::load(path.with_file_name("sparks.plist")).unwrap().extras.smooth_births);
}

#[test]
fn a_format_that_cannot_be_written_is_saved_as_a_plist_beside_it() {
    let (folder, path) = copy_of("tests/formats/samples/sparks.pex");
    let mut window = Window::open(&path);
    window.keys(Modifiers::COMMAND, Key::S);
    window.name_file("sparks.plist");
    assert_eq!(life_in(&folder.path().join("sparks.plist")), life_in(&path));
    assert_eq!(fs::read(path).unwrap(), fs::read("tests/formats/samples/sparks.pex").unwrap());
}

/// As text, since a rate may be NaN.
fn settings(effect: &Effect) -> Vec<String> {
    effect.all_layers().map(|own| format!("{:?}", (own.as_layer(), &own.name, own.node_position))).collect()
}

fn assert_same(one: &Effect, other: &Effect, name: &str) {
    let pixels = |effect: &Effect| {
        Vec::from_iter(effect.all_layers().map(|own| own.pixels(Alpha::AsCocos).ok().map(|own| own.rgba)))
    };
    assert_eq!(settings(one), settings(other), "{name}");
    assert!(pixels(one) == pixels(other), "{name} has another image");
}

#[test]
#[ignore = "needs ../shared/effects"]
fn every_reference_effect_opens_and_saves_with_its_settings_intact() {
    let (shared, copy) = (Path::new("../shared/effects"), tempfile::tempdir().unwrap());
    for file in walkdir::WalkDir::new(shared).into_iter().map(Result::unwrap) {
        let to = copy.path().join(file.path().strip_prefix(shared).unwrap());
        if file.file_type().is_dir() { fs::create_dir_all(to) } else { fs::write(to, fs::read(file.path()).unwrap()) }
            .unwrap();
    }
    let mut names = crate::input::effect_files(shared).unwrap();
    names.retain(|name| name != Path::new("expected.json"));
    assert!(names.len() > 100);
    let mut window = Window::open(FIRE);
    for name in names {
        let (path, name) = (copy.path().join(&name), name.display().to_string());
        let before = Effect::load(shared.join(&name)).unwrap();
        window.drop_file(&path);
        assert_same(&before, &window.effect(), &name);
        window.keys(Modifiers::COMMAND, Key::S);
        let is_rewritten = matches!(before.format, Format::Plist | Format::Egret);
        assert_eq!(window.harness.state_mut().chooser.take().is_none(), is_rewritten, "{name}");
        let path = if is_rewritten { path } else { path.with_added_extension("plist") };
        if !is_rewritten {
            window.harness.state_mut().commands.push(Command::UseFile(path.clone(), Purpose::SaveAs));
            window.frames(2);
        }
        assert!(window.shows("Saved "), "{name}");
        let mut saved = Effect::load(&path).unwrap();
        if is_rewritten {
            assert_same(&before, &saved, &name);
        } else {
            // No plist key holds these two: the game sets one, and cocos2d-x takes the other from the blend factors.
            assert!(
                saved.config.position_type == before.config.position_type || window.shows("positionType"),
                "{name}"
            );
            saved.config.position_type = before.config.position_type;
            saved.config.opacity_modify_rgb = before.config.opacity_modify_rgb;
            assert_eq!(settings(&before), settings(&saved), "{name}");
            let [before, saved] = [before, saved].map(|own| own.texture().ok().map(|image| image.size));
            assert_eq!(before, saved, "{name}");
        }
        window.harness.state_mut().question = None;
    }
}

//! Plists with several layers, and the keys of the features beyond the extras.

use quadspark::config::{Kind, ListInfo, Settings, ShortList, Visitor};
use quadspark::formats::{FileErrorKind, ImagePlace, Target};
use quadspark::{Effect, FeatureSettings, System, Trigger};

use crate::support::*;

fn layer(keys: &str) -> String {
    format!("<dict><key>maxParticles</key><integer>9</integer><key>particleLifespan</key><real>3</real>{keys}</dict>")
}

fn layered(layers: &[&str]) -> String {
    plist_with(&[("qsLayers", &format!("<array>{}</array>", layers.iter().copied().map(layer).collect::<String>()))])
}

fn both_syntaxes(xml: String) -> [Vec<u8>; 2] {
    [binary_plist(&xml), xml.into()]
}

fn born_from(source: usize) -> String {
    format!("<key>qsTrigger</key><string>death</string><key>qsSourceLayer</key><integer>{source}</integer>")
}

fn image(name: &str, width: Option<u32>) -> String {
    let data =
        width.map(|width| format!("<key>textureImageData</key><string>{}</string>", base64(&gzip(&png(width, 2)))));
    format!("<key>textureFileName</key><string>{name}</string>{}", data.unwrap_or_default())
}

fn widths(effect: &Effect) -> Vec<Option<u32>> {
    effect.all_layers().map(|layer| layer.texture().ok().map(|texture| texture.size[0])).collect()
}

/// Moves every setting away from its default, and fills every list.
struct ChangeAll(f64);

impl ChangeAll {
    fn change<T: Settings>(&mut self, settings: &mut T) {
        for setting in T::TABLE {
            for component in 0..setting.components {
                self.0 += 0.003;
                let value = match setting.kind {
                    Kind::Real => setting.min.max(0.0) + self.0,
                    Kind::Count | Kind::Integer => setting.get(settings, component) + 1.0,
                    Kind::Flag | Kind::Choice(_) => setting.max,
                };
                setting.set(settings, component, value).unwrap();
            }
        }
    }
}

impl Visitor for ChangeAll {
    fn settings<T: Settings>(&mut self, _: &str, settings: &mut T) {
        self.change(settings);
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, _: ListInfo<T>, items: &mut ShortList<T, N>) {
        self.0 = 0.0;
        items.set_len(N);
        items.iter_mut().for_each(|item| self.change(item));
    }
}

#[test]
fn every_feature_is_written_and_read_back() {
    let mut effect = read(layered(&["", ""]));
    effect.features.visit(&mut ChangeAll(0.0));
    effect.layers[1].features = effect.features;
    (effect.name, effect.layers[1].name) = ("a </string> & b".into(), "火花".into());
    for written in both_syntaxes(convert(&effect, Target::Plist).0).map(read) {
        assert_eq!(written.layers.len(), 2);
        for (own, read) in effect.all_layers().zip(written.all_layers()) {
            assert_eq!((own.features, own.config, &own.name), (read.features, read.config, &read.name));
            assert!(read.value_warnings.is_empty(), "{:?}", read.value_warnings);
        }
    }
    let notes = convert(&effect, Target::Egret).1;
    for words in ["qsTurbulence", "qsColliders", "qsName", "all but the first of the 3 are lost"] {
        assert_says(&notes, words);
    }
}

#[test]
fn a_layer_inherits_nothing_and_leaves_the_first_as_it_was() {
    for effect in both_syntaxes(layered(&["<key>qsDrag</key><real>2</real>", &born_from(1)])).map(read) {
        assert_eq!((effect.config, effect.extras), (read(PLIST).config, read(PLIST).extras));
        let [first, second] = &effect.layers[..] else { panic!("{} layers", effect.layers.len()) };
        assert_eq!((first.config.emission_rate, first.config.speed, first.extras.drag), (3.0, 0.0, 2.0));
        assert_eq!((first.features, second.extras.drag), (FeatureSettings::default(), 0.0));
        assert_eq!((second.features.sub_emitter.trigger, second.as_layer().source()), (Trigger::Death, Some(1)));
        assert_says(System::from_effect(&effect).err().unwrap(), "has several layers (qsLayers)");
    }
    assert!(read(layered(&[])).layers.is_empty());
    assert_eq!(read(layered(&[""; 31])).all_layers().count(), 32);
}

#[test]
fn a_fault_names_its_layer_and_key() {
    let chain: Vec<_> = (0..5).map(born_from).collect();
    let disorder = "<key>qsSpeedStops</key><array><dict><key>at</key><real>1</real></dict><dict><key>at</key><real>0</real></dict></array>";
    let flood = born_from(1) + "<key>qsTriggerCount</key><integer>100000</integer>";
    let huge = "<key>maxParticles</key><integer>16777216</integer>";
    let nested = format!("<key>deep</key>{}{}", "<array>".repeat(62), "</array>".repeat(62));
    for (file, start, words) in [
        (layered(&["", "<key>qsBounce</key><real>2</real>"]), "layer 2: ", "qsBounce is 2.0, but must be"),
        (layered(&["<key>speed</key><real>1e30</real>"]), "layer 1: ", "speed is 1e30"),
        (layered(&[disorder]), "layer 1: ", "qsSpeedStops must be in order"),
        (layered(&["<key>qsColliders</key><array><real>1</real></array>"]), "layer 1: ", "qsColliders must be an"),
        (layered(&["<key>qsLayers</key><array/>"]), "layer 1: ", "qsLayers cannot be inside another layer"),
        (layered(&[&born_from(2), &born_from(1)]), "layer 1: ", "qsSourceLayer leads into a cycle"),
        (layered(&[&born_from(2)]), "layer 1: ", "qsSourceLayer names no layer"),
        (layered(&chain.iter().map(String::as_str).collect::<Vec<_>>()), "layer 5: ", "limit of 4 sub-emitters"),
        (layered(&["<key>maxParticles</key><integer>999</integer>", &flood]), "layer 2: ", "qsTriggerCount could"),
        (layered(&[huge]), "layer 1: ", "maxParticles takes the effect past the limit"),
        (layered(&[&nested]), "layer 1: ", "nesting is deeper"),
        (layered(&[""; 32]), "qsLayers", "limit of 32 layers"),
        (plist_with(&[("qsLayers", "<array><dict/></array>")]), "layer 1: ", "neither maxParticles nor"),
        (plist_with(&[("qsLayers", "<dict/>")]), "", "qsLayers must be an array of dictionaries"),
        (plist_with(&[("qsLayers", "<array><true/></array>")]), "", "qsLayers must be an array of dictionaries"),
        (plist_with(&[("qsTrigger", "<string>hit</string>")]), "qsSourceLayer", "cycle"),
    ] {
        for error in both_syntaxes(file).map(refusal) {
            assert!(error.to_string().starts_with(start) && error.kind == FileErrorKind::Invalid, "{error}");
            assert_says(error, words);
        }
    }
    assert_says(refusal(plist_with(&[("qsLayers", "<array/><key>qsLayers</key><array/>")])), "more than once");
    let many_keys = "<key>k</key><true/>".repeat(1 << 19);
    assert_says(refusal(layered(&[&many_keys, &many_keys])), "more keys than the limit");

    let mut made = read(layered(&[""]));
    made.layers[0].layers.push(read(PLIST));
    assert_says(made.convert(Target::Plist).unwrap_err(), "layer 1: qsLayers cannot be inside");
}

#[test]
fn a_warning_names_its_layer_and_line() {
    let text = layered(&["", "\n\n<key>qsDarg</key><real>2</real>"]);
    let line = 1 + text.lines().position(|line| line.contains("qsDarg")).unwrap();
    assert_says(read(text).warnings().join("\n"), &format!("layer 2: line {line}: \"qsDarg\" is no key"));
}

#[test]
fn a_layers_unknown_keys_are_kept() {
    let keys = |number| {
        format!("<key>note</key><string>{number}</string><key>marks</key><array><real>{number}</real></array>")
    };
    for mut effect in both_syntaxes(layered(&[&keys(1), &keys(2)])).map(read) {
        effect.layers.reverse();
        let written = plist_keys(&convert(&effect, Target::Plist).0);
        let layer = written["qsLayers"].as_array().unwrap()[0].as_dictionary().unwrap();
        assert_eq!((&layer["note"], &layer["marks"]), (&"2".into(), &vec![plist::Value::Real(2.0)].into()));
        assert!(!written.contains_key("marks"));
    }
}

#[test]
fn layers_share_an_embedded_image_by_its_name() {
    let layers = [image("a.png", Some(3)), image("b.png", Some(4)), image("a.png", None), image("", Some(5))];
    let file = layered(&[&layers[0], &layers[1], &layers[2], &layers[3], ""]);
    for mut effect in both_syntaxes(file).map(read) {
        assert_eq!(widths(&effect), [None, Some(3), Some(4), Some(3), Some(5), None]);
        assert_eq!(effect.image_numbers(), [0, 1, 2, 1, 4, 5]);
        let text = convert(&effect, Target::Plist).0;
        assert_eq!((text.matches("textureImageData").count(), widths(&read(&text))), (3, widths(&effect)));

        effect.layers.remove(0);
        assert_eq!(widths(&read(convert(&effect, Target::Plist).0)), [None, Some(4), Some(3), Some(5), None]);
    }
}

#[test]
fn different_images_get_different_names() {
    let effect = read(layered(&[&image("a.png", Some(3)), &image("a.png", Some(4)), &image("a-2.png", Some(5))]));
    assert_says(effect.engine_warnings().concat(), "layer 2: its image and layer 1's differ");
    let conversion = effect.convert(Target::Plist).unwrap();
    let files: Vec<_> = conversion.layers.iter().filter_map(|layer| layer.image_file(ImagePlace::Beside)).collect();
    assert_eq!(files, ["a.png", "a-3.png", "a-2.png"]);
    assert_says(conversion.notes.concat(), "layer 2: the image is now called \"a-3.png\"");
    let written = read(conversion.to_bytes(ImagePlace::Embedded).unwrap());
    assert_eq!((widths(&written), written.engine_warnings()), (widths(&effect), vec![]));
}

#[test]
fn each_layer_finds_its_own_file() {
    let text = layered(&[&image("b.png", Some(9)), &image("img/c.png", None)]);
    let folder = folder_with(&[
        ("fx/e.plist", &text),
        ("fx/spark.png", &png(1, 1)),
        ("fx/b.png", &png(2, 1)),
        ("img/c.png", &png(3, 1)),
    ]);
    let mut effect = Effect::load(folder.path().join("fx/e.plist")).unwrap();
    assert_eq!(widths(&effect), [Some(1), Some(2), None]);
    assert_says(effect.warnings().concat(), "layer 2: the texture is missing");
    effect.set_search_root(folder.path()).unwrap();
    assert_eq!(widths(&effect), [Some(1), Some(2), Some(3)]);
}

#[test]
fn an_edited_layer_keeps_its_new_image_and_rate() {
    let mut effect = read(layered(&[&image("a.png", Some(3)), &image("a.png", None)]));
    let layer = &mut effect.layers[0];
    layer.replace_image("b.png", png(7, 7)).unwrap();
    layer.config.emission_rate = 0.5;
    layer.keep_emission_rate();
    let (text, notes) = convert(&effect, Target::Plist);
    assert_eq!((widths(&read(&text)), read(&text).layers[0].config.emission_rate), (vec![None, Some(7), Some(3)], 0.5));
    assert!(!notes.contains("left out"), "{notes}");
}

#[test]
fn a_system_takes_a_files_features() {
    let effect = read(plist_with(&[("qsTurbulence", "<real>30</real>")]));
    assert_eq!(System::from_effect(&effect).unwrap().features().turbulence.strength, 30.0);
}

//! Seeded random effects and random damage.

use fastrand::Rng;
use quadspark::config::{Kind, Settings};
use quadspark::formats::{Alpha, Target};
use quadspark::{Blend, Config, Effect};

use crate::support::*;

/// Any settings that a plist can hold.
fn random_effect(rng: &mut Rng) -> Effect {
    let mut config = Config::blank();
    for setting in Config::TABLE {
        for component in 0..setting.plist_keys.len() {
            let value = match setting.kind {
                Kind::Real => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-4..6)),
                Kind::Count => rng.u32(1..100_000).into(),
                Kind::Integer => rng.i32(-1..=1).into(),
                Kind::Flag | Kind::Choice(_) => rng.u32(0..2).into(),
            };
            setting.set(&mut config, component, value).unwrap();
        }
    }
    config.life = config.life.abs().max(0.001);
    config.set_capacity_and_rate(config.total_particles);
    let mut effect = Effect::new(config, Blend { source: rng.u32(768..776), destination: rng.u32(768..776) });
    effect.node_position = [rng.f32() * 900.0, rng.f32() * -900.0];
    effect.texture_name =
        (0..8).map(|_| rng.choice(['a', '&', '<', '"', '\'', ';', '#', 'é', '火']).unwrap()).collect();
    effect
}

#[test]
fn any_effect_survives_a_plist_exactly() {
    for seed in 0..300 {
        let effect = random_effect(&mut Rng::with_seed(seed));
        let plist = convert(&effect, Target::Plist).0;
        for back in [read(&plist), read(binary_plist(&plist))] {
            assert_eq!(
                (back.config, back.blend, back.node_position),
                (effect.config, effect.blend, effect.node_position)
            );
            assert_eq!(back.texture_name, effect.texture_name, "seed {seed}");
        }
    }
}

#[test]
fn any_egret_file_survives_a_trip_through_a_plist() {
    for seed in 0..300 {
        let egret = convert(&random_effect(&mut Rng::with_seed(seed)), Target::Egret).0;
        let back = json(&convert(&read(convert(&read(&egret), Target::Plist).0), Target::Egret).0);
        for (key, value) in json(&egret).as_object().unwrap() {
            match (value.as_f64(), back[key].as_f64()) {
                (Some(a), Some(b)) => assert!((a - b).abs() <= 3e-7 * a.abs(), "seed {seed}: {key} {a} became {b}"),
                _ => assert_eq!(*value, back[key], "seed {seed}: {key}"),
            }
        }
    }
}

#[test]
fn any_pex_or_designer_file_gives_the_settings_of_its_plist() {
    for seed in 0..100 {
        let mut effect = random_effect(&mut Rng::with_seed(seed));
        effect.config.y_coord_flipped = 1;
        let (mut pex, mut designer) = (String::new(), serde_json::Map::new());
        for setting in Config::TABLE {
            for (component, key) in setting.plist_keys.iter().enumerate() {
                let value = setting.get(&effect.config, component);
                let parts =
                    ["Red", "Green", "Blue", "Alpha", "x", "y"].map(|part| key.strip_suffix(part).zip(Some(part)));
                let (element, attribute) = parts.into_iter().flatten().next().unwrap_or((key, "value"));
                pex += &format!("<{element} {}='{value}'/>", attribute.to_lowercase());
                designer.insert((*key).into(), value.into());
            }
        }
        assert_eq!(read(format!("<particleEmitterConfig>{pex}</particleEmitterConfig>")).config, effect.config);
        let mut designer = read(serde_json::to_vec(&designer).unwrap());
        designer.read_as_y_up();
        assert_eq!(designer.config, effect.config);
    }
}

#[test]
fn the_shortcut_for_plain_entries_agrees_with_the_xml_library() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let odd_line =
            ["<key>a</key>", "<real>3</real>", "<key>b</key><dict/>", "é", "</key>", "<!--", "<key>speed</key>"];
        let mut lines: Vec<_> = PLIST.lines().collect();
        (0..2).for_each(|_| lines.insert(rng.usize(3..lines.len()), rng.choice(odd_line).unwrap()));
        let text = lines.join("\n");
        let outcome = |text: &str| Effect::from_bytes(text.as_bytes()).map(|read| (read.config, read.value_warnings));
        // A space in the tag keeps an entry from the shortcut.
        assert_eq!(outcome(&text), outcome(&text.replace("<key>", "<key >")), "seed {seed}");
    }
}

#[test]
fn damage_gives_an_error_or_an_effect_that_can_be_used() {
    let mut files = SAMPLES.map(Vec::from).to_vec();
    files.extend([binary_plist(PLIST), plist_embedding(&png(4, 4)).into(), plist_embedding(&tiff(ORANGE, 2)).into()]);
    for (seed, file) in (0..).zip(files) {
        let (mut rng, mut loaded) = (Rng::with_seed(seed), 0);
        for _ in 0..1000 {
            let mut bytes = file.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..bytes.len());
                match rng.u8(0..4) {
                    0 => bytes[at] = rng.u8(..),
                    1 => bytes[at] = rng.choice(*b"-e9.,<>&\"{}").unwrap(),
                    2 => bytes.insert(at, bytes[rng.usize(..bytes.len())]),
                    _ => drop(bytes.drain(at..bytes.len().min(at + rng.usize(1..30)))),
                }
            }
            let Ok(effect) = Effect::from_bytes(&bytes) else { continue };
            loaded += 1;
            effect.config.validate().unwrap();
            let written = read(convert(&effect, Target::Plist).0);
            assert_eq!(written.config.total_particles, effect.config.total_particles);
            let [before, after] =
                [effect, written].map(|effect| effect.pixels(Alpha::AsCocos).ok().map(|image| image.rgba));
            assert_eq!(before, after);
        }
        assert!((20..990).contains(&loaded), "file {seed} loaded {loaded} times");
    }
}

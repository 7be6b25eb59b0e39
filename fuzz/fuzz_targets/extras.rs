//! Well-formed plists with any layers, features and lists, which mutating a file's bytes seldom makes. What loads is played.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use quadspark::config::{ListInfo, Settings, ShortList, Visitor};
use quadspark::{Effect, Extras, FeatureSettings, Placement, Quad, World, WorldSettings};

const LISTS: [(&str, &[&str]); 5] = [
    ("qsColorStops", &["at", "red", "green", "blue", "alpha"]),
    ("qsSizeStops", &["at", "scale"]),
    ("qsBursts", &["time", "count"]),
    ("qsAttractors", &["x", "y", "strength", "range", "absorbRadius"]),
    ("qsSpawnPoints", &["x", "y"]),
];
const BASE: &str = "<key>maxParticles</key><real>20</real><key>particleLifespan</key><real>0.3</real>\
                    <key>duration</key><real>-1</real><key>speed</key><real>50</real>\
                    <key>startParticleSize</key><real>8</real>";

fn entry(input: &mut Unstructured, keys: &[&str]) -> Result<String> {
    let value = match input.arbitrary::<u8>()? {
        0..100 => format!("<real>{}</real>", f32::from(input.arbitrary::<u8>()?) / 255.0),
        100..200 => format!("<integer>{}</integer>", input.int_in_range(0..=9)?),
        200..240 => format!("<real>{}</real>", input.arbitrary::<f32>()?),
        _ => (*input.choose(&["<true/>", "<string>circle</string>", "<string/>", "<array/>", "<dict/>", ""])?).into(),
    };
    Ok(format!("<key>{}</key>{value}", input.choose(keys)?))
}

/// Every key of a layer, and each list with the keys of its items.
struct Keys {
    plain: Vec<&'static str>,
    lists: Vec<(&'static str, Vec<&'static str>)>,
}

fn keys_of<T: Settings>() -> impl Iterator<Item = &'static str> {
    T::TABLE.iter().flat_map(|setting| setting.plist_keys).copied()
}

impl Visitor for Keys {
    fn settings<T: Settings>(&mut self, _: &str, _: &mut T) {
        self.plain.extend(keys_of::<T>());
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, _: &mut ShortList<T, N>) {
        self.lists.push((info.key, keys_of::<T>().collect()));
    }
}

fn layer(input: &mut Unstructured, keys: &Keys) -> Result<String> {
    let mut text = String::from(BASE);
    for _ in 0..input.int_in_range(0..=24)? {
        if input.ratio(3, 4)? {
            text += &entry(input, &keys.plain)?;
            continue;
        }
        let (list, item_keys) = input.choose(&keys.lists)?;
        text += &format!("<key>{list}</key><array>");
        for _ in 0..input.int_in_range(0..=9)? {
            let entries: Result<String> = (0..input.int_in_range(0..=5)?).map(|_| entry(input, item_keys)).collect();
            text += &format!("<dict>{}</dict>", entries?);
        }
        text += "</array>";
    }
    Ok(text)
}

fn plist(input: &mut Unstructured) -> Result<String> {
    let plain = keys_of::<Extras>().chain(["qsEmissionRate", "qsName", "emitterType", "textureFileName"]).collect();
    let mut keys = Keys { plain, lists: LISTS.map(|(list, keys)| (list, keys.to_vec())).into() };
    FeatureSettings::default().visit(&mut keys);
    let mut text = format!("<dict>{}<key>qsLayers</key><array>", layer(input, &keys)?);
    while !input.is_empty() {
        text += &format!("<dict>{}</dict>", layer(input, &keys)?);
    }
    Ok(text + "</array></dict>")
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = plist(&mut Unstructured::new(bytes)) else { return };
    let Ok(mut effect) = Effect::from_bytes(text.as_bytes()) else { return };
    quadspark_fuzz::check(&effect);
    // A long prewarm is legal, but would take most of every run.
    let shorten = |layer: &mut Effect| layer.extras.prewarm = layer.extras.prewarm.min(1.0);
    effect.layers.iter_mut().for_each(shorten);
    shorten(&mut effect);
    let prefab = effect.prefab(&vec![0; 1 + effect.layers.len()]).unwrap();
    let mut world = World::new(&WorldSettings::for_plays(&prefab, 1)).unwrap();
    world.set_seed(1);
    world.play(&prefab, &Placement::default()).unwrap();
    let mut quads = vec![Quad::default(); world.capacity()];
    for _ in 0..5 {
        let count = world.update(0.1, &mut quads[..]).unwrap();
        assert_eq!(world.ranges().iter().map(|range| range.count).sum::<usize>(), count);
        let vertices = quads[..count].iter().flat_map(|quad| quad.vertices);
        assert!(vertices.flat_map(|vertex| vertex.position).all(f32::is_finite));
    }
});

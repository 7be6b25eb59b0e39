//! Well-formed plists with any extras and lists, which mutating a file's bytes seldom makes. What loads is played.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use quadspark::config::Settings;
use quadspark::{Effect, Extras, Quad, System};

const LISTS: [(&str, &[&str]); 5] = [
    ("qsColorStops", &["at", "red", "green", "blue", "alpha"]),
    ("qsSizeStops", &["at", "scale"]),
    ("qsBursts", &["time", "count"]),
    ("qsAttractors", &["x", "y", "strength", "range", "absorbRadius"]),
    ("qsSpawnPoints", &["x", "y"]),
];
const BASE: &str = "<key>maxParticles</key><real>20</real><key>particleLifespan</key><real>0.3</real>\
                    <key>duration</key><real>-1</real><key>speed</key><real>50</real>";

fn entry(input: &mut Unstructured, keys: &[&str]) -> Result<String> {
    let value = match input.arbitrary::<u8>()? {
        0..100 => format!("<real>{}</real>", f32::from(input.arbitrary::<u8>()?) / 255.0),
        100..200 => format!("<integer>{}</integer>", input.int_in_range(0..=9)?),
        200..240 => format!("<real>{}</real>", input.arbitrary::<f32>()?),
        _ => (*input.choose(&["<true/>", "<string>circle</string>", "<string/>", "<array/>", "<dict/>", ""])?).into(),
    };
    Ok(format!("<key>{}</key>{value}", input.choose(keys)?))
}

fn plist(input: &mut Unstructured) -> Result<String> {
    let settings = Extras::TABLE.iter().flat_map(|setting| setting.plist_keys).copied();
    let keys: Vec<_> = settings.chain(["qsEmissionRate", "emitterType"]).collect();
    let mut text = format!("<dict>{BASE}");
    while !input.is_empty() {
        if input.arbitrary()? {
            text += &entry(input, &keys)?;
            continue;
        }
        let (list, item_keys) = input.choose(&LISTS)?;
        text += &format!("<key>{list}</key><array>");
        for _ in 0..input.int_in_range(0..=9)? {
            let entries: Result<String> = (0..input.int_in_range(0..=5)?).map(|_| entry(input, item_keys)).collect();
            text += &format!("<dict>{}</dict>", entries?);
        }
        text += "</array>";
    }
    Ok(text + "</dict>")
}

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = plist(&mut Unstructured::new(bytes)) else { return };
    let Ok(mut effect) = Effect::from_bytes(text.as_bytes()) else { return };
    quadspark_fuzz::check(&effect);
    // A long prewarm is legal, but would take most of every run.
    effect.extras.prewarm = effect.extras.prewarm.min(1.0);
    let mut system = System::from_effect(&effect).unwrap();
    let mut quads = vec![Quad::default(); system.capacity()];
    for _ in 0..5 {
        let count = system.update(0.1, &mut quads[..]).unwrap();
        let vertices = quads[..count].iter().flat_map(|quad| quad.vertices);
        assert!(vertices.flat_map(|vertex| vertex.position).all(f32::is_finite));
    }
});

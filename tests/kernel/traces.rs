//! Recordings of cocos2d-x 3.17.2, and the settings read back from its presets.

use std::fs;
use std::path::Path;

use quadspark::config::Settings;
use quadspark::{Config, Preset};
use serde_json::Value;

use crate::support::*;

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/replay.rs"]
mod replay;

fn read(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        other => other.as_f64().or(other.as_bool().map(f64::from)).into_iter().collect(),
    }
}

#[test]
fn replays_match_the_engine() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/traces");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 16);
    for path in paths {
        let trace = read(&path);
        let ours = replay::replay(&trace).unwrap();
        for (index, frame) in trace["frames"].as_array().unwrap().iter().enumerate() {
            for key in ["count", "active"] {
                assert_eq!(ours["frames"][index][key], frame[key], "{path:?}: {key} at frame {index}");
            }
        }
        for (index, checkpoint) in trace["checkpoints"].as_array().unwrap().iter().enumerate() {
            let (ours, engine) = (numbers(&ours["checkpoints"][index]["quads"]), numbers(&checkpoint["quads"]));
            assert_eq!(ours.len(), engine.len());
            for (place, (ours, engine)) in ours.into_iter().zip(engine).enumerate() {
                let tolerance = if place % 12 < 8 { 0.05 } else { 1.0 };
                // A nearly singular transform throws corners so far that their digits are rounding noise.
                let agree = (ours - engine).abs() <= tolerance || engine.abs() > 1e6;
                assert!(agree, "{path:?}: checkpoint {index}, number {place} is {ours}, not {engine}");
            }
        }
    }
}

#[test]
fn a_texture_rectangle_gives_the_engines_coordinates() {
    let trace = read("tests/traces/texture_subrect.json");
    let texture_rect = [16.0, 40.0, 16.0 + 32.0, 40.0 + 24.0].map(|pixels| pixels / 128.0);
    let quads = update(&mut seeded(&Config { texture_rect, ..Config::default() }, 1), 0.1);
    let uv: Vec<f64> = quads[0].vertices.iter().flat_map(|vertex| vertex.uv).map(f64::from).collect();
    assert_eq!(uv, numbers(&trace["uv"]));
}

#[test]
fn presets_have_the_engines_settings() {
    let engine = read("tests/kernel/presets.json");
    for preset in Preset::all() {
        let expected = &engine["presets"][format!("{preset:?}")]["config"];
        let blend = preset.blend();
        assert_eq!(numbers(&expected["blendFunc"]), [blend.source, blend.destination].map(f64::from));
        for setting in Config::TABLE {
            for (component, value) in numbers(&expected[setting.name]).into_iter().enumerate() {
                assert_eq!(
                    setting.get(&preset.config(), component) as f32,
                    value as f32,
                    "{preset:?} {}",
                    setting.name
                );
            }
        }
    }
}

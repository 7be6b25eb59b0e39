//! Replays a recording of cocos2d-x through the C ABI, and prints what quadspark makes of it in the recording's form.
//!
//!     cargo run --example replay -- tests/traces/burst.json
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "it calls the C ABI as C would")]

use std::error::Error;
use std::ffi::CStr;
use std::ptr::null_mut;

use quadspark::config::{Kind, Settings};
use quadspark::ffi::*;
use quadspark::{Behavior, Config, Placement, Quad, System};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).ok_or("usage: replay TRACE")?;
    println!("{}", replay(&serde_json::from_slice(&std::fs::read(path)?)?)?);
    Ok(())
}

/// Gives each frame's count and activity, and the quads at the checkpoints.
pub fn replay(trace: &Value) -> Result<Value> {
    let mut config = qs_config_default();
    for (name, value) in trace["config"].as_object().ok_or("the trace has no config")? {
        set(&mut config, name, value)?;
    }
    let mut system = null_mut();
    check(unsafe { qs_system_new(&config, &mut system) })?;
    let result = unsafe { play(system, config, trace) };
    unsafe { qs_system_free(system) };
    result
}

unsafe fn play(system: *mut System, mut config: Config, trace: &Value) -> Result<Value> {
    check(unsafe { qs_system_set_behavior(system, Behavior::EngineExact as u32) })?;
    let (mut frames, mut checkpoints, mut quads) = (Vec::new(), Vec::new(), Vec::new());
    for (index, frame) in list(&trace["frames"]).iter().enumerate() {
        for event in list(&frame["events"]) {
            unsafe { apply(system, &mut config, event) }?;
        }
        let (world, position) = (reals(&frame["world"])?, reals(&frame["pos"])?);
        let mut count = 0;
        unsafe {
            check(qs_system_set_placement(system, &Placement { world, position, ..qs_placement_default() }))?;
            if let Some(seed) = frame["seed"].as_u64() {
                check(qs_system_set_seed(system, seed))?;
            }
            quads.resize(qs_system_capacity(system), Quad::default());
            let dt = number(&frame["dt"])? as f32;
            check(qs_system_update(system, dt, quads.as_mut_ptr().cast(), size_of_val(&quads[..]), &mut count))?;
            frames.push(json!({ "count": count, "active": qs_system_is_active(system) }));
        }
        if list(&trace["checkpoints"]).iter().any(|checkpoint| checkpoint["frame"] == index) {
            checkpoints.push(json!({ "frame": index, "quads": quads[..count].iter().map(row).collect::<Value>() }));
        }
    }
    Ok(json!({ "frames": frames, "checkpoints": checkpoints }))
}

unsafe fn apply(system: *mut System, config: &mut Config, event: &Value) -> Result<()> {
    check(match event["op"].as_str() {
        Some("stop") => unsafe { qs_system_stop(system) },
        Some("reset") => unsafe { qs_system_reset(system) },
        Some("pause") => unsafe { qs_system_pause(system) },
        Some("resume") => unsafe { qs_system_resume(system) },
        Some("set") => {
            set(config, event["field"].as_str().ok_or("an event sets no field")?, &event["value"])?;
            unsafe { qs_system_set_config(system, config) }
        }
        Some("setTotalParticles") => {
            config.set_capacity_and_rate(number(&event["value"])? as u32);
            check(unsafe { qs_system_set_config(system, config) })?;
            unsafe { qs_system_reset(system) }
        }
        _ => return Err(format!("unknown event {event}").into()),
    })
}

/// Passes over the entries that are only informative, such as the blend function.
fn set(config: &mut Config, name: &str, value: &Value) -> Result<()> {
    let Some(setting) = Config::setting(name) else { return Ok(()) };
    for component in 0..setting.components {
        let number = match setting.kind {
            Kind::Choice(names) => names.iter().position(|name| value == name).ok_or("unknown choice")? as f64,
            _ => number(value.get(component).unwrap_or(value))?,
        };
        setting.set(config, component, number)?;
    }
    Ok(())
}

fn row(quad: &Quad) -> Value {
    let corners = quad.vertices.iter().flat_map(|vertex| &vertex.position[..2]).map(|&coordinate| json!(coordinate));
    corners.chain(quad.vertices[0].color.map(Value::from)).collect()
}

fn check(status: Status) -> Result<()> {
    match status {
        Status::Ok => Ok(()),
        _ => Err(unsafe { CStr::from_ptr(qs_last_error()) }.to_string_lossy().into()),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Infinities and NaN are strings.
fn number(value: &Value) -> Result<f64> {
    let number =
        value.as_f64().or(value.as_bool().map(f64::from)).or(value.as_str().and_then(|text| text.parse().ok()));
    Ok(number.ok_or_else(|| format!("{value} is no number"))?)
}

fn reals<const N: usize>(value: &Value) -> Result<[f32; N]> {
    let mut reals = [0.0; N];
    for (index, real) in reals.iter_mut().enumerate() {
        *real = number(&value[index])? as f32;
    }
    Ok(reals)
}

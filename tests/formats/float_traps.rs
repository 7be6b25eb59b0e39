//! A host that traps floating-point exceptions. A failure here ends the process with SIGFPE.
#![allow(unsafe_code)]

use std::ffi::c_int;

use image::{ImageFormat, Rgba, Rgba32FImage};
use quadspark::formats::{Alpha, ImagePlace, Target};
use quadspark::{Effect, Preset, System};
use serde_json::json;

use crate::support::*;

unsafe extern "C" {
    safe fn feenableexcept(exceptions: c_int) -> c_int;
    safe fn fedisableexcept(exceptions: c_int) -> c_int;
}

/// Invalid, division by zero, overflow, underflow and inexact.
const ALL_EXCEPTIONS: c_int = 0x3d;

fn with_traps(work: impl FnOnce()) {
    assert_ne!(feenableexcept(ALL_EXCEPTIONS), -1);
    work();
    assert_eq!(fedisableexcept(ALL_EXCEPTIONS), ALL_EXCEPTIONS);
}

fn use_fully(mut effect: Effect, image: &[u8]) {
    effect.read_as_starling();
    effect.supply_texture(image.to_vec()).unwrap();
    effect.warnings();
    effect.texture().unwrap();
    effect.pixels(Alpha::Premultiplied).unwrap();
    System::from_effect(&effect).unwrap();
    for target in [Target::Plist, Target::Egret] {
        effect.convert(target).unwrap().to_bytes(ImagePlace::Beside).unwrap();
    }
}

#[test]
fn no_call_raises_a_trap() {
    let zero = "<real>0</real>";
    let odd_files = [
        plist_with(&[("particleLifespan", zero)]),
        plist_with(&[("particleLifespan", zero), ("maxParticles", zero)]),
        plist_with(&[
            ("speed", "<real>nan</real>"),
            ("angle", "<real>1e-60</real>"),
            ("duration", "<real>1e60</real>"),
        ]),
        json_with(DESIGNER, json!({ "particleLifespan": 0 })),
    ];
    let floats = Rgba32FImage::from_pixel(3, 1, Rgba([f32::NAN, 1e30, 0.3, 0.7]));
    let images = [png(3, 1), encode(floats, ImageFormat::Tiff)];
    let refused = plist_with(&[("qsDrag", "<string>some</string>")]);
    with_traps(|| {
        for image in &images {
            odd_files.iter().map(String::as_str).chain(SAMPLES).for_each(|file| use_fully(read(file), image));
            Preset::all().into_iter().for_each(|preset| use_fully(preset.into(), image));
            use_fully(Effect::load("examples/effects/fire.plist").unwrap(), image);
        }
        refusal(&refused);
    });
}

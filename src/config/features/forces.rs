//! The air that particles move through.

use bytemuck::NoUninit;

use crate::config::table::settings;
use crate::config::{ANY, GRAVITY, LENGTH, MAX_MAGNITUDE};

/// Swirls that push particles about without bunching them: curl noise, fixed to the emitter.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Turbulence {
    /// Set by the defaults.
    pub struct_size: u32,
    /// The usual push, in points per second squared. 0 is none.
    pub strength: f32,
    /// The width of a swirl, in points.
    pub size: f32,
    /// How fast the swirls move, in points per second.
    pub drift: [f32; 2],
    /// Each after the first adds swirls half as wide and half as strong, which drift another way.
    pub octaves: u32,
}

impl Default for Turbulence {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, strength: 0.0, size: 100.0, drift: [30.0, 20.0], octaves: 1 }
    }
}

settings! { Turbulence:
    strength, "turbulence", "pt/s²", LENGTH, GRAVITY, ["qsTurbulence"]
        => about("Turbulence", "How hard swirling air pushes. 0 is none.").usually(0.0, 1000.0);
    size, "turbulenceSize", "pt", (1.0, MAX_MAGNITUDE), GRAVITY, ["qsTurbulenceSize"]
        => about("Swirl size", "The width of a swirl.").usually(1.0, 500.0).with("turbulence");
    drift, "turbulenceDrift", "pt/s", ANY, GRAVITY, ["qsTurbulenceDriftX", "qsTurbulenceDriftY"]
        => about("Drift", "How fast the swirls move.").usually(-200.0, 200.0).with("turbulence");
    octaves, "turbulenceOctaves", "", (1.0, 3.0), GRAVITY, ["qsTurbulenceOctaves"]
        => about("Octaves", "Each after the first adds finer swirls.").with("turbulence");
}

/// Air that carries particles along.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Wind {
    /// Set by the defaults.
    pub struct_size: u32,
    /// Points per second, along the same axes as gravity. Zeros are no wind.
    pub velocity: [f32; 2],
    /// A particle's speed through the air falls by a factor of e in 1 / grip seconds.
    pub grip: f32,
}

impl Default for Wind {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, velocity: [0.0; 2], grip: 1.0 }
    }
}

settings! { Wind:
    velocity, "wind", "pt/s", ANY, GRAVITY, ["qsWindX", "qsWindY"]
        => about("Wind", "The air's velocity. Zeros are no wind.").usually(-500.0, 500.0);
    grip, "windGrip", "/s", (0.0, 1000.0), GRAVITY, ["qsWindGrip"]
        => about("Grip", "How quickly particles take up the wind's velocity.").usually(0.0, 10.0).with("wind");
}

//! How a layer belongs to its effect.

use bytemuck::NoUninit;

use crate::config::table::{LISTED, choice, settings};
use crate::config::{ANY, BOTH, DELAY, GRAVITY, SHARE};

/// The most layers in an effect.
pub const MAX_LAYERS: usize = 32;
/// The most sub-emitters in a chain, each born from the one before.
pub const MAX_SUB_EMITTER_DEPTH: usize = 4;

/// Where and when a layer starts.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Layering {
    /// Set by the defaults.
    pub struct_size: u32,
    /// The emitter's place from the effect's origin, in points with y up. Attractors and colliders stay where they are.
    pub offset: [f32; 2],
    /// Seconds after a start before anything is born. The duration and the bursts count from then.
    pub delay: f32,
}

impl Default for Layering {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, offset: [0.0; 2], delay: 0.0 }
    }
}

settings! { Layering:
    offset, "offset", "pt", ANY, BOTH, ["qsOffsetX", "qsOffsetY"]
        => about("Offset", "The layer's place from the effect's origin.").usually(-500.0, 500.0);
    delay, "delay", "s", DELAY, BOTH, ["qsDelay"]
        => about("Delay", "The wait before anything in this layer is born.").usually(0.0, 5.0);
}

/// What another layer's particle does to set off births.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum Trigger {
    /// Nothing: the layer emits by itself.
    None,
    /// It is born.
    Birth,
    /// It lives on, and sets them off `rate` times a second along its way.
    Travel,
    /// It hits a solid or a container.
    Hit,
    /// Its life ends, for whatever reason.
    Death,
}
choice!(Trigger: None "none", Birth "birth", Travel "travel", Hit "hit", Death "death");

/// Makes a layer's particles come from another layer's. Its own rate, bursts and duration are then not used.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct SubEmitter {
    /// Set by the defaults.
    pub struct_size: u32,
    /// What sets off births.
    pub trigger: Trigger,
    /// The number of the other layer, counting from 0.
    pub source: u32,
    /// The births each time, if there is room.
    pub count: u32,
    /// For the travel trigger: the times a second, for each particle.
    pub rate: f32,
    /// The share of the times, 0..1, that anything is born.
    pub chance: f32,
    /// Gravity mode: the share of the other particle's velocity that is added.
    pub inherit_velocity: f32,
    /// How much, 0..1, the other particle's red, green and blue multiply the newborn's.
    pub inherit_color: f32,
}

impl Default for SubEmitter {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            trigger: Trigger::None,
            source: 0,
            count: 1,
            rate: 30.0,
            chance: 1.0,
            inherit_velocity: 0.0,
            inherit_color: 0.0,
        }
    }
}

settings! { SubEmitter:
    trigger, "trigger", "", LISTED, BOTH, ["qsTrigger"]
        => about("Born on", "What another layer's particle does to set off births here.");
    source, "sourceLayer", "", (0.0, (MAX_LAYERS - 1) as f64), BOTH, ["qsSourceLayer"]
        => about("Of layer", "The layer whose particles set off the births.").with("trigger");
    count, "triggerCount", "", (1.0, 100_000.0), BOTH, ["qsTriggerCount"]
        => about("Births each time", "How many are born each time, if there is room.")
            .usually(1.0, 300.0).with("trigger");
    rate, "triggerRate", "/s", (0.0, 1000.0), BOTH, ["qsTriggerRate"]
        => about("Times a second", "How often each travelling particle sets off births.")
            .usually(0.0, 120.0).when("trigger", &["travel"]);
    chance, "triggerChance", "", SHARE, BOTH, ["qsTriggerChance"]
        => about("Chance", "The share of the times that anything is born.").with("trigger");
    inherit_velocity, "sourceVelocity", "", (-100.0, 100.0), GRAVITY, ["qsSourceVelocity"]
        => about("Take velocity", "The share of the other particle's velocity that is added.")
            .usually(-1.0, 1.0).with("trigger");
    inherit_color, "sourceColor", "", SHARE, BOTH, ["qsSourceColor"]
        => about("Take colour", "How much the other particle's colour tints the newborn.").with("trigger");
}

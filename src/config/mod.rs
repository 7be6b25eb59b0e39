//! What an emitter is: plain data, with defaults, validation and presets.

pub mod blend_factor;
mod blend_mode;
#[cfg(any(feature = "formats", feature = "cocos2dx"))]
pub(crate) mod extra_keys;
mod extras;
mod fade;
mod features;
#[cfg(feature = "editor")]
mod guide;
mod layer;
mod layout;
mod presets;
pub(crate) mod table;

use bytemuck::NoUninit;

pub use blend_mode::{BlendMode, NearestMode};
pub use extras::{AtlasMode, Attractor, Burst, ColorStop, DrawOrder, Extras, Shape, SizeStop};
pub use extras::{MAX_ATTRACTORS, MAX_BURSTS, MAX_SPAWN_POINTS, MAX_STOPS};
pub(crate) use fade::Fade;
pub use features::*;
#[cfg(feature = "editor")]
pub use guide::Guide;
pub use layer::{Layer, LayerError};
pub use layout::{ColorFormat, Corner, Instance, PositionFormat, Quad, UvFormat, Vertex, VertexLayout};
pub use presets::Preset;
pub use table::{Kind, Setting, Settings};

use crate::{Error, Result};
use table::{LISTED, choice, settings};

/// The most particles that one system can hold.
pub const MAX_PARTICLES: u32 = 16_777_216;

// With lengths, speeds and angles below the first bound and times below the second, no vertex can overflow.
pub(crate) const MAX_MAGNITUDE: f64 = 1e7;
pub(crate) const MAX_SECONDS: f64 = 1e9;
/// A step shorter than this counts as none, and no rate is spread over less.
pub(crate) const SHORTEST_TIME: f32 = 1e-9;

/// How particles move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum EmitterMode {
    /// Launched at a speed, then pulled by gravity and by radial and tangential acceleration.
    Gravity,
    /// Circling the emitter at a changing radius.
    Radius,
}
choice!(EmitterMode: Gravity "gravity", Radius "radius");

/// What live particles do when the emitter moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum PositionType {
    /// They stay where they were emitted in the world, but turn and scale with the emitter.
    Free,
    /// They stay where they were emitted in the emitter's parent.
    Relative,
    /// They move with the emitter.
    Grouped,
}
choice!(PositionType: Free "free", Relative "relative", Grouped "grouped");

/// OpenGL blend factors to draw an effect with. The kernel uses them only to know what makes a particle fade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Blend {
    /// The source factor, such as 770 for `GL_SRC_ALPHA`.
    pub source: u32,
    /// The destination factor, such as 1 for `GL_ONE`.
    pub destination: u32,
}

impl Blend {
    /// Paints over what is there, given premultiplied colours.
    pub(crate) const NORMAL: Self = Self { source: blend_factor::ONE, destination: blend_factor::ONE_MINUS_SRC_ALPHA };
    /// Adds light, weighted by alpha.
    pub(crate) const ADDITIVE: Self = Self { source: blend_factor::SRC_ALPHA, destination: blend_factor::ONE };
}

/// An emitter's settings, named as in cocos2d-x.
///
/// At birth a particle draws each value from base ± variance, where the variance is the field ending in `_var`.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Config {
    /// Set by the defaults.
    pub struct_size: u32,
    /// The most particles alive at once.
    pub total_particles: u32,
    /// The share of `total_particles` that emission may fill, 0..1.
    pub capacity_factor: f32,
    /// Changing it on a running system removes the live particles.
    pub emitter_mode: EmitterMode,
    /// What live particles do when the emitter moves.
    pub position_type: PositionType,
    /// Seconds of emission, or -1 for no end.
    pub duration: f32,
    /// Births per second. Infinity refills the system on every step. NaN (0 / 0) needs a `total_particles` of 0.
    pub emission_rate: f32,
    /// Seconds.
    pub life: f32,
    /// Seconds.
    pub life_var: f32,
    /// Degrees anticlockwise from +x: the launch direction, or the starting place on the circle.
    pub angle: f32,
    /// Degrees.
    pub angle_var: f32,
    /// Width at birth, in points.
    pub start_size: f32,
    /// Points.
    pub start_size_var: f32,
    /// Width at death, in points, or -1 to keep the start size.
    pub end_size: f32,
    /// Points.
    pub end_size_var: f32,
    /// Degrees clockwise at birth.
    pub start_spin: f32,
    /// Degrees.
    pub start_spin_var: f32,
    /// Degrees clockwise at death.
    pub end_spin: f32,
    /// Degrees.
    pub end_spin_var: f32,
    /// Gravity mode: points per second at birth.
    pub speed: f32,
    /// Points per second.
    pub speed_var: f32,
    /// Gravity mode: points per second squared, away from the emitter.
    pub radial_accel: f32,
    /// Points per second squared.
    pub radial_accel_var: f32,
    /// Gravity mode: points per second squared, anticlockwise about the emitter.
    pub tangential_accel: f32,
    /// Points per second squared.
    pub tangential_accel_var: f32,
    /// Radius mode: points at birth.
    pub start_radius: f32,
    /// Points.
    pub start_radius_var: f32,
    /// Radius mode: points at death, or -1 to keep the start radius.
    pub end_radius: f32,
    /// Points.
    pub end_radius_var: f32,
    /// Radius mode: degrees per second, anticlockwise.
    pub rotate_per_second: f32,
    /// Degrees per second.
    pub rotate_per_second_var: f32,
    /// Gravity mode: x and y in points per second squared. It acts on live particles too.
    pub gravity: [f32; 2],
    /// Gravity mode: x and y of the birthplace, in points.
    pub source_position: [f32; 2],
    /// The variance of `source_position`, in points.
    pub pos_var: [f32; 2],
    /// Red, green, blue and alpha at birth. Drawn values are clamped to 0..1.
    pub start_color: [f32; 4],
    /// Red, green, blue and alpha.
    pub start_color_var: [f32; 4],
    /// Red, green, blue and alpha at death.
    pub end_color: [f32; 4],
    /// Red, green, blue and alpha.
    pub end_color_var: [f32; 4],
    /// Normally 1. It multiplies all motion in gravity mode, and y in radius mode.
    pub y_coord_flipped: i32,
    /// Gravity mode: a particle starts out turned to its launch direction.
    pub rotation_is_dir: bool,
    /// Multiplies vertex colours by their alpha, for a premultiplied texture.
    pub opacity_modify_rgb: bool,
    /// Unused.
    pub reserved: [u8; 2],
    /// A quad's height divided by its width.
    pub aspect_ratio: f32,
    /// The image's place in its texture: u and v of the top-left corner, then of the bottom-right one.
    pub texture_rect: [f32; 4],
}

impl Config {
    /// The `duration` of an emitter that never stops by itself.
    pub(crate) const ENDLESS: f32 = -1.0;
    /// The `end_size` or `end_radius` that means "as at the start".
    pub(crate) const SAME_AS_START: f32 = -1.0;

    /// Sets the capacity, and the emission rate that keeps it full, as cocos2d-x derives it.
    pub fn set_capacity_and_rate(&mut self, total_particles: u32) {
        self.total_particles = total_particles;
        self.emission_rate = total_particles as f32 / self.life;
    }

    /// The sign of `y_coord_flipped`, which multiplies all motion. A velocity that must go one way is multiplied by it too.
    #[inline(always)]
    pub(crate) fn forwards(&self) -> f32 {
        self.y_coord_flipped.signum() as f32
    }

    /// The most seconds that a particle born with these settings can live.
    #[inline]
    pub fn longest_life(&self) -> f32 {
        (self.life + self.life_var.abs()).max(0.0)
    }

    /// Checks every setting against its range.
    pub fn validate(&self) -> Result<()> {
        self.check_ranges()?;
        if self.emission_rate.is_nan() && self.total_particles > 0 {
            return Err(Error::Invalid { field: "emission_rate", reason: "is NaN, but total_particles is not 0" });
        }
        Ok(())
    }
}

/// An endless white puff of 150 particles.
impl Default for Config {
    fn default() -> Self {
        Self {
            total_particles: 150,
            duration: Self::ENDLESS,
            emission_rate: 150.0,
            life: 1.0,
            angle: 90.0,
            angle_var: 180.0,
            speed: 100.0,
            start_size: 16.0,
            end_size: Self::SAME_AS_START,
            start_color: [1.0; 4],
            end_color: [1.0, 1.0, 1.0, 0.0],
            ..Self::blank()
        }
    }
}

impl Config {
    /// The settings of an effect file with no keys: zero wherever zero makes sense.
    pub const fn blank() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            total_particles: 0,
            capacity_factor: 1.0,
            emitter_mode: EmitterMode::Gravity,
            position_type: PositionType::Free,
            duration: 0.0,
            emission_rate: 0.0,
            life: 0.0,
            life_var: 0.0,
            angle: 0.0,
            angle_var: 0.0,
            start_size: 0.0,
            start_size_var: 0.0,
            end_size: 0.0,
            end_size_var: 0.0,
            start_spin: 0.0,
            start_spin_var: 0.0,
            end_spin: 0.0,
            end_spin_var: 0.0,
            speed: 0.0,
            speed_var: 0.0,
            radial_accel: 0.0,
            radial_accel_var: 0.0,
            tangential_accel: 0.0,
            tangential_accel_var: 0.0,
            start_radius: 0.0,
            start_radius_var: 0.0,
            end_radius: 0.0,
            end_radius_var: 0.0,
            rotate_per_second: 0.0,
            rotate_per_second_var: 0.0,
            gravity: [0.0; 2],
            source_position: [0.0; 2],
            pos_var: [0.0; 2],
            start_color: [0.0; 4],
            start_color_var: [0.0; 4],
            end_color: [0.0; 4],
            end_color_var: [0.0; 4],
            y_coord_flipped: 1,
            rotation_is_dir: false,
            opacity_modify_rgb: false,
            reserved: [0; 2],
            aspect_ratio: 1.0,
            texture_rect: [0.0, 0.0, 1.0, 1.0],
        }
    }
}

const ANY: (f64, f64) = (-MAX_MAGNITUDE, MAX_MAGNITUDE);
const SHARE: (f64, f64) = (0.0, 1.0);
const LENGTH: (f64, f64) = (0.0, MAX_MAGNITUDE);
const DELAY: (f64, f64) = (0.0, MAX_SECONDS);
const TIME: (f64, f64) = (-MAX_SECONDS, MAX_SECONDS);
const BOTH: Option<EmitterMode> = None;
const GRAVITY: Option<EmitterMode> = Some(EmitterMode::Gravity);
const RADIUS: Option<EmitterMode> = Some(EmitterMode::Radius);

settings! { Config:
    total_particles, "totalParticles", "", (0.0, MAX_PARTICLES as f64), BOTH, ["maxParticles"]
        => about("Max particles", "The most particles alive at once. Births wait for room.")
            .under("Emission").usually(0.0, 2000.0);
    capacity_factor, "capacityFactor", "", (0.0, 1.0), BOTH, []
        => about("Capacity factor", "The share of the most particles that emission may fill.").under("Set by the game");
    emitter_mode, "emitterMode", "", LISTED, BOTH, ["emitterType"]
        => about("Mode", "Launched and pulled by gravity, or circling the emitter.").under("Motion");
    position_type, "positionType", "", LISTED, BOTH, []
        => about("Position type", "Whether live particles stay behind when the emitter moves.")
            .under("Set by the game");
    duration, "duration", "s", (f64::NEG_INFINITY, f64::INFINITY), BOTH, ["duration"]
        => about("Duration", "How long particles go on being born.")
            .under("Emission").usually(0.0, 10.0).or(-1.0, "endless");
    emission_rate, "emissionRate", "/s", (0.0, f64::INFINITY), BOTH, [], allows_nan
        => about("Rate", "Births a second. Set it to 0 to have only bursts.").under("Emission").usually(0.0, 500.0);
    life, "life", "s", TIME, BOTH, ["particleLifespan"]
        => about("Life", "How long a particle lives.").under("Emission").usually(0.0, 10.0);
    life_var, "lifeVar", "s", TIME, BOTH, ["particleLifespanVariance"]
        => about("Life variance", "Each particle's life differs by up to this.").under("Emission").usually(0.0, 5.0);
    angle, "angle", "deg", ANY, BOTH, ["angle"]
        => about("Angle", "The launch direction, or the place on the circle: 0 is right, 90 is up.")
            .under("Motion").usually(-360.0, 360.0);
    angle_var, "angleVar", "deg", ANY, BOTH, ["angleVariance"]
        => about("Angle variance", "Each particle's angle differs by up to this.").under("Motion").usually(0.0, 180.0);
    start_size, "startSize", "pt", ANY, BOTH, ["startParticleSize"]
        => about("Start size", "A particle's width at birth.").under("Size").usually(0.0, 200.0);
    start_size_var, "startSizeVar", "pt", ANY, BOTH, ["startParticleSizeVariance"]
        => about("Start size variance", "Each particle's start size differs by up to this.")
            .under("Size").usually(0.0, 100.0);
    end_size, "endSize", "pt", ANY, BOTH, ["finishParticleSize"]
        => about("End size", "A particle's width at death.")
            .under("Size").usually(0.0, 200.0).or(-1.0, "as at the start");
    end_size_var, "endSizeVar", "pt", ANY, BOTH, ["finishParticleSizeVariance"]
        => about("End size variance", "Each particle's end size differs by up to this.")
            .under("Size").usually(0.0, 100.0);
    start_spin, "startSpin", "deg", ANY, BOTH, ["rotationStart"]
        => about("Start spin", "How far the image is turned clockwise at birth.").under("Spin").usually(-360.0, 360.0);
    start_spin_var, "startSpinVar", "deg", ANY, BOTH, ["rotationStartVariance"]
        => about("Start spin variance", "Each particle's start spin differs by up to this.")
            .under("Spin").usually(0.0, 360.0);
    end_spin, "endSpin", "deg", ANY, BOTH, ["rotationEnd"]
        => about("End spin", "How far the image is turned clockwise at death.").under("Spin").usually(-720.0, 720.0);
    end_spin_var, "endSpinVar", "deg", ANY, BOTH, ["rotationEndVariance"]
        => about("End spin variance", "Each particle's end spin differs by up to this.")
            .under("Spin").usually(0.0, 720.0);
    speed, "speed", "pt/s", ANY, GRAVITY, ["speed"]
        => about("Speed", "How fast a particle is launched.").under("Motion").usually(0.0, 800.0);
    speed_var, "speedVar", "pt/s", ANY, GRAVITY, ["speedVariance"]
        => about("Speed variance", "Each particle's speed differs by up to this.").under("Motion").usually(0.0, 400.0);
    radial_accel, "radialAccel", "pt/s²", ANY, GRAVITY, ["radialAcceleration"]
        => about("Outward push", "Radial acceleration: away from the emitter, or towards it below 0.")
            .under("Motion").usually(-500.0, 500.0);
    radial_accel_var, "radialAccelVar", "pt/s²", ANY, GRAVITY, ["radialAccelVariance"]
        => about("Outward push variance", "Each particle's outward push differs by up to this.")
            .under("Motion").usually(0.0, 500.0);
    tangential_accel, "tangentialAccel", "pt/s²", ANY, GRAVITY, ["tangentialAcceleration"]
        => about("Sideways push", "Tangential acceleration: anticlockwise about the emitter.")
            .under("Motion").usually(-500.0, 500.0);
    tangential_accel_var, "tangentialAccelVar", "pt/s²", ANY, GRAVITY, ["tangentialAccelVariance"]
        => about("Sideways push variance", "Each particle's sideways push differs by up to this.")
            .under("Motion").usually(0.0, 500.0);
    start_radius, "startRadius", "pt", ANY, RADIUS, ["maxRadius"]
        => about("Start radius", "A particle's distance from the emitter at birth.")
            .under("Motion").usually(0.0, 400.0);
    start_radius_var, "startRadiusVar", "pt", ANY, RADIUS, ["maxRadiusVariance"]
        => about("Start radius variance", "Each particle's start radius differs by up to this.")
            .under("Motion").usually(0.0, 200.0);
    end_radius, "endRadius", "pt", ANY, RADIUS, ["minRadius"]
        => about("End radius", "A particle's distance from the emitter at death.")
            .under("Motion").usually(0.0, 400.0).or(-1.0, "as at the start");
    end_radius_var, "endRadiusVar", "pt", ANY, RADIUS, ["minRadiusVariance"]
        => about("End radius variance", "Each particle's end radius differs by up to this.")
            .under("Motion").usually(0.0, 200.0);
    rotate_per_second, "rotatePerSecond", "deg/s", ANY, RADIUS, ["rotatePerSecond"]
        => about("Orbit speed", "How fast a particle circles the emitter, anticlockwise.")
            .under("Motion").usually(-720.0, 720.0);
    rotate_per_second_var, "rotatePerSecondVar", "deg/s", ANY, RADIUS, ["rotatePerSecondVariance"]
        => about("Orbit speed variance", "Each particle's orbit speed differs by up to this.")
            .under("Motion").usually(0.0, 360.0);
    gravity, "gravity", "pt/s²", ANY, GRAVITY, ["gravityx", "gravityy"]
        => about("Gravity", "A steady pull. A y below 0 pulls down.").under("Motion").usually(-1000.0, 1000.0);
    source_position, "sourcePosition", "pt", ANY, BOTH, []
        => about("Source position", "Where particles are born, from the node.")
            .under("Set by the game").usually(-500.0, 500.0);
    pos_var, "posVar", "pt", ANY, BOTH, ["sourcePositionVariancex", "sourcePositionVariancey"]
        => about("Scatter", "Births are scattered by up to this along x and y.").under("Shape").usually(0.0, 500.0);
    start_color, "startColor", "", ANY, BOTH,
        ["startColorRed", "startColorGreen", "startColorBlue", "startColorAlpha"]
        => about("Start colour", "The colour at birth, which multiplies the image.")
            .under("Colour").usually(0.0, 1.0).color();
    start_color_var, "startColorVar", "", ANY, BOTH,
        ["startColorVarianceRed", "startColorVarianceGreen", "startColorVarianceBlue", "startColorVarianceAlpha"]
        => about("Start variance", "Each channel of the start colour differs by up to this.")
            .under("Colour").usually(0.0, 1.0);
    end_color, "endColor", "", ANY, BOTH,
        ["finishColorRed", "finishColorGreen", "finishColorBlue", "finishColorAlpha"]
        => about("End colour", "The colour at death. An alpha of 0 fades particles out.")
            .under("Colour").usually(0.0, 1.0).color();
    end_color_var, "endColorVar", "", ANY, BOTH,
        ["finishColorVarianceRed", "finishColorVarianceGreen", "finishColorVarianceBlue", "finishColorVarianceAlpha"]
        => about("End variance", "Each channel of the end colour differs by up to this.")
            .under("Colour").usually(0.0, 1.0);
    y_coord_flipped, "yCoordFlipped", "", (-100.0, 100.0), BOTH, ["yCoordFlipped"]
        => about("Y flipped", "Normally 1. It multiplies all motion, or only y in radius mode.")
            .under("Layer").usually(-1.0, 1.0);
    rotation_is_dir, "rotationIsDir", "", LISTED, GRAVITY, ["rotationIsDir"]
        => about("Face launch", "A particle starts out turned to its launch direction.").under("Spin");
    opacity_modify_rgb, "opacityModifyRGB", "", LISTED, BOTH, []
        => about("Premultiply", "Multiplies colours by their alpha. The engine sets it from the blend.")
            .under("Set by the game");
    aspect_ratio, "aspectRatio", "", (0.0, 1e4), BOTH, []
        => about("Aspect ratio", "A particle's height divided by its width.")
            .under("Set by the game").usually(0.0, 4.0);
    texture_rect, "textureRect", "", ANY, BOTH, []
        => about("Texture rect", "The part of the image that is used: left, top, right, bottom.")
            .under("Set by the game").usually(0.0, 1.0);
}

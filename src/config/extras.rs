//! What quadspark adds to cocos2d-x's model. A system that sets none of it pays nothing for it.

use bytemuck::{NoUninit, Pod, Zeroable};

use super::table::{LISTED, Settings, choice, settings};
use super::{ANY, BOTH, DELAY, GRAVITY, LENGTH, MAX_PARTICLES, SHARE};
use crate::{Error, Result};

/// The most stops in a colour gradient or a size curve.
pub const MAX_STOPS: usize = 8;
/// The most timed bursts.
pub const MAX_BURSTS: usize = 8;
/// The most attractors.
pub const MAX_ATTRACTORS: usize = 4;
/// The most spawn points.
pub const MAX_SPAWN_POINTS: usize = 1_048_576;

/// Where particles are born, about `source_position`. `pos_var` still scatters them on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum Shape {
    /// Only the engine's rectangle, `pos_var`.
    None,
    /// A disc. An inner radius makes it a ring, and an arc under 360 a sector.
    Circle,
    /// A line through the centre, `shape_size` from end to end.
    Line,
    /// The edges of a rectangle of `shape_size`.
    RectangleOutline,
    /// One of the system's spawn points, at random.
    Points,
}
choice!(Shape: None "none", Circle "circle", Line "line", RectangleOutline "rectangleOutline", Points "points");

/// Which frame of an atlas a particle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum AtlasMode {
    /// Each in turn, once over its life.
    OverLife,
    /// Each in turn at `atlas_rate`, round and round.
    Loop,
    /// The same, from a random frame.
    LoopFromRandom,
    /// One at random, for life.
    Random,
}
choice!(AtlasMode: OverLife "overLife", Loop "loop", LoopFromRandom "loopFromRandom", Random "random");

/// The order in which particles are written, and so drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum DrawOrder {
    /// The engine's, which is the fastest: the last particle jumps into the place of each one that dies.
    Engine,
    /// Newer particles cover older ones.
    OldestFirst,
    /// Older particles cover newer ones.
    NewestFirst,
}
choice!(DrawOrder: Engine "engine", OldestFirst "oldestFirst", NewestFirst "newestFirst");

/// A point of a colour gradient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ColorStop {
    /// The share of the life, 0..1.
    pub at: f32,
    /// Red, green, blue and alpha, 0..1, which multiply the particle's.
    pub color: [f32; 4],
}

impl ColorStop {
    /// A stop multiplies, so a channel that a file leaves out should change nothing.
    pub const WHITE: Self = Self { at: 0.0, color: [1.0; 4] };
}

/// A point of a size curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SizeStop {
    /// The share of the life, 0..1.
    pub at: f32,
    /// Multiplies the particle's size.
    pub scale: f32,
}

/// Particles born all at once, besides those of the emission rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Burst {
    /// Seconds after the start.
    pub time: f32,
    /// How many, if there is room.
    pub count: u32,
}

/// A point that pulls particles towards it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Attractor {
    /// In points: from the emitter with y up, or in the world if `attractors_in_world` is set.
    pub position: [f32; 2],
    /// Points per second squared. A negative strength repels.
    pub strength: f32,
    /// The distance at which the pull has faded to nothing, or 0 for the same pull everywhere.
    pub range: f32,
    /// A particle that comes this close dies, and is counted. 0 absorbs nothing.
    pub absorb_radius: f32,
}

/// Settings beyond cocos2d-x's. The defaults change nothing.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Extras {
    /// Set by the defaults.
    pub struct_size: u32,
    /// Seconds, up to 600, that the first step after a start or a reset plays beforehand.
    pub prewarm: f32,
    /// Multiplies every step. 0 freezes the effect.
    pub time_scale: f32,
    /// Seconds. Unless it is 0, time is saved up and spent in steps of exactly this length.
    pub fixed_step: f32,
    /// The most fixed steps in one update. Time beyond that is dropped.
    pub max_steps: u32,
    /// Gravity mode: where particles are born.
    pub shape: Shape,
    /// A circle's radius, in points.
    pub shape_radius: f32,
    /// The radius of the hole in a circle, in points.
    pub shape_inner_radius: f32,
    /// The middle of a circle's arc, in degrees anticlockwise from +x.
    pub shape_angle: f32,
    /// The degrees that a circle spans.
    pub shape_arc: f32,
    /// A line's or an outline's width and height, in points.
    pub shape_size: [f32; 2],
    /// Gravity mode: the share of the emitter's velocity that newborn free or relative particles take.
    pub inherit_velocity: f32,
    /// Seconds after which each burst repeats, or 0 for never.
    pub burst_period: f32,
    /// Seconds over which a particle's alpha rises from 0.
    pub fade_in: f32,
    /// Seconds over which a particle's size rises from 0.
    pub scale_in: f32,
    /// Degrees. Each particle's start and end colours are turned round the colour wheel by up to ± this.
    pub hue_var: f32,
    /// Up to ± this, 0..1, is added to their saturation.
    pub saturation_var: f32,
    /// Up to ± this, 0..1, is added to their value.
    pub value_var: f32,
    /// Cuts `texture_rect` into a grid of frames, numbered row by row from the top left.
    pub atlas_columns: u32,
    /// The rows of that grid.
    pub atlas_rows: u32,
    /// How many of the grid's frames are used, or 0 for all.
    pub atlas_frames: u32,
    /// Which frame a particle shows.
    pub atlas_mode: AtlasMode,
    /// Frames per second, when looping.
    pub atlas_rate: f32,
    /// Gravity mode: speed falls by a factor of e in 1 / drag seconds.
    pub drag: f32,
    /// Multiplies every live particle's alpha, 0..1.
    pub opacity: f32,
    /// Multiplies every live particle's red, green and blue, 0..1.
    pub tint: [f32; 3],
    /// The order in which particles are written.
    pub draw_order: DrawOrder,
    /// Spreads births through each step, and along the emitter's path during it.
    pub smooth_births: bool,
    /// Gravity mode: launches particles away from `source_position`, or to the left of a line, in place of `angle`.
    pub outward: bool,
    /// Turns each particle so that its image's right points along its velocity. Spin adds to that.
    pub face_velocity: bool,
    /// Free particles keep the rotation and scale that the emitter had at their birth.
    pub world_space: bool,
    /// Whether attractors are placed in the world rather than relative to the emitter.
    pub attractors_in_world: bool,
    /// Unused.
    pub reserved: [u8; 3],
    /// How many of `color_stops` are used.
    pub color_stop_count: u32,
    /// A gradient over the life, in order of `at`.
    pub color_stops: [ColorStop; MAX_STOPS],
    /// How many of `size_stops` are used.
    pub size_stop_count: u32,
    /// A curve over the life, in order of `at`.
    pub size_stops: [SizeStop; MAX_STOPS],
    /// How many of `bursts` are used.
    pub burst_count: u32,
    /// Timed bursts.
    pub bursts: [Burst; MAX_BURSTS],
    /// How many of `attractors` are used.
    pub attractor_count: u32,
    /// Gravity mode. To move one, set the extras again.
    pub attractors: [Attractor; MAX_ATTRACTORS],
}

impl Default for Extras {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            prewarm: 0.0,
            time_scale: 1.0,
            fixed_step: 0.0,
            max_steps: 4,
            shape: Shape::None,
            shape_radius: 0.0,
            shape_inner_radius: 0.0,
            shape_angle: 0.0,
            shape_arc: 360.0,
            shape_size: [0.0; 2],
            inherit_velocity: 0.0,
            burst_period: 0.0,
            fade_in: 0.0,
            scale_in: 0.0,
            hue_var: 0.0,
            saturation_var: 0.0,
            value_var: 0.0,
            atlas_columns: 1,
            atlas_rows: 1,
            atlas_frames: 0,
            atlas_mode: AtlasMode::OverLife,
            atlas_rate: 30.0,
            drag: 0.0,
            opacity: 1.0,
            tint: [1.0; 3],
            draw_order: DrawOrder::Engine,
            smooth_births: false,
            outward: false,
            face_velocity: false,
            world_space: false,
            attractors_in_world: false,
            reserved: [0; 3],
            color_stop_count: 0,
            color_stops: Default::default(),
            size_stop_count: 0,
            size_stops: Default::default(),
            burst_count: 0,
            bursts: Default::default(),
            attractor_count: 0,
            attractors: Default::default(),
        }
    }
}

macro_rules! lists {
    ($($list:ident $set:ident $count:ident $item:ty),*) => {
        impl Extras {$(
            #[doc = concat!("The `", stringify!($list), "` in use.")]
            #[inline]
            pub fn $list(&self) -> &[$item] {
                &self.$list[..self.$list.len().min(self.$count as usize)]
            }

            #[doc = concat!("Sets `", stringify!($list), "` and their count, unless there are too many.")]
            pub fn $set(&mut self, items: &[$item]) -> Result<()> {
                crate::error::check_range(stringify!($count), items.len() as f64, 0.0, self.$list.len() as f64)?;
                self.$list = Default::default();
                self.$list[..items.len()].copy_from_slice(items);
                self.$count = items.len() as u32;
                Ok(())
            }
        )*}
    };
}
lists! {
    color_stops set_color_stops color_stop_count ColorStop,
    size_stops set_size_stops size_stop_count SizeStop,
    bursts set_bursts burst_count Burst,
    attractors set_attractors attractor_count Attractor
}

impl Extras {
    /// Checks every setting against its range, and against the others.
    pub fn validate(&self) -> Result<()> {
        self.check_ranges()?;
        self.color_stops().iter().try_for_each(Settings::check_ranges)?;
        self.size_stops().iter().try_for_each(Settings::check_ranges)?;
        self.bursts().iter().try_for_each(Settings::check_ranges)?;
        self.attractors().iter().try_for_each(Settings::check_ranges)?;
        let (unordered, too_short) = ("must be in order of `at`", "must be 0, or at least 0.0001");
        let faults = [
            (!self.color_stops().is_sorted_by_key(|stop| stop.at), "color_stops", unordered),
            (!self.size_stops().is_sorted_by_key(|stop| stop.at), "size_stops", unordered),
            (self.shape_inner_radius > self.shape_radius, "shape_inner_radius", "is more than shape_radius"),
            (self.atlas_frames > self.atlas_columns * self.atlas_rows, "atlas_frames", "is more than the grid holds"),
            (self.fixed_step > 0.0 && self.fixed_step < 1e-4, "fixed_step", too_short),
            (self.burst_period > 0.0 && self.burst_period < 1e-4, "burst_period", too_short),
        ];
        faults
            .into_iter()
            .find(|fault| fault.0)
            .map_or(Ok(()), |(_, field, reason)| Err(Error::Invalid { field, reason }))
    }

    /// The atlas frames in use: 1 without an atlas.
    pub fn frame_count(&self) -> u32 {
        if self.atlas_frames > 0 { self.atlas_frames } else { self.atlas_columns.saturating_mul(self.atlas_rows) }
    }
}

settings! { Extras:
    prewarm, "prewarm", "s", (0.0, 600.0), BOTH, ["qsPrewarm"]
        => about("Prewarm", "Starts the effect as if it had already played this long.")
            .under("Time").usually(0.0, 10.0);
    time_scale, "timeScale", "", (0.0, 1000.0), BOTH, ["qsTimeScale"]
        => about("Time scale", "Plays the layer faster or slower. 0 freezes it.").under("Time").usually(0.0, 4.0);
    fixed_step, "fixedStep", "s", (0.0, 10.0), BOTH, ["qsFixedStep"]
        => about("Fixed step", "Unless it is 0, time passes in steps of exactly this length.")
            .under("Time").usually(0.0, 0.1);
    max_steps, "maxSteps", "", (1.0, 1000.0), BOTH, ["qsMaxSteps"]
        => about("Max steps", "The most fixed steps in one frame.").under("Time").usually(1.0, 16.0).with("fixedStep");
    shape, "shape", "", LISTED, GRAVITY, ["qsShape"]
        => about("Shape", "Where particles are born. Scatter is added to it.").under("Shape");
    shape_radius, "shapeRadius", "pt", LENGTH, GRAVITY, ["qsShapeRadius"]
        => about("Radius", "The circle's radius.").under("Shape").usually(0.0, 400.0).when("shape", &["circle"]);
    shape_inner_radius, "shapeInnerRadius", "pt", LENGTH, GRAVITY, ["qsShapeInnerRadius"]
        => about("Inner radius", "The hole that makes the circle a ring.")
            .under("Shape").usually(0.0, 400.0).when("shape", &["circle"]);
    shape_angle, "shapeAngle", "deg", ANY, GRAVITY, ["qsShapeAngle"]
        => about("Arc middle", "Where the arc points: 0 is right, 90 is up.")
            .under("Shape").usually(-180.0, 180.0).when("shape", &["circle"]);
    shape_arc, "shapeArc", "deg", (0.0, 360.0), GRAVITY, ["qsShapeArc"]
        => about("Arc", "How much of the circle is used.").under("Shape").when("shape", &["circle"]);
    shape_size, "shapeSize", "pt", ANY, GRAVITY, ["qsShapeWidth", "qsShapeHeight"]
        => about("Shape size", "The line's or the outline's width and height.")
            .under("Shape").usually(-800.0, 800.0).when("shape", &["line", "rectangleOutline"]);
    inherit_velocity, "inheritVelocity", "", (-100.0, 100.0), GRAVITY, ["qsInheritVelocity"]
        => about("Inherit velocity", "The share of a moving emitter's velocity that births take.")
            .under("Motion").usually(-1.0, 1.0);
    burst_period, "burstPeriod", "s", DELAY, BOTH, ["qsBurstPeriod"]
        => about("Repeat bursts", "The time after which each burst repeats, or 0 for never.")
            .under("Emission").usually(0.0, 10.0).with("burstCount");
    fade_in, "fadeIn", "s", DELAY, BOTH, ["qsFadeIn"]
        => about("Fade in", "The time in which a particle's alpha rises from 0.").under("Colour").usually(0.0, 2.0);
    scale_in, "scaleIn", "s", DELAY, BOTH, ["qsScaleIn"]
        => about("Scale in", "The time in which a particle's size rises from 0.").under("Size").usually(0.0, 2.0);
    hue_var, "hueVar", "deg", (-360.0, 360.0), BOTH, ["qsHueVariance"]
        => about("Hue variance", "Turns each particle's colours round the colour wheel by up to this.")
            .under("Colour").usually(0.0, 180.0);
    saturation_var, "saturationVar", "", (-1.0, 1.0), BOTH, ["qsSaturationVariance"]
        => about("Saturation variance", "Each particle's saturation differs by up to this.")
            .under("Colour").usually(0.0, 1.0);
    value_var, "valueVar", "", (-1.0, 1.0), BOTH, ["qsValueVariance"]
        => about("Brightness variance", "Each particle's brightness differs by up to this.")
            .under("Colour").usually(0.0, 1.0);
    atlas_columns, "atlasColumns", "", (1.0, 256.0), BOTH, ["qsAtlasColumns"]
        => about("Columns", "Cuts the image into this many frames across.").under("Atlas").usually(1.0, 16.0);
    atlas_rows, "atlasRows", "", (1.0, 256.0), BOTH, ["qsAtlasRows"]
        => about("Rows", "Cuts the image into this many frames down.").under("Atlas").usually(1.0, 16.0);
    atlas_frames, "atlasFrames", "", (0.0, 65536.0), BOTH, ["qsAtlasFrames"]
        => about("Frames", "How many of the frames are used, or 0 for all.").under("Atlas").usually(0.0, 64.0);
    atlas_mode, "atlasMode", "", LISTED, BOTH, ["qsAtlasMode"]
        => about("Playback", "Which frame a particle shows.").under("Atlas");
    atlas_rate, "atlasRate", "/s", (0.0, 1000.0), BOTH, ["qsAtlasRate"]
        => about("Frame rate", "Frames a second.")
            .under("Atlas").usually(0.0, 60.0).when("atlasMode", &["loop", "loopFromRandom"]);
    drag, "drag", "/s", (0.0, 1000.0), GRAVITY, ["qsDrag"]
        => about("Drag", "Slows particles. At 1 they lose about two thirds of their speed a second.")
            .under("Motion").usually(0.0, 10.0);
    opacity, "opacity", "", SHARE, BOTH, ["qsOpacity"]
        => about("Opacity", "Multiplies every particle's alpha.").under("Colour");
    tint, "tint", "", SHARE, BOTH, ["qsTintRed", "qsTintGreen", "qsTintBlue"]
        => about("Tint", "Multiplies every particle's colour.").under("Colour").color();
    draw_order, "drawOrder", "", LISTED, BOTH, ["qsDrawOrder"]
        => about("Draw order", "Which particles cover which. The engine's order is the fastest.").under("Sprite");
    smooth_births, "smoothBirths", "", LISTED, BOTH, ["qsSmoothBirths"]
        => about("Smooth births", "Spreads births through each frame, so that a fast trail has no gaps.")
            .under("Emission");
    outward, "outward", "", LISTED, GRAVITY, ["qsOutward"]
        => about("Launch outward", "Launches particles away from the shape's centre, in place of the angle.")
            .under("Shape");
    face_velocity, "faceVelocity", "", LISTED, BOTH, ["qsFaceVelocity"]
        => about("Face velocity", "Turns each particle so that its image's right points where it goes.").under("Spin");
    world_space, "worldSpace", "", LISTED, BOTH, ["qsWorldSpace"]
        => about("World space", "Particles keep the turn and scale that the emitter had at their birth.")
            .under("Layer");
    attractors_in_world, "attractorsInWorld", "", LISTED, GRAVITY, ["qsAttractorsInWorld"]
        => about("In the world", "Attractors stay where they are when the emitter moves.")
            .under("Attractors").with("attractorCount");
    color_stop_count, "colorStopCount", "", (0.0, MAX_STOPS as f64), BOTH, [];
    size_stop_count, "sizeStopCount", "", (0.0, MAX_STOPS as f64), BOTH, [];
    burst_count, "burstCount", "", (0.0, MAX_BURSTS as f64), BOTH, [];
    attractor_count, "attractorCount", "", (0.0, MAX_ATTRACTORS as f64), GRAVITY, [];
}

// In a plist, each list is an array of dictionaries with these keys.
settings! { ColorStop:
    at, "at", "", SHARE, BOTH, ["at"]
        => about("At", "Where the stop is: 0 is the start and 1 the end.");
    color, "color", "", SHARE, BOTH, ["red", "green", "blue", "alpha"]
        => about("Colour", "Multiplies the colour there.").color();
}
settings! { SizeStop:
    at, "at", "", SHARE, BOTH, ["at"]
        => about("At", "Where the point is: 0 is birth and 1 death.");
    scale, "scale", "", (0.0, 1000.0), BOTH, ["scale"]
        => about("Scale", "Multiplies the size there.").usually(0.0, 2.0).at_first(&[1.0]);
}
settings! { Burst:
    time, "time", "s", DELAY, BOTH, ["time"]
        => about("Time", "When the burst comes, after the start.").usually(0.0, 10.0);
    count, "count", "", (0.0, MAX_PARTICLES as f64), BOTH, ["count"]
        => about("Count", "How many are born, if there is room.").usually(0.0, 500.0).at_first(&[50.0]);
}
settings! { Attractor:
    position, "position", "pt", (-1e9, 1e9), GRAVITY, ["x", "y"]
        => about("Position", "Where it is, from the effect's origin.").usually(-500.0, 500.0).at_first(&[100.0, 100.0]);
    strength, "strength", "pt/s²", ANY, GRAVITY, ["strength"]
        => about("Strength", "How hard it pulls. Below 0 it pushes.").usually(-2000.0, 2000.0).at_first(&[400.0]);
    range, "range", "pt", LENGTH, GRAVITY, ["range"]
        => about("Range", "The distance at which the pull has faded, or 0 for no limit.").usually(0.0, 1000.0);
    absorb_radius, "absorbRadius", "pt", LENGTH, GRAVITY, ["absorbRadius"]
        => about("Absorb radius", "A particle that comes this close dies.").usually(0.0, 100.0);
}

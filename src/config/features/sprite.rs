//! Where a particle's quad is put, and its shape.

use bytemuck::NoUninit;

use crate::config::BOTH;
use crate::config::table::{LISTED, choice, settings};

/// The quarter turn that an atlas packer gave an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum ImageRotation {
    /// It is upright.
    None,
    /// Its top is on the right, as in cocos2d-x's sprite sheets.
    Clockwise,
    /// Its top is on the left.
    Anticlockwise,
}
choice!(ImageRotation: None "none", Clockwise "clockwise", Anticlockwise "anticlockwise");

/// The shape of a particle's quad.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Sprite {
    /// Set by the defaults.
    pub struct_size: u32,
    /// Unless it is 0, a particle faces its velocity and is wider by the way that it goes in this many seconds.
    pub stretch: f32,
    /// The point of the quad that is at the particle and that it turns about: from its centre, in widths and heights.
    pub pivot: [f32; 2],
    /// How often the width and height curves play in a life.
    pub curve_repeats: f32,
    /// How the image lies in `texture_rect`. It is drawn upright, and its frames are counted upright.
    pub image_rotation: ImageRotation,
}

impl Default for Sprite {
    fn default() -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self { struct_size, stretch: 0.0, pivot: [0.0; 2], curve_repeats: 1.0, image_rotation: ImageRotation::None }
    }
}

settings! { Sprite:
    stretch, "stretch", "s", (0.0, 10.0), BOTH, ["qsStretch"]
        => about("Stretch", "Lengthens a particle by the way that it goes in this time.").usually(0.0, 0.3);
    pivot, "pivot", "", (-100.0, 100.0), BOTH, ["qsPivotX", "qsPivotY"]
        => about("Pivot", "The point that a particle turns about, in widths and heights from its centre.")
            .usually(-0.5, 0.5);
    curve_repeats, "curveRepeats", "", (1.0, 1000.0), BOTH, ["qsCurveRepeats"]
        => about("Curve repeats", "How often the width and height curves play in a life.").usually(1.0, 20.0);
    image_rotation, "imageRotation", "", LISTED, BOTH, ["qsImageRotation"]
        => about("Image rotation", "The quarter turn that an atlas packer gave the image.");
}

/// Births at even steps rather than at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, NoUninit)]
#[repr(C)]
pub struct Spacing {
    /// Unless it is 0, births take this many places in turn: along the shape, or without one across `angle ± angle_var`.
    pub places: u32,
}

settings! { Spacing:
    places, "evenPlaces", "", (0.0, 1_048_576.0), BOTH, ["qsEvenPlaces"]
        => about("Even places", "Unless it is 0, births take this many evenly spaced places in turn.")
            .usually(0.0, 64.0);
}

/// Smooth motion between fixed steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, NoUninit)]
#[repr(C)]
pub struct Interpolation {
    /// Whether particles are drawn between their last two steps, which shows them one step late.
    pub is_on: bool,
}

settings! { Interpolation:
    is_on, "interpolate", "", LISTED, BOTH, ["qsInterpolate"]
        => about("Interpolate", "Draws particles between their last two fixed steps.");
}

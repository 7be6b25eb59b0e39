//! The settings of the features that `Extras`, which is frozen, does not hold: a struct for each, and the one list of them.

mod collisions;
mod forces;
mod layering;
mod ribbon;
mod sprite;

use bytemuck::{Pod, Zeroable};
pub use collisions::{Collider, ColliderRole, ColliderShape, Collisions, MAX_COLLIDERS, MAX_WORLD_COLLIDERS, Response};
pub use forces::{Turbulence, Wind};
pub use layering::{Layering, MAX_LAYERS, MAX_SUB_EMITTER_DEPTH, SubEmitter, Trigger};
pub use ribbon::{MAX_SEGMENTS, Ribbon, RibbonMode};
pub use sprite::{ImageRotation, Interpolation, Spacing, Sprite};
use tinyvec::ArrayVec;

use super::table::settings;
use super::{BOTH, ColorStop, MAX_STOPS, SHARE, Settings};
use crate::error::{Error, Result};

/// A list of up to `N` items that takes no memory from the heap.
pub type ShortList<T, const N: usize> = ArrayVec<[T; N]>;

/// A point of a curve that may pass through zero.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CurveStop {
    /// The share of the life, or of the way along a ribbon, 0..1.
    pub at: f32,
    /// The factor there, -10..10.
    pub scale: f32,
}

impl Default for CurveStop {
    fn default() -> Self {
        Self { at: 0.0, scale: 1.0 }
    }
}

settings! { CurveStop:
    at, "at", "", SHARE, BOTH, ["at"]
        => about("At", "Where the point is: 0 is the start and 1 the end.");
    scale, "scale", "", (-10.0, 10.0), BOTH, ["scale"]
        => about("Scale", "The factor there.").usually(-1.0, 2.0);
}

/// The settings of every feature beyond [`Extras`](super::Extras). The defaults change nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FeatureSettings {
    /// Where and when the layer starts.
    pub layering: Layering,
    /// Whether it is born from another layer's particles.
    pub sub_emitter: SubEmitter,
    /// Births at even steps along the shape.
    pub spacing: Spacing,
    /// Gravity mode: swirling air.
    pub turbulence: Turbulence,
    /// Gravity mode: steady air.
    pub wind: Wind,
    /// Multiplies a particle's speed over its life.
    pub speed_stops: ShortList<CurveStop, MAX_STOPS>,
    /// Gravity mode: what a particle does when it hits something.
    pub collisions: Collisions,
    /// Gravity mode: the effect's own colliders, placed from its origin with y up.
    pub colliders: ShortList<Collider, MAX_COLLIDERS>,
    /// The shape of a particle's quad.
    pub sprite: Sprite,
    /// Multiplies a quad's width over its life. Below zero the image is mirrored.
    pub width_stops: ShortList<CurveStop, MAX_STOPS>,
    /// The same for its height.
    pub height_stops: ShortList<CurveStop, MAX_STOPS>,
    /// Smooth motion between fixed steps.
    pub interpolation: Interpolation,
    /// Strips in place of quads.
    pub ribbon: Ribbon,
    /// Multiplies a ribbon's width, from its head at 0 to its tail at 1.
    pub ribbon_width_stops: ShortList<CurveStop, MAX_STOPS>,
    /// The same for its colour.
    pub ribbon_color_stops: ShortList<ColorStop, MAX_STOPS>,
}

/// One of the lists in [`FeatureSettings`].
#[derive(Clone, Copy, Debug)]
pub struct ListInfo<T> {
    /// Its name in Rust, which errors use.
    pub field: &'static str,
    /// Its plist key, which holds an array of dictionaries.
    pub key: &'static str,
    /// What a new item starts as.
    pub blank: T,
}

/// Sees every struct and list of [`FeatureSettings`], so that files and tools need no code for any one feature.
pub trait Visitor {
    /// `feature` is a heading for people.
    fn settings<T: Settings + Default + PartialEq>(&mut self, feature: &'static str, settings: &mut T);

    /// A list whose items have a setting `at` is a curve or a gradient, and must be in order of it.
    fn list<T: Settings + Default, const N: usize>(
        &mut self,
        feature: &'static str,
        info: ListInfo<T>,
        items: &mut ShortList<T, N>,
    );
}

impl FeatureSettings {
    /// Shows the visitor each struct and list in turn.
    pub fn visit(&mut self, visitor: &mut impl Visitor) {
        let curve = |field, key| ListInfo { field, key, blank: CurveStop::default() };
        let colliders = ListInfo { field: "colliders", key: "qsColliders", blank: Collider::default() };
        let gradient = ListInfo { field: "ribbon_color_stops", key: "qsRibbonColorStops", blank: ColorStop::WHITE };
        visitor.settings("Layer", &mut self.layering);
        visitor.settings("Sub-emitter", &mut self.sub_emitter);
        visitor.settings("Shape", &mut self.spacing);
        visitor.settings("Turbulence", &mut self.turbulence);
        visitor.settings("Wind", &mut self.wind);
        visitor.list("Motion", curve("speed_stops", "qsSpeedStops"), &mut self.speed_stops);
        visitor.settings("Collisions", &mut self.collisions);
        visitor.list("Collisions", colliders, &mut self.colliders);
        visitor.settings("Sprite", &mut self.sprite);
        visitor.list("Sprite", curve("width_stops", "qsWidthStops"), &mut self.width_stops);
        visitor.list("Sprite", curve("height_stops", "qsHeightStops"), &mut self.height_stops);
        visitor.settings("Time", &mut self.interpolation);
        visitor.settings("Ribbon", &mut self.ribbon);
        visitor.list("Ribbon", curve("ribbon_width_stops", "qsRibbonWidthStops"), &mut self.ribbon_width_stops);
        visitor.list("Ribbon", gradient, &mut self.ribbon_color_stops);
    }

    /// Checks every setting against its range, and each curve's order.
    pub fn validate(&self) -> Result<()> {
        self.checked().map(drop)
    }

    /// A copy without specks, if it is valid.
    pub(crate) fn checked(mut self) -> Result<Self> {
        let mut check = Check(Ok(()));
        self.visit(&mut check);
        check.0.map(|()| self)
    }

    /// Whether particles are drawn in a way that an [`Instance`](super::Instance) cannot hold.
    pub fn needs_quads(&self) -> bool {
        self.ribbon.mode != RibbonMode::None || self.reshapes_quads()
    }

    pub(crate) fn reshapes_quads(&self) -> bool {
        let Sprite { stretch, pivot, image_rotation, .. } = self.sprite;
        let has_curves = !self.width_stops.is_empty() || !self.height_stops.is_empty();
        stretch != 0.0 || pivot != [0.0; 2] || image_rotation != ImageRotation::None || has_curves
    }

    /// The quads that each particle is drawn with: 1, unless it has a ribbon behind it.
    pub fn quads_per_particle(&self) -> usize {
        if self.ribbon.mode == RibbonMode::Behind { self.ribbon.segments as usize } else { 1 }
    }
}

/// Keeps the first fault.
struct Check(Result<()>);

impl Visitor for Check {
    fn settings<T: Settings>(&mut self, _: &str, settings: &mut T) {
        self.0 = self.0.and(settings.check_ranges());
        *settings = settings.without_specks();
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, items: &mut ShortList<T, N>) {
        for item in items.iter_mut() {
            self.0 = self.0.and(item.check_ranges());
            *item = item.without_specks();
        }
        if items.len() > 1 && T::setting("at").is_some_and(|at| !items.is_sorted_by_key(|item| at.get(item, 0))) {
            self.0 = self.0.and(Err(Error::Invalid { field: info.field, reason: "must be in order of `at`" }));
        }
    }
}

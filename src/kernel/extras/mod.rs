//! The stages that `Extras` add, in three groups: after a birth, around the motion, and before the writer. The base
//! kernel asks once for each tile whether a system has extras, and otherwise never comes here.

mod atlas;
mod birth;
mod curves;
mod forces;
mod hsv;
mod look;
mod order;
mod shape;

use std::sync::atomic::AtomicU32;

pub(crate) use birth::Moment;
pub(super) use birth::Refinement;
pub(crate) use curves::Curves;
pub(super) use forces::step;
pub(super) use look::send;
pub(super) use order::Compaction;

use super::store::column;
use crate::config::MAX_ATTRACTORS;
use crate::lanes::{Lanes, math};
use crate::{AtlasMode, DrawOrder, Extras, Shape};

/// The transforms that only extras need, with y up in node space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WorldView {
    pub node_to_world: [f32; 4],
    /// Maps the emitter's movement since a birth into the output's space.
    pub movement_to_output: [f32; 4],
    /// Whether particles are drawn through the matrix that they were born with.
    pub keeps_orientation: bool,
    pub attractors_in_node: [[f32; 2]; MAX_ATTRACTORS],
    pub attractors_in_world: [[f32; 2]; MAX_ATTRACTORS],
}

/// What a system remembers between steps, for fixed steps and for its emitter's path.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// Seconds saved up towards the next fixed step.
    pub saved: f32,
    /// Where the last step left the emitter, if there was one.
    pub last_origin: Option<[f32; 2]>,
    /// Points per second, in the space of the origins.
    pub velocity: [f32; 2],
    /// The step that has begun, which is the last of its update.
    pub pending: Option<f32>,
}

/// A system's extras, and the state that goes with them.
#[derive(Debug, Default)]
pub(crate) struct Extended {
    pub settings: Extras,
    pub curves: Curves,
    pub points: Vec<[f32; 2]>,
    pub world: WorldView,
    pub pace: Pace,
    /// By each attractor, in the latest update.
    pub absorbed: [AtomicU32; MAX_ATTRACTORS],
}

impl Extras {
    /// The columns that a system with these extras must have.
    pub(crate) fn columns(&self) -> usize {
        match () {
            () if self.world_space => column::MOST,
            () if self.smooth_births => column::DELAY + 1,
            () if self.picks_frames_at_random() => column::CHANCE + 1,
            () => column::BASE,
        }
    }

    fn picks_frames_at_random(&self) -> bool {
        matches!(self.atlas_mode, AtlasMode::Random | AtlasMode::LoopFromRandom) && self.frame_count() > 1
    }

    fn varies_hsv(&self) -> bool {
        [self.hue_var, self.saturation_var, self.value_var] != [0.0; 3]
    }

    fn changes_launch(&self) -> bool {
        self.shape != Shape::None || self.outward || self.inherit_velocity != 0.0
    }

    fn changes_color(&self) -> bool {
        self.color_stop_count > 0 || self.fade_in > 0.0 || self.opacity != 1.0 || self.tint != [1.0; 3]
    }

    fn has_atlas(&self) -> bool {
        self.atlas_columns * self.atlas_rows > 1
    }

    fn absorbs(&self) -> bool {
        self.attractors().iter().any(|attractor| attractor.absorb_radius > 0.0)
    }
}

impl Extended {
    #[inline]
    pub(super) fn changes_look(&self) -> bool {
        let settings = &self.settings;
        (settings.changes_color() || settings.size_stop_count > 0 || settings.scale_in > 0.0)
            || (settings.has_atlas() || settings.face_velocity || settings.absorbs())
            || (self.world.keeps_orientation || settings.draw_order == DrawOrder::NewestFirst)
    }
}

/// The spin that points an image's right along a velocity.
#[inline(always)]
fn spin_towards<L: Lanes>([x, y]: [L; 2]) -> L {
    // Adding zero turns -0 into 0, so that a particle at rest faces right.
    math::atan2(y + L::zero(), x + L::zero()) * L::splat(-math::DEGREES_PER_RADIAN)
}

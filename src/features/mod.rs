//! What quadspark adds to cocos2d-x's model: one file for each feature, and the one list of them.

mod atlas;
mod attractors;
mod collisions;
mod curve;
mod drag;
mod draw_order;
mod facing;
mod feature;
mod hsv;
mod inherit;
mod interpolation;
mod list;
mod over_life;
mod profile;
mod ribbon;
mod shape;
mod smooth_births;
mod spacing;
mod speed_curve;
mod sprite;
mod sub_emitter;
mod turbulence;
mod wind;
mod world_space;

use feature::Feature;

// Within each hook, they act in this order.
list::features! {
    spacing: spacing::Spacing,
    shape: shape::Shape,
    inherit: inherit::Inherit,
    hsv: hsv::HsvVariance,
    sub_emitter: sub_emitter::SubEmitter,
    smooth_births: smooth_births::SmoothBirths,
    speed_curve: speed_curve::SpeedCurve,
    turbulence: turbulence::Turbulence,
    wind: wind::Wind,
    collisions: collisions::Collisions,
    attractors: attractors::Attractors,
    drag: drag::Drag,
    over_life: over_life::OverLife,
    facing: facing::Facing,
    sprite: sprite::Sprite,
    world_space: world_space::WorldSpace,
    atlas: atlas::Atlas,
    draw_order: draw_order::Ordered,
    interpolation: interpolation::Interpolation,
    ribbon: ribbon::Ribbon,
}

impl Features {
    /// One particle's velocity and colour bytes, after the curves over its life.
    pub fn at_age(&self, velocity: [f32; 2], color: u32, age: f32) -> ([f32; 2], [u8; 4]) {
        let pace = self.speed_curve.factor(age);
        (velocity.map(|speed| speed * pace), self.over_life.graded(color, age))
    }
}

//! What quadspark adds to cocos2d-x's model: one file for each feature, and the one list of them.

mod atlas;
mod attractors;
mod curve;
mod drag;
mod draw_order;
mod facing;
mod feature;
mod hsv;
mod inherit;
mod list;
mod over_life;
mod shape;
mod smooth_births;
mod world_space;

pub(crate) use feature::Feature;

// Within each hook, they act in this order.
list::features! {
    shape: shape::Shape,
    inherit: inherit::Inherit,
    hsv: hsv::HsvVariance,
    smooth_births: smooth_births::SmoothBirths,
    attractors: attractors::Attractors,
    drag: drag::Drag,
    over_life: over_life::OverLife,
    facing: facing::Facing,
    world_space: world_space::WorldSpace,
    atlas: atlas::Atlas,
    draw_order: draw_order::Ordered,
}

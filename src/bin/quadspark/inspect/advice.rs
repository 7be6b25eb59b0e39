//! Settings that are legal in a file, but go wrong in a game.

use quadspark::formats::Encoding;
use quadspark::{Collider, ColliderRole, ColliderShape, Effect, EmitterMode, RibbonMode, SubEmitter, Trigger};

use super::changes::{changed, idle_in_mode};
use super::warnings::Image;
use crate::timing::source_of;

/// cocos2d-x's renderer has room for 65,536 indices in a batch, and a particle takes six.
const MOST_THAT_COCOS_DRAWS: u32 = 10_922;

pub fn on_layer(effect: &Effect, layer: &Effect, image: Option<&Image>) -> Vec<String> {
    let births = match source_of(effect, layer) {
        Some(source) => on_sub_emitter(layer, source),
        None => on_emitter(layer),
    };
    [on_drawing(layer, image), on_idle_settings(layer), births, on_colliders(layer)].concat()
}

fn those_that_apply<const N: usize>(messages: [(bool, &str); N]) -> Vec<String> {
    messages.into_iter().filter(|(applies, _)| *applies).map(|(_, message)| message.to_owned()).collect()
}

fn on_drawing(Effect { config, extras, blend, .. }: &Effect, image: Option<&Image>) -> Vec<String> {
    let (total, columns, rows) = (config.total_particles, extras.atlas_columns, extras.atlas_rows);
    let too_many = format!(
        "maxParticles is {total}, but stock cocos2d-x draws at most {MOST_THAT_COCOS_DRAWS} and crashes above 16384"
    );
    let uneven = format!("the texture does not divide evenly into an atlas of {columns} x {rows} frames");
    those_that_apply([
        (total > MOST_THAT_COCOS_DRAWS, &too_many),
        (blend.source == 0 && blend.destination == 0, "both blend factors are 0, which paints black"),
        (
            image.is_some_and(|image| image.encoding == Encoding::Tiff),
            "the texture is a TIFF, which cocos2d-x 4.0 cannot read; `quadspark convert` makes it a PNG if it can",
        ),
        (image.is_some_and(|image| image.size[0] % columns != 0 || image.size[1] % rows != 0), &uneven),
    ])
}

/// Settings that another setting leaves with nothing to do.
fn on_idle_settings(layer @ Effect { extras, features, .. }: &Effect) -> Vec<String> {
    let idle = idle_in_mode(layer);
    let in_radius_mode = format!("these extras do nothing in radius mode: {}", idle.join(", "));
    let has_ribbon = features.ribbon.mode != RibbonMode::None;
    let has_ribbon_stops = !features.ribbon_width_stops.is_empty() || !features.ribbon_color_stops.is_empty();
    let has_quad_stops = !features.width_stops.is_empty() || !features.height_stops.is_empty();
    let reshapes_quads = has_quad_stops || features.sprite.stretch != 0.0 || features.sprite.pivot != [0.0; 2];
    let meets_colliders = !features.colliders.is_empty() || features.collisions.with_world;
    those_that_apply([
        (!idle.is_empty(), &in_radius_mode),
        (
            !has_ribbon && (has_ribbon_stops || changed(&features.ribbon).next().is_some()),
            "its ribbon settings do nothing without qsRibbon",
        ),
        (has_ribbon && reshapes_quads, "a ribbon takes no stretch, pivot, qsWidthStops or qsHeightStops"),
        (
            features.turbulence.strength == 0.0 && changed(&features.turbulence).next().is_some(),
            "its turbulence settings do nothing while qsTurbulence is 0",
        ),
        (
            !meets_colliders && changed(&features.collisions).next().is_some(),
            "its collision settings do nothing without qsColliders or qsCollidesWithWorld",
        ),
        (features.interpolation.is_on && extras.fixed_step == 0.0, "qsInterpolate does nothing without qsFixedStep"),
    ])
}

fn on_emitter(Effect { config, extras, features, .. }: &Effect) -> Vec<String> {
    let mut advice = those_that_apply([
        (
            config.duration == 0.0 && extras.bursts().is_empty(),
            "the duration is 0, so it emits for one frame only; -1 is endless",
        ),
        (features.sub_emitter != SubEmitter::default(), "its sub-emitter settings do nothing without qsTrigger"),
    ]);
    if let Some(burst) = extras.bursts().iter().find(|burst| burst.count > config.total_particles) {
        advice.push(format!("a burst of {} is more than maxParticles has room for", burst.count));
    }
    if let Some(burst) = extras.bursts().iter().find(|burst| (0.0..burst.time).contains(&config.duration)) {
        advice.push(format!("the burst at {} s never comes, because the duration ends before it", burst.time));
    }
    advice
}

fn on_sub_emitter(layer: &Effect, source: &Effect) -> Vec<String> {
    let SubEmitter { trigger, count, source: number, .. } = layer.features.sub_emitter;
    let is_surface = |collider: &Collider| matches!(collider.role, ColliderRole::Solid | ColliderRole::Container);
    let can_hit = source.config.emitter_mode == EmitterMode::Gravity
        && (source.features.collisions.with_world || source.features.colliders.iter().any(is_surface));
    let nothing_to_hit = format!(
        "it is born at hits, but layer {number} has nothing to hit: that takes gravity mode, and a solid or a \
         container in qsColliders, or qsCollidesWithWorld"
    );
    let too_many = format!("a qsTriggerCount of {count} is more than maxParticles has room for");
    those_that_apply([
        (trigger == Trigger::Hit && !can_hit, &nothing_to_hit),
        (count > layer.config.total_particles, &too_many),
        (!layer.extras.bursts().is_empty(), "a sub-emitter does not use its qsBursts"),
    ])
}

fn on_colliders(layer: &Effect) -> Vec<String> {
    let is_empty = |collider: &Collider| match collider.shape {
        ColliderShape::Line => collider.position == collider.end,
        ColliderShape::Circle => collider.radius == 0.0,
        ColliderShape::Box => collider.size == [0.0; 2],
    };
    let empty = (1..).zip(&layer.features.colliders).filter(|(_, collider)| is_empty(collider));
    empty.map(|(item, _)| format!("item {item} of qsColliders has no size")).collect()
}

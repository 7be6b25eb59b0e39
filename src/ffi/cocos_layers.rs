//! What `quadspark/cocos2dx.hpp` calls for a node that plays a whole effect.

use super::cocos::array_mut;
use super::events::event_kinds;
use super::features::world_colliders;
use super::pointers::{exclusive, output, output_array, report, shared};
use super::status::{Status, guard};
use crate::adapters::cocos::Adapter;
pub use crate::adapters::cocos::Part;
use crate::config::Collider;
use crate::Event;

/// The mirror of a layer, until the next load: this one for layer 0, and null if there is no such layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_of_layer(mirror: *mut Adapter, layer: usize) -> *mut Adapter {
    unsafe { mirror.as_mut() }.and_then(|mirror| mirror.layer(layer)).map_or(std::ptr::null_mut(), std::ptr::from_mut)
}

/// Whether a node of this capacity must be drawn in parts. If so, `room` receives the slots and quads that it needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_room(mirror: *const Adapter, total_particles: usize, room: *mut usize) -> bool {
    let needed = unsafe { mirror.as_ref() }.and_then(|mirror| mirror.room(total_particles));
    needed.inspect(|&needed| unsafe { report(room, needed) }).is_some()
}

/// Fills in the `parts` of a node's `quads`, one for each of its `count` layers. `color` is its displayed colour and
/// opacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_parts(
    mirror: *mut Adapter,
    quads: usize,
    color: *const [u8; 4],
    parts: *mut Part,
    count: usize,
) -> Status {
    guard(|| unsafe {
        let (mirror, color) = (exclusive(mirror, "mirror")?, *shared(color, "color")?);
        Ok(mirror.parts(quads, color, array_mut(parts, count, "parts")?)?)
    })
}

/// Replaces the colliders that the game has set, in the world. They act on the layers that collide with the world, or on
/// all if none does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_set_colliders(mirror: *mut Adapter, colliders: *const Collider, count: usize) -> Status {
    guard(|| unsafe { Ok(exclusive(mirror, "mirror")?.set_colliders(world_colliders(colliders, count)?)?) })
}

/// Chooses the `QS_RECORD_` kinds that `qs_mirror_events` gives for a layer, or for all if `layer` is negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_record_events(mirror: *mut Adapter, layer: i32, kinds: u32) -> Status {
    guard(|| unsafe { Ok(exclusive(mirror, "mirror")?.report_events(layer.try_into().ok(), event_kinds(kinds)?)?) })
}

/// Copies the events of the latest update, as far as there is `room`. `count` receives how many there are in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_events(mirror: *mut Adapter, events: *mut Event, room: usize, count: *mut usize) -> Status {
    guard(|| unsafe {
        let (places, mut seen) = (output_array(events, room, "events")?, 0);
        exclusive(mirror, "mirror")?.for_each_event(|event| {
            _ = places.get_mut(seen).map(|place| place.write(event));
            seen += 1;
        });
        output(count, "count")?.write(seen);
        Ok(())
    })
}

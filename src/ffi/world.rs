//! A world, which plays whole effects into one buffer.

use std::ffi::c_void;

use super::features::world_colliders;
use super::pointers::{choose, exclusive, free_handle, into_handle, output, report, settings, shared};
use super::status::{Status, guard};
use super::update::{report_count, vertex_buffer};
use crate::{Collider, DrawRange, Dropped, Event, Isa, Placement, PlayId, Prefab, VertexLayout, World, WorldSettings};

unsafe fn change(world: *mut World, body: impl FnOnce(&mut World) -> Result<(), Status>) -> Status {
    guard(|| body(unsafe { exclusive(world, "world") }?))
}

/// For a change that cannot fail.
unsafe fn command(world: *mut World, body: impl FnOnce(&mut World)) -> Status {
    guard(|| unsafe { exclusive(world, "world") }.map(body))
}

unsafe fn lend<T>(world: *const World, items: *mut *const T, count: *mut usize, name: &str, list: fn(&World) -> &[T]) -> Status {
    guard(|| unsafe {
        let (list, items, count) = (list(shared(world, "world")?), output(items, name)?, output(count, "count")?);
        items.write(list.as_ptr());
        count.write(list.len());
        Ok(())
    })
}

/// Room for 512 layers, 65,536 particles and 1,024 events.
#[unsafe(no_mangle)]
pub extern "C" fn qs_world_settings_default() -> WorldSettings {
    WorldSettings::default()
}

/// Creates an empty world that writes `qs_quad`s, with a seed of its own. No other call on it allocates. `world` is
/// written only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_new(size: *const WorldSettings, world: *mut *mut World) -> Status {
    guard(|| unsafe {
        let (size, world) = (settings(size, "size")?, output(world, "world")?);
        world.write(into_handle(World::new(size)?)?);
        Ok(())
    })
}

/// Frees a world, with all that it plays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_free(world: *mut World) {
    unsafe { free_handle(world) }
}

/// Writes four vertices of this layout for each particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_set_layout(world: *mut World, layout: *const VertexLayout) -> Status {
    unsafe { change(world, |world| Ok(world.set_layout(settings(layout, "layout")?)?)) }
}

/// Writes one `qs_instance` for each particle, unless an effect is playing that needs quads. Such effects are then refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_use_instances(world: *mut World) -> Status {
    unsafe { change(world, |world| Ok(world.use_instances()?)) }
}

/// Seeds the next play, and through it all later ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_set_seed(world: *mut World, seed: u64) -> Status {
    unsafe { command(world, |world| world.set_seed(seed)) }
}

/// Chooses a `qs_isa` in place of the fastest, for benchmarks and tests. Fails if the processor lacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_set_isa(world: *mut World, isa: u32) -> Status {
    unsafe { change(world, |world| Ok(world.set_isa(choose(isa, &Isa::all(), "isa")?)?)) }
}

/// Copies the game's colliders, up to `QS_MAX_WORLD_COLLIDERS`, which are in the space of each placement's `world`. Layers
/// meet them if their `with_world` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_set_colliders(world: *mut World, colliders: *const Collider, count: usize) -> Status {
    unsafe { change(world, |world| Ok(world.set_colliders(world_colliders(colliders, count)?)?)) }
}

/// Starts an effect, which frees itself when it has finished. `id` may be null.
///
/// Unless each of its layers finds a place and a run of room, it is refused whole with `QS_STATUS_WORLD_FULL`, and counted:
/// nothing that is playing makes way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_play(
    world: *mut World,
    prefab: *const Prefab,
    placement: *const Placement,
    id: *mut PlayId,
) -> Status {
    unsafe {
        change(world, |world| {
            report(id, world.play(shared(prefab, "prefab")?, settings(placement, "placement")?)?);
            Ok(())
        })
    }
}

/// Whether an effect has yet to end; false for null. Every other call does nothing with the id of one that has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_is_playing(world: *const World, id: PlayId) -> bool {
    unsafe { world.as_ref() }.is_some_and(|world| world.is_playing(id))
}

/// Moves an effect, or changes the space that its vertices are written in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_set_placement(world: *mut World, id: PlayId, placement: *const Placement) -> Status {
    unsafe { change(world, |world| Ok(world.set_placement(id, settings(placement, "placement")?)?)) }
}

/// The same for a jump: no births are spread along the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_teleport(world: *mut World, id: PlayId, placement: *const Placement) -> Status {
    unsafe { change(world, |world| Ok(world.teleport(id, settings(placement, "placement")?)?)) }
}

/// Ends an effect's emission. Live particles play out, and still set off sub-emitters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_stop(world: *mut World, id: PlayId) -> Status {
    unsafe { command(world, |world| world.stop(id)) }
}

/// Ends an effect at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_remove(world: *mut World, id: PlayId) -> Status {
    unsafe { command(world, |world| world.remove(id)) }
}

/// Ends every effect at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_clear(world: *mut World) -> Status {
    unsafe { command(world, World::clear) }
}

/// Steps every effect by `dt` seconds, and writes them to the start of `buffer`, which is `bytes` long.
///
/// `count`, unless null, receives the particles written, or the room needed if the buffer is too small. Each segment of a
/// ribbon counts as one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_update(
    world: *mut World,
    dt: f32,
    buffer: *mut c_void,
    bytes: usize,
    count: *mut usize,
) -> Status {
    unsafe { change(world, |world| report_count(world.update(dt, vertex_buffer(buffer, bytes)?), count)) }
}

/// Steps without writing anything, and leaves no ranges. `count` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_advance(world: *mut World, dt: f32, count: *mut usize) -> Status {
    unsafe { change(world, |world| report_count(world.advance(dt), count)) }
}

/// Points to what the latest update wrote, in the order to draw it: prefabs in the order that they were made, each layer
/// by layer, and each layer's plays from the oldest. They stay until the next update, advance or clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_ranges(world: *const World, ranges: *mut *const DrawRange, count: *mut usize) -> Status {
    unsafe { lend(world, ranges, count, "ranges", World::ranges) }
}

/// Points to the latest update's events, of the layers that record them. They stay as long as the ranges, so you may play
/// more effects while you read them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_events(world: *const World, events: *mut *const Event, count: *mut usize) -> Status {
    unsafe { lend(world, events, count, "events", World::events) }
}

/// Copies out what it has had no room for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_dropped(world: *const World, dropped: *mut Dropped) -> Status {
    guard(|| unsafe {
        let world = shared(world, "world")?;
        output(dropped, "dropped")?.write(world.dropped());
        Ok(())
    })
}

/// A buffer for this many particles is always large enough; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_capacity(world: *const World) -> usize {
    unsafe { world.as_ref() }.map_or(0, World::capacity)
}

/// The bytes of buffer that each particle takes; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_bytes_per_particle(world: *const World) -> usize {
    unsafe { world.as_ref() }.map_or(0, World::bytes_per_particle)
}

/// How many effects are playing; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_plays(world: *const World) -> usize {
    unsafe { world.as_ref() }.map_or(0, World::plays)
}

/// The live particles of all of them; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_world_count(world: *const World) -> usize {
    unsafe { world.as_ref() }.map_or(0, World::count)
}

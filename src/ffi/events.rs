//! One system's events, and the sub-emitters that they set off.

use super::pointers::{choose, exclusive, output_array, report};
use super::status::Status;
use super::system::change;
use crate::error::check_range;
use crate::{Error, Event, EventKinds, System, Trigger};

/// For `kinds`, joined with |: births.
pub const QS_RECORD_BIRTHS: u32 = 1;
/// Hits.
pub const QS_RECORD_HITS: u32 = 2;
/// Deaths.
pub const QS_RECORD_DEATHS: u32 = 4;

pub(super) fn event_kinds(kinds: u32) -> Result<EventKinds, Status> {
    check_range("kinds", kinds, 0.0, (QS_RECORD_BIRTHS | QS_RECORD_HITS | QS_RECORD_DEATHS).into())?;
    let [births, hits, deaths] = [QS_RECORD_BIRTHS, QS_RECORD_HITS, QS_RECORD_DEATHS].map(|bit| kinds & bit != 0);
    Ok(EventKinds { births, hits, deaths })
}

/// Records these `QS_RECORD_` kinds of event from now on, and no others. It takes memory for one of each kind for every
/// particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_record_events(system: *mut System, kinds: u32) -> Status {
    unsafe { change(system, |system| Ok(system.record_events(event_kinds(kinds)?)?)) }
}

/// Copies out up to `room` of the latest update's events, in order, from number `first` on. `count`, unless null,
/// receives how many there are in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_events(
    system: *mut System,
    first: usize,
    events: *mut Event,
    room: usize,
    count: *mut usize,
) -> Status {
    unsafe {
        change(system, |system| {
            let (places, events) = (output_array(events, room, "events")?, system.events());
            report(count, events.len());
            places.iter_mut().zip(events.skip(first)).for_each(|(place, event)| _ = place.write(event));
            Ok(())
        })
    }
}

/// How many events of the latest update found no room, which takes an update of several steps; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_dropped_events(system: *const System) -> usize {
    unsafe { system.as_ref() }.map_or(0, System::dropped_events)
}

/// Gives a system what it needs as the source of a sub-emitter with this `qs_trigger`, which includes recording its events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_prepare_as_source(system: *mut System, trigger: u32) -> Status {
    let triggers = [Trigger::None, Trigger::Birth, Trigger::Travel, Trigger::Hit, Trigger::Death];
    unsafe { change(system, |system| Ok(system.prepare_as_source(choose(trigger, &triggers, "trigger")?)?)) }
}

/// For a sub-emitter outside a world: gives birth for what the particles of `source`, another system, did in its latest
/// update. Call it once after each update of both. `births` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_emit_from(system: *mut System, source: *mut System, births: *mut usize) -> Status {
    if !system.is_null() && system == source {
        return Error::Invalid { field: "source", reason: "is the system itself" }.into();
    }
    unsafe {
        change(system, |system| {
            report(births, system.emit_from(exclusive(source, "source")?));
            Ok(())
        })
    }
}

//! What happened to a system's particles, for a game to read after the update.

use super::extension::Extension;
use super::system::System;
use crate::config::MAX_COLLIDERS;
use crate::error::Result;
use crate::sim::{EventKind, EventKinds, Log, Record};
use crate::simd::DefaultFloatMode;

/// The `collider` of an event that no collider caused.
pub const NO_COLLIDER: u32 = 0xffff_ffff;

/// One playing of an effect in a world. Once that has ended it names nothing, whatever plays next. 0 is never one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct PlayId(pub u64);

/// Something that happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Event {
    /// In a world, the effect that it belongs to. Otherwise 0.
    pub effect: PlayId,
    /// In a world, the number of its layer. Otherwise 0.
    pub layer: u32,
    /// What happened.
    pub kind: EventKind,
    /// Where, in the space of the placement's `world`.
    pub position: [f32; 2],
    /// Points per second in that space. For a hit, as it arrived.
    pub velocity: [f32; 2],
    /// Its red, green, blue and alpha, not premultiplied.
    pub color: [u8; 4],
    /// The number of the collider that it hit or that killed it, or `QS_NO_COLLIDER`.
    pub collider: u32,
    /// Whether that is one of the game's colliders, rather than the layer's own.
    pub in_world: bool,
    /// Unused.
    pub reserved: [u8; 7],
}

impl System {
    /// The events that it records.
    pub fn recorded_events(&self) -> EventKinds {
        self.extension().map(|extension| extension.log.kinds).unwrap_or_default()
    }

    /// Records these events from now on, and no others. It takes memory for one of each kind for every particle.
    pub fn record_events(&mut self, kinds: EventKinds) -> Result<()> {
        if kinds == self.recorded_events() {
            return Ok(());
        }
        self.finish_update();
        self.extend(|system, extension| {
            extension.log.reserve(Log::lines(kinds, system.slots()))?;
            extension.log.kinds = kinds;
            Ok(())
        })
    }

    /// The events of the latest update, in order. A prewarm has none.
    pub fn events(&mut self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.finish_update();
        let (records, features) = match self.extension.as_deref_mut() {
            Some(Extension { log, setup, .. }) => (log.records(), Some(&setup.features)),
            None => (&[][..], None),
        };
        records.iter().map(move |record| {
            let _float_mode = DefaultFloatMode::enter();
            let at_age = features.map(|features| features.at_age(record.velocity, record.color, record.age()));
            let (kind, position, (velocity, color)) = (record.kind(), record.position, at_age.unwrap_or_default());
            let (collider, in_world) = match record.collider {
                Record::NO_COLLIDER => (NO_COLLIDER, false),
                number => u32::from(number)
                    .checked_sub(MAX_COLLIDERS as u32)
                    .map_or((number.into(), false), |of_world| (of_world, true)),
            };
            Event { effect: PlayId(0), layer: 0, kind, position, velocity, color, collider, in_world, reserved: [0; 7] }
        })
    }

    /// How many events of the latest update found no room. Only an update of several steps can have so many.
    pub fn dropped_events(&self) -> usize {
        self.extension().map_or(0, |extension| extension.log.dropped())
    }
}

//! The game's colliders, and the hits and deaths that it reads.

use std::ops::BitOr;

use super::{Adapter, Layers};
use crate::config::{Collider, MAX_LAYERS};
use crate::{Error, Event, EventKinds, Result, System};

impl Layers {
    /// Has each layer record what the game and its sub-emitters need, and meet the game's colliders if all are to.
    pub(super) fn link(&mut self, first: &mut System) -> Result<()> {
        let mut triggers = [None; MAX_LAYERS];
        for ((system, role), trigger) in self.systems(first).zip(&mut triggers) {
            *trigger = role.source.map(|source| (source, system.features().sub_emitter.trigger));
        }
        let all_collide = self.all_collide;
        for (number, (system, role)) in self.systems(first).enumerate() {
            let mut served = triggers.iter().flatten().filter(|(source, _)| *source == number).map(|link| link.1);
            system.record_events(served.clone().map(EventKinds::for_trigger).fold(role.reported, BitOr::bitor))?;
            served.try_for_each(|trigger| system.prepare_as_source(trigger))?;
            if all_collide {
                let mut features = system.features();
                features.collisions.with_world = true;
                system.set_features(&features)?;
            }
        }
        Ok(())
    }
}

impl Adapter {
    /// They act on the layers that ask for them, or on all if none does.
    pub(crate) fn set_colliders(&mut self, colliders: &[Collider]) -> Result<()> {
        if colliders.is_empty() && self.layers.is_none() {
            return Ok(());
        }
        // It refuses what the other layers would.
        self.system.set_world_colliders(colliders)?;
        let (layers, first) = self.whole()?;
        if !colliders.is_empty() && !layers.systems(first).any(|(system, _)| system.features().collisions.with_world) {
            layers.all_collide = true;
            layers.link(first)?;
        }
        layers.further.iter_mut().try_for_each(|layer| layer.system.set_world_colliders(colliders))
    }

    /// Chooses what `events` gives, for one layer or for all.
    pub(crate) fn report_events(&mut self, layer: Option<usize>, kinds: EventKinds) -> Result<()> {
        if layer.is_some_and(|layer| self.layer(layer).is_none()) {
            return Err(Error::Invalid { field: "layer", reason: "is not one of the node's" });
        }
        let (layers, first) = self.whole()?;
        let chosen = layers.roles.iter_mut().enumerate().filter(|(number, _)| layer.is_none_or(|one| one == *number));
        chosen.for_each(|(_, role)| role.reported = kinds);
        layers.link(first)
    }

    /// Those of the latest update, layer by layer.
    pub(crate) fn for_each_event(&mut self, mut take: impl FnMut(Event)) {
        let Some(layers) = &mut self.layers else { return };
        for (number, (system, role)) in layers.systems(&mut self.system).enumerate() {
            if role.reported != EventKinds::default() {
                let reported = system.events().filter(|event| role.reported.has(event.kind));
                reported.for_each(|event| take(Event { layer: number as u32, ..event }));
            }
        }
    }
}

//! The ids of a world's plays: a slot's number, and how often that slot has been used.

use super::prefab::Prefab;
use crate::emitter::PlayId;
use crate::error::Result;
use crate::heap::try_with_capacity;

/// One layer of one play. They are drawn in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub prefab: u32,
    pub layer: u8,
    /// Rises with each play.
    pub play: u64,
}

impl Key {
    pub fn is_same_layer(self, other: Self) -> bool {
        (self.prefab, self.layer) == (other.prefab, other.layer)
    }
}

/// What each id stands for.
pub(super) struct Ids {
    slots: Vec<Slot>,
    free: Vec<u32>,
    started: u64,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    generation: u32,
    /// That of its first layer.
    key: Key,
    layers: u8,
    /// How many of those have yet to finish. 0 for a free slot.
    running: u8,
}

impl Ids {
    pub fn new(most: usize) -> Result<Self> {
        let mut ids = Self { slots: try_with_capacity(most)?, free: try_with_capacity(most)?, started: 0 };
        ids.slots.resize(most, Slot::default());
        ids.free.extend((0..most as u32).rev());
        Ok(ids)
    }

    pub fn in_use(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Those of a play's layers, finished or not. None if it has ended.
    pub fn keys(&self, id: PlayId) -> impl Iterator<Item = Key> + use<> {
        let Slot { key, layers, .. } = self.get(id).copied().unwrap_or_default();
        (0..layers).map(move |layer| Key { layer, ..key })
    }

    fn get(&self, PlayId(id): PlayId) -> Option<&Slot> {
        self.slots.get(id as u32 as usize).filter(|slot| slot.running > 0 && slot.generation == (id >> 32) as u32)
    }

    pub fn add(&mut self, prefab: &Prefab) -> Option<(PlayId, Key)> {
        let (index, layers) = (self.free.pop()?, prefab.layers() as u8);
        let (slot, key) =
            (&mut self.slots[index as usize], Key { prefab: prefab.number, layer: 0, play: self.started });
        *slot = Slot { generation: slot.generation.checked_add(1).unwrap_or(1), key, layers, running: layers };
        self.started += 1;
        Some((PlayId(u64::from(slot.generation) << 32 | u64::from(index)), key))
    }

    pub fn end_layers(&mut self, PlayId(id): PlayId, layers: u8) {
        let slot = &mut self.slots[id as u32 as usize];
        slot.running -= layers;
        if slot.running == 0 {
            self.free.push(id as u32);
        }
    }
}

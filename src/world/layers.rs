//! The running layers of a world's effects, in the order of drawing.

use super::prefab::Role;
use crate::emitter::{PlayId, Pooled};
use crate::error::Result;
use crate::heap::try_with_capacity;

/// One layer of one play.
pub(super) struct Running {
    pub key: Key,
    pub id: PlayId,
    pub role: Role,
    pub pooled: Pooled,
    /// Roughly its quads in the next update.
    pub expected: u32,
    pub is_finished: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub prefab: u32,
    pub layer: u8,
    /// Rises with each play.
    pub play: u64,
}

/// Each list is in the order of its keys.
pub(super) struct Layers {
    pub running: Vec<Running>,
    /// Those that have started since the last update. Putting each in its place at once would move all the others.
    arrivals: Vec<Running>,
    /// Empty: only its memory is kept.
    spare: Vec<Running>,
}

fn place(list: &[Running], key: Key) -> Option<usize> {
    list.binary_search_by_key(&key, |running| running.key).ok()
}

impl Layers {
    pub fn new(most: usize) -> Result<Self> {
        Ok(Self {
            running: try_with_capacity(most)?,
            arrivals: try_with_capacity(most)?,
            spare: try_with_capacity(most)?,
        })
    }

    pub fn add(&mut self, layer: Running) {
        self.arrivals.insert(self.arrivals.partition_point(|other| other.key < layer.key), layer);
    }

    /// Merges the arrivals into `running`.
    pub fn settle(&mut self) {
        if self.arrivals.is_empty() {
            return;
        }
        std::mem::swap(&mut self.running, &mut self.spare);
        let mut older = self.spare.drain(..);
        for arrival in self.arrivals.drain(..) {
            let before = older.as_slice().partition_point(|other| other.key < arrival.key);
            self.running.extend(older.by_ref().take(before).chain([arrival]));
        }
        self.running.extend(older);
    }

    /// In `running`.
    pub fn place(&self, key: Key) -> Option<usize> {
        place(&self.running, key)
    }

    pub fn get(&self, key: Key) -> Option<&Running> {
        [&self.arrivals, &self.running].into_iter().find_map(|list| list.get(place(list, key)?))
    }

    pub fn get_mut(&mut self, key: Key) -> Option<&mut Running> {
        [&mut self.arrivals, &mut self.running]
            .into_iter()
            .find_map(|list| place(list, key).map(|place| &mut list[place]))
    }

    pub fn remove(&mut self, key: Key) -> Option<Running> {
        [&mut self.arrivals, &mut self.running]
            .into_iter()
            .find_map(|list| place(list, key).map(|place| list.remove(place)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Running> {
        self.running.iter().chain(&self.arrivals)
    }
}

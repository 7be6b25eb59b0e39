//! The running layers of a world's effects, in the order of drawing.

use super::ids::Key;
use super::running::Running;
use crate::error::Result;
use crate::heap::try_with_capacity;

/// Each list is in the order of its keys.
pub(super) struct Layers {
    pub running: Vec<Running>,
    /// Those that have started since the last update. Putting each in its place at once would move all the others.
    arrivals: Vec<Running>,
    /// Empty: only its memory is kept.
    spare: Vec<Running>,
}

/// The place in the list, and the member there.
fn find(list: &[Running], key: Key) -> Option<(usize, usize)> {
    let place = list.partition_point(|running| running.key <= key).checked_sub(1)?;
    Some((place, list[place].member(key)?))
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

    /// Takes each of `running` out in turn, and keeps what `sift(last kept, it, those to come)` gives back.
    pub fn sift(&mut self, mut sift: impl FnMut(Option<&mut Running>, Running, &[Running]) -> Option<Running>) {
        std::mem::swap(&mut self.running, &mut self.spare);
        let mut rest = self.spare.drain(..);
        while let Some(next) = rest.next() {
            let kept = sift(self.running.last_mut(), next, rest.as_slice());
            self.running.extend(kept);
        }
    }

    /// In `running`.
    pub fn place(&self, key: Key) -> Option<usize> {
        find(&self.running, key).map(|(place, _)| place)
    }

    /// With the member that has the key.
    pub fn get(&self, key: Key) -> Option<(&Running, usize)> {
        [&self.arrivals, &self.running]
            .into_iter()
            .find_map(|list| find(list, key).map(|(place, member)| (&list[place], member)))
    }

    pub fn get_mut(&mut self, key: Key) -> Option<(&mut Running, usize)> {
        [&mut self.arrivals, &mut self.running]
            .into_iter()
            .find_map(|list| find(list, key).map(|(place, member)| (&mut list[place], member)))
    }

    /// With any other members.
    pub fn remove(&mut self, key: Key) -> Option<Running> {
        [&mut self.arrivals, &mut self.running]
            .into_iter()
            .find_map(|list| find(list, key).map(|(place, _)| list.remove(place)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Running> {
        self.running.iter().chain(&self.arrivals)
    }
}

//! A running layer: that of one play, or those of several in a cohort.

use super::cohorts::Joined;
use super::ids::Key;
use super::prefab::Role;
use crate::emitter::{PlayId, Pooled, System};

pub(super) struct Running {
    /// No play of it comes earlier.
    pub key: Key,
    pub role: Role,
    pub body: Body,
    /// Its quads in the latest update, or a bound before the first.
    pub quads: u32,
    /// Whether it is a cohort, or would do well in one.
    pub can_join: bool,
    pub is_finished: bool,
}

pub(super) enum Body {
    Alone(PlayId, Pooled),
    Joined(Box<Joined>),
}

impl Running {
    /// The one that has its particles.
    pub fn system(&self) -> &System {
        match &self.body {
            Body::Alone(_, pooled) => &pooled.system,
            Body::Joined(joined) => &joined.cohort.system,
        }
    }

    pub fn system_mut(&mut self) -> &mut System {
        match &mut self.body {
            Body::Alone(_, pooled) => &mut pooled.system,
            Body::Joined(joined) => &mut joined.cohort.system,
        }
    }

    /// At least the quads of the next update.
    pub fn room(&self) -> usize {
        match &self.body {
            Body::Alone(_, pooled) => pooled.room.units(),
            Body::Joined(_) => self.quads as usize,
        }
    }

    pub fn members(&self) -> usize {
        if let Body::Joined(joined) = &self.body { joined.plays.len() } else { 1 }
    }

    /// The one with this key.
    pub fn member(&self, key: Key) -> Option<usize> {
        match &self.body {
            Body::Joined(joined) if self.key.is_same_layer(key) => {
                joined.plays.binary_search_by_key(&key.play, |play| play.number).ok()
            }
            _ => (self.key == key).then_some(0),
        }
    }

    /// A member's live particles.
    pub fn count(&self, member: usize) -> usize {
        match &self.body {
            Body::Alone(_, pooled) => pooled.system.count(),
            Body::Joined(joined) => joined.cohort.particles_of(member).len(),
        }
    }
}

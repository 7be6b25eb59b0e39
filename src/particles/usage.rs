//! Tracks which optional columns the live particles need, so that an update can skip the others.

use super::column::{self, ColumnSet};
use super::store::Store;

/// For each optional column, the most life left to a particle that needs it. These lose each step just as lives do,
/// so one reaches zero no sooner than its last particle dies.
#[derive(Clone, Copy, Default)]
pub(super) struct ColumnUsage {
    any: f32,
    spin: f32,
    accel: f32,
    per_particle_origin: f32,
    /// The origin of a recent particle, and of every live one unless they differ in it.
    pub origin: [f32; 2],
}

/// What particles about to be added need.
pub(crate) struct Demand {
    pub longest_life: f32,
    pub spin: bool,
    pub accel: bool,
    pub origin: [f32; 2],
    /// Whether they differ in their origin, which is then that of one of them.
    pub per_particle_origin: bool,
}

impl ColumnUsage {
    #[inline(always)]
    pub fn columns(&self, added: u8) -> ColumnSet {
        ColumnSet::new([self.spin > 0.0, self.accel > 0.0, self.per_particle_origin > 0.0], added)
    }

    #[inline(always)]
    pub fn advance(&mut self, dt: f32) {
        for life_left in [&mut self.any, &mut self.spin, &mut self.accel, &mut self.per_particle_origin] {
            *life_left = if *life_left > dt { *life_left - dt } else { 0.0 };
        }
    }

    /// Keeps columns open for as long as `other`'s particles need them too.
    #[cfg(feature = "extras")]
    pub fn include(&mut self, other: &Self) {
        (self.any, self.spin, self.accel) =
            (self.any.max(other.any), self.spin.max(other.spin), self.accel.max(other.accel));
    }

    /// Opens the columns that are in `demand`, giving the `live` particles the values that they had implicitly.
    #[inline(always)]
    pub fn admit(&mut self, demand: Demand, store: &mut Store, live: usize) {
        if live == 0 {
            *self = Self { origin: demand.origin, ..Self::default() };
        }
        let mut extend = |life_left: &mut f32, life: f32, columns, implicit| {
            if life > *life_left {
                if *life_left == 0.0 {
                    open(store, columns, implicit, live);
                }
                *life_left = life;
            }
        };
        if demand.spin {
            extend(&mut self.spin, demand.longest_life, column::SPIN, [0.0; 2]);
        }
        if demand.accel {
            extend(&mut self.accel, demand.longest_life, column::ACCEL, [0.0; 2]);
        }
        if demand.origin != self.origin || demand.per_particle_origin {
            let life = if demand.per_particle_origin { self.any.max(demand.longest_life) } else { self.any };
            extend(&mut self.per_particle_origin, life, column::ORIGIN, self.origin);
            self.origin = demand.origin;
        }
        self.any = self.any.max(demand.longest_life);
    }
}

#[cold]
fn open(store: &mut Store, columns: [usize; 2], implicit: [f32; 2], live: usize) {
    for (column, value) in columns.into_iter().zip(implicit) {
        store.column_mut(column)[..live].fill(value);
    }
}

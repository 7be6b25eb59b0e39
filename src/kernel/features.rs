//! Tracks which optional columns the live particles need, so that an update can skip the others.

use super::store::{Store, column};

/// The optional columns in use.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    pub spin: bool,
    pub accel: bool,
    /// Live particles differ in their origin.
    pub trail: bool,
    /// All of the store's. Those that extras add are always in use.
    pub columns: u8,
}

impl Features {
    /// For loops that effects without extras run, which then need not look for more columns.
    #[inline(always)]
    pub fn without_extras(self) -> Self {
        Self { columns: column::BASE as u8, ..self }
    }

    /// Visits every column in use.
    #[inline(always)]
    pub fn for_each_column(self, visit: impl Fn(usize)) {
        for column in 0..column::ALWAYS {
            visit(column);
        }
        self.for_each_optional_column(visit);
    }

    #[inline(always)]
    pub fn for_each_optional_column(self, visit: impl Fn(usize)) {
        for (in_use, [first, second]) in
            [(self.spin, column::SPIN), (self.accel, column::ACCEL), (self.trail, column::ORIGIN)]
        {
            if in_use {
                visit(first);
                visit(second);
            }
        }
        let mut column = column::BASE;
        while column < self.columns.into() {
            visit(column);
            column += 1;
        }
    }
}

/// For each optional column, the most life left to a particle that needs it. These lose each step just as lives do,
/// so one reaches zero no sooner than its last particle dies.
#[derive(Clone, Copy, Default)]
pub(super) struct Horizons {
    any: f32,
    spin: f32,
    accel: f32,
    trail: f32,
    /// The origin of a recent particle, and of every live one unless there is a trail.
    pub origin: [f32; 2],
}

/// What particles about to be added need.
pub(super) struct Newcomers {
    pub longest_life: f32,
    pub spin: bool,
    pub accel: bool,
    pub origin: [f32; 2],
    /// Whether they differ in their origin, which is then that of one of them.
    pub trail: bool,
}

impl Horizons {
    #[inline(always)]
    pub fn features(&self, store: &Store) -> Features {
        Features { spin: self.spin > 0.0, accel: self.accel > 0.0, trail: self.trail > 0.0, columns: store.columns() }
    }

    #[inline(always)]
    pub fn advance(&mut self, dt: f32) {
        for horizon in [&mut self.any, &mut self.spin, &mut self.accel, &mut self.trail] {
            *horizon = if *horizon > dt { *horizon - dt } else { 0.0 };
        }
    }

    /// Opens the columns that `newcomers` need, giving the `live` particles the values that they had implicitly.
    #[inline(always)]
    pub fn admit(&mut self, newcomers: Newcomers, store: &mut Store, live: usize) {
        if live == 0 {
            *self = Self { origin: newcomers.origin, ..Self::default() };
        }
        let mut extend = |horizon: &mut f32, life: f32, columns, implicit| {
            if life > *horizon {
                if *horizon == 0.0 {
                    open(store, columns, implicit, live);
                }
                *horizon = life;
            }
        };
        if newcomers.spin {
            extend(&mut self.spin, newcomers.longest_life, column::SPIN, [0.0; 2]);
        }
        if newcomers.accel {
            extend(&mut self.accel, newcomers.longest_life, column::ACCEL, [0.0; 2]);
        }
        if newcomers.origin != self.origin || newcomers.trail {
            let life = if newcomers.trail { self.any.max(newcomers.longest_life) } else { self.any };
            extend(&mut self.trail, life, column::ORIGIN, self.origin);
            self.origin = newcomers.origin;
        }
        self.any = self.any.max(newcomers.longest_life);
    }
}

#[cold]
fn open(store: &mut Store, columns: [usize; 2], implicit: [f32; 2], live: usize) {
    for (column, value) in columns.into_iter().zip(implicit) {
        store.column_mut(column)[..live].fill(value);
    }
}

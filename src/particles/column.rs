//! Which column holds what. Radius mode keeps its angle and radius, and their rates, in `POSITION` and `VELOCITY`.

/// Seconds left.
pub const LIFE: usize = 0;
pub const POSITION: [usize; 2] = [1, 2];
pub const VELOCITY: [usize; 2] = [3, 4];
/// The columns up to here move a particle. The next ones only shade it.
pub const MOTION: usize = 5;
/// `color::STEPS` over the whole life.
pub const AGEING: usize = 5;
/// At birth, in the form that `color` describes.
pub const COLOR: [usize; 2] = [6, 7];
/// Over the whole life.
pub const COLOR_CHANGE: [usize; 2] = [8, 9];
/// Half the width at death, and how much more it is for each second left.
pub const HALF_SIZE: [usize; 2] = [10, 11];
/// The columns up to here are always in use. The next ones hold nothing unless a live particle needs them.
pub const ALWAYS: usize = 12;
/// Degrees, and degrees per second.
pub const SPIN: [usize; 2] = [12, 13];
/// Radial and tangential.
pub const ACCEL: [usize; 2] = [14, 15];
/// Where the emitter was at the birth.
pub const ORIGIN: [usize; 2] = [16, 17];
/// Every store has the columns up to here. Features add their own after them.
pub const BASE: usize = 18;

/// The optional columns in use.
#[derive(Clone, Copy, Default)]
pub(crate) struct ColumnSet {
    pub spin: bool,
    pub accel: bool,
    pub per_particle_origin: bool,
    /// How many columns features have added.
    pub added: u8,
}

impl ColumnSet {
    /// Visits every column in use.
    #[inline(always)]
    pub fn for_each(self, visit: impl Fn(usize)) {
        for column in 0..ALWAYS {
            visit(column);
        }
        self.for_each_optional(visit);
    }

    #[inline(always)]
    pub fn for_each_optional(self, visit: impl Fn(usize)) {
        for (in_use, [first, second]) in [(self.spin, SPIN), (self.accel, ACCEL), (self.per_particle_origin, ORIGIN)] {
            if in_use {
                visit(first);
                visit(second);
            }
        }
        let mut column = BASE;
        while column < BASE + usize::from(self.added) {
            visit(column);
            column += 1;
        }
    }
}

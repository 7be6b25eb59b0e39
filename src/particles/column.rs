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
/// The most that a `ColumnSet` holds.
pub const MOST: usize = 64;

/// A bit for each column in use.
#[derive(Clone, Copy, Default)]
pub(crate) struct ColumnSet(u64);

impl ColumnSet {
    /// `added` is the number that features have claimed.
    #[inline(always)]
    pub fn new([spin, accel, per_particle_origin]: [bool; 3], added: u8) -> Self {
        let pair = |in_use: bool, [first, _]: [usize; 2]| (u64::from(in_use) * 3) << first;
        let optional = pair(spin, SPIN) | pair(accel, ACCEL) | pair(per_particle_origin, ORIGIN);
        Self(first_columns(ALWAYS) | optional | first_columns(added.into()) << BASE)
    }

    #[inline(always)]
    fn has(self, column: usize) -> bool {
        self.0 >> column & 1 == 1
    }

    #[inline(always)]
    pub fn spin(self) -> bool {
        self.has(SPIN[0])
    }

    #[inline(always)]
    pub fn accel(self) -> bool {
        self.has(ACCEL[0])
    }

    #[inline(always)]
    pub fn per_particle_origin(self) -> bool {
        self.has(ORIGIN[0])
    }

    /// Without those that only shading reads.
    #[inline(always)]
    pub fn for_motion(self) -> Self {
        Self(self.0 & !(first_columns(ALWAYS) ^ first_columns(MOTION)))
    }

    /// Takes out the first column, with those that follow it without a gap if `with_neighbours`.
    #[inline(always)]
    pub fn take_run(&mut self, with_neighbours: bool) -> Option<std::ops::Range<usize>> {
        let first = self.next()?;
        let more = if with_neighbours { (self.0 >> first >> 1).trailing_ones() as usize } else { 0 };
        self.0 &= !(first_columns(more) << first << 1);
        Some(first..first + 1 + more)
    }

    /// Visits every column of a set from `new`. Those that are always in use cost no search.
    #[inline(always)]
    pub fn visit(self, visit: impl Fn(usize)) {
        for column in 0..ALWAYS {
            visit(column);
        }
        for column in Self(self.0 & !first_columns(ALWAYS)) {
            visit(column);
        }
    }
}

impl Iterator for ColumnSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let column = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        column
    }
}

#[inline(always)]
const fn first_columns(count: usize) -> u64 {
    (1 << count) - 1
}

//! Where features join in a step. Every hook does nothing by default, and must be `#[inline(always)]`.

use super::spawn::Births;
use super::tile::{Seconds, Tile};
use crate::config::DrawOrder;
use crate::particles::color::Color;
use crate::simd::geometry::Matrix;
use crate::simd::{Lanes, Register};

/// In the order that an update calls them.
#[allow(unused_variables)]
pub(crate) trait Hooks: Sync {
    /// Before the first step of an update.
    #[inline(always)]
    fn begin_update(&self) {}

    /// Reworks particles that have just been given the engine's values.
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {}

    /// Shortens the `seconds` that a vector of particles moves for. It runs if `Needs::delays`.
    #[inline(always)]
    fn delay<L: Lanes>(&self, tile: Tile<L>, vector: usize, seconds: &mut L) {}

    /// Changes velocities, before the engine's forces and the move.
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {}

    /// After the move. One that ends lives must set `Needs::kills`.
    #[inline(always)]
    fn collide<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {}

    /// Changes a vector's size and colour. It runs if `Needs::shades`.
    #[inline(always)]
    fn shade<L: Lanes>(&self, tile: Tile<L>, vector: usize, shade: &mut Shade<L>) {}

    /// Changes the degrees clockwise that a vector is drawn with. It runs if `Needs::spins`.
    #[inline(always)]
    fn spin<L: Lanes>(&self, tile: Tile<L>, vector: usize, spin: &mut L) {}

    /// Places a vector in the output's space. It runs if there are `Needs::own_axes`.
    #[inline(always)]
    fn place<L: Lanes>(&self, tile: Tile<L>, vector: usize, placed: &mut Placed<L>) {}

    /// Picks a vector's frames. It runs if `Needs::frames`.
    #[inline(always)]
    fn frame<L: Lanes>(&self, tile: Tile<L>, vector: usize, frame: &mut L) {}

    /// Narrows the texture rectangle to a frame's.
    #[inline(always)]
    fn crop<L: Lanes>(&self, frame: L, rect: &mut [L; 4]) {}
}

/// A vector of particles' size and colour.
#[derive(Clone, Copy)]
pub(crate) struct Shade<L: Lanes> {
    pub half_size: L,
    pub color: Color<L>,
}

/// A vector of particles in the output's space.
#[derive(Clone, Copy)]
pub(crate) struct Placed<L> {
    pub center: [L; 2],
    pub axes: Matrix<L>,
}

/// The optional stages that a system's features need. The step skips the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    /// Whether births come at their own moments in the step.
    pub delays: bool,
    pub kills: bool,
    pub shades: bool,
    pub spins: bool,
    pub frames: bool,
    /// The columns with each particle's node-to-world matrix, if it moves and is drawn along axes of its own.
    pub own_axes: Option<[usize; 4]>,
    pub order: DrawOrder,
}

impl Needs {
    pub const NOTHING: Self = Self {
        delays: false,
        kills: false,
        shades: false,
        spins: false,
        frames: false,
        own_axes: None,
        order: DrawOrder::Engine,
    };
}

/// All of a system's features. The step is generic over this, so it is compiled once with them and once without.
pub(crate) trait HookSet: Copy + Sync {
    type Hooks: Hooks;
    const IS_EMPTY: bool;
    fn hooks(&self) -> &Self::Hooks;
    fn needs(&self) -> &Needs;
}

#[derive(Clone, Copy)]
pub(crate) struct NoFeatures;

impl Hooks for NoFeatures {}

impl HookSet for NoFeatures {
    type Hooks = Self;
    const IS_EMPTY: bool = true;

    #[inline(always)]
    fn hooks(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn needs(&self) -> &Needs {
        &Needs::NOTHING
    }
}

//! Where features join in a step. Every hook does nothing by default, and must be `#[inline(always)]`.

use super::canvas::Canvas;
use super::history::History;
use super::log::Log;
use super::members::Member;
use super::obstacle::Obstacle;
use super::spawn::Births;
use super::tile::{Seconds, Tile};
use crate::config::DrawOrder;
use crate::particles::color::Color;
use crate::simd::geometry::Matrix;
use crate::simd::{Lanes, Register};

/// In the order that an update calls them.
#[allow(unused_variables)]
pub(crate) trait Hooks: Sync {
    /// Reworks particles that have just been given the engine's values.
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {}

    /// Shortens the `seconds` that a vector of particles moves for. It runs if `Needs::delays`.
    #[inline(always)]
    fn delay<L: Lanes>(&self, tile: Tile<L>, vector: usize, seconds: &mut L) {}

    /// Scales the way that a vector of particles goes at its velocity. It runs if `Needs::paces`.
    #[inline(always)]
    fn pace<L: Lanes>(&self, tile: Tile<L>, vector: usize, factor: &mut L) {}

    /// Changes velocities, before the engine's forces and the move.
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {}

    /// After the move. One that ends lives must set `Needs::kills`.
    #[inline(always)]
    fn collide<L: Lanes>(&self, tile: Tile<L>, step: Step) {}

    /// Changes a vector's size and colour. It runs if `Needs::shades`.
    #[inline(always)]
    fn shade<L: Lanes>(&self, tile: Tile<L>, vector: usize, shade: &mut Shade<L>) {}

    /// Changes the degrees clockwise that a vector is drawn with. It runs if `Needs::spins`.
    #[inline(always)]
    fn spin<L: Lanes>(&self, tile: Tile<L>, vector: usize, spin: &mut L) {}

    /// Reshapes a vector's quads. It runs if `Needs::outlines`.
    #[inline(always)]
    fn outline<L: Lanes>(&self, tile: Tile<L>, vector: usize, outline: &mut Outline<L>) {}

    /// Places a vector in the output's space. It runs if there are `Needs::own_axes`.
    #[inline(always)]
    fn place<L: Lanes>(&self, tile: Tile<L>, vector: usize, placed: &mut Placed<L>) {}

    /// Picks a vector's frames. It runs if `Needs::frames`.
    #[inline(always)]
    fn frame<L: Lanes>(&self, tile: Tile<L>, vector: usize, frame: &mut L) {}

    /// Narrows the texture rectangle to a frame's.
    #[inline(always)]
    fn crop<L: Lanes>(&self, frame: L, rect: &mut [L; 4]) {}

    /// Draws every particle, in place of all the hooks from `shade` on. It runs if `Needs::draws`.
    #[inline(always)]
    fn draw<H: HookSet>(&self, canvas: &mut Canvas<H>) {}
}

/// What a system shares with the game around it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    /// In the world.
    pub obstacles: &'a [Obstacle],
    pub log: &'a Log,
    /// Empty, unless the system is a cohort.
    pub members: &'a [Member],
}

/// The step that a tile is taking.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub seconds: Seconds<'a>,
    /// As it was before the step.
    pub history: &'a History,
    pub surroundings: Surroundings<'a>,
    /// The number of the tile's first particle.
    pub first: usize,
}

/// A vector of quads, along the axes that their particles move in.
#[derive(Clone, Copy)]
pub(crate) struct Outline<L> {
    /// Half the width and height. Negative ones mirror the image.
    pub half_size: [L; 2],
    /// A unit vector to the image's right.
    pub direction: [L; 2],
    /// From the particle to the quad's centre.
    pub offset: [L; 2],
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
    /// A bit for each feature whose hooks do anything, so that a step reads nothing of the others.
    pub active: u32,
    /// Whether births come at their own moments in the step.
    pub delays: bool,
    pub paces: bool,
    pub kills: bool,
    pub shades: bool,
    pub spins: bool,
    pub outlines: bool,
    pub frames: bool,
    pub draws: bool,
    /// Whether a hook after `birth` reads the emitter's place or time without heeding `Surroundings::members`.
    pub one_emitter: bool,
    /// The columns with each particle's node-to-world matrix, if it moves and is drawn along axes of its own.
    pub own_axes: Option<[usize; 4]>,
    /// The columns with each position before the latest step, if particles are drawn between steps.
    pub previous_positions: Option<[usize; 2]>,
    pub order: DrawOrder,
}

impl Needs {
    pub const NOTHING: Self = Self {
        active: 0,
        delays: false,
        paces: false,
        kills: false,
        shades: false,
        spins: false,
        outlines: false,
        frames: false,
        draws: false,
        one_emitter: false,
        own_axes: None,
        previous_positions: None,
        order: DrawOrder::Engine,
    };
}

/// All of a system's features. The step is generic over this, so it is compiled once with them and once without.
pub(crate) trait HookSet: Copy + Sync {
    type Hooks: Hooks;
    const IS_EMPTY: bool;
    fn hooks(&self) -> &Self::Hooks;
    fn needs(&self) -> &Needs;
    /// None if it is empty.
    fn surroundings(&self) -> Option<Surroundings<'_>>;

    #[inline(always)]
    fn members(&self) -> &[Member] {
        self.surroundings().map_or(&[], |surroundings| surroundings.members)
    }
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

    #[inline(always)]
    fn surroundings(&self) -> Option<Surroundings<'_>> {
        None
    }
}

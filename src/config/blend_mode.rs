//! Named blend modes, for renderers that take no blend factors.

use super::Blend;
use super::blend_factor::*;

/// A blend mode that renderers have a name for. Each is one bit, so that C can join them into a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum BlendMode {
    /// SRC_ALPHA, ONE_MINUS_SRC_ALPHA.
    Alpha = 1,
    /// ONE, ONE_MINUS_SRC_ALPHA.
    AlphaPremultiplied = 2,
    /// SRC_ALPHA, ONE.
    Add = 4,
    /// ONE, ONE.
    AddPremultiplied = 8,
    /// DST_COLOR, ZERO: SDL's MOD, and LOVE's multiply.
    Modulate = 16,
    /// DST_COLOR, ONE_MINUS_SRC_ALPHA: SDL's MUL, and raylib's MULTIPLIED.
    Multiply = 32,
    /// ONE, ONE_MINUS_SRC_COLOR.
    Screen = 64,
    /// ONE, ZERO.
    Replace = 128,
}

impl BlendMode {
    /// The four that nearly every renderer has, and nearly every effect uses.
    pub const fn usual() -> [Self; 4] {
        [Self::Alpha, Self::AlphaPremultiplied, Self::Add, Self::AddPremultiplied]
    }

    /// Every mode.
    pub const fn all() -> [Self; 8] {
        let [a, b, c, d] = Self::usual();
        [a, b, c, d, Self::Modulate, Self::Multiply, Self::Screen, Self::Replace]
    }

    /// The factors that it draws with.
    pub const fn blend(self) -> Blend {
        let (source, destination) = match self {
            Self::Alpha => (SRC_ALPHA, ONE_MINUS_SRC_ALPHA),
            Self::AlphaPremultiplied => (ONE, ONE_MINUS_SRC_ALPHA),
            Self::Add => (SRC_ALPHA, ONE),
            Self::AddPremultiplied => (ONE, ONE),
            Self::Modulate => (DST_COLOR, ZERO),
            Self::Multiply => (DST_COLOR, ONE_MINUS_SRC_ALPHA),
            Self::Screen => (ONE, ONE_MINUS_SRC_COLOR),
            Self::Replace => (ONE, ZERO),
        };
        Blend { source, destination }
    }
}

/// The mode to draw a pair of factors with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearestMode {
    /// The one whose colours differ least from the pair's, on an opaque background.
    pub mode: BlendMode,
    /// Whether they do not differ at all, on any background.
    pub exact: bool,
}

impl Blend {
    /// The nearest of the `modes` that a renderer has, such as [`BlendMode::usual`]; `None` only if it has none.
    pub fn nearest_mode(self, modes: impl IntoIterator<Item = BlendMode>) -> Option<NearestMode> {
        let mode = modes.into_iter().min_by_key(|mode| self.distance(mode.blend(), FULL))?;
        let is_valid = |factor| matches!(factor, ZERO | ONE | SRC_COLOR..=SRC_ALPHA_SATURATE);
        let is_same = (0..=FULL).all(|background_alpha| self.distance(mode.blend(), background_alpha) == 0);
        Some(NearestMode { mode, exact: is_same && is_valid(self.source) && is_valid(self.destination) })
    }

    /// The sum of squared differences, over a grid of colours, alphas and backgrounds.
    fn distance(self, other: Self, background_alpha: u32) -> u32 {
        let levels = FULL + 1;
        let squares = (0..levels.pow(3)).map(|sample| {
            let [color, alpha, background] = [1, levels, levels * levels].map(|place| sample / place % levels);
            let pixel = Pixel { color, alpha, background, background_alpha };
            pixel.under(self).abs_diff(pixel.under(other)).pow(2)
        });
        squares.sum()
    }
}

/// The top level of the grid.
const FULL: u32 = 4;

/// One channel of a particle, and of what it is drawn on.
#[derive(Clone, Copy)]
struct Pixel {
    color: u32,
    alpha: u32,
    background: u32,
    background_alpha: u32,
}

impl Pixel {
    fn under(self, Blend { source, destination }: Blend) -> u32 {
        (self.color * self.weight(source) + self.background * self.weight(destination)).min(FULL * FULL)
    }

    fn weight(self, factor: u32) -> u32 {
        match factor {
            ZERO => 0,
            SRC_COLOR => self.color,
            SRC_ALPHA => self.alpha,
            DST_COLOR => self.background,
            DST_ALPHA => self.background_alpha,
            ONE_MINUS_SRC_COLOR | ONE_MINUS_SRC_ALPHA | ONE_MINUS_DST_COLOR | ONE_MINUS_DST_ALPHA => {
                FULL - self.weight(factor - 1)
            }
            SRC_ALPHA_SATURATE => self.alpha.min(FULL - self.background_alpha),
            // `render` too counts an invalid factor as ONE.
            _ => FULL,
        }
    }
}

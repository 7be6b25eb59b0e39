//! Strips in place of quads: the settings, and the joints that both kinds of ribbon are made of.

mod behind;
mod through;

use super::curve::Curve;
use super::feature::Feature;
use super::profile::Profile;
use crate::config::{DrawOrder, Extras, FeatureSettings, ImageRotation, RibbonMode};
use crate::output::Joint;
use crate::sim::{Births, Canvas, HookSet, Hooks, Needs, NodeFrame, Rules, Shade, Step, Tile, to_words};
use crate::simd::geometry::{IDENTITY, Matrix, left_of, minus, plus, times};
use crate::simd::{Lanes, Portable, Register};
use behind::Track;

type Four = Portable;

/// The square of the shortest way, in points, that gives a ribbon a direction.
const LEAST_SQUARE: f32 = 1e-6;

#[derive(Clone, Default)]
pub(crate) struct Ribbon {
    mode: Option<RibbonMode>,
    track: Track,
    style: Style,
}

/// What a ribbon looks like along its length.
#[derive(Clone, Default)]
struct Style {
    rotation: Option<ImageRotation>,
    profile: Option<Profile>,
}

impl Feature for Ribbon {
    fn is_active(&self) -> bool {
        self.mode.is_some() || self.track.has_columns()
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        self.mode = Some(settings.ribbon.mode).filter(|mode| *mode != RibbonMode::None);
        self.track.configure(extras, settings);
        let profile =
            Profile::new(&settings.ribbon_color_stops, [1.0; 4], Curve::of_stops(&settings.ribbon_width_stops));
        let has_stops = !settings.ribbon_color_stops.is_empty() || !settings.ribbon_width_stops.is_empty();
        self.style = Style { rotation: Some(settings.sprite.image_rotation), profile: has_stops.then_some(profile) };
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.one_emitter |= self.is_active();
        needs.draws |= self.mode.is_some();
        if self.mode == Some(RibbonMode::Through) && needs.order == DrawOrder::Engine {
            needs.order = DrawOrder::OldestFirst;
        }
    }

    fn claim_columns(&mut self, added: &mut u8) {
        self.track.claim_columns(added);
    }

    fn original_of(&self, column: usize) -> Option<usize> {
        self.track.original_of(column)
    }
}

impl Hooks for Ribbon {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        self.track.start::<L>(births);
    }

    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        self.track.before_move(&tile.with_lanes(), &step);
    }

    #[inline(always)]
    fn collide<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        self.track.after_move(&tile.with_lanes(), &step);
    }

    #[inline(never)]
    fn draw<H: HookSet>(&self, canvas: &mut Canvas<H>) {
        match self.mode {
            Some(RibbonMode::Behind) => behind::draw(&self.track, &self.style, canvas),
            _ => through::draw(&self.style, canvas),
        }
    }
}

/// A particle's shade in node space, where its own axes may make it larger.
#[inline(always)]
fn in_node_space(shade: Shade<Four>, frame: NodeFrame<Four>) -> Shade<Four> {
    let scale = frame.axes.map_or(Four::splat(1.0), |axes| axes.determinant().abs().sqrt());
    Shade { half_size: (shade.half_size * scale).min(Four::splat(1e15)), ..shade }
}

impl Style {
    /// At `point` in node space, `at` of the way from the head to the tail. `heading` is a unit vector towards the head.
    #[inline(always)]
    fn joint(
        &self,
        [point, heading]: [[Four; 2]; 2],
        at: Four,
        mut shade: Shade<Four>,
        rect: [Four; 4],
        rules: &Rules,
    ) -> Joint {
        if let Some(profile) = &self.profile {
            profile.apply(at, [None; 2], rules, &mut shade);
        }
        let ([half_width, color], view) = (to_words(shade, rules.config.opacity_modify_rgb), &rules.view);
        let axes = Matrix::splat(view.node_to_output.unwrap_or(IDENTITY));
        let center = plus(axes.apply(minus(point, Four::splat2(view.offset))), Four::splat2(view.translation));
        let side = axes.apply(times(left_of(heading), half_width));
        let [left, top, right, bottom] = rect;
        let along = |head: Four, tail: Four| head + (tail - head) * at;
        let [[upper_u, upper_v], [lower_u, lower_v]] = match self.rotation {
            Some(ImageRotation::Clockwise) => [[right, along(bottom, top)], [left, along(bottom, top)]],
            Some(ImageRotation::Anticlockwise) => [[left, along(top, bottom)], [right, along(top, bottom)]],
            _ => [[along(right, left), top], [along(right, left), bottom]],
        };
        let (upper, lower) = (plus(center, side), minus(center, side));
        Joint { edges: [[upper[0], upper[1], upper_u, upper_v], [lower[0], lower[1], lower_u, lower_v]], color }
    }
}

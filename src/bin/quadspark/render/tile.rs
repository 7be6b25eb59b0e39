//! One effect of a picture: finding the time and the view in which it shows, or saying why it does not.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use quadspark::{Effect, RibbonMode};

use super::framing::{Scene, View, fit, fullest_step};
use super::memory;
use super::raster::Sprite;
use crate::output::tell;
use crate::playback::{Orbit, STEPS_PER_SECOND, Take, steps_in};
use crate::visibility::{ANY_BACKGROUND, Brush, Sighting, Unseen, first_sighting, many_seeds};

pub struct Tile {
    pub path: PathBuf,
    pub label: Option<String>,
    pub take: Take,
    /// One for each layer.
    pub sprites: Vec<Sprite>,
    pub view: View,
    /// Where an animation starts.
    pub first_step: u32,
    /// A still's moment, or the end of an animation.
    pub last_step: u32,
    /// Whether it has painted a pixel, or has been warned of as showing nothing.
    pub is_accounted_for: AtomicBool,
    /// Why it shows nothing, if so.
    pub warning: Option<String>,
}

/// How to draw an effect. What is left open is chosen to suit it.
#[derive(Clone, Copy)]
pub struct Shooting {
    pub size: [u32; 2],
    pub background: [u8; 3],
    /// An animation's frames a second, or nothing for a still.
    pub fps: Option<u32>,
    pub seed: Option<u64>,
    /// An animation's length, or a still's moment.
    pub time: Option<f32>,
    pub start: f32,
    pub prewarm: Option<f32>,
    pub orbit: Option<Orbit>,
    pub repeats: bool,
    pub scale: Option<f32>,
}

/// The steps to draw, and the view of them if they show anything.
struct Shot {
    steps: [u32; 2],
    view: Option<View>,
}

impl Shooting {
    /// `path` names the effect in messages.
    pub fn tile(&self, source: &Effect, path: &Path) -> Result<Tile> {
        let file = || path.display().to_string();
        let (mut take, paints) = Take::of(source, path, |layer, pixels| {
            (Brush::new(layer.blend, pixels.as_ref()), Sprite::of(layer, pixels, self.size))
        })?;
        let (brushes, sprites): (Vec<_>, _) = paints.into_iter().unzip();
        (take.seed, take.orbit, take.repeats) = (self.seed.unwrap_or(take.seed), self.orbit, self.repeats);
        self.prewarm.into_iter().for_each(|seconds| take.set_prewarm(seconds));
        memory::limit_capacity(&mut take.effect).with_context(file)?;
        let (shot, warning) = self.visible_shot(&mut take, &brushes).with_context(file)?;

        let centred = |scale| View { center: [0.0; 2], scale };
        let view = self.scale.map(centred).or(shot.view).unwrap_or(centred(1.0));
        let ([first_step, last_step], is_accounted_for) = (shot.steps, shot.view.is_none().into());
        Ok(Tile {
            path: path.into(),
            label: None,
            take,
            sprites,
            view,
            first_step,
            last_step,
            is_accounted_for,
            warning,
        })
    }

    /// If the usual shot is blank, changes whichever of the time and the seed the user has left open, or says why not.
    fn visible_shot(&self, take: &mut Take, brushes: &[Brush]) -> Result<(Shot, Option<String>)> {
        let background = self.background;
        let usual = self.shot(Scene { take, brushes, background }, None)?;
        if usual.view.is_some() {
            return Ok((usual, None));
        }
        let seeds = [take.seed].into_iter().chain(many_seeds());
        let Ok(Sighting { seed, step }) = first_sighting(take, brushes, &[background], seeds)? else {
            let has_ribbon = take.effect.all_layers().any(|layer| layer.features.ribbon.mode == RibbonMode::Through);
            let warning = match first_sighting(take, brushes, &ANY_BACKGROUND, many_seeds())? {
                Ok(_) => "no particle is visible on this background; choose another --background".into(),
                Err(Unseen::NoSize) if has_ribbon && self.orbit.is_none() => {
                    "its ribbon has no size while the emitter stands still; move it with --orbit".into()
                }
                Err(unseen) => unseen.to_string(),
            };
            return Ok((usual, Some(warning)));
        };
        if self.time.is_none() && self.start == 0.0 && self.seed.is_none_or(|own| own == seed) {
            take.seed = seed;
            let shot = self.shot(Scene { take, brushes, background }, Some(step))?;
            if shot.view.is_some() {
                return Ok((shot, None));
            }
        }
        let seconds = step as f32 / STEPS_PER_SECOND as f32;
        let warning =
            format!("no particle is visible at this time; with --seed {seed}, the first is at {seconds:.2} s");
        Ok((usual, Some(warning)))
    }

    fn shot(&self, scene: Scene, first_visible: Option<u32>) -> Result<Shot> {
        let steps = match (self.fps, self.time.map(steps_in)) {
            (Some(fps), length) => {
                // The first frame is drawn one frame's time after the start.
                let start =
                    first_visible.map_or(steps_in(self.start), |step| step.saturating_sub(STEPS_PER_SECOND / fps));
                [start, start + length.unwrap_or_else(|| scene.take.natural_length())]
            }
            (None, Some(moment)) => [moment; 2],
            (None, None) => [fullest_step(scene, scene.take.prime(first_visible))?; 2],
        };
        let from = first_visible.unwrap_or(0).clamp(steps[0], steps[1]);
        Ok(Shot { steps, view: fit(scene, from..=steps[1], self.size)? })
    }
}

pub fn warn(path: &Path, warning: &str) {
    tell(format_args!("warning: {}: {warning}", path.display()));
}

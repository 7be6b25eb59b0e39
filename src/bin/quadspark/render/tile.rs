//! One effect of a picture: finding the time and the view in which it shows, or saying why it does not.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use quadspark::formats::Alpha;

use super::framing::{Scene, View, fit, fullest_step};
use super::raster::Sprite;
use super::{Render, memory};
use crate::input::{pixels_of, warnings_of};
use crate::output::tell;
use crate::playback::{Orbit, STEPS_PER_SECOND, Take, steps_in};
use crate::visibility::{ANY_BACKGROUND, Brush, Sighting, first_sighting, many_seeds};

pub struct Tile {
    pub path: PathBuf,
    pub label: Option<String>,
    pub take: Take,
    pub sprite: Sprite,
    pub view: View,
    /// Where an animation starts.
    pub first_step: u32,
    /// A still's moment, or the end of an animation.
    pub last_step: u32,
    /// Whether it has painted a pixel, or has been warned of as showing nothing.
    pub is_accounted_for: AtomicBool,
}

/// The steps to draw, and the view of them if they show anything.
struct Shot {
    steps: [u32; 2],
    view: Option<View>,
}

impl Render {
    pub(super) fn tile(
        &self,
        path: &Path,
        label: Option<String>,
        size: [u32; 2],
        bar: Option<&ProgressBar>,
    ) -> Result<Tile> {
        let file = || path.display().to_string();
        let source = self.read.open_in(path, label.is_some().then_some(&self.file))?;
        // Both decode the image, and in this order only one copy is held at a time.
        let (mut warnings, pixels) = (warnings_of(&source, path), pixels_of(&source, path, Alpha::AsCocos)?);
        let mut take = Take::of(&source, pixels.as_ref());
        take.seed = self.seed.unwrap_or(take.seed);
        take.orbit = self.orbit.map(|radius| Orbit { radius, lap_seconds: self.lap });
        take.effect.extras.prewarm = self.prewarm.unwrap_or(take.effect.extras.prewarm);
        memory::limit_capacity(&mut take.effect).with_context(file)?;

        let brush = Brush::new(take.effect.blend, pixels.as_ref());
        let sprite = Sprite::of(&mut take.effect, pixels, size);
        let shot = self.visible_shot(&mut take, &brush, size, &mut warnings).with_context(file)?;
        let warn_of_all = || warnings.iter().for_each(|warning| warn(path, warning));
        bar.map_or_else(warn_of_all, |bar| bar.suspend(warn_of_all));

        let centred = |scale| View { center: [0.0; 2], scale };
        let view = self.scale.map(centred).or(shot.view).unwrap_or(centred(1.0));
        let ([first_step, last_step], is_accounted_for) = (shot.steps, shot.view.is_none().into());
        Ok(Tile { path: path.into(), label, take, sprite, view, first_step, last_step, is_accounted_for })
    }

    /// If the usual shot is blank, changes whichever of the time and the seed the user has left open.
    fn visible_shot(&self, take: &mut Take, brush: &Brush, size: [u32; 2], warnings: &mut Vec<String>) -> Result<Shot> {
        let background = self.background;
        let usual = self.shot(Scene { take, brush, background }, None, size)?;
        if usual.view.is_some() {
            return Ok(usual);
        }
        let seeds = [take.seed].into_iter().chain(many_seeds());
        let Ok(Sighting { seed, step }) = first_sighting(&take.effect, brush, &[background], seeds)? else {
            warnings.push(match first_sighting(&take.effect, brush, &ANY_BACKGROUND, many_seeds())? {
                Ok(_) => "no particle is visible on this background; choose another --background".into(),
                Err(unseen) => unseen.to_string(),
            });
            return Ok(usual);
        };
        if self.time.is_none() && self.start == 0.0 && self.seed.is_none_or(|own| own == seed) {
            take.seed = seed;
            let shot = self.shot(Scene { take, brush, background }, Some(step), size)?;
            if shot.view.is_some() {
                return Ok(shot);
            }
        }
        let seconds = step as f32 / STEPS_PER_SECOND as f32;
        warnings
            .push(format!("no particle is visible at this time; with --seed {seed}, the first is at {seconds:.2} s"));
        Ok(usual)
    }

    fn shot(&self, scene: Scene, first_visible: Option<u32>, size: [u32; 2]) -> Result<Shot> {
        let steps = match (self.writes("gif"), self.time.map(steps_in)) {
            (true, length) => {
                // The first frame is drawn one frame's time after the start.
                let start =
                    first_visible.map_or(steps_in(self.start), |step| step.saturating_sub(STEPS_PER_SECOND / self.fps));
                [start, start + length.unwrap_or_else(|| scene.take.natural_length())]
            }
            (false, Some(moment)) => [moment; 2],
            (false, None) => [fullest_step(scene, scene.take.prime(first_visible))?; 2],
        };
        let from = first_visible.unwrap_or(0).clamp(steps[0], steps[1]);
        Ok(Shot { steps, view: fit(scene, from..=steps[1], size)? })
    }
}

pub fn warn(path: &Path, warning: &str) {
    tell(format_args!("warning: {}: {warning}", path.display()));
}

//! Everything about an effect that will hurt in a game.

use std::path::Path;

use anyhow::{Context, Result};
use quadspark::formats::{Encoding, Pixels, TextureSource};
use quadspark::{Effect, RibbonMode, Trigger};

use super::advice;
use crate::input::warnings_of;
use crate::playback::{Orbit, Take};
use crate::timing::source_of;
use crate::visibility::{ANY_BACKGROUND, Brush, Sighting, Unseen, many_seeds, watch};

/// A layer's image, without its pixels.
pub struct Image {
    pub size: [u32; 2],
    pub source: TextureSource,
    pub encoding: Encoding,
}

pub struct Findings {
    /// One for each layer.
    pub images: Vec<Option<Image>>,
    pub warnings: Vec<String>,
}

impl Findings {
    /// Checks an effect's file and settings, and plays it. `path` names it in errors.
    pub fn of(effect: &Effect, path: &Path) -> Result<Self> {
        // Both decode the images, and in this order only one copy is held at a time.
        let mut warnings = [warnings_of(effect, path), effect.engine_warnings()].concat();
        let (take, looks) = Take::of(effect, path, |layer, pixels| {
            let image = pixels.as_ref().map(|&Pixels { size, source, encoding, .. }| Image { size, source, encoding });
            (Brush::new(layer.blend, pixels.as_ref()), image)
        })?;
        let (brushes, images): (Vec<_>, Vec<_>) = looks.into_iter().unzip();
        let unseen = unseen_layers(take, &brushes).with_context(|| path.display().to_string())?;
        for (number, (layer, unseen)) in effect.all_layers().zip(unseen).enumerate() {
            let advice = advice::on_layer(effect, layer, images[number].as_ref());
            let own = unseen.map(|unseen| unseen.to_string()).into_iter().chain(advice);
            warnings.extend(own.map(|warning| effect.about_layer(number, warning)));
        }
        Ok(Self { images, warnings })
    }
}

/// For each layer that should show but does not, why.
fn unseen_layers(mut take: Take, brushes: &[Brush]) -> Result<Vec<Option<Unseen>>> {
    // A ribbon may be made for an emitter that the game moves.
    if take.effect.all_layers().any(|layer| layer.features.ribbon.mode == RibbonMode::Through) {
        take.orbit = Some(Orbit { radius: 50.0, lap_seconds: 1.0 });
    }
    let effect = &take.effect;
    // A layer may be there only to set off others.
    let is_source = |number| effect.all_layers().any(|layer| layer.as_layer().source() == Some(number));
    let excused: Vec<_> = effect
        .all_layers()
        .enumerate()
        .map(|(number, layer)| is_source(number) || needs_world(effect, layer))
        .collect();
    let unseen = |layers: &[Result<Sighting, Unseen>]| -> Vec<_> {
        layers.iter().zip(&excused).map(|(layer, is_excused)| layer.err().filter(|_| !is_excused)).collect()
    };
    let is_enough = |layers: &[_]| unseen(layers).iter().all(Option::is_none);
    Ok(unseen(&watch(&take, brushes, &ANY_BACKGROUND, many_seeds(), is_enough)?))
}

/// Whether its births wait for hits on the colliders of a game's world.
fn needs_world(effect: &Effect, layer: &Effect) -> bool {
    source_of(effect, layer).is_some_and(|source| {
        layer.features.sub_emitter.trigger == Trigger::Hit && source.features.collisions.with_world
            || needs_world(effect, source)
    })
}

//! Naming a converted effect's image, so that no effect ends up with another's. Engines prefer a file of the name to an
//! embedded image, so a wrong file there hides ours, and a file that we write hides those of its neighbours.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use quadspark::Effect;
use quadspark::formats::{Conversion, ImagePlace};

use crate::input::may_be_effect;
use crate::output::folder_of;

/// An effect that looks for a file of some name.
struct Claim {
    effect: PathBuf,
    /// In lower case, since games also run where case is ignored.
    name: String,
    /// What it shows today.
    image: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct ImageNames {
    /// Where effects without an image, which are yet to be written, will look for one.
    reserved: HashSet<PathBuf>,
    /// The effects that each output folder held when it was first looked into.
    claims: HashMap<PathBuf, Vec<Claim>>,
}

impl ImageNames {
    pub fn reserving(reserved: HashSet<PathBuf>) -> Self {
        Self { reserved, ..Self::default() }
    }

    /// Renames a layer's image if it must, and gives the path of the file that it needs, if any.
    pub fn settle(
        &mut self,
        effect: &mut Conversion,
        number: usize,
        output: &Path,
        place: ImagePlace,
    ) -> Result<Option<PathBuf>> {
        let Some(layer) = effect.all_layers().nth(number) else { return Ok(None) };
        let is_file = layer.image_file(place).is_some();
        let Some((name, reason)) = self.choose(effect, layer, output, place)? else { return Ok(None) };
        if name != layer.image_name {
            let label = if effect.layers.is_empty() { String::new() } else { format!("layer {number}: ") };
            effect.notes.push(format!("{label}the image is called {name:?}, since {reason}"));
            effect.layer_mut(number).expect("it was found above").image_name.clone_from(&name);
        }
        Ok(is_file.then(|| output.with_file_name(name)))
    }

    /// The name for a layer's image, if it needs one, and why that may not be the one it has.
    fn choose(
        &mut self,
        effect: &Conversion,
        conversion: &Conversion,
        output: &Path,
        place: ImagePlace,
    ) -> Result<Option<(String, &'static str)>> {
        let own_name = conversion.image_name.clone();
        let file = conversion.image_file(place).map(|file| file.to_string_lossy().into_owned());
        let Some(image) = conversion.image.as_ref().filter(|_| file.is_some() || !own_name.is_empty()) else {
            return Ok(None);
        };
        let folder = folder_of(output);
        let claims = if file.is_some() {
            &self.claims.entry(folder.into()).or_insert_with(|| claims_in(folder))[..]
        } else {
            &[]
        };
        let is_free = |name: &str| {
            let path = output.with_file_name(name);
            let is_anothers = |layer: &Conversion| {
                let its_name = layer.image_name.rsplit('/').next().unwrap_or_default();
                its_name.to_lowercase() == name.to_lowercase() && layer.image.as_ref() != Some(image)
            };
            match path.symlink_metadata() {
                _ if effect.all_layers().any(is_anothers) => false,
                Ok(_) => holds(&path, image),
                Err(error) => {
                    let is_rival = |claim: &Claim| {
                        claim.name == name.to_lowercase()
                            && Some(claim.effect.as_os_str()) != output.file_name()
                            && claim.image.as_ref() != Some(image)
                    };
                    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
                        && !self.reserved.contains(&path)
                        && !claims.iter().any(is_rival)
                }
            }
        };
        // Whether the engine keeps a name's folders depends on how the game loads the effect.
        let is_usable =
            |name: &str| !name.is_empty() && is_free(name) && is_free(name.rsplit('/').next().unwrap_or(name));
        if is_usable(&own_name) && file.as_ref().is_none_or(|file| !file.is_empty()) {
            return Ok(Some((file.unwrap_or(own_name), "it is now beside the effect")));
        }

        let stem = output.file_stem().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "_");
        let stem = stem.trim().replace(char::is_control, "_");
        let ending = Path::new(&own_name).extension().and_then(|ending| ending.to_str()).unwrap_or("png");
        let mut names =
            [format!("{stem}.{ending}")].into_iter().chain((2..1000).map(|n| format!("{stem}-{n}.{ending}")));
        let Some(name) = names.find(|name| is_free(name)) else {
            bail!("cannot write an image beside {}", output.display());
        };
        Ok(Some((name, if own_name.is_empty() { "it had no name" } else { "its name was taken" })))
    }
}

pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_same_size = path.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    is_same_size && fs::read(path).is_ok_and(|own| own == bytes)
}

fn claims_in(folder: &Path) -> Vec<Claim> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let claims = |entry: fs::DirEntry| {
        let claim = |layer: &Effect| {
            let image = layer.texture().ok().map(|texture| texture.bytes);
            Claim { effect: entry.file_name().into(), name: layer.texture_name.to_lowercase(), image }
        };
        Some(Effect::load(entry.path()).ok()?.all_layers().map(claim).collect::<Vec<_>>())
    };
    entries.filter(|entry| may_be_effect(&entry.path())).filter_map(claims).flatten().collect()
}

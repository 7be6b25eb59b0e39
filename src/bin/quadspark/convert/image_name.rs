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

    /// Renames the image if it must, and gives the path of the file that it needs, if any.
    pub fn settle(&mut self, conversion: &mut Conversion, output: &Path, place: ImagePlace) -> Result<Option<PathBuf>> {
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
            match path.symlink_metadata() {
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
            let path = file.as_ref().map(|file| output.with_file_name(file));
            if let Some(file) = file.filter(|file| *file != own_name) {
                conversion.notes.push(format!("the image is called {file:?}, since it is now beside the effect"));
                conversion.image_name = file;
            }
            return Ok(path);
        }

        let stem = output.file_stem().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "_");
        let stem = stem.trim().replace(char::is_control, "_");
        let ending = Path::new(&own_name).extension().and_then(|ending| ending.to_str()).unwrap_or("png");
        let mut names =
            [format!("{stem}.{ending}")].into_iter().chain((2..1000).map(|n| format!("{stem}-{n}.{ending}")));
        let Some(name) = names.find(|name| is_free(name)) else {
            bail!("cannot write an image beside {}", output.display());
        };
        let reason = if own_name.is_empty() { "it had no name" } else { "its name was taken" };
        conversion.notes.push(format!("the image is called {name:?}, since {reason}"));
        conversion.image_name = name;
        Ok(file.map(|_| output.with_file_name(&conversion.image_name)))
    }
}

pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_same_size = path.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64);
    is_same_size && fs::read(path).is_ok_and(|own| own == bytes)
}

fn claims_in(folder: &Path) -> Vec<Claim> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let claim = |entry: fs::DirEntry| {
        let effect = Effect::load(entry.path()).ok()?;
        let image = effect.texture().ok().map(|texture| texture.bytes);
        Some(Claim { effect: entry.file_name().into(), name: effect.texture_name.to_lowercase(), image })
    };
    entries.filter(|entry| may_be_effect(&entry.path())).filter_map(claim).collect()
}

//! Giving a system features.

use std::sync::Arc;

use super::extension::Extension;
use super::system::System;
use crate::config::{Extras, MAX_MAGNITUDE, MAX_SPAWN_POINTS, Settings};
use crate::error::{Error, Result, check_range};
use crate::features::Feature;
use crate::heap::{check_headroom, try_box, try_with_capacity};
use crate::particles::column;
use crate::simd::DefaultFloatMode;

/// None for no points.
pub(crate) type SpawnPoints = Option<Arc<Vec<[f32; 2]>>>;

impl System {
    /// The extras: the defaults, unless some have been set.
    pub fn extras(&self) -> Extras {
        self.extras_ref().copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn extras_ref(&self) -> Option<&Extras> {
        self.extension().map(|extension| &extension.extras)
    }

    /// Known to be None without the Cargo feature, so that the compiler leaves out whatever depends on it.
    #[inline(always)]
    pub(super) fn extension(&self) -> Option<&Extension> {
        self.extension.as_deref().filter(|_| cfg!(feature = "extras"))
    }

    /// Changes the extras, which is cheap enough to do on every frame. What happens at a birth leaves live particles
    /// alone; everything else acts on them at once.
    ///
    /// It allocates the first time that the extras are not the defaults, and the first time that they need random atlas
    /// frames, smooth births or world space.
    pub fn set_extras(&mut self, extras: &Extras) -> Result<()> {
        extras.validate()?;
        if self.extension.is_none() && *extras == Extras::default() {
            return Ok(());
        }
        self.change_features(|extension| extension.configure(extras.without_specks()))
    }

    /// The points that [`Shape::Points`](crate::Shape::Points) picks from.
    pub fn spawn_points(&self) -> &[[f32; 2]] {
        self.extension.as_ref().map_or(&[], |extension| extension.features.shape.points())
    }

    /// Copies the points, relative to `source_position`, that [`Shape::Points`](crate::Shape::Points) picks from.
    /// It allocates only for more than there have ever been, or to stop sharing an effect's or another system's.
    pub fn set_spawn_points(&mut self, points: &[[f32; 2]]) -> Result<()> {
        let own = self.extension.as_mut().and_then(|extension| Arc::get_mut(extension.features.shape.points.as_mut()?));
        match own.filter(|own| own.capacity() >= points.len()) {
            Some(own) => {
                check_spawn_points(points)?;
                own.clear();
                own.extend_from_slice(points);
                Ok(())
            }
            None => self.share_spawn_points(shareable_spawn_points(points)?),
        }
    }

    pub(crate) fn share_spawn_points(&mut self, points: SpawnPoints) -> Result<()> {
        if points.is_none() && self.extension.is_none() {
            return Ok(());
        }
        self.change_features(|extension| extension.features.shape.points = points)
    }

    /// How many particles an attractor absorbed in the latest update. They are invisible, and count until the next.
    pub fn absorbed(&self, attractor: usize) -> usize {
        self.extension.as_ref().map_or(0, |extension| extension.features.attractors.absorbed(attractor))
    }

    /// Every feature's setter comes here. It works on a copy, so that nothing changes if memory runs out.
    pub(super) fn change_features(&mut self, change: impl FnOnce(&mut Extension)) -> Result<()> {
        if !cfg!(feature = "extras") {
            return Err(Error::Invalid { field: "extras", reason: "need a build with the Cargo feature `extras`" });
        }
        let _float_mode = DefaultFloatMode::enter();
        self.finish_update();
        let mut changed = self.extension.as_deref().cloned().unwrap_or_default();
        change(&mut changed);
        let had = self.state.particles.added_columns();
        let mut added = had;
        changed.features.claim_columns(&mut added);
        changed.features.gather_needs(&self.state.rules);
        self.replace_extension(changed, |system| system.state.particles.reserve(0, added))?;
        self.adopt(had, 0);
        Ok(())
    }

    /// Takes the memory for an extension, and installs it if `prepare` succeeds too.
    pub(super) fn replace_extension(
        &mut self,
        extension: Extension,
        prepare: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let new_box = self.extension.is_none().then(|| try_box(extension.clone())).transpose()?;
        prepare(self)?;
        match &mut self.extension {
            Some(own) => **own = extension,
            none => *none = new_box,
        }
        Ok(())
    }

    /// Gives the particles from number `first` on, which were not born with them, values in the features' columns
    /// after the first `had`.
    pub(super) fn adopt(&mut self, had: u8, first: usize) {
        let (Some(extension), particles) = (&self.extension, &mut self.state.particles) else { return };
        for column in (had..particles.added_columns()).map(|added| column::BASE + usize::from(added)) {
            extension.features.adopt(column, first, &mut particles.column_mut(column)[first..], &self.state.rules);
        }
    }

    /// The emitter did not travel to wherever it is next, so no births are spread along the way.
    pub(super) fn forget_path(&mut self) {
        if let Some(extension) = &mut self.extension {
            extension.timing.path = Default::default();
        }
    }
}

fn check_spawn_points(points: &[[f32; 2]]) -> Result<()> {
    check_range("the number of spawn points", points.len() as f64, 0.0, MAX_SPAWN_POINTS as f64)?;
    points.as_flattened().iter().try_for_each(|&value| check_range("points", value, -MAX_MAGNITUDE, MAX_MAGNITUDE))
}

/// A checked copy, unless there are none.
pub(crate) fn shareable_spawn_points(points: &[[f32; 2]]) -> Result<SpawnPoints> {
    check_spawn_points(points)?;
    if points.is_empty() {
        return Ok(None);
    }
    let mut copy = try_with_capacity(points.len())?;
    copy.extend_from_slice(points);
    check_headroom(size_of::<[usize; 2]>() + size_of_val(&copy))?;
    Ok(Some(Arc::new(copy)))
}

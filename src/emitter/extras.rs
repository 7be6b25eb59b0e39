//! Giving a system features.

use std::sync::Arc;

use super::extension::{Extension, Setup};
use super::system::System;
use crate::config::{Blend, Settings};
use crate::config::{Collider, Extras, FeatureSettings, Layer, MAX_MAGNITUDE, MAX_SPAWN_POINTS, MAX_WORLD_COLLIDERS};
use crate::error::{Error, Result, check_range};
use crate::heap::{try_hold, try_share, try_with_capacity};
use crate::particles::column;
use crate::sim::Obstacle;
use crate::simd::DefaultFloatMode;

/// None for no points.
pub(crate) type SpawnPoints = Option<Arc<Vec<[f32; 2]>>>;

impl System {
    /// A system as [`new`](Self::new) makes it, with all of a layer's settings.
    pub fn from_layer(layer: &Layer) -> Result<Self> {
        Self::from_layer_sharing(layer, shareable_spawn_points(layer.spawn_points)?)
    }

    /// The same, with a copy of its spawn points that is already there.
    pub(crate) fn from_layer_sharing(layer: &Layer, points: SpawnPoints) -> Result<Self> {
        let _float_mode = DefaultFloatMode::enter();
        let mut system = Self::new(layer.config)?;
        layer.extras.validate()?;
        if points.is_some() || *layer.extras != Extras::default() || *layer.features != FeatureSettings::default() {
            let settings = layer.features.checked()?;
            system.change_features(|setup| {
                (setup.extras, setup.settings) = (layer.extras.without_specks(), settings);
                setup.features.shape.points = points;
            })?;
        }
        // Premultiplied, this pair fades by alpha, and so does the one that a straight texture turns it into.
        if !(layer.blend == Blend::NORMAL && layer.config.opacity_modify_rgb) {
            system.set_blend(layer.blend);
        }
        Ok(system)
    }

    /// The extras: the defaults, unless some have been set.
    pub fn extras(&self) -> Extras {
        self.extras_ref().copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn extras_ref(&self) -> Option<&Extras> {
        self.extension().map(|extension| &extension.setup.extras)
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
        self.change_features(|setup| setup.extras = extras.without_specks())
    }

    /// The settings of the other features: the defaults, unless some have been set.
    pub fn features(&self) -> FeatureSettings {
        self.extension().map(|extension| extension.setup.settings).unwrap_or_default()
    }

    /// Changes them, as [`set_extras`](Self::set_extras) does the extras. It allocates the first time that they are not
    /// the defaults, and for interpolation or more ribbon segments than there have ever been.
    pub fn set_features(&mut self, features: &FeatureSettings) -> Result<()> {
        let _float_mode = DefaultFloatMode::enter();
        let settings = features.checked()?;
        if self.extension.is_none() && settings == FeatureSettings::default() {
            return Ok(());
        }
        self.change_features(|setup| setup.settings = settings)
    }

    /// Whether it draws in a way that [instances](Self::use_instances) cannot show.
    #[inline]
    pub fn needs_quads(&self) -> bool {
        self.needs_quads
    }

    #[cfg(feature = "cocos2dx")]
    #[inline(always)]
    pub(crate) fn quads_per_particle(&self) -> usize {
        self.in_quads(1)
    }

    /// Whether a quad's corners may show other points of the texture than its rectangle's own.
    #[cfg(feature = "cocos2dx")]
    pub(crate) fn varies_texture(&self) -> bool {
        use crate::config::{ImageRotation, RibbonMode};
        self.extension().map(|extension| &extension.setup.settings).is_some_and(|settings| {
            settings.ribbon.mode != RibbonMode::None || settings.sprite.image_rotation != ImageRotation::None
        })
    }

    /// Copies the game's colliders, which are in the space of the placement's `world`. Particles meet them if
    /// [`Collisions::with_world`](crate::Collisions::with_world) is set. It allocates only for more than there have ever been.
    pub fn set_world_colliders(&mut self, colliders: &[Collider]) -> Result<()> {
        if self.extension.is_none() && colliders.is_empty() {
            return Ok(());
        }
        self.finish_update();
        self.extend(|_, extension| replace_obstacles(&mut extension.obstacles, colliders))
    }

    /// The points that [`Shape::Points`](crate::Shape::Points) picks from.
    pub fn spawn_points(&self) -> &[[f32; 2]] {
        self.extension().map_or(&[], |extension| extension.setup.features.shape.points())
    }

    /// Copies the points, relative to `source_position`, that [`Shape::Points`](crate::Shape::Points) picks from.
    /// It allocates only for more than there have ever been, or to stop sharing an effect's or another system's.
    pub fn set_spawn_points(&mut self, points: &[[f32; 2]]) -> Result<()> {
        let setup = self.extension.as_mut().and_then(|extension| Arc::get_mut(&mut extension.setup));
        let own = setup.and_then(|setup| Arc::get_mut(setup.features.shape.points.as_mut()?));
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

    fn share_spawn_points(&mut self, points: SpawnPoints) -> Result<()> {
        if points.is_none() && self.extension.is_none() {
            return Ok(());
        }
        self.change_features(|setup| setup.features.shape.points = points)
    }

    /// How many particles an attractor absorbed in the latest update. They are invisible, and count until the next.
    pub fn absorbed(&self, attractor: usize) -> usize {
        self.extension().map_or(0, |extension| extension.log.absorbed(attractor))
    }

    /// Every feature's setter comes here. It works on a copy, so that nothing changes if memory runs out.
    fn change_features(&mut self, change: impl FnOnce(&mut Setup)) -> Result<()> {
        let _float_mode = DefaultFloatMode::enter();
        self.finish_update();
        let (had, before) = (self.state.particles.added_columns(), self.anchoring());
        self.extend(|system, extension| {
            let (mut setup, mut added) = (Setup::clone(&extension.setup), had);
            change(&mut setup);
            setup.features.configure(&setup.extras, &setup.settings);
            setup.features.claim_columns(&mut added);
            system.state.particles.reserve(0, added)?;
            extension.timing.configure(&setup.extras, &setup.settings);
            extension.needs = setup.features.needs(&system.state.rules);
            (system.quads_each, system.needs_quads) =
                (setup.settings.quads_per_particle() as u8, setup.settings.needs_quads());
            *extension.own_setup() = setup;
            Ok(())
        })?;
        if self.anchoring() != before {
            self.update_view();
        }
        self.adopt(had, 0);
        Ok(())
    }

    /// Lends `change` the extension, or a blank one that stays only if it succeeds.
    pub(super) fn extend(&mut self, change: impl FnOnce(&mut Self, &mut Extension) -> Result<()>) -> Result<()> {
        if !cfg!(feature = "extras") {
            return Err(Error::Invalid { field: "extras", reason: "need a build with the Cargo feature `extras`" });
        }
        let had_one = self.extension.is_some();
        let mut extension = self.extension.take().map_or_else(Extension::blank, Ok)?;
        let outcome = change(self, &mut extension);
        self.extension = (had_one || outcome.is_ok()).then_some(extension);
        outcome
    }

    /// The emitter's offset, and whether its births have places of their own.
    pub(super) fn anchoring(&self) -> ([f32; 2], bool) {
        let of = |extension: &Extension| (extension.setup.settings.layering.offset, extension.timing.is_sub_emitter);
        self.extension().map(of).unwrap_or_default()
    }

    /// Gives the particles from number `first` on, which were not born with them, values in the features' columns
    /// after the first `had`.
    pub(super) fn adopt(&mut self, had: u8, first: usize) {
        let (Some(extension), particles) = (&self.extension, &mut self.state.particles) else { return };
        for column in (had..particles.added_columns()).map(|added| column::BASE + usize::from(added)) {
            let features = &extension.setup.features;
            match features.original_of(column) {
                Some(original) => particles.copy_column(original, column, first),
                None => features.adopt(column, first, &mut particles.column_mut(column)[first..], &self.state.rules),
            }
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
    try_share(copy).map(Some)
}

/// Changes nothing if it fails.
pub(crate) fn replace_obstacles(obstacles: &mut Vec<Obstacle>, colliders: &[Collider]) -> Result<()> {
    let _float_mode = DefaultFloatMode::enter();
    check_range("the number of colliders", colliders.len() as f64, 0.0, MAX_WORLD_COLLIDERS as f64)?;
    colliders.iter().try_for_each(Settings::check_ranges)?;
    try_hold(obstacles, colliders.len())?;
    obstacles.clear();
    obstacles.extend(colliders.iter().map(|collider| Obstacle::of(&collider.without_specks())));
    Ok(())
}

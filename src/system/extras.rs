//! Giving a system extras.

use std::sync::atomic::Ordering;

use super::System;
use crate::config::{MAX_MAGNITUDE, MAX_SPAWN_POINTS, Settings};
use crate::error::check_range;
use crate::heap::try_box;
use crate::kernel::{Curves, Extended};
use crate::lanes::DefaultFloatMode;
use crate::{Error, Extras, Result};

impl System {
    /// The extras: the defaults, unless some have been set.
    pub fn extras(&self) -> Extras {
        self.rules.extended.as_ref().map_or_else(Extras::default, |extended| extended.settings)
    }

    /// Changes the extras, which is cheap enough to do on every frame. What happens at a birth leaves live particles
    /// alone; everything else acts on them at once.
    ///
    /// It allocates the first time that the extras are not the defaults, and the first time that they need random atlas
    /// frames, smooth births or world space.
    pub fn set_extras(&mut self, extras: &Extras) -> Result<()> {
        extras.validate()?;
        if self.rules.extended.is_none() && *extras == Extras::default() {
            return Ok(());
        }
        let _float_mode = DefaultFloatMode::enter();
        let was_extended = self.rules.extended.is_some();
        self.extend()?;
        if let Err(error) = self.particles.reserve(&self.rules, 0, extras.columns()) {
            self.rules.extended.take_if(|_| !was_extended);
            return Err(error);
        }
        let extended = self.extend()?;
        extended.settings = extras.without_specks();
        extended.curves = Curves::of(&extended.settings);
        self.update_world_view();
        Ok(())
    }

    /// The points that [`Shape::Points`](crate::Shape::Points) picks from.
    pub fn spawn_points(&self) -> &[[f32; 2]] {
        self.rules.extended.as_ref().map_or(&[], |extended| &extended.points)
    }

    /// Copies the points, relative to `source_position`, that [`Shape::Points`](crate::Shape::Points) picks from.
    /// It allocates only for more than there have ever been.
    pub fn set_spawn_points(&mut self, points: &[[f32; 2]]) -> Result<()> {
        check_range("the number of spawn points", points.len() as f64, 0.0, MAX_SPAWN_POINTS as f64)?;
        points
            .as_flattened()
            .iter()
            .try_for_each(|&value| check_range("points", value, -MAX_MAGNITUDE, MAX_MAGNITUDE))?;
        if points.is_empty() && self.rules.extended.is_none() {
            return Ok(());
        }
        let kept = &mut self.extend()?.points;
        kept.try_reserve_exact(points.len().saturating_sub(kept.len())).map_err(|_| Error::OutOfMemory)?;
        kept.clear();
        kept.extend_from_slice(points);
        Ok(())
    }

    /// How many particles an attractor absorbed in the latest update. They are invisible, and count until the next.
    pub fn absorbed(&self, attractor: usize) -> usize {
        let count = self.rules.extended.as_ref().and_then(|extended| extended.absorbed.get(attractor));
        count.map_or(0, |count| count.load(Ordering::Relaxed) as usize)
    }

    fn extend(&mut self) -> Result<&mut Extended> {
        if !cfg!(feature = "extras") {
            return Err(Error::Invalid { field: "extras", reason: "need a build with the Cargo feature `extras`" });
        }
        if self.rules.extended.is_none() {
            self.rules.extended = Some(try_box(Extended::default())?);
            self.update_world_view();
        }
        self.rules.extended.as_deref_mut().ok_or(Error::OutOfMemory)
    }

    pub(super) fn update_world_view(&mut self) {
        let _float_mode = DefaultFloatMode::enter();
        if let Some(extended) = &mut self.rules.extended {
            extended.world =
                self.placement.world_view(&self.rules.view, self.rules.config.position_type, &extended.settings);
        }
    }

    /// The emitter did not travel to wherever it is next, so no births are spread along the way.
    pub(super) fn forget_path(&mut self) {
        if let Some(extended) = &mut self.rules.extended {
            (extended.pace.last_origin, extended.pace.velocity) = (None, [0.0; 2]);
        }
    }
}

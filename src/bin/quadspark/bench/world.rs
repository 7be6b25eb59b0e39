//! Whole effects, played by one world.
#![allow(unsafe_code)]

use anyhow::Result;
use quadspark::ffi::qs_world_update;
use quadspark::{Effect, Placement, PlayId, Prefab, World, WorldSettings};

use super::scene::{STEP, Scene, check, warm_up_steps};
use crate::timing::Course;

pub struct Plays {
    world: World,
    prefabs: Vec<Prefab>,
    /// Each one's prefab, and its id for now.
    plays: Vec<(usize, PlayId)>,
    /// The seconds until every effect has finished or filled up.
    settling_time: f32,
    vertices: Vec<u8>,
    writes: bool,
}

impl Plays {
    /// `set_up` chooses what the world writes.
    pub fn new(
        effects: &[Effect],
        copies: usize,
        writes: bool,
        set_up: impl FnOnce(&mut World) -> quadspark::Result<()>,
    ) -> Result<Self> {
        let prefab = |effect: &Effect| effect.prefab(&Vec::from_iter(effect.image_numbers().iter().map(|&n| n as u64)));
        let prefabs = effects.iter().map(prefab).collect::<Result<Vec<_>, _>>()?;
        let mut settings = WorldSettings { layers: 0, particles: 0, ..WorldSettings::default() };
        // A finished layer's room may be split among the next plays, so there is some to spare.
        for own in prefabs.iter().map(|prefab| WorldSettings::for_plays(prefab, copies + 1)) {
            settings.layers = settings.layers.saturating_add(own.layers);
            settings.particles = settings.particles.saturating_add(own.particles);
        }
        let mut world = World::new(&settings)?;
        set_up(&mut world)?;
        world.set_seed(0);
        let mut plays = Vec::new();
        for (index, prefab) in prefabs.iter().enumerate() {
            for _ in 0..copies {
                plays.push((index, world.play(prefab, &Placement::default())?));
            }
        }
        let settling_time = effects.iter().map(|effect| Course::of(effect).settled).fold(0.0, f32::max);
        let vertices = vec![0; world.capacity() * world.bytes_per_particle()];
        Ok(Self { world, prefabs, plays, settling_time, vertices, writes })
    }

    fn replay_finished(&mut self) -> Result<()> {
        if self.world.plays() < self.plays.len() {
            for (prefab, id) in &mut self.plays {
                if !self.world.is_playing(*id) {
                    *id = self.world.play(&self.prefabs[*prefab], &Placement::default())?;
                }
            }
        }
        Ok(())
    }
}

impl Scene for Plays {
    fn emitters(&self) -> usize {
        self.plays.iter().map(|(prefab, _)| self.prefabs[*prefab].layers()).sum()
    }

    fn capacity(&self) -> usize {
        self.world.capacity()
    }

    fn warm_up(&mut self) -> Result<()> {
        for seconds in warm_up_steps(1.2 * self.settling_time) {
            self.replay_finished()?;
            self.world.advance(seconds)?;
        }
        self.update().map(drop)
    }

    fn update(&mut self) -> Result<usize> {
        self.replay_finished()?;
        if !self.writes {
            return Ok(self.world.advance(STEP)?);
        }
        let (mut count, buffer, bytes) = (0, self.vertices.as_mut_ptr().cast(), self.vertices.len());
        // SAFETY: every pointer is to something of ours, and `bytes` is the buffer's length.
        check(unsafe { qs_world_update(&mut self.world, STEP, buffer, bytes, &mut count) })?;
        Ok(count)
    }

    fn vertices(&mut self, particles: usize) -> &mut [u8] {
        &mut self.vertices[..particles * self.world.bytes_per_particle()]
    }
}

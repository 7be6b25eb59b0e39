//! An effect played by the kernel in steps of a sixtieth of a second, so that a seed and a step decide the picture.

use std::time::{Duration, Instant};

use anyhow::Result;
use quadspark::{DrawRange, Effect, Placement, PlayId, Prefab, Quad, World, WorldSettings};

pub const STEP_SECONDS: f32 = 1.0 / 60.0;

pub struct Timeline {
    prefab: Prefab,
    world: World,
    play: PlayId,
    seed: u64,
    placement: Placement,
    step: u32,
    quads: Vec<Quad>,
    written: usize,
    /// What the latest step that wrote quads took.
    pub cost: Duration,
}

impl Timeline {
    /// Each layer's image goes by the layer's number.
    pub fn new(effect: &Effect, seed: u64, [x, y]: [f32; 2]) -> Result<Self> {
        let prefab = effect.prefab(&Vec::from_iter(0..effect.all_layers().count() as u64))?;

        let (mut world, placement) = (World::new(&WorldSettings::for_plays(&prefab, 1))?, Placement::at(x, y));
        world.set_seed(seed);
        let play = world.play(&prefab, &placement)?;
        let quads = vec![Quad::default(); world.capacity()];
        Ok(Self { prefab, world, play, seed, placement, step: 0, quads, written: 0, cost: Duration::ZERO })
    }

    /// Plays to a step, from the start if it has passed. At the `deadline` it shows where it has got to.
    pub fn seek(&mut self, step: u32, deadline: Option<Instant>) -> Result<()> {
        if step < self.step {
            self.world.clear();
            self.world.set_seed(self.seed);
            self.play = self.world.play(&self.prefab, &self.placement)?;
            (self.step, self.written) = (0, 0);
        }
        while self.step < step {
            self.step += 1;
            let start = Instant::now();
            if self.step == step || deadline.is_some_and(|deadline| start > deadline) {
                self.written = self.world.update(STEP_SECONDS, &mut self.quads[..])?;
                self.cost = start.elapsed();
                break;
            }
            self.world.advance(STEP_SECONDS)?;
        }
        Ok(())
    }

    /// Returns whether that is somewhere new.
    pub fn move_to(&mut self, [x, y]: [f32; 2]) -> Result<bool> {
        let old = std::mem::replace(&mut self.placement, Placement::at(x, y));
        self.world.set_placement(self.play, &self.placement)?;
        Ok(old != self.placement)
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    pub fn is_finished(&self) -> bool {
        !self.world.is_playing(self.play)
    }

    pub fn quads(&self) -> &[Quad] {
        &self.quads[..self.written]
    }

    pub fn ranges(&self) -> &[DrawRange] {
        if self.written == 0 { &[] } else { self.world.ranges() }
    }

    /// The live particles of each layer.
    pub fn counts(&self) -> Vec<usize> {
        self.world.layer_counts(self.play).collect()
    }
}

//! Starting, moving and ending the effects of a world.

use std::hash::{BuildHasher, RandomState};

use super::batch::Batch;
use super::cohorts::Cohorts;
use super::ids::{Ids, Key};
use super::layers::Layers;
use super::prefab::{Prefab, layer_seed};
use super::running::{Body, Running};
use super::settings::WorldSettings;
use super::update::{DrawRange, Dropped};
use crate::config::{Collider, MAX_WORLD_COLLIDERS, Settings, VertexLayout};
use crate::emitter::{Event, PlayId, Pool, Shared, System, replace_obstacles};
use crate::error::{Error, Result};
use crate::heap::try_with_capacity;
use crate::output::Output;
use crate::sim::{Obstacle, Placement, next_seed};
use crate::simd::{AvailableIsa, DefaultFloatMode, Isa};

/// Plays whole effects into one buffer, and frees each when it has finished. Only making it allocates.
///
/// ```
/// # #[cfg(feature = "formats")] {
/// use quadspark::{Effect, Placement, Preset, Quad, World, WorldSettings};
///
/// let explosion = Effect::from(Preset::Explosion).prefab(&[7]).unwrap();
/// let mut world = World::new(&WorldSettings::default()).unwrap();
/// let mut quads = vec![Quad::default(); world.capacity()];
/// let id = world.play(&explosion, &Placement::at(480.0, 320.0)).unwrap();
/// while world.is_playing(id) {
///     world.update(1.0 / 60.0, &mut quads).unwrap();
///     for range in world.ranges() {
///         // Draw `quads[range.first..][..range.count]` with texture 7 and `range.blend`.
///         assert_eq!(range.image, 7);
///     }
/// }
/// # }
/// ```
pub struct World {
    /// They are dropped before the pool.
    pub(super) layers: Layers,
    pub(super) pool: Pool,
    pub(super) cohorts: Cohorts,
    pub(super) ids: Ids,
    pub(super) batch: Batch,
    pub(super) obstacles: Vec<Obstacle>,
    pub(super) ranges: Vec<DrawRange>,
    pub(super) events: Vec<Event>,
    pub(super) dropped: Dropped,
    pub(super) settings: WorldSettings,
    shared: Shared,
    seed: u64,
}

impl World {
    /// An empty world that writes [`Quad`](crate::Quad)s, with a seed of its own.
    pub fn new(settings: &WorldSettings) -> Result<Self> {
        settings.check_ranges()?;
        let layers = settings.layers as usize;
        let pool = Pool::new(layers, settings.particles as usize)?;
        Ok(Self {
            layers: Layers::new(layers)?,
            cohorts: Cohorts::new(settings, &pool)?,
            pool,
            ids: Ids::new(layers)?,
            batch: Batch::for_particles(layers, settings.particles as usize)?,
            obstacles: try_with_capacity(MAX_WORLD_COLLIDERS)?,
            ranges: try_with_capacity(layers)?,
            events: try_with_capacity(settings.events as usize)?,
            dropped: Dropped::default(),
            settings: *settings,
            shared: Shared { isa: AvailableIsa::best(), output: Output::QUADS },
            seed: RandomState::new().hash_one(()),
        })
    }

    /// Starts an effect. Unless each of its layers finds a place and a run of room, it is refused whole, and counted in
    /// [`dropped`](Self::dropped): nothing that is playing makes way.
    pub fn play(&mut self, prefab: &Prefab, placement: &Placement) -> Result<PlayId> {
        let _float_mode = DefaultFloatMode::enter();
        placement.check_ranges()?;
        if self.shared.output.takes_instances() && prefab.needs_quads() {
            return Err(System::NEEDS_QUADS);
        }
        let id = self.start(prefab, placement).ok_or(Error::WorldFull);
        match id {
            Ok(_) => self.seed = next_seed(self.seed ^ 0x706c_6179),
            Err(_) => self.dropped.plays += 1,
        }
        id
    }

    fn start(&mut self, prefab: &Prefab, placement: &Placement) -> Option<PlayId> {
        let (id, key) = self.ids.add(prefab)?;
        for (number, layer) in prefab.layers.iter().enumerate() {
            // SAFETY: it stays in `layers`, which are dropped before the pool.
            #[allow(unsafe_code)]
            let pooled =
                unsafe { self.pool.start(&layer.template, placement, layer_seed(self.seed, number), self.shared) };
            let Some(pooled) = pooled else {
                self.remove(id);
                self.ids.end_layers(id, (prefab.layers() - number) as u8);
                return None;
            };
            let key = Key { layer: number as u8, ..key };
            let (quads, body) = (pooled.room.units() as u32, Body::Alone(id, pooled));
            self.layers.add(Running { key, role: layer.role, body, quads, can_join: false, is_finished: false });
        }
        Some(id)
    }

    fn place(
        &mut self,
        id: PlayId,
        placement: &Placement,
        place: fn(&mut System, &Placement) -> Result<()>,
    ) -> Result<()> {
        placement.check_ranges()?;
        for key in self.ids.keys(id) {
            match self.layers.get_mut(key) {
                Some((Running { body: Body::Alone(_, pooled), .. }, _)) => place(&mut pooled.system, placement)?,
                Some((Running { body: Body::Joined(joined), .. }, member)) => joined.place(member, placement),
                None => {}
            }
        }
        Ok(())
    }

    /// Whether an effect has yet to end. Every other call does nothing with the id of one that has.
    pub fn is_playing(&self, id: PlayId) -> bool {
        self.ids.keys(id).next().is_some()
    }

    /// Moves an effect, or changes the space that its vertices are written in.
    pub fn set_placement(&mut self, id: PlayId, placement: &Placement) -> Result<()> {
        self.place(id, placement, System::set_placement)
    }

    /// As [`set_placement`](Self::set_placement), for a jump: no births are spread along the way.
    pub fn teleport(&mut self, id: PlayId, placement: &Placement) -> Result<()> {
        self.place(id, placement, System::teleport)
    }

    /// Ends an effect's emission. Live particles play out, and still set off sub-emitters.
    pub fn stop(&mut self, id: PlayId) {
        for key in self.ids.keys(id) {
            if let Some((running, _)) = self.layers.get_mut(key) {
                // A cohort has stopped already.
                running.system_mut().stop();
            }
        }
    }

    /// Ends an effect at once.
    pub fn remove(&mut self, id: PlayId) {
        for key in self.ids.keys(id) {
            match self.layers.get_mut(key) {
                Some((Running { body: Body::Joined(joined), quads, .. }, member)) if joined.plays.len() > 1 => {
                    joined.end(member, &mut self.pool, &mut self.ids);
                    *quads = joined.cohort.system.count() as u32;
                }
                _ => {
                    if let Some(running) = self.layers.remove(key) {
                        self.cohorts.end(running, &mut self.pool, &mut self.ids);
                    }
                }
            }
        }
    }

    /// Ends every effect at once.
    pub fn clear(&mut self) {
        self.layers.settle();
        self.layers.running.iter_mut().for_each(|running| running.is_finished = true);
        self.free_and_join();
        self.ranges.clear();
        self.events.clear();
    }

    /// Seeds the next play, and through it all later ones.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Copies the game's colliders, which are in the space of each placement's `world`. Layers meet them if their
    /// [`Collisions::with_world`](crate::Collisions::with_world) is set.
    pub fn set_colliders(&mut self, colliders: &[Collider]) -> Result<()> {
        replace_obstacles(&mut self.obstacles, colliders)
    }

    /// Writes four vertices of this layout for each particle.
    pub fn set_layout(&mut self, layout: &VertexLayout) -> Result<()> {
        self.share(Shared { output: Output::vertices(layout)?, ..self.shared });
        Ok(())
    }

    /// Writes one [`Instance`](crate::Instance) for each particle, unless an effect is playing that needs quads. Such
    /// effects are then refused.
    pub fn use_instances(&mut self) -> Result<()> {
        if self.layers.iter().any(|running| running.system().needs_quads()) {
            return Err(System::NEEDS_QUADS);
        }
        self.share(Shared { output: Output::INSTANCES, ..self.shared });
        Ok(())
    }

    /// Chooses an instruction set, for benchmarks and tests.
    pub fn set_isa(&mut self, isa: Isa) -> Result<()> {
        self.share(Shared { isa: AvailableIsa::new(isa)?, ..self.shared });
        Ok(())
    }

    fn share(&mut self, shared: Shared) {
        self.shared = shared;
        self.layers.settle();
        self.layers.running.iter_mut().for_each(|running| running.system_mut().set_shared(shared));
    }

    /// A buffer for this many particles is always large enough.
    pub fn capacity(&self) -> usize {
        self.settings.particles as usize
    }

    /// The bytes of buffer that each particle takes.
    pub fn bytes_per_particle(&self) -> usize {
        self.shared.output.bytes()
    }

    /// How many effects are playing.
    pub fn plays(&self) -> usize {
        self.ids.in_use()
    }

    /// The live particles of all of them.
    pub fn count(&self) -> usize {
        self.layers.iter().map(|running| running.system().count()).sum()
    }

    /// The live particles of each of an effect's layers.
    pub fn layer_counts(&self, id: PlayId) -> impl Iterator<Item = usize> {
        self.ids.keys(id).map(|key| self.layers.get(key).map_or(0, |(running, member)| running.count(member)))
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("plays", &self.plays()).field("settings", &self.settings).finish_non_exhaustive()
    }
}

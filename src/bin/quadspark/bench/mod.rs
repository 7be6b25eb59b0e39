//! `quadspark bench`: what effects cost at steady state.

mod other_work;
mod sampling;
mod scene;
mod systems;
mod world;

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use quadspark::{Behavior, ColorFormat, Effect, Isa, MAX_PARTICLES, System, VertexLayout, threads};
use serde_json::json;

use crate::input::ReadOptions;
use crate::render::memory::capacity;
use other_work::OtherWork;
use sampling::{Figures, Sample, sample};
use scene::{STEP, Scene};
use systems::Systems;
use world::Plays;

/// Time effects: whole updates through the C ABI at 60 Hz steps, births and deaths included
///
/// All the files play at once, as one scene, and an effect that finishes is restarted. The first figures are for frames
/// that start with cold caches, as a game's do. Each is the median of many samples, which take turns with a memset of the
/// same vertex bytes.
#[derive(Args)]
pub struct Bench {
    /// Effect files or preset names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Each effect's capacity, with the emission rates and bursts scaled to match [default: the effect's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PARTICLES)))]
    particles: Option<u32>,
    /// Copies of each effect
    #[arg(long, value_name = "M", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    emitters: u32,
    /// Most threads, counting the caller [default: one for each fast core, up to 8]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Instruction set [default: the fastest that this processor has]
    #[arg(long, value_name = "NAME", value_parser = isa_names())]
    isa: Option<Isa>,
    /// What to write for each particle
    #[arg(long, value_enum, default_value = "cocos2dx")]
    layout: Layout,
    /// Play in a world, as is done anyway if an effect has several layers
    #[arg(long)]
    world: bool,
    /// Use the engine-exact behaviour, as the cocos2d-x adapter does
    #[arg(long, conflicts_with = "world")]
    engine_exact: bool,
    /// Cool the caches by sleeping 1/60 s in place of a pass over 96 MB, and time nothing back to back
    #[arg(long)]
    paced: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Layout {
    Cocos2dx,
    Axmol,
    Sdl,
    /// x, y, four floats of colour, u, v: a layout without a writer of its own
    FloatColor,
    /// One 20-byte record
    Instances,
    /// Nothing, as when off screen
    None,
}

impl Layout {
    /// Nothing, for instances.
    fn of_vertices(self) -> Option<VertexLayout> {
        let sdl = VertexLayout::sdl();
        Some(match self {
            Self::Cocos2dx | Self::None => VertexLayout::cocos2dx(),
            Self::Axmol => VertexLayout::axmol(),
            Self::Sdl => sdl,
            Self::FloatColor => {
                VertexLayout { stride: 32, color_format: ColorFormat::RgbaFloats, uv_offset: 24, ..sdl }
            }
            Self::Instances => return None,
        })
    }
}

fn isa_names() -> impl TypedValueParser<Value = Isa> {
    PossibleValuesParser::new(Isa::all().map(Isa::name))
        .try_map(|name| Isa::all().into_iter().find(|isa| isa.name() == name).ok_or("unknown instruction set"))
}

impl Bench {
    pub fn run(self) -> Result<()> {
        threads::set_count(self.threads.unwrap_or(0))?;
        let mut scene = self.scene()?;
        scene.warm_up()?;
        let cold = Figures::of(&self.cold_samples(&mut *scene)?)?;
        let warm = if self.paced { None } else { Some(Figures::of(&samples_back_to_back(&mut *scene)?)?) };
        let (emitters, isa, last) = (scene.emitters(), self.isa().name(), warm.unwrap_or(cold));
        let report = if self.json {
            json!({
                "emitters": emitters, "live_particles": last.live, "isa": isa,
                "cold_us_per_frame": cold.frame, "cold_ns_per_particle": cold.update, "cold_fill_ns_per_particle": cold.fill,
                "us_per_frame": last.frame, "ns_per_particle": last.update, "fill_ns_per_particle": last.fill,
            })
            .to_string()
        } else {
            let warm = warm.map(|warm| format!("\nback to back    {warm}")).unwrap_or_default();
            format!(
                "emitters        {emitters}\nlive particles  {:.0}\ninstruction set {isa}\ncold caches     {cold}{warm}",
                last.live
            )
        };
        Ok(writeln!(stdout(), "{report}")?)
    }

    fn isa(&self) -> Isa {
        self.isa.unwrap_or_else(Isa::best)
    }

    fn scene(&self) -> Result<Box<dyn Scene>> {
        let effects: Vec<_> = self.files.iter().map(|file| self.effect(file)).collect::<Result<_>>()?;
        let writes = self.layout != Layout::None;
        if !self.world && effects.iter().all(|effect| effect.layers.is_empty()) {
            return Ok(Box::new(Systems::new(self.systems(&effects)?, writes)?));
        }
        Ok(Box::new(Plays::new(&effects, self.emitters as usize, writes, |world| {
            world.set_isa(self.isa())?;
            match self.layout.of_vertices() {
                Some(layout) => world.set_layout(&layout),
                None => world.use_instances(),
            }
        })?))
    }

    fn effect(&self, file: &Path) -> Result<Effect> {
        let (mut effect, name) = (self.read.open(file)?, file.display());
        self.particles.into_iter().for_each(|particles| resize(&mut effect, particles));
        effect.validate().with_context(|| name.to_string())?;
        let particles = capacity(&effect) as u64 * u64::from(self.emitters);
        ensure!(particles <= 4 * u64::from(MAX_PARTICLES), "{particles} particles in all are too many to time");
        ensure!(
            !self.engine_exact || effect.layers.is_empty(),
            "{name}: --engine-exact plays only one layer, and it has several"
        );
        let needs_quads = effect.all_layers().any(|layer| layer.features.needs_quads());
        ensure!(
            self.layout != Layout::Instances || !needs_quads,
            "{name}: instances cannot show its ribbons or reshaped sprites"
        );
        Ok(effect)
    }

    fn systems(&self, effects: &[Effect]) -> Result<Vec<System>> {
        let mut systems = Vec::new();
        for effect in effects.iter().flat_map(|effect| std::iter::repeat_n(effect, self.emitters as usize)) {
            let mut system = System::from_effect(effect)?;
            system.set_seed(systems.len() as u64);
            system.set_behavior(if self.engine_exact { Behavior::EngineExact } else { Behavior::Standard });
            system.set_isa(self.isa())?;
            match self.layout.of_vertices() {
                Some(layout) => system.set_layout(&layout)?,
                None => system.use_instances(),
            }
            systems.push(system);
        }
        Ok(systems)
    }

    fn cold_samples(&self, scene: &mut dyn Scene) -> Result<Vec<Sample>> {
        if self.paced {
            return sample(scene, 1, Duration::from_secs(3), || std::thread::sleep(Duration::from_secs_f32(STEP)));
        }
        let mut other_work = OtherWork::new();
        sample(scene, 1, Duration::from_secs(1), || other_work.run())
    }
}

/// Gives the layers this capacity in all, each in proportion to its own.
fn resize(effect: &mut Effect, particles: u32) {
    let total: u32 = effect.all_layers().map(|layer| layer.config.total_particles).sum();
    if total == 0 {
        return effect.config.set_capacity_and_rate(particles);
    }
    let share = f64::from(particles) / f64::from(total);
    let scaled =
        |count: u32| (u64::from(count) * u64::from(particles)).div_ceil(total.into()).min(particles.into()) as u32;
    let resize_layer = |Effect { config, extras, .. }: &mut Effect| {
        extras.bursts.iter_mut().for_each(|burst| burst.count = scaled(burst.count));
        config.total_particles = scaled(config.total_particles);
        config.emission_rate *= share as f32;
    };
    effect.layers.iter_mut().for_each(resize_layer);
    resize_layer(effect);
}

fn samples_back_to_back(scene: &mut dyn Scene) -> Result<Vec<Sample>> {
    // Long enough to hide the clock, and for a small effect to play from start to finish.
    let frames = (2_000_000 / scene.capacity().max(1)).clamp(2, 2000);
    sample(scene, frames, Duration::from_millis(600), || {})
}

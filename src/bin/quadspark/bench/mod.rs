//! `quadspark bench`: what effects cost at steady state.

mod other_work;
mod sampling;
mod scene;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use quadspark::{Behavior, ColorFormat, Isa, MAX_PARTICLES, System, VertexLayout, threads};
use serde_json::json;

use crate::input::ReadOptions;
use other_work::OtherWork;
use sampling::{Figures, Sample, sample};
use scene::{STEP, Scene};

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
    /// Each emitter's capacity, with the emission rate and bursts scaled to match [default: the effect's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PARTICLES)))]
    particles: Option<u32>,
    /// Emitters of each effect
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
    /// Use the engine-exact behaviour, as the cocos2d-x adapter does
    #[arg(long)]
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

fn isa_names() -> impl TypedValueParser<Value = Isa> {
    PossibleValuesParser::new(Isa::all().map(Isa::name))
        .try_map(|name| Isa::all().into_iter().find(|isa| isa.name() == name).ok_or("unknown instruction set"))
}

impl Bench {
    pub fn run(self) -> Result<()> {
        threads::set_count(self.threads.unwrap_or(0))?;
        let mut scene = Scene::new(self.systems()?, self.layout != Layout::None)?;
        scene.warm_up()?;
        let cold = Figures::of(&self.cold_samples(&mut scene)?)?;
        let warm = if self.paced { None } else { Some(Figures::of(&samples_back_to_back(&mut scene)?)?) };
        let (emitters, isa, last) = (scene.emitters(), self.isa.unwrap_or_else(Isa::best).name(), warm.unwrap_or(cold));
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

    fn systems(&self) -> Result<Vec<System>> {
        let mut systems = Vec::new();
        for file in &self.files {
            let mut effect = self.read.open(file)?;
            let config = &mut effect.config;
            if let Some(particles) = self.particles {
                let share = particles as f32 / config.total_particles as f32;
                for burst in &mut effect.extras.bursts {
                    burst.count = ((burst.count as f32 * share).ceil() as u32).min(particles);
                }
                match config.total_particles {
                    0 => config.set_capacity_and_rate(particles),
                    _ => (config.total_particles, config.emission_rate) = (particles, config.emission_rate * share),
                }
            }
            let particles = u64::from(config.total_particles) * u64::from(self.emitters);
            ensure!(particles <= 4 * u64::from(MAX_PARTICLES), "{particles} particles in all are too many to time");
            for _ in 0..self.emitters {
                let mut system = System::from_effect(&effect).with_context(|| file.display().to_string())?;
                system.set_seed(systems.len() as u64);
                self.set_up(&mut system)?;
                systems.push(system);
            }
        }
        Ok(systems)
    }

    fn set_up(&self, system: &mut System) -> quadspark::Result<()> {
        system.set_behavior(if self.engine_exact { Behavior::EngineExact } else { Behavior::Standard });
        system.set_isa(self.isa.unwrap_or_else(Isa::best))?;
        let sdl = VertexLayout::sdl();
        match self.layout {
            Layout::Cocos2dx | Layout::None => {}
            Layout::Axmol => system.set_layout(&VertexLayout::axmol())?,
            Layout::Sdl => system.set_layout(&sdl)?,
            Layout::FloatColor => system.set_layout(&VertexLayout {
                stride: 32,
                color_format: ColorFormat::RgbaFloats,
                uv_offset: 24,
                ..sdl
            })?,
            Layout::Instances => system.use_instances(),
        }
        Ok(())
    }

    fn cold_samples(&self, scene: &mut Scene) -> Result<Vec<Sample>> {
        if self.paced {
            return sample(scene, 1, Duration::from_secs(3), || std::thread::sleep(Duration::from_secs_f32(STEP)));
        }
        let mut other_work = OtherWork::new();
        sample(scene, 1, Duration::from_secs(1), || other_work.run())
    }
}

fn samples_back_to_back(scene: &mut Scene) -> Result<Vec<Sample>> {
    // Long enough to hide the clock, and for a small effect to play from start to finish.
    let frames = (2_000_000 / scene.capacity().max(1)).clamp(2, 2000);
    sample(scene, frames, Duration::from_millis(600), || {})
}

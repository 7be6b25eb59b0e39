//! `quadspark bench`: what effects cost at steady state.

mod scene;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use quadspark::{Behavior, ColorFormat, Isa, MAX_PARTICLES, System, VertexLayout, threads};
use serde_json::json;

use crate::input::ReadOptions;
use crate::timing::last_birth;
use scene::{STEP, Scene};

/// Time effects: whole updates through the C ABI at 60 Hz steps, births and deaths included
///
/// All the files play at once, as one scene, and an effect that finishes is restarted. Each figure is the median of
/// many samples, which take turns with a memset of the same vertex bytes.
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
    /// Most threads, counting the caller [default: one for each core, up to 8]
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
    /// Sleep between frames as a 60 Hz game does, so that caches cool and workers must be woken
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

/// A run of frames.
struct Sample {
    frames: usize,
    particles: usize,
    update: Duration,
    fill: Duration,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        threads::set_count(self.threads.unwrap_or(0))?;
        let mut scene = Scene::new(self.systems()?, self.layout != Layout::None)?;
        scene.warm_up()?;
        let samples = self.sample(&mut scene)?;
        let samples: Vec<_> = samples.iter().filter(|sample| sample.particles > 0).collect();
        ensure!(!samples.is_empty(), "no particle outlived a frame or a prewarm, so there is nothing to time");

        let median = |of: &dyn Fn(&Sample) -> f64| {
            let mut values: Vec<f64> = samples.iter().map(|sample| of(sample)).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let live = median(&|sample| sample.particles as f64 / sample.frames as f64);
        let frame = median(&|sample| sample.update.as_secs_f64() * 1e6 / sample.frames as f64);
        let update = median(&|sample| sample.update.as_secs_f64() * 1e9 / sample.particles as f64);
        let fill = median(&|sample| sample.fill.as_secs_f64() * 1e9 / sample.particles as f64);
        let (emitters, isa) = (scene.emitters(), self.isa.unwrap_or_else(Isa::best).name());
        let report = if self.json {
            json!({
                "emitters": emitters, "live_particles": live, "isa": isa, "us_per_frame": frame,
                "ns_per_particle": update, "fill_ns_per_particle": fill,
            })
            .to_string()
        } else {
            format!(
                "emitters        {emitters}\nlive particles  {live:.0}\ninstruction set {isa}\n\
                 frame           {frame:.2} µs\nupdate          {update:.2} ns a particle\n\
                 memset          {fill:.2} ns a particle"
            )
        };
        Ok(writeln!(stdout(), "{report}")?)
    }

    fn systems(&self) -> Result<Vec<System>> {
        let mut systems = Vec::new();
        for file in &self.files {
            let mut effect = self.read.open(file)?;
            if effect.extras.burst_count > 0 {
                // One that has had its last burst must finish, to be restarted.
                effect.config.duration = last_birth(&effect).unwrap_or(effect.config.duration);
            }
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

    fn sample(&self, scene: &mut Scene) -> Result<Vec<Sample>> {
        // Long enough to hide the clock, and for a small effect to play from start to finish.
        let frames = if self.paced { 1 } else { (2_000_000 / scene.capacity().max(1)).clamp(2, 2000) };
        let length = Duration::from_millis(if self.paced { 3000 } else { 600 });
        let (start, mut samples) = (Instant::now(), Vec::new());
        while samples.len() < 9 || start.elapsed() < length {
            if self.paced {
                std::thread::sleep(Duration::from_secs_f32(STEP));
            }
            let (before, mut particles) = (Instant::now(), 0);
            for _ in 0..frames {
                particles += scene.update()?;
            }
            let update = before.elapsed();
            let before = Instant::now();
            (0..frames).for_each(|_| scene.fill(particles / frames));
            samples.push(Sample { frames, particles, update, fill: before.elapsed() });
        }
        Ok(samples)
    }
}

//! Seeded random effects and calls, played by the kernel and by the scalar model.

use fastrand::Rng;
use quadspark::{Behavior, Config, Extras, FeatureSettings, Isa, Quad, System, threads};

use crate::model::Model;
use crate::support::*;

/// The kernel and the model, kept in step.
pub struct Pair {
    pub system: System,
    pub model: Model,
    pub context: String,
}

impl Pair {
    pub fn new(config: Config, behavior: Behavior, isa: Isa, seed: u64) -> Self {
        let mut system = seeded(&config, seed);
        system.set_behavior(behavior);
        system.set_isa(isa).unwrap();
        let context = format!("seed {seed}, {} particles, {behavior:?}, {isa:?}", config.total_particles);
        Self { system, model: Model::new(config, behavior, seed), context }
    }

    pub fn set_extras(&mut self, extras: Extras, points: &[[f32; 2]]) {
        self.system.set_extras(&extras).unwrap();
        self.system.set_spawn_points(points).unwrap();
        self.model.set_extras(extras);
        self.model.points = points.to_vec();
    }

    /// After `set_extras`.
    pub fn set_features(&mut self, features: FeatureSettings) {
        self.system.set_features(&features).unwrap();
        self.model.features = features;
    }

    pub fn step_and_compare(&mut self, dt: f32) -> usize {
        let ours = update(&mut self.system, dt);
        self.model.step(dt);
        let mut expected = vec![Quad::default(); self.model.particles.len()];
        self.model.write(&mut expected);
        for ((ours, expected), live) in ours.iter().zip(&mut expected).zip(self.model.in_draw_order()) {
            let (progress, is_dead) = (self.model.atlas_progress(&self.model.shown(live)), live.particle.life <= 0.0);
            let is_between_frames =
                self.system.extras().frame_count() > 1 && (progress - progress.round()).abs() < 1e-3;
            // Sines are right to a hundredth of a point over 1,400 points, and stretch can make a quad far longer.
            let [[x0, y0, _], .., [x1, y1, _]] = expected.vertices.map(|vertex| vertex.position);
            let is_vast = (x1 - x0).hypot(y1 - y0) > 1400.0;
            // In a wind, rounding decides which way a particle faces that has all but no speed.
            let ([vx, vy], features) = (live.particle.velocity, &self.model.features);
            let is_becalmed = features.wind.velocity != [0.0; 2] && vx.hypot(vy) < 0.01;
            let is_unsure = features.sprite.stretch > 0.0 && (is_vast || is_becalmed);
            for (expected, ours) in expected.vertices.iter_mut().zip(ours.vertices) {
                expected.position = if is_unsure { ours.position } else { expected.position };
                // A dead particle has no size, so nothing else of it shows. Between two atlas frames, rounding decides.
                expected.color = if is_dead { ours.color } else { expected.color };
                expected.uv = if is_dead || is_between_frames { ours.uv } else { expected.uv };
            }
        }
        assert_same_picture(&ours, &expected, &self.context);
        assert_eq!([0, 1, 2, 3].map(|index| self.system.absorbed(index)), self.model.absorbed, "{}", self.context);
        assert_eq!(self.system.is_active(), self.model.active, "{}", self.context);
        ours.len()
    }

    pub fn make_random_call(&mut self, rng: &mut Rng, size: u32) {
        let Self { system, model, .. } = self;
        match rng.u8(..40) {
            0 => (system.stop(), model.stop()).0,
            1 | 2 => (system.reset(), model.reset()).0,
            3 => (system.pause(), model.paused = true).0,
            4..8 => (system.resume(), model.paused = false).0,
            8 | 9 => {
                let count = rng.usize(..=size as usize);
                system.emit(count);
                model.emit(count);
            }
            10..13 => {
                let size = rng.u32(size / 2..=size + 20);
                let config = random_config(rng, size);
                system.set_config(&config).unwrap();
                model.set_config(config);
            }
            13..20 => {
                model.placement = random_placement(rng);
                system.set_placement(&model.placement).unwrap();
            }
            _ => {}
        }
    }
}

pub fn random_step(rng: &mut Rng) -> f32 {
    [DT, DT, DT, DT, 0.0, -DT, 0.1, rng.f32() / 30.0][rng.usize(..8)]
}

/// Returns the particles compared.
fn play_randomly(size: u32, frames: usize, behavior: Behavior, isa: Isa, seed: u64) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let mut pair = Pair::new(random_config(rng, size), behavior, isa, seed);
    let frame = |_| {
        pair.make_random_call(rng, size);
        pair.step_and_compare(random_step(rng))
    };
    (0..frames).map(frame).sum()
}

#[test]
fn around_every_lane_word_and_tile_boundary() {
    let sizes = [1_u32, 4, 8, 16, 32, 64, 128, 256, 512, 1024].into_iter().flat_map(|size| size - 1..=size + 1);
    let (mut seed, mut compared) = (0, 0);
    for size in sizes {
        for (behavior, isa) in BEHAVIORS.into_iter().flat_map(|b| available_isas().map(move |isa| (b, isa))) {
            for _ in 0..6 {
                seed += 1;
                compared += play_randomly(size, 40, behavior, isa, seed);
            }
        }
    }
    assert!(compared > 500_000, "only {compared} particles were compared");
}

#[test]
fn when_the_live_count_sits_on_a_boundary() {
    let _threads = own_the_threads();
    threads::set_count(3).unwrap();
    // Threads join at 64,000; 65,536 fills their jobs exactly; streaming starts at 175,000.
    for size in [16, 64, 256, 64_000, 65_536, 175_000].into_iter().flat_map(|size| size - 1..=size + 1) {
        let config = Config { emission_rate: f32::INFINITY, life: 0.05, life_var: 0.03, ..busy_config(size) };
        let mut pair = Pair::new(config, BEHAVIORS[size as usize % 2], Isa::best(), size.into());
        assert_eq!(pair.step_and_compare(DT), size as usize);
        assert!(pair.step_and_compare(DT) < size as usize, "some should have died");
    }
}

#[test]
fn when_births_run_up_to_the_end_of_the_storage() {
    for (size, isa) in (1..90).flat_map(|size| available_isas().map(move |isa| (size, isa))) {
        let config = Config { emission_rate: 2.5 / DT, life: 9.0, ..busy_config(size) };
        let mut pair = Pair::new(config, BEHAVIORS[size as usize % 2], isa, size.into());
        let counts = (0..size / 2 + 2).map(|_| pair.step_and_compare(DT));
        assert_eq!(counts.max(), Some(size as usize));
    }
}

#[test]
fn at_a_hundred_thousand_on_threads() {
    let _threads = own_the_threads();
    threads::set_count(4).unwrap();
    for (behavior, seed) in BEHAVIORS.into_iter().zip([1, 2]) {
        for isa in available_isas() {
            let config = Config { life: 0.3, emission_rate: 2e6, ..busy_config(100_000) };
            let mut pair = Pair::new(config, behavior, isa, seed);
            let most = [DT, 0.1, 0.1, DT, 0.1, DT, 0.2, DT].map(|dt| pair.step_and_compare(dt)).into_iter().max();
            assert_eq!(most, Some(100_000));
        }
        assert!(play_randomly(100_000, 25, behavior, Isa::best(), seed) > 100_000);
    }
}

/// Plays 1,200 random systems, each after `set_up` with its seed.
fn compare_after(set_up: impl Fn(&mut Pair, &mut Rng, usize)) {
    let mut compared = 0;
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let (size, isas) = ([5, 16, 40, 130, 257, 300][seed as usize % 6], available_isas().collect::<Vec<_>>());
        let mut pair =
            Pair::new(random_config(rng, size), BEHAVIORS[rng.usize(..2)], isas[rng.usize(..isas.len())], seed);
        set_up(&mut pair, rng, seed as usize);
        for _ in 0..25 {
            pair.make_random_call(rng, size);
            compared += pair.step_and_compare(random_step(rng));
        }
    }
    assert!(compared > 500_000, "only {compared} particles were compared");
}

#[test]
fn each_extra_alone_and_many_together() {
    compare_after(|pair, rng, seed| pair.set_extras(random_extras(rng, if seed % 2 == 0 { 1 } else { 8 }), &POINTS));
}

#[test]
fn each_feature_alone_and_many_together() {
    compare_after(|pair, rng, seed| {
        let (mut extras, features) = (random_extras(rng, seed % 5), random_features(rng, 1 + seed % 2 * 6));
        if features.interpolation.is_on {
            extras.fixed_step = between(rng, 0.005, 0.03);
        }
        pair.set_extras(extras, &POINTS);
        pair.set_features(features);
    });
}

#[test]
fn extras_on_threads() {
    let _threads = own_the_threads();
    threads::set_count(3).unwrap();
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        // Among so many, some particle would pass near enough to a centre of force for rounding to decide its path.
        let config =
            Config { radial_accel: 0.0, tangential_accel_var: 0.0, emission_rate: 4e6, ..busy_config(100_000) };
        let mut pair = Pair::new(config, Behavior::Standard, Isa::best(), seed);
        let extras = Extras { attractor_count: 0, face_velocity: false, time_scale: 1.0, ..random_extras(rng, 40) };
        pair.set_extras(extras, &POINTS);
        pair.model.placement = random_placement(rng);
        pair.system.set_placement(&pair.model.placement).unwrap();
        assert!((0..5).map(|_| pair.step_and_compare(DT)).max() > Some(50_000));
    }
}

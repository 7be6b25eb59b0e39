//! Each feature beyond the extras, on top of `plain`.

use criterion::Criterion;
use quadspark::{Collider, CurveStop, EventKinds, Extras, FeatureSettings, ImageRotation, RibbonMode, System, Trigger};

use crate::cold::in_turns;
use crate::support::*;

type Feature = (&'static str, fn(&mut FeatureSettings));

fn curve() -> impl Iterator<Item = CurveStop> {
    [0.0, 0.2, 0.6, 1.0].into_iter().map(|at| CurveStop { at, scale: 1.5 - at * at })
}

/// A floor, a ball and a box, among the particles.
fn colliders() -> impl Iterator<Item = Collider> {
    effect("storm").features.colliders.into_iter()
}

const FEATURES: [Feature; 15] = [
    ("none", |_| {}),
    ("offset and delay", |f| (f.layering.offset, f.layering.delay) = ([9.0; 2], 0.1)),
    ("even places", |f| f.spacing.places = 12),
    ("turbulence", |f| f.turbulence.strength = 200.0),
    ("three octaves", |f| (f.turbulence.strength, f.turbulence.octaves) = (200.0, 3)),
    ("wind", |f| f.wind.velocity = [50.0, 0.0]),
    ("speed curve of 4", |f| f.speed_stops.extend(curve())),
    ("three colliders", |f| f.colliders.extend(colliders())),
    ("stretch", |f| f.sprite.stretch = 0.05),
    ("pivot", |f| f.sprite.pivot = [0.5, 0.0]),
    ("width curve of 4", |f| f.width_stops.extend(curve())),
    ("rotated image", |f| f.sprite.image_rotation = ImageRotation::Clockwise),
    ("ribbons of 8 behind", |f| f.ribbon.mode = RibbonMode::Behind),
    ("ribbon through", |f| f.ribbon.mode = RibbonMode::Through),
    ("colliders, turbulence and stretch", |f| *f = effect("storm").features),
];

fn steady(particles: u32, switch_on: fn(&mut FeatureSettings), more: fn(&mut System)) -> Emitter {
    Emitter::steady_after(&workload("plain", particles), |system| {
        let mut features = FeatureSettings::default();
        switch_on(&mut features);
        system.set_features(&features).unwrap();
        more(system);
    })
}

pub fn cold() {
    println!("µs a cold frame (median, 99th percentile): 50 × 200, 1 × 10000");
    for (name, switch_on) in FEATURES {
        let scene = |emitters| (0..emitters).map(|_| steady(10_000 / emitters, switch_on, |_| {})).collect();
        let mut scenes: [Vec<_>; 2] = [50, 1].map(scene);
        let frame = |way: usize| scenes[way].iter_mut().for_each(|emitter| _ = emitter.update());
        println!("{name}: {:.0?}", in_turns::<2>(|_| {}, frame));
    }
}

pub fn each(criterion: &mut Criterion) {
    for particles in [200, 100_000] {
        let mut group = group(criterion, format!("features/{particles}"), particles as usize);
        let steady = |switch_on, more| steady(particles, switch_on, more);
        let mut time = |name, mut emitter: Emitter| {
            group.bench_function(name, |bencher| bencher.iter(|| emitter.update() + emitter.system.events().count()));
        };
        FEATURES.into_iter().for_each(|(name, switch_on)| time(name, steady(switch_on, |_| {})));
        let slowed =
            |system: &mut System| system.set_extras(&Extras { fixed_step: 1.01 * DT, ..Extras::default() }).unwrap();
        time("interpolation", steady(|f| f.interpolation.is_on = true, slowed));
        let level = |system: &mut System| {
            let far = (0..100).map(|place| Collider::circle([1000.0 + 50.0 * place as f32, 0.0], 20.0));
            system.set_world_colliders(&far.chain(colliders()).collect::<Vec<_>>()).unwrap();
        };
        time("three of the game's 103 colliders", steady(|f| f.collisions.with_world = true, level));
        let heard =
            |system: &mut System| system.record_events(EventKinds { births: false, hits: true, deaths: true }).unwrap();
        time("three colliders, with events", steady(|f| f.colliders.extend(colliders()), heard));

        // Two layers of half the size.
        for trigger in [Trigger::Death, Trigger::Travel] {
            let config = workload("plain", particles / 2);
            let mut source = Emitter::steady_after(&config, |system| system.prepare_as_source(trigger).unwrap());
            let mut own = Emitter::steady_after(&config, |system| {
                let mut features = FeatureSettings::default();
                (features.sub_emitter.trigger, features.sub_emitter.rate, features.sub_emitter.inherit_color) =
                    (trigger, 0.5, 1.0);
                system.set_features(&features).unwrap();
            });
            let mut frame = || source.update() + own.update() + own.system.emit_from(&mut source.system);
            (0..WARM_UP_FRAMES).for_each(|_| _ = frame());
            group.bench_function(format!("sub-emitter on {trigger:?}"), |bencher| bencher.iter(&mut frame));
        }
    }
}

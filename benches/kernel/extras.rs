//! Each extra on top of `plain`.

use criterion::Criterion;
use quadspark::{AtlasMode, Attractor, Burst, ColorStop, DrawOrder, Extras, Placement, Shape, SizeStop};

use crate::support::*;

type Feature = (&'static str, fn(&mut Extras));

const SHAPE: Feature = ("circle, outward", |e| (e.shape, e.shape_radius, e.outward) = (Shape::Circle, 80.0, true));
const GRADIENT: Feature = ("gradient of 4", |e| {
    e.set_color_stops(&[0.0, 0.2, 0.6, 1.0].map(|at| ColorStop { at, color: [1.0, at, 0.5, 1.0] })).unwrap();
});
const CURVE: Feature = ("size curve of 4", |e| {
    e.set_size_stops(&[0.0, 0.2, 0.6, 1.0].map(|at| SizeStop { at, scale: 2.0 - at * at })).unwrap();
});
const ATLAS: Feature = ("atlas", |e| (e.atlas_columns, e.atlas_rows, e.atlas_mode) = (4, 4, AtlasMode::Loop));
const DRAG: Feature = ("drag", |e| e.drag = 0.5);
const ATTRACTOR: Feature = ("attractor", |e| {
    e.set_attractors(&[Attractor { position: [0.0, 200.0], strength: 300.0, ..Attractor::default() }]).unwrap();
});

const FEATURES: [Feature; 21] = [
    ("none", |_| {}),
    ("time scale", |e| e.time_scale = 0.99),
    ("fixed step", |e| e.fixed_step = DT),
    ("smooth births", |e| e.smooth_births = true),
    SHAPE,
    ("points", |e| e.shape = Shape::Points),
    ("inherited velocity", |e| e.inherit_velocity = 0.5),
    ("bursts", |e| (e.burst_period, e.burst_count, e.bursts[0]) = (0.5, 1, Burst { time: 0.0, count: 50 })),
    GRADIENT,
    CURVE,
    ("fade and scale in", |e| (e.fade_in, e.scale_in) = (0.3, 0.3)),
    ("hsv variance", |e| (e.hue_var, e.saturation_var, e.value_var) = (40.0, 0.1, 0.1)),
    ATLAS,
    ("facing velocity", |e| e.face_velocity = true),
    DRAG,
    ATTRACTOR,
    ("absorbing attractor", |e| {
        ATTRACTOR.1(e);
        e.attractors[0].absorb_radius = 1.0;
    }),
    ("opacity and tint", |e| (e.opacity, e.tint) = (0.5, [1.0, 0.5, 0.5])),
    ("world space", |e| e.world_space = true),
    ("oldest first", |e| e.draw_order = DrawOrder::OldestFirst),
    ("newest first", |e| e.draw_order = DrawOrder::NewestFirst),
];

pub fn each_and_together(criterion: &mut Criterion) {
    let together: Feature =
        ("six together", |e| [SHAPE, GRADIENT, CURVE, ATLAS, DRAG, ATTRACTOR].iter().for_each(|f| f.1(e)));
    for particles in [200, 100_000] {
        let mut group = group(criterion, format!("extras/{particles}"), particles as usize);
        let steady = |switch_on: fn(&mut Extras)| {
            let mut extras = Extras::default();
            switch_on(&mut extras);
            Emitter::steady_after(&workload("plain", particles), |system| {
                system.set_extras(&extras).unwrap();
                system
                    .set_spawn_points(&[[10.0, 20.0]; 1000][..usize::from(extras.shape == Shape::Points) * 1000])
                    .unwrap();
            })
        };
        for (name, switch_on) in FEATURES.into_iter().chain([together]) {
            let mut emitter = steady(switch_on);
            group.bench_function(name, |bencher| bencher.iter(|| emitter.update()));
        }
        let mut emitter = steady(together.1);
        group.bench_function("six, set and moved each frame", |bencher| {
            bencher.iter(|| {
                let mut extras = emitter.system.extras();
                extras.attractors[0].position[0] = (extras.attractors[0].position[0] + 1.0) % 100.0;
                emitter.system.set_extras(&extras).unwrap();
                emitter.system.set_placement(&Placement::at(extras.attractors[0].position[0], 0.0)).unwrap();
                emitter.update()
            })
        });
        let mut emitter = steady(|e| e.prewarm = 2.0);
        group.bench_function("prewarm 2 s", |bencher| bencher.iter(|| (emitter.system.reset(), emitter.update())));
    }
}

//! Strips behind particles and through them.

use fastrand::Rng;
use quadspark::{
    Behavior, ColorFormat, ColorStop, Config, DrawOrder, EmitterMode, Error, Extras, Quad, RibbonMode, VertexLayout,
};

use crate::against_model::Pair;
use crate::support::*;

#[test]
fn both_kinds_agree_with_the_model() {
    let mut compared = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (mode, size) = (
            [RibbonMode::Behind, RibbonMode::Through][seed as usize % 2],
            [1, 3, 4, 5, 40, 257, 520][seed as usize % 7],
        );
        // Fast and young, so that every ribbon has a direction that rounding does not decide.
        let moving = Config {
            speed: 900.0,
            speed_var: 99.0,
            y_coord_flipped: 1,
            start_size: 9.0,
            start_size_var: 4.0,
            end_size: -1.0,
            ..random_config(rng, size)
        };
        let config = Config { emitter_mode: EmitterMode::Gravity, ..moving };
        let mut pair =
            Pair::new(config, Behavior::Standard, available_isas().cycle().nth(seed as usize / 2).unwrap(), seed);
        let draw_order = if rng.bool() { DrawOrder::NewestFirst } else { DrawOrder::OldestFirst };
        pair.set_extras(Extras { draw_order, opacity: 0.9, ..Extras::default() }, &[]);
        pair.set_features(features(|f| {
            (f.ribbon.mode, f.ribbon.length, f.ribbon.segments) = (mode, between(rng, 0.02, 0.3), rng.u32(2..=16));
            (f.ribbon_width_stops, f.layering.offset) = (random_curve(rng), [maybe(rng, 50.0); 2]);
            f.ribbon_color_stops.extend([0.1, 0.9].map(|at| ColorStop { at, color: [(); 4].map(|()| rng.f32()) }));
        }));
        for frame in 0..20 {
            if frame % 6 == 0 {
                pair.model.placement = random_placement(rng);
                pair.system.set_placement(&pair.model.placement).unwrap();
            }
            let dt = between(rng, 0.01, 0.05);
            let ours = update(&mut pair.system, dt);
            pair.model.step(dt);
            let mut expected = pair.model.ribbons();
            for (expected, ours) in
                expected.iter_mut().flat_map(|quad| &mut quad.vertices).zip(ours.iter().flat_map(|quad| quad.vertices))
            {
                expected.uv = if (0..2).all(|axis| (expected.uv[axis] - ours.uv[axis]).abs() < 1e-3) {
                    ours.uv
                } else {
                    expected.uv
                };
            }
            assert_same_picture(&ours, &expected, &format!("{}, frame {frame}", pair.context));
            compared += ours.len();
        }
    }
    assert!(compared > 500_000, "only {compared} quads were compared");
}

fn comet() -> quadspark::System {
    let ribbon = features(|f| (f.ribbon.mode, f.ribbon.length, f.ribbon.segments) = (RibbonMode::Behind, 0.5, 5));
    thrown(Config::default(), &ribbon, &[([0.0; 2], [120.0, 0.0])])
}

#[test]
fn a_ribbon_covers_its_seconds_at_any_frame_rate_and_between_fixed_steps() {
    for (rate, fixed_step) in [(7, 0.0), (60, 0.0), (500, 0.0), (200, 0.05)] {
        let mut system = comet();
        system
            .set_features(&features(|f| (f.ribbon, f.interpolation.is_on) = (system.features().ribbon, true)))
            .unwrap();
        system.set_extras(&Extras { fixed_step, ..Extras::default() }).unwrap();
        for frame in 1..3 * rate {
            let quads = update(&mut system, 1.0 / rate as f32);
            let head = 120.0 * (frame as f32 / rate as f32 - fixed_step);
            let ends = [quads[0].vertices[0], quads[4].vertices[3]].map(|end| [end.position[0], end.position[1]]);
            assert!(
                frame < rate || (is_near(ends[0], [head - 60.0, 5.0]) && is_near(ends[1], [head, -5.0])),
                "{rate} Hz: {ends:?}"
            );
            assert!(quads.windows(2).all(|pair| pair[0].vertices[2..] == pair[1].vertices[..2]), "it has no gaps");
        }
    }
}

#[test]
fn each_segment_counts_as_a_particle_in_a_buffer() {
    let mut system = comet();
    assert_eq!((system.count(), system.quad_count(), system.capacity(), system.plan(DT).unwrap().bound), (1, 5, 5, 5));
    assert_eq!(system.update(DT, &mut [Quad::default(); 4]), Err(Error::BufferTooSmall { bound: 5, room: 4 }));
    play(&mut system, 60);
    let bounds = system.bounds().unwrap();
    assert!(is_near(bounds.min, [60.0, -5.0]) && is_near(bounds.max, [120.0, 5.0]), "{bounds:?}");
}

#[test]
fn a_ribbon_is_written_in_any_layout() {
    let mut system = comet();
    system.set_extras(&Extras { tint: [1.0, 0.5, 0.0], ..Extras::default() }).unwrap();
    play(&mut system, 40);
    let vertices: Vec<_> = written(&mut system).iter().flat_map(|quad| quad.vertices).collect();
    let bgra = VertexLayout { color_format: ColorFormat::BgraBytes, ..VertexLayout::cocos2dx() };
    let floats = VertexLayout { stride: 45, color_format: ColorFormat::RgbaFloats, color_offset: 25, ..bgra };
    for layout in [bgra, floats] {
        let mut bytes = vec![7_u8; 20 * layout.stride as usize];
        system.set_layout(&layout).unwrap();
        assert_eq!(system.write(&mut bytes), Ok(5));
        for (ours, vertex) in bytes.chunks(layout.stride as usize).zip(&vertices) {
            let ([red, green, blue, alpha], mut expected) = (vertex.color, bytemuck::bytes_of(vertex).to_vec());
            expected[12..16].copy_from_slice(&if layout == bgra { [blue, green, red, alpha] } else { [7; 4] });
            if layout == floats {
                expected.extend(
                    [&[7], bytemuck::bytes_of(&vertex.color.map(|byte| f32::from(byte) * (1.0 / 255.0))), &[7; 4]]
                        .concat(),
                );
            }
            assert_eq!(ours, expected);
        }
    }
}

//! Every output is the default quads, rearranged.

use fastrand::Rng;
use quadspark::{
    ColorFormat, Config, Corner, Instance, Placement, PositionFormat, Quad, System, UvFormat, VertexLayout,
};

use crate::support::*;

const UNTOUCHED: u8 = 0xa5;

fn rearranged(quads: &[Quad], layout: &VertexLayout) -> Vec<u8> {
    let mut bytes = vec![UNTOUCHED; quads.len() * 4 * layout.stride as usize];
    let vertices = quads.iter().flat_map(|quad| layout.corners.map(|corner| quad.vertices[corner as usize]));
    for (bytes, vertex) in bytes.chunks_mut(layout.stride as usize).zip(vertices) {
        let mut put = |offset: u32, value: &[u8]| bytes[offset as usize..][..value.len()].copy_from_slice(value);
        let coordinates = &vertex.position[..[0, 2, 3][layout.position_format as usize]];
        put(layout.position_offset, bytemuck::cast_slice(coordinates));
        put(layout.uv_offset, bytemuck::cast_slice(&vertex.uv[..[0, 2][layout.uv_format as usize]]));
        let [r, g, b, a] = vertex.color;
        match layout.color_format {
            ColorFormat::Skip => {}
            ColorFormat::RgbaBytes => put(layout.color_offset, &[r, g, b, a]),
            ColorFormat::BgraBytes => put(layout.color_offset, &[b, g, r, a]),
            ColorFormat::RgbaFloats => {
                put(
                    layout.color_offset,
                    bytemuck::cast_slice(&vertex.color.map(|byte| f32::from(byte) * (1.0 / 255.0))),
                );
            }
        }
    }
    bytes
}

fn random_layout(rng: &mut Rng) -> VertexLayout {
    use ColorFormat::*;
    let (position, color, uv) = (rng.usize(..3), rng.usize(..4), rng.usize(..2));
    let sizes = [[0, 8, 12][position], [0, 4, 4, 16][color], [0, 8][uv]];
    let (mut order, mut corners) = ([0, 1, 2], VertexLayout::default().corners);
    rng.shuffle(&mut order);
    rng.shuffle(&mut corners);
    let (widest_gap, mut offsets, mut end) = (if rng.bool() { 0 } else { 5 }, [0; 3], 0);
    for attribute in order {
        offsets[attribute] = end + rng.u32(..=widest_gap);
        end = offsets[attribute] + sizes[attribute];
    }
    VertexLayout {
        stride: (end + rng.u32(..=widest_gap)).max(1),
        position_format: [PositionFormat::Skip, PositionFormat::Xy, PositionFormat::Xyz][position],
        color_format: [Skip, RgbaBytes, BgraBytes, RgbaFloats][color],
        uv_format: [UvFormat::Skip, UvFormat::Floats][uv],
        position_offset: offsets[0],
        color_offset: offsets[1],
        uv_offset: offsets[2],
        corners,
        ..VertexLayout::default()
    }
}

/// Writes at `misalignment`, and checks the bytes before, inside and after the particles.
fn check_layout(system: &mut System, quads: &[Quad], layout: &VertexLayout, misalignment: usize) {
    system.set_layout(layout).unwrap();
    let expected = [vec![UNTOUCHED; misalignment], rearranged(quads, layout), vec![UNTOUCHED; 2400]].concat();
    let mut bytes = vec![UNTOUCHED; expected.len()];
    assert_eq!(system.write(&mut bytes[misalignment..]), Ok(quads.len()));
    assert!(bytes == expected, "{} particles on {:?} as {layout:?}", quads.len(), system.isa());
}

fn full(size: u32) -> System {
    let mut system = seeded(&Config { life: 1.0, texture_rect: [0.1, 0.2, 0.7, 0.9], ..busy_config(size) }, 5);
    play(&mut system, 4);
    assert!(system.is_full());
    system
}

#[test]
fn any_layout_at_any_alignment_holds_the_same_quads_and_nothing_else() {
    let rng = &mut Rng::with_seed(3);
    for size in (0..35).chain([255, 256, 257]) {
        let mut system = full(size);
        let quads = written(&mut system);
        for isa in available_isas() {
            system.set_isa(isa).unwrap();
            let untextured = VertexLayout { stride: 12, uv_format: UvFormat::Skip, ..VertexLayout::sdl() };
            let mut layouts = vec![untextured, VertexLayout::cocos2dx(), VertexLayout::axmol(), VertexLayout::sdl()];
            layouts.extend(
                layouts.clone().iter().map(|&rgba| VertexLayout { color_format: ColorFormat::BgraBytes, ..rgba }),
            );
            layouts.extend([VertexLayout::sdl3(), VertexLayout::love()]);
            layouts.resize_with(30, || random_layout(rng));
            layouts.iter().for_each(|layout| check_layout(&mut system, &quads, layout, rng.usize(..64)));
        }
    }
}

#[test]
fn so_does_a_system_large_enough_to_be_streamed() {
    let mut system = full(180_003);
    let quads = written(&mut system);
    let floats =
        VertexLayout { stride: 36, color_format: ColorFormat::RgbaFloats, uv_offset: 28, ..Default::default() };
    let gaps = VertexLayout { stride: 28, ..VertexLayout::default() };
    for (layout, misalignment) in [(VertexLayout::sdl(), 0), (floats, 0), (gaps, 0), (VertexLayout::cocos2dx(), 3)] {
        check_layout(&mut system, &quads, &layout, misalignment);
    }
}

#[test]
fn an_instance_expands_to_its_quad() {
    let (sine, cosine) = 0.7_f32.sin_cos();
    let turned = [1.5 * cosine, 1.5 * sine, -1.5 * sine, 1.5 * cosine, 30.0, -20.0];
    let placements = [Placement::at(3.0, 4.0), Placement { output: turned, ..Placement::default() }];
    for (size, placement) in [1, 15, 17, 300, 180_001].into_iter().zip(placements.iter().cycle()) {
        for (y_down, isa) in [false, true].into_iter().flat_map(|down| available_isas().map(move |isa| (down, isa))) {
            let mut system = full(size);
            system.set_isa(isa).unwrap();
            system.set_placement(&Placement { y_down, ..*placement }).unwrap();
            let quads = written(&mut system);
            let mut instances = vec![Instance::default(); quads.len()];
            system.use_instances();
            system.write(&mut instances).unwrap();
            for (instance, quad) in instances.iter().zip(&quads) {
                let (sine, cosine) = (f32::from(instance.rotation) / 65536.0 * std::f32::consts::TAU).sin_cos();
                let (half, up) = (instance.size / 2.0, if y_down { -1.0 } else { 1.0 });
                let [x, y] = instance.center;
                let top_right = quad.vertices[2];
                let expanded = [x + half * (cosine + sine), y + up * half * (cosine - sine)];
                assert!(is_near(expanded, [top_right.position[0], top_right.position[1]]), "{instance:?}, {quad:?}");
                assert!(is_near(instance.center, center(quad)) && instance.color == top_right.color);
            }
        }
    }
}

#[test]
fn indices_follow_the_corner_order_and_refuse_to_overflow() {
    let engine = VertexLayout::default();
    assert!(engine.indices::<u16>(2).unwrap().eq([0, 1, 2, 3, 2, 1, 4, 5, 6, 7, 6, 5]));
    let corners = [Corner::TopLeft, Corner::TopRight, Corner::BottomRight, Corner::BottomLeft];
    assert!(VertexLayout { corners, ..engine }.indices::<u32>(1).unwrap().eq([0, 3, 1, 2, 1, 3]));
    assert_eq!(engine.indices::<u16>(16_384).unwrap().max(), Some(u16::MAX));
    assert!(engine.indices::<u16>(16_385).is_err());
    assert_eq!(engine.indices::<u32>(20_000).unwrap().max(), Some(79_999));
}
